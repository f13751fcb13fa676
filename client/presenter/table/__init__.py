"""Being at a table: its lobby, its options, its controls, and passing it on."""
