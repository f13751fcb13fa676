"""What the standalone file must undo before it starts another program."""

import sys
from collections.abc import MutableMapping


def restore_library_path(env: MutableMapping[str, str]) -> None:
    """PyInstaller points the path at its own libraries, which other programs must not load."""
    if getattr(sys, "frozen", False):
        env.pop("LD_LIBRARY_PATH", None)
        if "LD_LIBRARY_PATH_ORIG" in env:
            env["LD_LIBRARY_PATH"] = env["LD_LIBRARY_PATH_ORIG"]
