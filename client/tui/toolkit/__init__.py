"""The full screen's parts that know nothing of the game."""
