"""The system limits how many files and sockets one process has open."""

import sys

from kinapa.protocol import limits


def allow_many_open_files() -> None:
    """This raises the process's limit as far as its connections need. macOS starts it at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS
        if soft != resource.RLIM_INFINITY and soft < wanted:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
