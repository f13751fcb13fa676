"""What differs when Kinapa runs as the standalone file."""

import os
import sys
from collections.abc import MutableMapping
from pathlib import Path


def restore_library_path(env: MutableMapping[str, str]) -> None:
    """PyInstaller points the path at its own libraries, which other programs must not load."""
    if getattr(sys, "frozen", False):
        env.pop("LD_LIBRARY_PATH", None)
        if "LD_LIBRARY_PATH_ORIG" in env:
            env["LD_LIBRARY_PATH"] = env["LD_LIBRARY_PATH_ORIG"]


def opened_without_terminal() -> bool:
    """A double click on Linux opens no terminal, as it does on Windows and macOS."""
    if sys.platform != "linux" or not getattr(sys, "frozen", False) or len(sys.argv) > 1:
        return False
    on_a_desktop = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    has_no_input = os.path.samestat(os.fstat(0), Path(os.devnull).stat())
    return on_a_desktop and has_no_input and not os.isatty(1)
