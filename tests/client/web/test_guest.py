"""Guests in browsers, on the fake clock."""

import gc
import re
from functools import partial
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kinapa.client.presenter.core.description import Description
from kinapa.client.web import messages
from kinapa.engine.moves import Ask
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Configure, Goodbye, Lineage, Remove, Volunteer
from kinapa.server.services import Services
from tests.client.web.pages import Page, WebWorld
from tests.support import arbitrary


def in_a_count(delay):
    world = WebWorld(players=4, bots=3)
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


def test_the_form_stays_until_the_name_and_the_code_are_good():
    page = Page(WebWorld(code="sesame"))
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
    world = WebWorld()
    signed = Page(world, "Ana").kept.settings
    other = Page(world, "Ana", key="b", kept=signed)
    other.do("claim")
    other.act(other.shown["dialog"]["field"]["submit"], "ZZZZZZ")
    assert other.shown["dialog"]["field"]["error"] == "That is not the code of Ana's seat."
    other.act(other.shown["dialog"]["field"]["submit"], signed.seat[:6])
    assert other.page["kind"] == "lobby"
    assert Page(world, "Ana", key="b", kept=other.kept.settings).page["kind"] == "lobby"


def test_a_television_needs_no_name_and_shows_every_table_of_a_party():
    world = WebWorld(party=True, players=12)
    television = Page(world, watch=True)
    for number in range(12):
        world.join(f"P{number}")
    television.wait(1)
    assert [len(table["names"]) for table in television.page["tables"]] == [6, 6]
    assert sum(table.get("shown", False) for table in television.page["tables"]) == 1


@pytest.mark.parametrize("seed", range(4))
def test_any_offer_with_any_text_is_done_or_refused(seed):
    rng, page = Random(seed), Page(WebWorld(seed, bots=2, pause=0.1, window=0.2), "Ana")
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


# A guest outlives a socket


def ana_and_bo(**options):
    """Bo has the controls, at a terminal, and Ana has said something on her page."""
    world = WebWorld(**options)
    bo = world.join("Bo", code=options.get("code", "")).session
    ana = Page(world, "Ana", code=options.get("code", ""))
    ana.say("mine")
    return world, ana, bo


def test_the_chat_and_the_log_outlast_a_socket_and_what_was_missed_is_added():
    world, ana, bo = ana_and_bo()
    world.join("Cy")
    ana.wait(1)
    log = [line for line in ana.shown["log"] if line["text"]]
    ana.drop(5)
    bo.say("missed")
    back = Page(world, "Ana")
    assert back.chat == ["mine", "missed"]
    assert log and all(line in back.shown["log"] for line in log)


def test_a_returning_page_is_seated_at_once_and_sent_the_whole_of_a_fresh_description():
    world, ana, bo = ana_and_bo()
    ana.drop(15)
    world.join("Cy")
    back = Page(world, "Ana", settle=0.1)
    assert not bo.person("Ana").away
    assert set(back.shows[0]) == set(Description.__struct_fields__)
    assert len(back.shows[0]["page"]["people"]) == 3 and back.labels and back.kept


def test_a_page_that_returns_while_the_server_is_down_is_told_so():
    world, ana, _ = in_a_count(delay=0.01)
    ana.drop(1)
    world.kill_server()
    assert "The link is down" in Page(world, "Ana", settle=1.1).page["prompt"]["text"]


def test_a_kept_guest_is_away_with_no_link_and_no_timer_but_its_expiry():
    world, ana, _ = in_a_count(delay=0.01)
    ana.drop(0.1)
    (client,) = world.guest_clients
    assert client.up.closed and not world.server.peers
    ana.wait(10)
    gc.collect()
    (expiry,) = world.guest_timers()
    ana.wait(limits.PLACE_KEPT_SECONDS - 11)
    assert world.guest_timers() == [expiry] and not world.server.peers


def test_a_socket_that_drops_before_the_welcome_leaves_its_guest_away():
    world = WebWorld()
    bo = world.join("Bo").session
    Page(world, "Ana", settle=0).drop(0.5)
    assert bo.person("Ana").away
    assert Page(world, "Ana").page["kind"] == "lobby" and len(world.guest_clients) == 1


def test_the_tutorial_goes_on_from_its_step():
    world, ana, bo = ana_and_bo()
    ana.do("learn")
    first = ana.page["lesson"]
    ana.do("go_on")
    second = ana.page["lesson"]
    ana.drop(60)
    back = Page(world, "Ana")
    assert back.page["lesson"] == second != first and not bo.person("Ana").away
    back.act(next(m["offer"] for m in back.page["turn"]["moves"] if m["move"]["ask"] == 7))
    back.until(lambda: "A raised hand" in back.page["lesson"])


def test_an_open_dialog_stays_open_and_still_works():
    world, ana, bo = ana_and_bo()
    ana.do("rename")
    dialog = ana.shown["dialog"]
    ana.drop(5)
    back = Page(world, "Ana")
    assert dialog and back.shown["dialog"] == dialog
    back.act(dialog["field"]["submit"], "Anaïs")
    assert bo.person("Anaïs")


