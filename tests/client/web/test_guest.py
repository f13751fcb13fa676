"""A page's stay on the fake clock, with a script in place of the page."""

import re
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.texts import Texts
from kinapa.client.web import messages
from kinapa.client.web.guest import BrowserGuest
from kinapa.engine.refusal import Refusal
from tests.support import arbitrary
from tests.support.world import Client, World


class Page:
    def __init__(self, world, name="", delay=0.01, key="a", kept=None, **hello):
        self.world, self.delay, self.awake, self.open = world, delay, True, True
        self.shown, self.bye, self.kept = {}, None, None
        services = GuestServices(world.clock, b"secret", self._join)
        self.visit = BrowserGuest(services, "192.0.2.7", Texts(), self._carry, self.close)
        chosen = kept or messages.Preferences()
        self.visit.begin(messages.PageHello(key * 32, name, settings=chosen, **hello), locked=False)
        self.wait(1)

    @property
    def page(self):
        return self.shown["page"]

    def wait(self, seconds):
        self.world.clock.advance(seconds)

    def until(self, condition):
        for _ in range(6000):
            if condition():
                return
            self.wait(0.01)
        raise AssertionError(self.shown)

    def send(self, message):
        self.world.clock.call_later(self.delay, lambda: self.open and self.visit.hear(message))

    def act(self, offer, text="", code=""):
        self.send(messages.Act(offer["id"], text, code))
        self.wait(1)

    def close(self):
        self.open = False
        self.world.clock.call_later(0, self.visit.close)

    def _join(self, details, secret, host):
        client = Client(self.world, details, secret=secret)
        self.world.clock.call_later(0, client.connect)
        return client.session

    def _carry(self, message):
        self.world.clock.call_later(self.delay, lambda: self._hear(message))

    def _hear(self, message):
        match message:
            case messages.PagePing(at) if self.awake:
                self.send(messages.PagePong(at))
            case messages.Show(changed):
                self.shown |= msgspec.to_builtins(changed)
            case messages.Keep():
                self.kept = message
            case messages.Bye():
                self.bye = message


def in_a_count(delay):
    world = World(players=4, bots=3)
    page = Page(world, "Ana", delay)

    def asked():
        if turn := page.page.get("turn"):
            page.act(next(m["offer"] for m in turn["moves"] if not m["offer"].get("closed")))
        return page.page.get("count", {}).get("answer")

    page.until(asked)
    return world, page, page.page["count"]


def test_the_server_measures_the_phones_link_and_announces_a_count_ahead_of_it():
    world, _, count = in_a_count(delay=0.12)
    assert world.table.members.named("Ana").peer.heartbeat.round_trip == pytest.approx(0.24, 0.02)
    assert count["state"] == "open" and count["start"] > world.server.services.clock.now()


def test_a_hand_raised_at_the_last_instant_on_a_slow_link_counts():
    world, page, count = in_a_count(delay=0.12)
    page.wait(count["end"] - world.server.services.clock.now() - 0.001)
    page.send(messages.Act(count["answer"]["up"]["id"]))
    page.send(messages.Final(count["id"]))
    step = len(world.game.saved.moves)
    page.wait(0.14)
    assert count["answer"]["seat"] in world.game.saved.moves[step].raised


def test_a_locked_phone_is_away_until_it_comes_back_to_its_seat():
    world, page, _ = in_a_count(delay=0.01)
    page.awake = False
    page.wait(6)
    assert not page.open and not world.table.members.named("Ana").peer
    assert Page(world, "Ana").page["hand"]


def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight_for_it():
    world = World()
    first, second = Page(world, "Ana"), Page(world, "Ana")
    assert "another window" in first.bye.text and not first.bye.again
    assert second.page["kind"] == "lobby"


def test_the_form_stays_until_the_name_and_the_code_are_good():
    page = Page(World(code="sesame"))
    page.act(page.page["name"]["submit"], " ")
    assert page.page["name"]["error"] and not page.page["code"]
    page.act(page.page["name"]["submit"], "Ana", "wrong")
    assert page.page["code"]["error"] and page.page["name"]["suggestion"] == "Ana"
    page.act(page.page["name"]["submit"], "Ana", "Sesame")
    assert (
        page.page["kind"] == "lobby"
        and page.kept.name == "Ana"
        and page.kept.code.lower() == "sesame"
    )


def test_a_seat_code_moves_a_seat_to_another_browser_but_only_once_typed():
    world = World()
    signed = Page(world, "Ana").kept.settings
    other = Page(world, "Ana", key="b", kept=signed)
    other.act(other.shown["dialog"]["items"][0])
    other.act(other.shown["dialog"]["field"]["submit"], signed.seat[:6])
    assert other.page["kind"] == "lobby"
    assert Page(world, "Ana", key="b", kept=other.kept.settings).page["kind"] == "lobby"


def test_a_television_needs_no_name_and_shows_every_table_of_a_party():
    world = World(party=True, players=12)
    television = Page(world, watch=True)
    for number in range(12):
        world.join(f"P{number}")
    television.wait(1)
    assert [len(table["names"]) for table in television.page["tables"]] == [6, 6]
    assert sum(table.get("shown", False) for table in television.page["tables"]) == 1


@pytest.mark.parametrize("seed", range(4))
def test_any_offer_with_any_text_is_done_or_refused(seed):
    rng, page = Random(seed), Page(World(seed, bots=2, pause=0.1, window=0.2), "Ana")
    for _ in range(150):
        offers = re.findall(r'"id":"([^"]*)"', msgspec.json.encode(page.shown).decode())
        offer = rng.choice([offer for offer in offers if "quit" not in offer])
        page.act({"id": offer}, arbitrary.text(rng), arbitrary.text(rng))
        assert page.open and "\\u001b" not in msgspec.json.encode(page.shown).decode()


@settings(derandomize=True, max_examples=200)
@given(
    st.binary(max_size=40) | st.from_regex(r'\{"type":"(act|pong|hello)","(at|key|offer)":.{0,8}\}')
)
def test_any_bytes_are_a_message_or_a_refusal(data):
    try:
        assert isinstance(messages.decode(data), messages.PageMessage)
    except Refusal as why:
        assert why.code == "page_malformed"
