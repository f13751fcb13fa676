"""The only code that joins a client to a server, or starts a process."""
