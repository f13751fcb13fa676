"""The page in a real browser. One module, so that each worker starts its browser once."""

import contextlib
import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kinapa.engine.record import record_from, replay
from kinapa.engine.view import spell, view_for
from kinapa.server.store import Store
from kinapa.storage.archive import Archive
from tests.commands.test_games import play
from tests.support.browser import LAPTOP, browser, devices, gateway, relay_to, serve  # noqa: F401
from tests.support.entries import entry
from tests.support.processes import end_server, wait_until

# ruff: noqa: F811

UNHURRIED = ("--pause", 0, "--turn-time", 0)
CARD, OBJECT = r'"(\d{1,2}[as])"', r'"(\d{1,2}-\d{1,2})"'


def named(text):
    return {*re.findall(CARD, text), *re.findall(OBJECT, text)}


def visible(view):
    spelled = spell(view)
    pairs = [event["number"] for event in spelled["events"] if event["type"] in ("shown", "laid")]
    return named(json.dumps(spelled)) | {f"{number}{kind}" for number in pairs for kind in "as"}


def assert_no_secret(seen, record, player):
    """Between two counts, a page may name only what its player's views did in that turn."""
    *during, end = (view_for(state, player) for state in replay(record_from(record)))
    views, laid = list(map(visible, during)), sum(len(seat.pairs) for seat in end.seats)
    asks = [step for step, move in enumerate(record["moves"]) if "ask" in move]
    edges, counts, checked = [0, 0, *asks, len(views)], set(), set()
    for kind, text in seen:
        page = json.loads(text).get("changed", {}).get("page", {}) if kind == "frame" else {}
        if sum(len(seat.get("pairs", ())) for seat in page.get("seats", ())) == laid:
            break  # the winning pair, after which everything shows
        if "count" in page:
            counts.add(page["count"]["id"])
        # A count arrives early, so the screen may still be in the turn before.
        turn = len(counts) + 1
        first, last = edges[turn - (kind == "cards")], edges[turn + 1]
        secrets = named(text).difference(*views[first : last + 1])
        assert not secrets, f"{kind} between steps {first} and {last}: {text}"
        if named(text):
            checked.add(kind)
    assert checked == {"frame", "cards"}


@pytest.mark.parametrize("players", [2, 3, 8])
def test_a_phone_plays_a_whole_game_and_is_shown_no_secret(programs, devices, players):
    server, address = serve(programs, "--bots", players - 2, "--window", 0.1, *UNHURRIED)
    ana = devices.open(address, moving=True).enter("Ana")
    ana.reaches("lobby")
    bo = programs.join(server.address, "Bo")
    bo.expect("lobby")
    ana.page.tap("[data-start]")
    ana.probe("play()")
    with ThreadPoolExecutor(1) as pool:
        record = pool.submit(play, bo).result()
    ana.reaches("over")

    assert len(record["players"]) == players
    assert_no_secret(ana.probe("seen"), record, record["players"].index("Ana"))
    assert ana.probe("overflows") == []
    bo.send({"start": True})
    ana.probe("seen.length = 0")
    # A tap that comes too soon after a change of screen is ignored.
    ana.until(
        "document.querySelector('[data-start]')?.click(), document.body.dataset.screen === 'game'"
    )


def test_a_television_shows_the_invitation_then_the_game_then_the_podium(programs, devices):
    options = "--bots", 1, "--wins", 1, "--window", 0.03, *UNHURRIED
    server, address = serve(programs, *options)
    bo = programs.join(server.address, "Bo")
    bo.expect("lobby")
    television = devices.open(address, "/?watch", LAPTOP, moving=True)
    television.reaches("lobby")
    television.page.get_by_label("QR code").locator("visible=true").first.wait_for()
    television.shows(address)
    bo.send({"start": True})
    record = play(bo)
    podium = wait_until(lambda: television.description()["page"].get("podium"), television.text)
    television.reaches("over")
    television.shows(podium[0]["figure"])
    assert podium[0]["name"] == record["players"][bo.heard("position")[-1]["view"]["winner"]]
    assert television.moves() == []


class Duel:
    """Ana on the page and Bo at `join --json`, in a game that waits for them."""

    def __init__(self, programs, server, ana):
        self.ana = ana.enter("Ana")
        ana.reaches("lobby")
        self.bo = programs.join(server.address, "Bo")
        self.bo.expect("position")
        ana.reaches("game")

    @property
    def position(self):
        return self.bo.heard("position")[-1]

    def until(self, condition):
        """Make Bo's moves until this holds. He always raises, so the crown comes his way."""

        def ready():
            if (position := self.position)["legal"] and position["step"] not in made:
                made.add(position["step"])
                self.bo.send(position["legal"][0])
            if len(counts := self.bo.heard("window")) not in answered:
                answered.add(len(counts))
                self.bo.send({"raised": counts[-1]["seats"]})
            return condition()

        made, answered = set(), {0}
        return wait_until(ready, self.ana.text)

    def anas_turn(self):
        """A raised reserve stays so, and brings her the crown."""

        def ready():
            if moves := self.ana.moves():
                return moves
            self.ana.page.evaluate(
                "document.querySelector('[data-raise][aria-pressed=false]')?.click()"
            )
            return self.ana.page.wait_for_timeout(100)

        return self.until(ready)

    def ana_moves(self, press):
        """She tries again, since the page ignores a press that comes just after a change."""
        self.anas_turn()
        step = self.position["step"]

        def moved():
            if self.ana.moves():
                press()
                self.ana.page.wait_for_timeout(100)
            return self.position["step"] > step

        wait_until(moved, self.ana.text)

    def ana_taps(self):
        self.ana_moves(
            lambda: self.ana.page.evaluate("document.querySelector('[data-move]')?.click()")
        )


