"""A table's whole state as plain data: what is saved, what moves, and what does neither."""
