"""This package keeps, exchanges, exports and rates finished games."""
