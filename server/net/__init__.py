"""Sockets, TLS and one connection's messages. Nothing here knows of tables."""
