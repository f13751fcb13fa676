"""The ways to a table: the home page, and a guest's login."""
