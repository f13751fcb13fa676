"""The page: its count beside terminals', its size, its taps, and 64 guests' cost to the gateway."""

import asyncio
import contextlib
import json
import os
import secrets
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

from websockets.asyncio.client import connect
from websockets.typing import Origin

from kinapa.storage.run_files import read_gateway_info
from scripts.benchmark.processes import (
    KINAPA,
    cpu_seconds,
    first_line,
    milliseconds,
    running,
    server,
)
from scripts.benchmark.spread import spreads_among
from scripts.browser import chromium
from scripts.relay import Relay

SECONDS = 60
COUNTS = 50
PLAYERS = 6
GUESTS = 64
ARRIVAL = 0.05  # seconds between two guests
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# The turn timer makes the moves. A match of many wins never stops for a podium.
UNATTENDED = ("--pause", 0.3, "--turn-time", 0.5, "--wins", 9)

# A tap is timed from the browser's receiving it until the frame that shows it has been painted.
TIMING = """
globalThis.timing = { counts: [], taps: [] };
let count, tapped;
addEventListener("pointerdown", (event) => tapped = event.timeStamp, true);
new MutationObserver((changes) => {
  const now = document.body?.dataset.count;
  if (now && !count) timing.counts.push(performance.now());
  count = now;
  if (tapped && now && changes.some((change) => change.attributeName === "aria-pressed")) {
    const since = tapped;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => timing.taps.push((performance.now() - since) / 1000);
    requestAnimationFrame(() => channel.port2.postMessage(0));
  }
  if (!now || changes.some((change) => change.attributeName === "aria-pressed")) tapped = 0;
}).observe(document, { subtree: true, attributeFilter: ["data-count", "aria-pressed"] });
"""
RAISE_BUTTON = """() => {
  const box = document.querySelector("[data-count] [data-raise]")?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


@contextlib.contextmanager
def web_table(*options: object) -> Iterator[tuple[str, str, int, Path]]:
    """Gives the server's address, the gateway's, the gateway's pid and their folder."""
    with server("--web-port", 0, *options) as (process, address, folder):
        web = first_line(process).split()[-1]
        gateway_info = read_gateway_info(folder, "web")
        assert gateway_info
        try:
            yield address, web, gateway_info.pid, folder
        finally:
            process.kill()
            os.kill(gateway_info.pid, signal.SIGTERM)


def _phone(browser: Any, address: str, name: str) -> Any:
    page = browser.new_page(**PHONE)
    page.add_init_script(TIMING)
    page.goto(f"http://{address}/")
    page.fill("input[name=name]", name)
    page.press("input[name=name]", "Enter")
    return page


def _offset(page: Any) -> float:
    """What turns the page's clock into `time.monotonic`, from the quickest of many readings."""
    readings = [
        (time.monotonic(), page.evaluate("performance.now()") / 1000, time.monotonic())
        for _ in range(60)
    ]
    before, there, after = min(readings, key=lambda reading: reading[2] - reading[0])
    return float((before + after) / 2 - there)


def _note_counts(client: subprocess.Popen[bytes], moments: list[float]) -> None:
    assert client.stdout
    pending = b""
    with contextlib.suppress(ValueError, OSError):  # the pipe is closed at the end
        while data := client.stdout.read(65536):
            now = time.monotonic()
            *lines, pending = (pending + data).split(b"\n")
            moments += [now for line in lines if json.loads(line)["type"] == "window"]


def _spreads(browser: Any, phones: int) -> list[float]:
    """Pages and terminal clients, on links of 0 to 120 ms each way."""
    terminals: list[list[float]] = [[] for _ in range(PLAYERS - phones)]
    options = "--players", PLAYERS, "--window", 0.6, *UNATTENDED
    with contextlib.ExitStack() as stack:
        address, web, *_ = stack.enter_context(web_table(*options))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        pool = stack.enter_context(ThreadPoolExecutor(1))  # Playwright's loop has this thread

        def link(target: str, delay: float) -> str:
            return str(stack.enter_context(pool.submit(Relay, target, delay).result()).address)

        pages = [_phone(browser, link(web, 0.12 - 0.04 * n), f"Page{n}") for n in range(phones)]
        for page in pages:
            stack.callback(page.close)
        for n, moments in enumerate(terminals):
            delay = 0.12 * n / (len(terminals) - 1)
            how = link(address, delay), "--json", "--name", f"P{n}", "--data-dir", folder
            client = stack.enter_context(running(*KINAPA, "join", *how))
            threading.Thread(target=_note_counts, args=(client, moments), daemon=True).start()
        pages[0].wait_for_timeout(1000 * SECONDS / 2)
        shown = [[*moments] for moments in terminals]  # they play on while the pages are read
        for page in pages:
            offset = _offset(page)
            shown.append([offset + at / 1000 for at in page.evaluate("timing.counts")])
    return spreads_among(shown)


