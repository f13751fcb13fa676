"""One table. `table.py` puts together its people, its games, its match and its moves."""
