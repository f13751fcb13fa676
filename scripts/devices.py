"""Try the page in other engines than the tests', and save pictures to look at. It needs Linux.

    python -m scripts.devices FOLDER [safari] [firefox] [television]

- safari plays a game in WPE WebKit 2.38, which is Safari 16's engine. It needs Debian 12's
  wpewebkit-driver, cog and weston.
- firefox plays a game in Firefox. It needs firefox-esr and geckodriver.
- television shows a party in Chromium 94. KINAPA_QT_PYTHON must name a Python that has version 6.3
  of PyQt6, PyQt6-Qt6, PyQt6-WebEngine and PyQt6-WebEngine-Qt6.

Browsers call home, so it runs only as root, which lets it give them a network of their own.
"""

import asyncio
import base64
import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.benchmark.pages import play_as_page, web_table
from scripts.browser import loopback_only

PORT = 4444  # The network is this program's own, so the port is free.
PARTY = 20
LONGEST = 300  # seconds for a game or a party
GAME = ("--players", 6, "--bots", 5, "--pause", 0.3, "--window", 1.5, "--turn-time", 0, "--wins", 1)
TELEVISION = Path(__file__).with_name("qt_television.py")

WATCH_ERRORS = "window.errors = []; onerror = (text) => errors.push(text)"
SCENE = """
const first = (selector) => document.querySelector(selector);
const moment = first(".moment")?.className.match(/is-(\\w+)/)[1];
const turn = first("[data-move]")?.className.split(" ")[0];
if (first("dialog[open]")) return "dialog";
if (first(".podium") || first(".result")) return first(".podium") ? "podium" : "result";
if (document.body.dataset.count) return "count";
return turn ? `turn-${turn}` : moment ?? document.body.dataset.screen;
"""
TAPS = {"count": ".raise[aria-pressed=false]", "dialog": "dialog .title button"}


class Driver:
    """A browser that is driven by the W3C's WebDriver protocol."""

    def __init__(self, capabilities: dict[str, Any]) -> None:
        self._url = f"http://127.0.0.1:{PORT}/session"
        opened = self.ask("", capabilities={"alwaysMatch": capabilities})
        self._url += "/" + opened["sessionId"]

    def ask(self, path: str, method: str = "POST", **body: object) -> Any:
        data = json.dumps(body).encode() if method == "POST" else None
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(self._url + path, data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)["value"]

    def run(self, script: str) -> Any:
        return self.ask("/execute/sync", script=script, args=[])

    def element(self, selector: str) -> str:
        (name,) = self.ask("/element", using="css selector", value=selector).values()
        return f"/element/{name}"

    def click(self, selector: str) -> bool:
        """Tells whether there was such a thing, for long enough to be clicked."""
        try:
            self.ask(self.element(selector) + "/click")
        except urllib.error.HTTPError:
            return False
        return True

    def save_picture(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.ask("/screenshot", "GET")))


@contextlib.contextmanager
def started(*command: object, **environment: str) -> Iterator[subprocess.Popen[bytes]]:
    if not shutil.which(str(command[0])):
        sys.exit(f"{command[0]} is not installed.")
    quiet = subprocess.DEVNULL
    arguments = [str(part) for part in command]
    process = subprocess.Popen(arguments, env=os.environ | environment, stdout=quiet, stderr=quiet)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def driven(capabilities: dict[str, Any]) -> Iterator[Driver]:
    for _ in range(100):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", PORT)):
            break
        time.sleep(0.1)
    driver = Driver(capabilities)
    try:
        yield driver
    finally:
        driver.ask("", "DELETE")


