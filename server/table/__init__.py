"""One table: its members, its games and its match."""
