"""The real page and the real gateway on one fake clock, with a link that a test can break."""

from collections import deque

import msgspec

from kinapa.client.presenter.entry.guest_list import GuestList
from kinapa.client.web import messages
from kinapa.client.web.page_link import PageLink, PageSocket

STEP = 0.2  # The two ends hear each other so often, as over a slow link.
_RUN = """async ([heard, seconds, reachable]) => {
  fake.reachable = reachable;
  heard.forEach(fake.hear);
  await fake.runUntil(fake.now + 1000 * seconds);
  return fake.takeEvents();
}"""
_HIDE = """(hidden) => {
  fake.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class LinkedPage:
    def __init__(self, world, browser_page):
        self.world, self._browser_page, self.page = world, browser_page, browser_page.page
        self._link, self._to_page = None, deque()
        self._reachable, self._silent, self._asleep = True, False, False
        self.wait(1)

    @property
    def text(self):
        """What a screen reader is told is left out, since it lingers."""
        return self._browser_page.run(
            "() => ['app', 'dialog', 'alerts'].map((id) => document.getElementById(id).innerText)"
            ".join(' ')"
        )

    @property
    def alerts(self):
        return self.page.inner_text("#alerts")

    def tap(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def wait(self, seconds, step=STEP):
        for _ in range(round(seconds / step)):
            heard = [] if self._silent else [self._to_page.popleft() for _ in list(self._to_page)]
            for kind, *text in self._browser_page.run(_RUN, [heard, step, self._reachable]):
                self._carry(kind, *text)
            self.world.clock.advance(step)

    def until(self, condition, within=30):
        for _ in range(round(within / STEP)):
            if condition():
                return
            self.wait(STEP)
        raise AssertionError(f"waited in vain\n{self.text}")

    def cut_silently(self):
        """Nothing passes, and neither end is told. The socket never works again."""
        self._silent, self._reachable = True, False

    def sleep(self):
        self.cut_silently()
        self._asleep = True
        self._browser_page.run(_HIDE, True)

    def kill_gateway(self):
        """Its guests are lost with it, and the next one starts with none."""
        world = self.world
        for client in world.guest_clients:
            client.kill()
        for timer in list(world.gateway_clock.timers):
            timer.cancel()
        world.guests, self._link, self._reachable = GuestList(world.gateway_clock), None, False
        self._to_page = deque(["close"])

    def mend(self):
        self._reachable = True
        if self._asleep:
            self._asleep = False
            self._browser_page.run(_HIDE, False)

    def _carry(self, kind, text=""):
        if kind == "connect" and self._reachable:
            self._link, self._to_page, self._silent = None, deque(["open"]), False
        elif self._silent or not self._reachable:
            return
        elif kind == "close" and self._link:
            self._link.close()
        elif kind == "send" and isinstance(message := messages.decode(text), messages.PageHello):
            self._begin(message)
        elif kind == "send" and self._link:
            self._link.receive(message)

    def _begin(self, hello):
        world, to_page = self.world, self._to_page

        def hang_up():
            to_page.append("close")
            world.clock.call_later(0, link.close)

        def send(message):
            to_page.append(msgspec.to_builtins(message))

        socket = PageSocket("192.0.2.7", world.clock.now(), send, hang_up)
        self._link = link = PageLink(world.services, world.guests, hello, socket, locked=False)
        link.begin()
