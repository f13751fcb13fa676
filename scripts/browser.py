"""The machine's own browser, for the page's tests and benchmark.

`python -m scripts.browser` prints where it is, and fails if there is none.
"""

import contextlib
import ctypes
import os
import shutil
import socket
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# The first is Chromium with no window, which takes a third less time.
COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "google-chrome",
    "microsoft-edge",
    "chromium-browser",
    "chrome",
    "msedge",
)
ON_MACOS = ("Chromium", "Google Chrome", "Microsoft Edge")
ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
NO_BROWSER = "Found no Chromium, Chrome or Edge. Install one, or put its path in KINAPA_BROWSER."
NO_GPU = "--disable-gpu"  # an emulated one takes the cores from the pages
# Browsers call home. Where there are no network namespaces, only these stop them.
OFFLINE = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--no-proxy-server",
)
_CLONE_NEWNET, _SIOCSIFFLAGS, _IFF_UP = 0x40000000, 0x8914, 1


def find_browser() -> str | None:
    if chosen := os.environ.get("KINAPA_BROWSER"):
        return shutil.which(chosen)
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [
        *COMMANDS,
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ON_MACOS),
        *(str(Path(root, name)) for root in roots for name in ON_WINDOWS),
    ]
    return next(filter(None, map(shutil.which, places)), None)


@contextlib.contextmanager
def loopback_only() -> Iterator[None]:
    """Give this thread, and all that it starts, a network of their own. Only Linux's root can."""
    if sys.platform != "linux" or os.geteuid():
        yield
        return
    import fcntl

    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open("rb") as before:
        moved = libc.unshare(_CLONE_NEWNET) == 0
        try:
            if moved:
                with socket.socket() as handle:
                    fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
            yield
        finally:
            if moved and libc.setns(before.fileno(), _CLONE_NEWNET):
                raise OSError("could not go back to the machine's network")


@contextlib.contextmanager
def chromium() -> Iterator[Any]:
    """Playwright's `Browser`. Start its servers inside this block, or it cannot reach them."""
    from playwright.sync_api import sync_playwright

    if not (path := find_browser()):
        sys.exit(NO_BROWSER)
    with (
        loopback_only(),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=[*OFFLINE, NO_GPU]) as browser,
    ):
        yield browser


if __name__ == "__main__":
    print(find_browser() or sys.exit(NO_BROWSER))
