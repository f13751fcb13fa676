"""The data folder: its files, its databases and the archive of games."""
