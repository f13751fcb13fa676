"""What the server does with results: it keeps them, exchanges a league's, and ranks its players."""
