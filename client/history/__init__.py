"""Finished games: keeping them, exchanging them, exporting them and rating them."""