def play(driver: Driver, pictures: Path) -> str:
    """Plays a whole game by real clicks, and saves the first picture of each kind."""
    seen, clicks, end = set(), 0, time.monotonic() + LONGEST
    with web_table(*GAME) as (_, web, *_):
        driver.ask("/timeouts", implicit=5000)
        driver.ask("/url", url=f"http://{web}/")
        driver.run(WATCH_ERRORS)
        driver.ask(driver.element("input[name=name]") + "/value", text="Marie-Charlotte")
        driver.save_picture(pictures.with_name(f"{pictures.name}-join.png"))
        driver.click(".primary")
        driver.element(".table")
        driver.click("[data-offer=menu]")
        driver.ask("/timeouts", implicit=0)
        while "podium" not in seen:
            if time.monotonic() > end:
                sys.exit(f"The game did not end in {pictures.name}: {driver.run('return errors')}")
            if (scene := driver.run(SCENE)) not in seen:
                seen.add(scene)
                time.sleep(2 if scene == "podium" else 0.25)  # Its animation ends.
                driver.save_picture(pictures.with_name(f"{pictures.name}-{scene}.png"))
            clicks += driver.click(TAPS.get(scene, "[data-move]"))
            time.sleep(0.1 if scene != "count" else 0.5)
        if errors := driver.run("return errors"):
            sys.exit(f"The page failed in {pictures.name}: {errors}")
        return f"a game in {clicks} clicks, by {driver.run('return navigator.userAgent')}"


def safari(folder: Path) -> str:
    with tempfile.TemporaryDirectory() as runtime:
        display = {"XDG_RUNTIME_DIR": runtime, "WAYLAND_DISPLAY": "kinapa"}
        size = {"COG_PLATFORM_WL_VIEW_WIDTH": "375", "COG_PLATFORM_WL_VIEW_HEIGHT": "553"}
        cog = {"binary": shutil.which("cog"), "args": ["--automation", "--platform=wl"]}
        with (
            started("weston", "--backend=headless-backend.so", "--socket=kinapa", **display),
            started("WPEWebDriver", f"--port={PORT}", **display, **size),
        ):
            time.sleep(1)  # Weston says nothing when it is ready.
            with driven({"wpe:browserOptions": cog}) as driver:
                return play(driver, folder / "safari")


def firefox(folder: Path) -> str:
    options = {"args": ["-headless", "--width=500", "--height=750"]}
    with (
        started("geckodriver", f"--port={PORT}"),
        driven({"moz:firefoxOptions": options}) as driver,
    ):
        return play(driver, folder / "firefox")


def television(folder: Path) -> str:
    python = os.environ.get("KINAPA_QT_PYTHON") or sys.exit("KINAPA_QT_PYTHON is not set.")

    async def party(web: str) -> str:
        screen = await asyncio.create_subprocess_exec(
            python, TELEVISION, f"http://{web}/?watch", folder, stdout=subprocess.PIPE
        )
        assert screen.stdout
        agent = (await screen.stdout.readline()).decode().strip()  # It shows the empty lobby.
        guests = []
        try:
            async with asyncio.timeout(LONGEST):
                for number in range(PARTY):
                    guests.append(asyncio.create_task(play_as_page(web, number, [])))
                    await asyncio.sleep(0.3)
                if await screen.wait():
                    sys.exit("The page failed on the television.")
        finally:
            for guest in guests:
                guest.cancel()
            with contextlib.suppress(ProcessLookupError):
                screen.terminate()
        return f"a party of {PARTY} to its podium, by {agent}"

    quick = "--pause", 0.2, "--window", 0.5, "--turn-time", 0.3
    with web_table("--party", "--players", PARTY, "--rounds", 1, *quick) as (_, web, *_):
        return asyncio.run(party(web))


def main() -> None:
    engines = {engine.__name__: engine for engine in (safari, firefox, television)}
    if not sys.argv[1:] or not set(sys.argv[2:]) <= set(engines) or os.geteuid():
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    with loopback_only():
        if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
            sys.exit("The browsers could not be given a network of their own.")
        for name in sys.argv[2:] or engines:
            print(f"{name}: {engines[name](folder)}")


if __name__ == "__main__":
    main()
