"""The front for phones and browsers: a page, and the gateway that it talks to."""
