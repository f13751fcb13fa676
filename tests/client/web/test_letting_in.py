"""A guest who has lost their key, and a television, on the fake clock."""

import pytest
from msgspec.structs import replace

from kinapa.client.session import JoinDetails
from kinapa.protocol import limits, messages
from kinapa.server.table.moving.snapshot import take_snapshot
from tests.client.web.pages import Page, WebWorld
from tests.support.person import at_table
from tests.support.world import Client


def ana_has_lost_her_key(**options):
    world = WebWorld(players=3, turn_time=0, **options)
    code = options.get("code", "")
    bo, cy = (at_table(world, name, code=code) for name in ("Bo", "Cy"))
    old = Page(world, "Ana", code=code)
    hand = old.page["hand"]
    old.drop(1)
    return world, bo, cy, Page(world, "Ana", key="b", code=code), hand


@pytest.mark.parametrize("code", ["", "tulip"])
def test_the_first_player_lets_a_guest_back_into_their_seat(code):
    world, bo, cy, ana, hand = ana_has_lost_her_key(code=code)
    ana.do("ask_entry")
    ana.wait(30)
    assert ana.page == {"kind": "waiting", "text": "Waiting for Bo to let you in…"}
    assert "Is it really Ana?" in bo.sees.bar.text and "let_in" not in cy.open_offers
    bo.do("let_in", wait=3)
    assert [card["card"] for card in ana.page["hand"]] == [card["card"] for card in hand]
    assert "Bo has let Ana back into their seat." in cy.words and not bo.session.roster.asking
    assert "already at the table" in Page(world, "Ana", code=code).shown["dialog"]["title"]


def test_only_the_first_player_can_let_somebody_in():
    _, _, cy, ana, _ = ana_has_lost_her_key()
    ana.do("ask_entry")
    cy.session.send(messages.LetIn("Ana", True))
    ana.wait(5)
    assert cy.client.refusals == ["not_first_player"] and ana.page["kind"] == "waiting"


def test_somebody_who_is_refused_is_told_and_cannot_ask_again_at_once():
    _, bo, _, ana, _ = ana_has_lost_her_key()
    ana.do("ask_entry")
    bo.do("keep_out", wait=3)
    for _ in range(2):
        assert "did not let you in" in ana.shown["dialog"]["paragraphs"][0]["text"]
        ana.do("ask_entry")
        assert not bo.session.roster.asking
    ana.wait(limits.ENTRY_REFUSED_SECONDS)
    ana.do("ask_entry")
    assert bo.session.roster.asking


@pytest.mark.parametrize("how", ["gives up", "closes the page", "is back with the old key"])
def test_a_request_goes_with_its_reason(how):
    world, bo, _, ana, _ = ana_has_lost_her_key()
    ana.do("ask_entry")
    if how == "gives up":
        ana.do("give_up")
    elif how == "closes the page":
        ana.close()
    else:
        Page(world, "Ana")
    ana.wait(7)
    assert not bo.session.roster.asking


def test_nobody_can_ask_for_a_seat_that_is_in_use():
    world = WebWorld()
    bo, _ = at_table(world, "Bo"), Page(world, "Ana")
    other = Page(world, "Ana", key="b")
    other.do("ask_entry")
    assert "in use on another device" in other.shown["dialog"]["paragraphs"][0]["text"]
    assert not bo.session.roster.asking


def test_a_television_at_an_empty_party_is_nobody_and_invites_people_in():
    world = WebWorld(party=True)
    television = Page(world, watch=True)
    assert television.page["prompt"]["text"] == "Scan the code to join."
    assert not television.page["people"] and television.shown["invitation"]["qr"]
    assert not television.page["items"] and not television.shown["say"]
    assert not world.table.listing().people
    ana = at_table(world, "Ana")
    assert [person.name for person in ana.page.people] == ["Ana"] and ana.session.has_controls
    assert ana.offer("choose_to_remove").closed and "bot" not in ana.page.prompt.text