@pytest.mark.parametrize("keyboard", [False, True], ids=["touch", "keyboard"])
def test_a_raised_hand_and_a_move_reach_the_table(programs, devices, keyboard):
    server, address = serve(programs, "--players", 2, "--window", 1.5, *UNHURRIED)
    ana = devices.open(address, device=LAPTOP) if keyboard else devices.open(address)
    duel, page = Duel(programs, server, ana), ana.page

    def press(selector, key):
        if keyboard:
            page.keyboard.press(key)
        elif point := page.evaluate(MIDDLE, selector):
            page.touchscreen.tap(*point)

    def her_hand_was_seen():
        view = duel.position["view"]
        seat = next(
            index
            for index, seat in enumerate(view["seats"])
            if seat["player"] != duel.position["you"] and not seat["reserve"]
        )
        if page.evaluate("document.body.dataset.count"):
            button = f"[data-raise='{seat}'][aria-pressed=false]"
            if page.query_selector(button):
                press(button, "ArrowUp")
        elif ana.moves():
            press("[data-move]", "Enter")
        page.wait_for_timeout(100)
        events = [event for line in duel.bo.heard("position") for event in line["view"]["events"]]
        return any(seat in event["raised"] for event in events if event["type"] == "answered")

    duel.until(her_hand_was_seen)
    duel.ana_moves(lambda: press("[data-move]", "Enter"))


