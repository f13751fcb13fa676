"""A game, as it is described and played."""

from itertools import groupby

import msgspec
import pytest
from msgspec.structs import replace

from kinapa.client.presenter.core.description import Description
from kinapa.engine.cards import object_for
from kinapa.engine.moves import Ask, Crown, Flip, Give
from tests.support.games import KINDS
from tests.support.person import at_table
from tests.support.screen import FOUR, rig
from tests.support.world import World


def table(names=("Ana", "Bo", "Cy", "Di"), setup=FOUR, **options):
    world = World(players=len(names), **options)
    rig(world, setup)
    return world, [at_table(world, name) for name in names]


def ask_seven(people, raising):
    people[0].do("move", "ask for 7", wait=0.1)
    for seat in raising:
        people[seat].do("raise")
    people[0].clock.run_until(lambda: people[0].world.moves)
    people[0].world.settle()


def test_each_player_is_shown_their_own_cards_and_who_is_awaited():
    _, (ana, bo, *_) = table()
    assert [card.card for card in ana.page.hand] == ["1a", "3s", "7a", "8s"]
    assert "7s" not in ana.words.split() and "7a" not in bo.words.split()
    assert (ana.sees.call, ana.page.turn.among, ana.page.timer.text) == (
        "Your turn",
        "cards",
        "30 s",
    )
    assert (bo.sees.call, bo.page.turn) == ("", None)
    assert bo.page.prompt.text == "Waiting for Ana to ask for a number."


def test_a_count_is_announced_ahead_in_the_servers_time():
    world = World(players=4, bots=2)
    rig(world, FOUR)
    ana, bo = at_table(world, "Ana", delay=0.1, offset=-900), at_table(world, "Bo", offset=5000)
    world.clock.advance(2)
    ana.do("move", "ask for 7", wait=0.15)
    count = bo.page.count
    assert count.state == "coming" and count.end - count.start == pytest.approx(3)
    world.clock.run_until(lambda: bo.page.count.state == "open")
    assert bo.presenter.now() == pytest.approx(world.server_clock.now()) == count.start


def test_a_lie_is_played_out_in_order():
    _, people = table()
    ask_seven(people, raising=[1, 2])
    cy = people[2]
    assert "Liar" not in cy.words and "Fox" not in cy.words and not people[0].page.turn
    cy.wait_for("Di hasn't got it…")
    cy.wait_for("LIAR!")
    assert not cy.page.seats[1].foxes
    cy.wait_for("two Foxes")
    assert cy.page.seats[1].foxes == 2
    assert [card.card for card in cy.page.seats[1].cards] == ["2a", "4a", "5a"]


def flip_three_four(**options):
    world, people = table(**options)
    ask_seven(people, raising=[2, 3])
    people[0].wait_for("in return")
    people[0].do("move", "basket 3")
    people[0].wait_for("Flip an object")
    people[0].do("move", "object c")
    world.clock.run_until(lambda: people[2].page.objects[2].face_up)
    return world, people[2]


@pytest.mark.parametrize("aid", [False, True])
def test_a_flipped_object_shows_for_its_moment_and_then_only_by_the_memory_aid(aid):
    world, cy = flip_three_four(memory_aid=aid)
    world.clock.advance(1.3)
    assert cy.page.objects[2].object == "3-4"
    world.clock.advance(1)
    assert not cy.page.objects[2].face_up and (cy.page.objects[2].object == "3-4") == aid
    assert any("3-4" in line.text for line in cy.sees.log) == aid


def test_a_closed_choice_says_why_and_changes_nothing():
    world, people = table()
    ask_seven(people, raising=[2, 3])
    people[0].wait_for("in return")
    people[0].do("pick", "basket 7", wait=3)
    assert "cannot be given back" in people[0].sees.notice.text and len(world.moves) == 1


def test_an_offer_does_nothing_once_what_it_was_for_has_passed():
    world, people = table(turn_time=5)
    ask_seven(people, raising=[2, 3])
    ana = people[0]
    ana.wait_for("in return")
    give = ana.offer("pick", "basket 3").id
    ana.wait_for("Flip an object")
    ana.presenter.act(give)
    world.clock.advance(2)
    assert [type(move) for move in world.moves] == [Ask, Give] and not ana.client.refusals


def second_choice(description):
    page = description.page
    things = {"cards": page.hand, "objects": page.objects}[page.turn.among] if page.turn else None
    return things and things[1].choice.offer.id


def test_input_just_after_a_change_that_the_player_did_not_make_means_nothing():
    world, people = table(turn_time=5, pause=0)
    ask_seven(people, raising=[2, 3])
    ana = people[0]
    ana.wait_for("Flip an object")
    world.clock.advance(0.1)
    assert ana.presenter.meant(second_choice) is None
    world.clock.advance(0.4)
    ana.presenter.act(ana.presenter.meant(second_choice))
    world.settle()
    assert world.moves[-1] == Flip(1)