def test_a_television_can_say_nothing_and_its_name_is_nobody_elses():
    world = WebWorld()
    television, ana = Page(world, watch=True), at_table(world, "Ana")
    world.guest_clients[0].session.send(messages.Say("boo"))
    ana.session.rename(television.kept.name)
    television.wait(1)
    assert world.guest_clients[0].refusals == ["only_watches"] and not ana.sees.chat
    assert ana.client.refusals == ["name_taken"] == world.join(television.kept.name).refusals


def test_only_a_gateway_can_say_that_it_brings_a_television():
    world = WebWorld()
    ana = at_table(world, "Ana")
    Client(world, JoinDetails("Spy", watch=True, television=True)).connect()
    world.settle()
    assert ana.session.person("Spy")


def test_a_television_whose_name_is_taken_takes_another():
    world = WebWorld()
    world.join("TV 1")
    television = Page(world, "TV 1", watch=True)
    assert television.page["kind"] == "lobby" and television.kept.name != "TV 1"


@pytest.mark.parametrize("its_code", ["", "old"])
def test_a_television_without_the_code_is_let_in_with_no_keyboard(its_code):
    world = WebWorld(code="tulip")
    television = Page(world, watch=True, code=its_code)
    assert "a player who can let you in" in television.page["text"]
    ana = at_table(world, "Ana", code="tulip")
    television.wait(60)
    assert television.kept.name in ana.sees.bar.text
    assert television.kept.name[3:] in television.page["text"]
    ana.do("let_in", wait=3)
    assert television.page["kind"] == "lobby"


def test_a_television_that_was_refused_says_so():
    world = WebWorld(code="tulip")
    ana, television = at_table(world, "Ana", code="tulip"), Page(world, watch=True)
    ana.do("keep_out", wait=3)
    assert "did not let you in" in television.page["text"]
    television.wait(60)
    assert not ana.sees.bar


def test_a_television_stores_no_code_once_somebody_has_been_removed():
    world = WebWorld(code="tulip")
    ana, television = at_table(world, "Ana", code="tulip"), Page(world, watch=True, code="tulip")
    world.join("Bo", code="tulip")
    ana.session.send(messages.Remove("Bo"))
    ana.session.send(messages.Configure(replace(world.options, code="daisy")))
    television.wait(1)
    assert "daisy" not in f"{television.kept}{television.shows}"
    television.drop(5)
    assert Page(world, television.kept.name, watch=True).page["kind"] == "lobby"


def test_the_table_sees_who_is_learning_even_after_a_break():
    world = WebWorld()
    bo, ana = at_table(world, "Bo"), Page(world, "Ana")

    def tags():
        return [tag.text for tag in bo.page.people[1].tags]

    ana.do("learn")
    assert tags() == ["learning"]
    ana.drop(1)
    ana = Page(world, "Ana")
    assert tags() == ["learning"]
    ana.do("leave")
    assert not tags()


def test_a_television_does_not_keep_a_deserted_game_alive():
    world = WebWorld(players=2, turn_time=0)
    Page(world, watch=True)
    for player in world.seat(2):
        player.kill()
    world.clock.advance(limits.PLACE_KEPT_SECONDS + 10)
    assert not world.playing


def test_a_television_needs_no_code_at_the_table_that_it_followed():
    old, new = WebWorld(code="tulip"), WebWorld()
    ana, television = old.join("Ana", code="tulip"), Page(old, watch=True, code="tulip")
    roster, snapshot = ana.session.roster, take_snapshot(old.table.state, 0)
    facts = roster.lineage, roster.options, roster.match, roster.people, 0, False, 0, ()
    new.server._inherit(messages.Inheritance(*facts, snapshot=snapshot))
    assert Page(new, "TV ELSE", key="b", watch=True).page["kind"] == "waiting"
    assert Page(new, television.kept.name, watch=True).page["kind"] == "lobby"
