"""Drawing a game's table."""