def _slow_phone(browser: Any) -> tuple[int, list[float]]:
    """The bytes loaded, and each tap's time to the screen, in a game of eight."""
    with web_table("--players", 8, "--bots", 7, *UNATTENDED) as (_, web, *_):
        page = _phone(browser, web, "Ana")
        page.wait_for_selector("[data-screen=game]", state="attached")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        end = time.monotonic() + SECONDS / 2
        while time.monotonic() < end:
            if point := page.evaluate(RAISE_BUTTON):
                page.touchscreen.tap(*point)
            page.wait_for_timeout(350)
        with contextlib.closing(page):
            return page.evaluate(LOADED), page.evaluate("timing.taps")


async def play_as_page(
    web: str, number: int, answered: list[str], leads: list[float] | None = None
) -> None:
    """Sends what the page does, at a person's pace.

    `leads` is given the seconds by which each count arrived ahead of its start. To gather many,
    the page then moves at once, and agrees to every game.
    """
    rng, loop = Random(number), asyncio.get_running_loop()
    done: set[str] = set()
    async with (
        connect(f"ws://{web}/socket", origin=Origin(f"http://{web}"), proxy=None) as socket,
        asyncio.TaskGroup() as group,
    ):

        async def send(delay: float, kind: str, **fields: object) -> None:
            await asyncio.sleep(delay)
            await socket.send(json.dumps({"type": kind, **fields}))

        def once(subject: str, delay: float, kind: str, **fields: object) -> None:
            if subject not in done:
                done.add(subject)
                group.create_task(send(delay, kind, **fields))

        hello = {"name": f"G{number}", "code": "", "language": "en", "watch": False, "settings": {}}
        await send(0, "hello", key=secrets.token_hex(16), **hello)
        ahead = 0.0  # the server's clock, less this loop's
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "ping":
                ahead = message["at"] - loop.time()
                await send(0, "pong", at=message["at"])
            page = message.get("changed", {}).get("page") or {}
            if page.get("kind") == "join":
                once("join", 0, "act", offer=page["name"]["submit"]["id"], text=hello["name"])
            if (count := page.get("count")) and count["state"] == "open":
                if leads is not None and count["id"] not in done:
                    leads.append(count["start"] - time.monotonic())  # The server has this clock.
                left = count["end"] - ahead - loop.time()
                if "answer" in count and count["id"] not in done:
                    answered.append(count["id"])
                    if rng.random() < 0.8:
                        group.create_task(send(left / 2, "act", offer=count["answer"]["up"]["id"]))
                once(count["id"], left, "final", count=count["id"])
            if turn := page.get("turn"):
                offers = [move["offer"] for move in turn["moves"] if "closed" not in move["offer"]]
                thinks = rng.uniform(0.5, 2) * (1 if leads is None else 0.02)
                once(f"turn {turn['id']}", thinks, "act", offer=rng.choice(offers)["id"])
            for offer in message.get("changed", {}).get("commands", ()):
                if leads is not None and offer["name"] in ("ready", "go_on") and "key" in offer:
                    await send(0, "act", offer=offer["id"])


async def _party(web: str, pid: int) -> tuple[float, int]:
    """The gateway's share of a core once all are playing, and the counts answered meanwhile."""
    answered: list[str] = []
    async with asyncio.TaskGroup() as group:
        guests = []
        for number in range(GUESTS):
            guests.append(group.create_task(play_as_page(web, number, answered)))
            await asyncio.sleep(ARRIVAL)
        async with asyncio.timeout(60):
            while not answered:
                await asyncio.sleep(0.1)
        before = cpu_seconds(pid)
        await asyncio.sleep(SECONDS)
        share = (cpu_seconds(pid) - before) / SECONDS
        for guest in guests:
            guest.cancel()
    return share, len(answered)


def run() -> Iterator[str]:
    yield "| the page | timed | median | 99th percentile |"
    yield "| --- | ---: | ---: | ---: |"
    row = "| {} | {} | {} | {} |".format
    with chromium() as browser:
        # Four pages, painted in software, can fill two cores. A real phone has its own.
        for phones in (1, 4):
            counts: list[float] = []
            while len(counts) < COUNTS:  # nobody is there to agree to a rematch
                counts += _spreads(browser, phones)
            what = f"the count's spread, {phones} of {PLAYERS} players on pages"
            yield row(what, len(counts), *milliseconds(counts))
        loaded, taps = _slow_phone(browser)
        yield row("tap to screen, four times slower", len(taps), *milliseconds(taps))
        yield row("first load", "", f"{loaded / 1000:.0f} KB", "")
    with web_table("--party", "--players", GUESTS, "--rounds", 99) as (_, web, pid, _):
        share, answers = asyncio.run(_party(web, pid))
    yield row(
        f"the gateway's share of a core, {GUESTS} pages", f"{answers} answers", f"{share:.0%}", ""
    )
    yield f"\nLoad average: {os.getloadavg()[0]:.1f}."
