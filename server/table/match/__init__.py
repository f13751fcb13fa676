"""A table's games in sequence: the score, who plays next, and when."""
