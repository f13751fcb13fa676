"""The full screen's pages."""
