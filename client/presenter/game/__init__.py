"""A game's page: its pieces, the reader's choices and answers, its moments and its result."""
