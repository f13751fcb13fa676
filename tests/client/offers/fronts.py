"""A person at each front, who takes an offer as people do there: by a tap, a key or a word."""

import re

from kinapa.client.plain import front as plain
from kinapa.client.plain import words
from kinapa.client.presenter.core.description import HomePage, LobbyPage
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import Texts
from kinapa.client.tui.screens import full_screen
from kinapa.client.tui.toolkit.decoder import Decoder
from kinapa.client.web import guest, messages
from tests.support.fake_page import as_sent
from tests.support.person import Person

THINKING = 1.1  # Every front ignores input that comes sooner after a change.
_BYTES = {
    "enter": "\r",
    "escape": "\x1b",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
}
_PAGE_KEYS = {"enter": "Enter", "escape": "Escape"} | {
    way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")
}
_ANSWER_KEYS = {"raise": "up", "lower": "down"}


class AtFront(Person):
    """`taken` lists the ids that the front has passed to the presenter."""

    def begin(self, world, settings):
        self.world, self.clock, self.taken = world, world.clock, []
        self.presenter = presenter = Presenter(world.clock, Texts(), settings, self.traits)
        act = presenter.act

        def note_and_act(offer, text=""):
            self.taken.append(offer)
            act(offer, text)

        presenter.act = note_and_act


class AtPlain(AtFront):
    traits = plain.TRAITS

    def __init__(self):
        self.lines = []

    def begin(self, world, settings):
        super().begin(world, settings)
        self.front = plain.PlainFront(self.presenter, self.lines.append)

    @property
    def words(self):
        """A dialog that is only read is said and then closed, so all that was said counts."""
        return " ".join(self.lines)

    def use(self, offer, text):
        numbered = re.findall(
            rf"^(\d+): {re.escape(offer.label)}", "\n".join(self.lines), re.MULTILINE
        )
        meanings = {word: words.offer_for(word, "", None)[0] for word in words.spellings("en")}
        spelled = [word for word in meanings if offer.name in meanings[word]]
        spelled.sort(key=lambda word: meanings[word].index(offer.name))
        if self.sees.dialog and self.sees.dialog.field:
            self.type(text)
        elif self.sees.dialog or isinstance(self.page, HomePage):
            self.type(numbered[-1])
        else:
            self.type(spelled[0] if spelled else numbered[-1])

    def type(self, line):
        self.front.read(line)


class AtScreen(AtFront):
    traits = full_screen.TRAITS

    def __init__(self):
        self.decoder = Decoder()

    def begin(self, world, settings):
        super().begin(world, settings)
        self.front = full_screen.FullScreen(self.presenter)

    def use(self, offer, text):
        dialog, page = self.sees.dialog, self.page
        self.front.draw(80, 24)
        if offer.name == "join_pasted":
            self.front.paste(self.decoder.feed(f"\x1b[200~{text}\x1b[201~")[0].text)
        elif text:
            self._press(*"/" * (offer.name == "say"), "\x15", *text, "enter")
        elif key := offer.key or _ANSWER_KEYS.get(offer.name):
            self._press(key)
        else:
            assert dialog or isinstance(page, HomePage | LobbyPage), "it has no key and no menu"
            items = [item for item in (dialog or page).items if not item.closed]
            self._press(*["down"] * items.index(offer), "enter")

    def _press(self, *keys):
        for key in keys:
            for event in (*self.decoder.feed(_BYTES.get(key, key)), *self.decoder.expire()):
                self.front.press(event)
            self.clock.advance(0.7)


class AtPage(AtFront):
    traits = guest.TRAITS

    def __init__(self, browser_page):
        self._page, self._keyboard = browser_page, browser_page.page.keyboard
        browser_page.speak("en")
        browser_page.run(_CLEAR)

    def use(self, offer, text):
        self._page.run(_SHOW, [as_sent(self.sees), self.presenter.now()])
        self._take(offer, text)
        for kind, *sent in self._page.run("() => fake.takeEvents()"):
            if kind == "send" and isinstance(act := messages.decode(sent[0]), messages.Act):
                self.presenter.act(act.offer, act.text)

    @staticmethod
    def _how_to_find(offer):
        """People find a control by its words, but for those that name what they do not."""
        by_place = {
            "raise": ".raise",
            "lower": ".raise",
            "reserve": ".reserve",
            "signal": ".signal",
        }
        if offer.name == "cancel":
            return ["button", "Close"]
        if offer.name in ("person", "replay", "undo"):  # The cases open the first row.
            return ["[data-row]", ""]
        if selector := by_place.get(offer.name.partition("_")[0]):
            return [selector, ""]
        return ["button", f"{offer.label}: Next" if offer.previous else offer.label]


class Tapping(AtPage):
    def _take(self, offer, text):
        if offer.name == "say" or (offer in self.sees.reactions and self._is_lobby):
            self._tap(["button", "Chat"])
        if text:
            self._tap(["input", ""])
            self._keyboard.press("ControlOrMeta+A")
            self._keyboard.insert_text(text)
            self._tap(["form button", ""])
        else:
            self._tap(self._how_to_find(offer))

    @property
    def _is_lobby(self):
        return isinstance(self.page, LobbyPage)

    def _tap(self, what):
        middle = self._page.run(f"(what) => ({_MIDDLE})(({_FIND})(what))", what)
        assert middle, f"there is no {what} to tap"
        self._page.page.touchscreen.tap(*middle)


class Typing(AtPage):
    def _take(self, offer, text):
        if text:
            if offer.name == "say":
                self._keyboard.press("/")
            self._keyboard.press("ControlOrMeta+A")
            self._keyboard.type(text)
            self._keyboard.press("Enter")
        elif key := offer.key or _ANSWER_KEYS.get(offer.name):
            self._keyboard.press(_PAGE_KEYS.get(key, key))
        else:
            self._move_focus_to(self._how_to_find(offer))
            self._keyboard.press("Enter")

    def _move_focus_to(self, what):
        for _ in range(20):
            if self._page.run(f"(what) => ({_FIND})(what) === document.activeElement", what):
                return
            self._keyboard.press("ArrowDown")
        raise AssertionError(f"the arrows never reach {what}")


_CLEAR = """async () => {
  Object.assign((await import("./state.js")).state, { chatOpen: false, unheard: null });
  await fake.show({ page: { kind: "waiting" }, dialog: null, say: null }, 0);
  await fake.wait(4);
  fake.takeEvents();
  fake.case = fake.now;
}"""
_SHOW = """async ([description, at]) => {
  // The page never opens one count twice, and the tests' games all have one id.
  if (description.page.count) description.page.count.id += fake.case;
  await fake.wait(1);
  await fake.show(description, at);
}"""
_FIND = """([selector, words]) => {
  const top = document.querySelector("dialog[open]") ?? document;
  const name = (it) => (it.getAttribute("aria-label") ?? it.innerText).toLowerCase();
  const shown = [...top.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const wanted = words.toLowerCase();
  return shown.find((it) => name(it) === wanted) ?? shown.find((it) => name(it).startsWith(wanted));
}"""
_MIDDLE = """(control) => {
  fake.now += 600; // Two taps that came sooner would be one double tap.
  fake.hear({ type: "alive" });
  control?.scrollIntoView({ block: "nearest" });
  const box = control?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