def test_input_just_after_the_players_own_move_is_taken():
    _, people = table(pause=0)
    ask_seven(people, raising=[2, 3])
    people[0].do("move", "basket 3")
    assert people[0].presenter.meant(second_choice) == people[0].page.objects[1].choice.offer.id


def test_a_dialog_steps_aside_only_for_somebody_who_has_to_answer():
    world, (ana, bo, *_) = table()
    eve = at_table(world, "Eve", watch=True)
    for person in (bo, eve):
        person.do("menu")
    ana.do("move", "ask for 7", wait=0.1)
    assert eve.sees.dialog and not bo.sees.dialog
    bo.wait_for("Back to the table", within=8)


def test_the_dummy_is_signalled_and_crowned():
    world, (ana, *_) = table(("Ana", "Bo", "Cy"), pause=0)
    ana.do("signal_up")
    ana.do("pick", "ask for 7")
    ana.wait_for("Choose whom to draw")
    for label in ("Cy", "cat 1", "object d", "the dummy"):
        ana.do("pick", label)
    assert "Name the player" in ana.page.prompt.text
    ana.do("unname")
    ana.do("pick", "the dummy")
    ana.do("pick", "seat Cy")
    assert (world.moves[0], world.moves[-1]) == (Ask(7, (3,)), Crown(3, 2))


def test_hidden_cards_leave_nothing_shown_that_depends_on_them():
    def seen(deal):
        world, (ana, bo, *_) = table(setup=replace(FOUR, deal=deal))
        bo.do("hide")
        ana.do("move", "ask for 7", wait=1)
        frames = [bo.page]
        ana.wait_for("Choose whom")
        ana.do("move", "Bo")
        for _ in range(40):
            world.clock.advance(0.1)
            frames += [bo.page, [line.text for line in bo.sees.log[1:]]]
        assert world.state.phase == "give"
        return frames

    other = ("2a", "2s", "6a", "6s"), ("1s", "4a", "5a", "8a"), ("3a", "4s", "5s", "7s")
    assert seen(FOUR.deal) == seen((FOUR.deal[0], *other))


def test_the_seats_show_who_is_away_and_who_lags():
    world = World(players=3, turn_time=60)
    ana = at_table(world, "Ana")
    bo, _ = world.join("Bo"), world.join("Cy", delay=0.15, settle=1)
    bo.stall()
    ana.wait_for("Bo is away", within=5)
    assert [seat.tag.text for seat in ana.page.seats[1:3]] == ["away", "lag"]
    ana.wait_for("A bot stands in for Bo", within=15)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_offers_alone_finish_a_game_and_start_another(kind):
    options = {"dummy": kind.dummy, "turn_time": 0, "window": 0.5, "pause": 0.2}
    world = World(kind.players, players=kind.players, bots=kind.players - 1, **options)
    ana = at_table(world, "Ana", language="fr")
    while not ana.page.result:
        if turn := ana.page.turn:
            moves = [move.offer.id for move in turn.moves if move.move]
            ana.presenter.act(world.rng.choice(moves))
        elif ana.page.count and ana.page.count.answer:
            ana.do("raise", wait=0)
        world.clock.advance(0.2)
    assert msgspec.json.decode(msgspec.json.encode(ana.sees), type=Description) == ana.sees
    first = ana.page.id
    ana.do("ready")
    assert ana.page.id != first and not ana.client.refusals


def test_a_result_shows_the_pairs_that_won_and_their_objects():
    world, (ana, *_) = table(pause=0.1, window=0.1)
    for client in world.clients:
        client.autoplay(world.rng)
    world.clock.run_until(lambda: ana.page.result)
    numbers = world.state.seats[world.state.emperor].pairs
    shown = [([card.number for card in it.cards], it.object.object) for it in ana.page.result.pairs]
    assert shown == [([number, number], object_for(number)) for number in numbers]
    ana.do("last_result")
    assert f"the pair of {numbers[1]} on {object_for(numbers[1])}." in ana.words


def test_in_a_pause_enter_is_for_resuming_and_not_for_a_move():
    _, (ana, bo, *_) = table()
    bo.do("pause")
    assert not ana.page.turn and ana.offer("resume").key == "enter"
    ana.do("resume", wait=3)
    assert ana.page.turn


def test_a_dialog_steps_aside_once_for_a_count_and_not_for_the_moves_after_it():
    world, people = table()
    bo, shown = people[1], [True]
    bo.do("help")
    bo.presenter.listeners.append(lambda: shown.append(bool(bo.sees.dialog)))
    ask_seven(people, raising=[2, 3])
    session = people[0].session
    while world.state.phase != "ask":
        world.clock.advance(10)
        if session.legal and world.state.phase != "ask":
            session.play(session.legal[0])
    assert [is_shown for is_shown, _ in groupby(shown)] == [True, False, True]
