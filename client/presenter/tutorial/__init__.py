"""Learning to play, on a game's real page."""
