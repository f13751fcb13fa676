"""One game at a table: its moves, its counts and its bots."""
