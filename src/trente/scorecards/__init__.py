"""Score cards: reading them as people keep them, auditing the deal, and replaying a system."""
