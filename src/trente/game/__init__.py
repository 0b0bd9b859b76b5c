"""The law of the game: cards, coups, houses and settlement. Standard library only."""
