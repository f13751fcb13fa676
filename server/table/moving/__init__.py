"""How a table gets to another server, and how two copies of it become one again."""