MIDDLE = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Breaks:
    """Each method breaks Ana's way to the table once, and lets it be mended."""

    def __init__(self, programs, devices, server, link, duel):
        self._programs, self._devices = programs, devices
        self._server, self._link, self._duel = server, link, duel

    def reload(self):
        self._duel.ana.page.reload()

    def second_tab(self):
        first = self._duel.ana
        self._duel.ana = self._devices.second_tab(first)
        first.shows("Play here")
        first.page.close()

    def stalled_link(self):
        ana = self._duel.ana
        self._link.stall()
        ana.shows("Connecting to the table")
        ana.probe("seen.length = 0")
        self._link.resume()

    def killed_gateway(self):
        killed = gateway(self._server).pid
        os.kill(killed, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._duel.ana.probe("seen.length = 0")
        wait_until(lambda: (now := gateway(self._server)) and now.pid != killed)

    def killed_server(self):
        port = gateway(self._server).port
        end_server(self._server.folder)
        self._duel.bo.expect("link", up=False)
        self._duel.ana.probe("seen.length = 0")
        self._programs.serve("--web-port", port)
        self._duel.bo.expect("link", up=True)


@pytest.mark.parametrize(
    "kind", ["reload", "second_tab", "stalled_link", "killed_gateway", "killed_server"]
)
def test_a_seat_is_kept_through_a_break(programs, devices, kind):
    server, address = serve(programs, "--players", 2, "--window", 0.1, *UNHURRIED)
    with relay_to(address) as link:
        duel = Duel(programs, server, devices.open(link.address))
        duel.anas_turn()
        before = sorted(duel.ana.probe("moves()"))
        getattr(Breaks(programs, devices, server, link, duel), kind)()
        wait_until(lambda: "turn" in duel.ana.description().get("page", {}), duel.ana.text)
        wait_until(lambda: sorted(duel.ana.probe("moves()")) == before, duel.ana.text)
        duel.ana_taps()


def test_a_reload_keeps_the_tutorial_at_its_step(programs, devices):
    _, address = serve(programs, *UNHURRIED)
    ana = devices.open(address).enter("Ana")
    ana.page.get_by_role("button", name="Take the tutorial").tap()
    ana.shows("Welcome!")
    ana.page.get_by_role("button", name="go on").tap()
    ana.shows("You wear the crown")
    ana.page.reload()
    ana.shows("You wear the crown")
    ana.page.tap("[data-move]:has([data-card='7a'])")
    ana.shows("A raised hand says")


@pytest.mark.parametrize("when", ["before_the_count", "in_the_count"])
def test_a_reload_leaves_a_raised_reserve_raised(programs, devices, when):
    server, address = serve(programs, "--players", 2, "--window", 8, *UNHURRIED)
    ana = devices.open(address).enter("Ana")
    ana.reaches("lobby")
    bo = programs.join(server.address, "Bo")  # With this seed, the second to sit down asks first.
    ask = bo.expect("position")["legal"][0]
    seat = int(ana.page.get_attribute(".reserve", "data-raise"))
    ana.page.tap(".reserve")
    wait_until(lambda: ana.description()["page"]["reserve"]["raised"], ana.text)

    def reload():
        ana.page.reload()
        ana.page.wait_for_selector(".reserve[aria-pressed=true]")

    if when == "before_the_count":
        reload()
    bo.send(ask)
    ana.until("document.body.dataset.count")
    if when == "in_the_count":
        reload()
        ana.until("document.body.dataset.count")
    assert seat in recorded_ask(server, bo).raised


def recorded_ask(server, bo):
    """The first move in the server's database, once its count has ended."""
    wait_until(lambda: bo.heard("position")[-1]["step"])
    end_server(server.folder)
    with contextlib.closing(Store(server.folder / "server.db")) as store:
        (table,) = store.load()
    return table.games[0].moves[0]


def test_names_and_chat_stay_text(programs, devices):
    name, own = "<img src=x onerror=f()>", "<b id=x>\"'&amp;"
    line = "</p><script>f()</script><a id=x href=javascript:f()>here</a>"
    server, address = serve(programs, *UNHURRIED)
    ana = devices.open(address, device=LAPTOP).enter(own)
    ana.reaches("lobby")
    bo = programs.join(server.address, name, folder="bo")
    bo.expect("lobby")
    for screen in ("lobby", "game"):
        ana.reaches(screen)
        bo.send({"say": line + screen})
        for text in (name, line + screen):
            ana.shows(text)
        assert ana.page.query_selector("#x, img[src=x], body script:not([src])") is None
        if screen == "lobby":
            ana.shows(own)
            ana.page.click("[data-start]")


def test_a_locked_table_takes_its_code_from_the_link_or_the_field(programs, devices):
    _, address = serve(programs, "--code", "tulip")
    devices.open(address, "/?code=tulip").enter("Ana").reaches("lobby")
    bo = devices.open(address).enter("Bo", "daisy")

    def refusal():
        page = bo.description()["page"]
        return page.get("code", {}).get("error") or page.get("name", {}).get("error")

    bo.shows(wait_until(refusal, bo.text))
    assert "Ana" not in bo.text()
    assert "tulip" not in json.dumps(bo.frames()).lower()
    bo.enter("Bo", "tulip").reaches("lobby")
    bo.shows("Ana")


@pytest.mark.parametrize("way", ["tap", "enter"])
def test_a_dialog_sends_its_text(programs, devices, way):
    _, address = serve(programs, *UNHURRIED)
    ana = devices.open(address).enter("Ana")
    ana.reaches("lobby")
    ana.page.get_by_role("button", name="More options").tap()
    for label, text in (("Join code", "tulip"), ("League", "Lunch"), ("Change my name", "Anaïs")):
        ana.page.get_by_role("button", name=re.compile(f"^{label}")).tap()
        ana.page.fill("dialog input", text)
        if way == "tap":
            ana.page.tap("dialog form button")
        else:
            ana.page.press("dialog input", "Enter")
        ana.until("!document.querySelector('dialog').open")
        ana.shows(text)


def test_the_first_load_is_light_and_in_the_browsers_language(programs, devices):
    _, address = serve(programs, "--bots", 3, *UNHURRIED)
    ana = devices.open(address, locale="fr-FR").enter("Ana")
    ana.reaches("lobby")
    assert ana.page.get_attribute("html", "lang") == "fr"
    assert re.search("Commencer|Lancer", ana.page.inner_text("[data-start]"), re.IGNORECASE)
    ana.page.tap("[data-start]")
    ana.reaches("game")
    loaded = ana.page.evaluate(
        "performance.getEntries().filter((e) => 'transferSize' in e)"
        ".map((e) => [e.name, e.transferSize])"
    )
    assert all(url.startswith(f"http://{address}/") for url, _ in loaded)
    assert 0 < sum(size for _, size in loaded) < 100_000


def test_a_phone_picks_its_name_replays_a_game_and_copies_the_summary(programs, devices):
    with closing(Archive(programs.root / "server")) as archive:
        for minutes in range(1, 4):
            archive.add(entry(time.time() - 60 * minutes, "Ana", ["Bo", "Chloé"], league="Midi"))
    _, address = serve(programs, "--league", "Midi", "--code", "tulip")
    tab = devices.open(address)
    tab.enter("", "tulip")
    tab.page.tap("[data-offer=member]:has-text('Chloé')")
    tab.reaches("lobby")

    def open_from_menu(name):
        tab.page.tap("[data-offer=menu]")
        tab.page.tap(f"dialog [data-offer={name}]")
        tab.reaches("list")

    open_from_menu("history")
    tab.page.locator("[data-row]").first.tap()
    tab.reaches("game")
    for screen in ("list", "lobby"):
        tab.page.go_back()
        tab.reaches(screen)
    open_from_menu("summary")
    tab.page.tap("[data-offer=copy]")
    tab.shows("Copied")
    tab.page.tap("[data-offer=back]")
    tab.page.tap(".chat-toggle")
    tab.page.press(".say input", "ControlOrMeta+V")
    assert "Most wins: Ana, with 3." in tab.page.input_value(".say input")
