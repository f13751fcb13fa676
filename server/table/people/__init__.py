"""Who is at a table, and what becomes of those who are away."""
