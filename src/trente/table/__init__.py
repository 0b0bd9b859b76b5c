"""Players, purses, the bank, and saved games."""