def test_the_question_about_a_seat_code_waits_while_the_code_is_looked_up():
    world = WebWorld()
    code = Page(world, "Ana").kept.settings.seat[:6]
    other = Page(world, "Ana", key="b")
    other.do("claim")
    other.drop(30)
    back = Page(world, "Ana", key="b")
    back.act(back.shown["dialog"]["field"]["submit"], code)
    assert back.page["kind"] == "lobby"


def test_the_last_result_is_still_there():
    world = WebWorld(players=4, bots=3, pause=0, window=0.05, turn_time=0.1)
    ana = Page(world, "Ana")
    ana.until(lambda: ana.page.get("result"))
    ana.drop(5)
    back = Page(world, "Ana")
    back.do("last_result")
    assert ana.page["result"]["headline"] in str(back.shown["dialog"])


@pytest.mark.parametrize("when", ["before the count", "in the count", "for the whole count"])
def test_a_raised_reserve_stays_raised(when):
    world = WebWorld(players=2, turn_time=0, window=3)
    ana = Page(world, "Ana", kept=messages.Preferences(knows_reserves=True))
    bo = world.join("Bo").session  # With this seed, the second to sit down asks first.
    ana.until(lambda: bo.legal)
    reserve = ana.page["reserve"]
    ana.act(reserve["up"])
    if when == "before the count":
        ana.drop(1)
        ana = Page(world, "Ana", kept=ana.kept.settings)
    elif when == "for the whole count":
        ana.drop(0.1)
    bo.play(bo.legal[0])
    if when == "in the count":
        ana.until(lambda: bo.counting)
        ana.drop(0.5)
        ana = Page(world, "Ana", kept=ana.kept.settings)
        assert ana.page["count"]["state"] == "open"
    ana.until(lambda: world.moves)
    assert isinstance(world.moves[0], Ask) and reserve["seat"] in world.moves[0].raised
    assert Page(world, "Ana", kept=ana.kept.settings).page["reserve"]["raised"]


def test_a_guess_stands():
    world = WebWorld(players=4, bots=3, window=5, turn_time=0)
    world.join("Bo").autoplay(Random(0))
    ana = Page(world, "Ana")  # She has come too late for a seat, and so watches.
    ana.until(lambda: ana.page["seats"][2].get("guess"))
    ana.act(ana.page["seats"][2]["guess"])
    ana.drop(0.5)
    seats = Page(world, "Ana").page["seats"]
    assert [seat.get("guessed", False) for seat in seats] == [False, False, True, False]


def test_a_returning_page_gets_the_language_and_the_preferences_that_it_brings():
    world, ana, bo = ana_and_bo()
    ana.drop(1)
    back = Page(world, "Ana", language="fr-FR", kept=replace(ana.kept.settings, mute=True))
    bo.say("muted")
    back.wait(1)
    assert back.labels.language == "fr" and back.page["heading"] != ana.page["heading"]
    assert back.kept.settings.mute and back.chat == ["mine"]


@pytest.mark.parametrize(("away", "chat"), [(-1, ["mine"]), (1, [])])
def test_a_guest_is_kept_for_as_long_as_a_place_is(away, chat):
    world, ana, _ = ana_and_bo()
    ana.drop(limits.PLACE_KEPT_SECONDS + away)
    assert len(world.guests) == len(chat) and world.guest_clients[0].session.ended != bool(chat)
    back = Page(world, "Ana")
    back.wait(5)
    assert back.chat == chat and back.open and len(world.guests) == 1


def test_past_the_limit_the_longest_gone_is_dropped_first(monkeypatch):
    monkeypatch.setattr(limits, "KEPT_GUESTS", 2)
    world = WebWorld()
    pages = {key: Page(world, key, key=key) for key in "abcd"}
    pages["d"].say("hello")
    for key in "bca":
        pages[key].drop(1)
    assert len(world.guests) == 3
    assert [Page(world, key, key=key).chat for key in "abc"] == [["hello"], [], ["hello"]]


def test_pages_that_never_sat_down_are_not_kept():
    world = WebWorld()
    Page(world).drop(0.1)
    assert not len(world.guests)


def test_a_second_tab_takes_the_presenter_over_and_the_first_can_take_it_back():
    world, first, bo = ana_and_bo()
    second = Page(world, "Ana")
    assert "another window" in first.bye.text and not first.bye.again and not first.open
    first.link.receive(messages.Act(first.shown["say"]["submit"]["id"], "late"))
    second.wait(5)
    assert second.chat == ["mine"] and not bo.person("Ana").away
    assert Page(world, "Ana").chat == ["mine"] and "another window" in second.bye.text


def test_a_hello_that_was_held_up_does_not_displace_a_later_socket():
    world, ana, _ = ana_and_bo()
    with pytest.raises(Refusal, match="replaced"):
        Page(world, "Ana", age=60)
    ana.wait(1)
    assert ana.open


