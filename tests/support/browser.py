"""Real browsers at a real table. `python -m tests.support.browser` takes the README's picture."""

import contextlib
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kinapa.storage.run_files import read_gateway_info
from scripts.browser import NO_BROWSER, chromium, find_browser
from scripts.environment import ROOT
from scripts.relay import Relay
from tests.support.processes import TIMEOUT, Programs, wait_until

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PROBE = Path(__file__).with_name("page_probe.js")


def serve(programs, *options):
    """A server, and its gateway's address."""
    server = programs.serve("--web-port", 0, *options)
    assert server.address
    line = server.next_line()
    assert line.startswith("web on 127.0.0.1:")
    return server, line.split()[-1]


def gateway(server):
    return read_gateway_info(server.folder, "web")


def relay_to(address, delay=0.0):
    """Made in another thread, since Playwright's event loop has this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(Relay, address, delay).result()


class Tab:
    def __init__(self, context, url):
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        self.page.goto(url)

    def _note(self, message):
        # The browser itself reports each attempt on a gateway that is down, or lacks the table.
        url = message.location.get("url", "")
        asked = (url.endswith("icon.svg") and "net::ERR_" in message.text) or "/table.svg?" in url
        if message.type == "error" and not (asked or message.text.startswith("WebSocket conn")):
            self.errors.append(f"{message.text} {url}")

    def probe(self, expression):
        return self.page.evaluate(f"probe.{expression}")

    def until(self, expression):
        """Playwright's own `wait_for_function` needs `eval`, which the page forbids."""
        return wait_until(lambda: self.page.evaluate(expression), self.text)

    def text(self):
        return self.page.inner_text("body")

    def shows(self, text):
        wait_until(lambda: text in self.page.text_content("body"), self.text)

    def reaches(self, screen):
        self.until(f"document.body.dataset.screen === '{screen}'")

    def enter(self, name, code=None):
        self.page.fill("input[name=name]", name)
        if code is not None:
            self.page.fill("input[name=code]", code)
        self.page.press("input[name=name]", "Enter")
        return self

    def moves(self):
        return [json.loads(move) for move in self.probe("moves()")]

    def frames(self):
        return [json.loads(text) for kind, text in self.probe("seen") if kind == "frame"]

    def description(self):
        shown = [frame["changed"] for frame in self.frames() if frame["type"] == "show"]
        return {name: value for changed in shown for name, value in changed.items()}

    def faults(self):
        return self.errors + ([] if self.page.is_closed() else self.probe("violations"))


class Devices:
    """Each has storage of its own."""

    def __init__(self, browser):
        self._browser, self._contexts, self.tabs = browser, [], []

    def open(self, address, path="/", device=PHONE, locale="en-GB", moving=False, **more):
        """Animations are left out unless asked for, since drawing them takes much of the time."""
        motion = "no-preference" if moving else "reduce"
        context = self._browser.new_context(**device, locale=locale, reduced_motion=motion, **more)
        self._contexts.append(context)
        context.set_default_timeout(1000 * TIMEOUT)
        context.add_init_script(path=PROBE)
        self.tabs.append(Tab(context, f"http://{address}{path}"))
        return self.tabs[-1]

    def second_tab(self, first):
        self.tabs.append(Tab(first.page.context, first.page.url))
        return self.tabs[-1]

    def close(self):
        for context in self._contexts:
            context.close()


# Not for the session: until it ends, its event loop and its network are this thread's.
@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        pytest.skip(NO_BROWSER)
    with chromium() as browser:
        yield browser


@pytest.fixture
def devices(browser, programs):
    """Fails any test in which a page logged an error or broke its security policy."""
    with contextlib.closing(Devices(browser)) as devices:
        yield devices
        faults = [fault for tab in devices.tabs for fault in tab.faults()]
        assert not faults, faults


def take_picture(path):
    """A phone in the middle of a count, in a game of six."""
    from PIL import Image

    with (
        chromium() as browser,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.closing(Programs(Path(folder))) as programs,
    ):
        _, address = serve(programs, "--players", 6, "--bots", 5, "--pause", 0.3)
        tab = Devices(browser).open(address, device_scale_factor=1.5, color_scheme="dark")
        tab.enter("Ana").reaches("game")
        tab.probe("play()")
        tab.until("document.body.dataset.count && !!document.querySelector('[data-raise]')")
        tab.page.wait_for_timeout(900)
        tab.page.screenshot(path=path)
    Image.open(path).convert("RGB").quantize(256, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


if __name__ == "__main__":
    take_picture(ROOT / "docs" / "phone.png")
