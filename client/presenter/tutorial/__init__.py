"""The tutorial teaches the rules by a short game, on the usual game page."""