def test_a_television_and_a_player_with_one_key_are_two_guests():
    world, ana, _ = ana_and_bo()
    television = Page(world, watch=True)
    assert ana.open and television.chat == [] and television.kept.name.startswith("TV")


def test_another_key_never_gets_a_kept_presenter_even_with_its_name_and_seat_code():
    world, ana, _ = ana_and_bo()
    ana.drop(1)
    other = Page(world, "Ana", key="b", kept=ana.kept.settings)
    assert "already at the table" in other.shown["dialog"]["title"]
    other.do("claim")
    other.act(other.shown["dialog"]["field"]["submit"], ana.kept.settings.seat[:6])
    assert other.page["kind"] == "lobby"
    other.do("menu")
    other.drop(1)
    back = Page(world, "Ana")
    assert back.chat == ["mine"] and not back.shown["dialog"] and len(world.guest_clients) == 3


def test_a_guest_who_quit_starts_afresh():
    world, ana, _ = ana_and_bo()
    ana.do("quit")
    assert ana.bye.text == "See you soon." and not len(world.guests)
    assert Page(world, "Ana").page["kind"] == "lobby"


def test_a_guest_who_was_removed_while_away_is_told():
    world, ana, bo = ana_and_bo()
    ana.drop(1)
    bo.send(Remove("Ana"))
    assert "has removed you" in Page(world, "Ana").page["name"]["error"]


def test_a_browser_keeps_a_join_code_that_was_set_after_it_sat_down():
    _, ana, bo = ana_and_bo()
    bo.send(Configure(replace(bo.roster.options, code="daisy")))
    ana.wait(1)
    assert ana.kept.code == "daisy"


def test_a_guest_whose_place_has_gone_gets_in_with_a_newly_scanned_code():
    world, ana, bo = ana_and_bo(code="tulip")
    ana.drop(60)
    bo.send(Configure(replace(bo.roster.options, code="daisy")))
    world.table.members.drop(world.table.members.named("Ana"))
    assert Page(world, "Ana", code="daisy").page["kind"] == "lobby"


@pytest.mark.parametrize("page", ["open", "closed", "silently dead"])
def test_a_guest_is_sent_after_a_table_that_has_moved(monkeypatch, page):
    def probe(heir, answer):
        later = Lineage(ours.lineage.id, ours.lineage.epoch + 1)
        answer(Address("192.0.2.1", 7457), replace(ours, lineage=later, web=8080))

    monkeypatch.setattr("tests.support.world.Services", partial(Services, probe=probe))
    world, ana, bo = ana_and_bo()
    ours = world.table.listing()
    bo.send(Volunteer("b" * 64, (7457,)))
    world.settle()
    ana.awake = page == "open"
    if page == "closed":
        ana.drop(1)
    world.clients[0].kill()
    ana.wait(30)
    told = ana if page == "open" else Page(world, "Ana", resumes=page == "silently dead")
    assert "has moved to Bo's" in told.bye.text and told.bye.link == "http://192.0.2.1:8080/"
    ana.wait(2 * limits.PLACE_KEPT_SECONDS)
    assert Page(world, "Ana").bye == told.bye


@pytest.mark.parametrize(
    ("way", "link"),
    [
        ("http://192.0.2.1:7459/", "http://192.0.2.1:7459/"),
        ("http://[fd00::1]:80/", "http://[fd00::1]:80/"),
        ("kinapa join 192.0.2.1", ""),
        ("javascript:f()//http://192.0.2.1:7459/", ""),
        ("https://192.0.2.1:7459/", ""),
        ("http://a@192.0.2.1:7459/", ""),
        ("http://192.0.2.1:7459/path/", ""),
    ],
)
def test_a_goodbye_links_only_to_a_host_and_a_port_by_http(way, link):
    world, ana, _ = ana_and_bo()
    facts = {"text": way, "exactly": "table_moved", "name": "Bo", "way": way}
    world.guest_clients[0].session.hear(Goodbye("said", facts))
    ana.wait(1)
    assert ana.bye.link == link


def test_the_language_is_the_first_of_the_browsers_that_kinapa_speaks():
    assert Page(WebWorld(), language="br,fr-FR,en").labels.language == "fr"


def test_chat_in_the_tutorial_is_the_tables():
    _, ana, bo = ana_and_bo()
    heard = []
    bo.listeners.append(lambda news: heard.append(getattr(news, "text", "")))
    ana.do("learn")
    ana.say("one minute")
    bo.say("take your time")
    ana.wait(1)
    assert ana.page["lesson"] and "one minute" in heard
    assert ana.chat[-2:] == ["one minute", "take your time"]
    ana.do("menu")
    (back,) = (it for it in ana.shown["dialog"]["items"] if it["label"] == "Back to the table")
    ana.act(back)
    assert ana.page["kind"] == "lobby"
