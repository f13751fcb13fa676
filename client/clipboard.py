"""This machine's own clipboard, since several common terminals ignore a request to copy."""

from contextlib import suppress
from threading import Thread


def copy_here(text: str) -> None:
    """It runs apart, since the system's own program for this may never return."""
    Thread(target=_copy, args=(text,), daemon=True).start()


def _copy(text: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError):  # This machine may have no desktop.
        pyperclip.copy(text)
