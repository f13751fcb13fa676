"""This package reads and writes the data folder: its files, its databases and its archive."""
