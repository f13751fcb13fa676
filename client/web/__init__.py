"""The front for phones and browsers: a page, and what serves it to guests or to its owner."""
