"""A turn as a sequence of moments, what there is to do meanwhile, and how things end."""

from itertools import groupby, pairwise
from statistics import median

import pytest
from msgspec.structs import replace

from kinapa.client.presenter.core.description import ScoresPage
from kinapa.client.session import Change
from kinapa.engine.moves import Ask, Flip
from kinapa.engine.recap import past_counts
from kinapa.protocol import messages
from kinapa.protocol.messages import Abandon, Score
from tests.client.presenter.test_game import ask_seven, table
from tests.support.person import at_table
from tests.support.screen import FOUR, rig
from tests.support.world import World


def film(person, until):
    """Each page that the person is shown, up to the one at which `until` holds."""
    pages = [person.page]
    person.presenter.listeners.append(lambda: pages.append(person.page))
    person.clock.run_until(until)
    return pages


def kinds(pages):
    return [kind for kind, _ in groupby(page.moment.kind for page in pages if page.moment)]


@pytest.mark.parametrize(
    ("raising", "told"),
    [
        ([3], ["hands", "verdict"]),
        ([2, 3], ["hands", "verdict", "transfer"]),
        ([1, 2], ["hands", "verdict", "denial", "liar", "foxes"]),
    ],
)
def test_a_count_is_told_one_moment_at_a_time_within_the_servers_pause(raising, told):
    _, people = table()
    ask_seven(people, raising)
    cy = people[2]
    assert (cy.page.prompt.text, cy.page.happened.text, cy.page.timer) == ("", "", None)
    assert kinds(film(cy, lambda: not cy.page.moment)) == told
    assert cy.session.until(cy.session.position.ready_at) == pytest.approx(0, abs=0.01)


def test_the_question_lights_my_card_and_only_i_am_told_of_my_bluff():
    _, (ana, bo, cy, _) = table()
    ana.do("move", "ask for 7", wait=0.1)
    bo.do("raise")
    assert [card.card for card in bo.page.hand if card.lit] == ["7s"]
    assert (bo.page.count.answer.note, cy.page.count.holding) == ("(a bluff)", "not in your hand")
    bo.wait_for("Your bluff has worked")
    assert "bluff" not in ana.words + cy.words and ana.page.moment.headline == "2 down: you draw."


def test_a_new_card_stays_marked_until_the_next_count_and_enter_keeps_the_pair():
    world, people = table(turn_time=8)
    ask_seven(people, raising=[2, 3])
    ana = people[0]
    ana.wait_for("in return")
    assert next(card.card for card in ana.page.hand if card.choice.pointed) == "1a"
    ana.do("move", "kennel 8")
    world.clock.advance(3)
    assert [card.card for card in people[1].page.hand if card.new] == ["8s"]
    world.clock.run_until(lambda: people[1].session.counting)
    assert not any(card.new for card in people[1].page.hand)


def test_the_timer_ticks():
    world, (_, bo, *_) = table()
    world.clock.advance(2)
    assert bo.page.timer.text == "28 s"


def test_everybody_sees_the_pointer_over_objects_and_never_over_cards():
    world, people = table(pause=0)
    ana, _, cy, _ = people
    ask_seven(people, raising=[2, 3])
    ana.presenter.act(ana.page.hand[1].choice.point)
    ana.do("move", "kennel 8", wait=1)
    for index in (*range(8), 5):  # as an arrow that is held down
        ana.presenter.act(ana.page.objects[index].choice.point)
        world.clock.advance(0.02)
    world.clock.advance(0.2)
    assert [thing.letter for thing in cy.page.objects if thing.pointed] == ["f"]
    pointed = [report.move for report in cy.client.received(messages.Pointing)]
    assert len(pointed) <= 3 and all(isinstance(move, Flip) for move in pointed)


def test_reactions_and_chat_show_over_the_seat_and_can_be_muted():
    world, (ana, bo, cy, _) = table()
    cy.presenter.remember(mute=True)
    bo.do("laugh")
    assert ana.page.seats[1].bubble.reaction == "laugh" and not cy.page.seats[1].bubble
    world.clock.advance(3)
    assert not ana.page.seats[1].bubble
    for line in range(10):
        bo.do("say", text=f"line {line}")
    assert "Not so fast" in bo.sees.notice.text and not cy.sees.chat
    assert (ana.page.seats[1].bubble.text, ana.sees.chat[-1].author) == ("line 5", "Bo")


def test_a_person_has_the_same_badge_on_every_screen_and_nobody_shares_one():
    world = World(players=8, bots=6)
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    badges = [seat.badge for seat in ana.page.seats]
    assert sorted(badges) == list(range(8)) and badges == [seat.badge for seat in bo.page.seats]
    assert [ana.page.seats[0].name, bo.page.seats[0].name] == ["You", "Ana"]


def test_between_games_a_newcomer_shares_no_badge_and_sees_the_same_ones():
    world = World(players=2)
    ana, bob = at_table(world, "Anna"), at_table(world, "Bob")
    for person in (ana, bob):
        person.session.send(Abandon(True))
    world.clock.advance(1)
    dan = at_table(world, "Dan")
    ana.do("lobby")
    badges = [person.badge for person in ana.page.people]
    assert len(set(badges)) == 3 and badges == [person.badge for person in dan.page.people]


def test_a_reserves_answer_is_set_beforehand_and_stays():
    world = World(players=2, turn_time=1, pause=0)
    rig(world, FOUR)
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    bo.do("reserve_up")
    ana.do("reserve_up")
    ana.do("pick", "ask for 3")
    world.clock.run_until(lambda: world.moves)
    assert world.moves[0] == Ask(3, (1, 3))
    world.clock.advance(0.1)
    assert ana.page.reserve.raised


@pytest.mark.parametrize("reads_for", [5, 60])
def test_a_game_waits_for_whoever_reads_its_rules_but_not_for_ever(reads_for):
    world = World(players=2, turn_time=1)
    bo, ana = at_table(world, "Bo"), at_table(world, "Ana", newcomer=True)
    world.clock.advance(min(reads_for, 29))
    assert ana.sees.dialog and "Waiting for Ana to read" in bo.page.prompt.text
    assert not bo.session.count and not world.moves
    if reads_for < 30:
        ana.do("go_on")
    world.clock.run_until(lambda: not ana.sees.dialog, within=1.5)
    world.clock.run_until(lambda: world.moves, within=12)


def test_no_moment_that_has_passed_is_shown_to_a_latecomer():
    world, people = table()
    ask_seven(people, raising=[2, 3])
    people[0].wait_for("in return")
    people[0].do("move", "kennel 8", wait=2)
    people[0].do("move", "object c", wait=5)
    eve = at_table(world, "Eve", watch=True)
    assert not eve.page.moment and "3-4" not in eve.words


def test_a_win_is_built_up_to_and_nothing_gives_it_away():
    world = World(3, players=4, bots=3, wins=1, turn_time=0.1)
    ana = at_table(world, "Ana")
    world.clock.run_until(lambda: ana.session.over)
    world.settle()
    assert ana.page.moment.kind == "suspense" and "match over" not in ana.sees.title
    assert not any(seat.wins for seat in ana.page.seats)
    assert not any(offer.key == "enter" for offer in ana.sees.commands)
    pages = film(ana, lambda: ana.page.result)
    assert kinds(pages) == ["suspense", "flip", "lay", "win", "turn_over"]
    for page in pages:
        opened = not page.moment or page.moment.kind == "turn_over"
        assert all(thing.face_up for thing in page.objects) == opened


def test_a_match_ends_with_a_podium_and_awards_and_a_watcher_can_win_one():
    world = World(1, players=4, bots=3, wins=2, turn_time=0.1, pause=0.1, window=0.5)
    ana, eve = at_table(world, "Ana"), at_table(world, "Eve", watch=True)
    titles = set()
    while not isinstance(ana.page, ScoresPage):
        titles.add(ana.sees.title)
        if not world.playing and not ana.session.roster.match.champions:
            ana.do("ready")
        if "guess" in eve.open_offers:
            eve.do("guess")
        world.clock.advance(0.2)
    assert any("match point for" in title for title in titles)
    assert (ana.page.podium[0].place, ana.page.podium[0].figure) == (1, "2 wins")
    assert {award.kind: award.names for award in ana.page.awards}["guesser"] == "Eve"
    ana.do("last_result")
    assert len(ana.sees.dialog.grid.rows) == 4
    ana.do("recap")
    marks = [row.marks for row in ana.sees.dialog.grid.rows]
    assert len(marks) == sum(isinstance(move, Ask) for move in world.moves)
    assert all(row.count("asked") == 1 for row in marks)


def test_champions_with_unequal_wins_share_a_step_that_claims_no_figure():
    ana = at_table(World(party=True), "Ana")
    scores = Score("Bo", 3, 4, 6), Score("Ana", 1, 4, 2), Score("Cy", 0, 4, 0)
    match = replace(ana.session.roster.match, scores=scores, champions=("Bo", "Ana"))
    ana.session.hear(replace(ana.session.roster, match=match, deals=4))
    assert [(it.name, it.figure) for it in ana.page.podium] == [
        ("Bo and Ana", ""),
        ("Cy", "0 wins"),
    ]


def test_ties_stand_together_and_a_partys_champion_is_ranked_first():
    ana = at_table(World(party=True), "Ana")
    session, figures = ana.session, {"Bo": 3, "Cy": 3, "Di": 3, "Ana": 1, "Eli": 0}
    scores = tuple(Score(name, wins, 4, 2 * wins) for name, wins in figures.items())
    match = replace(session.roster.match, scores=scores, champions=("Ana",))
    session.hear(replace(session.roster, match=match, deals=4))
    assert [(it.place, it.name) for it in ana.page.podium] == [(1, "Ana"), (2, "Bo, Cy and Di")]
    ranks = [row.cells[0].strip() for row in ana.page.grid.rows]
    assert ranks == ["1 You", "2 Bo", "2 Cy", "2 Di", "5 Eli"]
    assert "final decides" in ana.page.finalists


def test_at_a_party_my_result_outlasts_the_game_that_i_watch_and_finalists_are_named():
    world = World(party=True, players=10, rounds=1, turn_time=0.1, pause=0.5, window=0.2)
    people = [at_table(world, f"P{number}") for number in range(10)]
    played = {person: person.client.received(messages.Deal)[0].players for person in people}
    world.clock.run_until(lambda: all(isinstance(p.page, ScoresPage) for p in people))
    finalists = people[0].session.roster.match.finalists
    assert all(name in people[0].page.finalists for name in finalists)
    for person in people:
        person.do("last_result", wait=0)
        names = {row.cells[0] for row in person.sees.dialog.grid.rows}
        assert names == {*played[person], "You"} - {person.session.me.name}
    world.clock.run_until(lambda: world.playing)
    assert world.played.players == finalists


@pytest.mark.parametrize("players", [2, 3, 4, 8])
def test_the_median_turn_between_bots_takes_eleven_seconds_at_most(players):
    turns = []
    for seed in range(20):
        world = World(seed, players=players, bots=players - 1, turn_time=0.01)
        ana = world.join("Ana", delay=0.0005)
        world.clock.run_until(lambda ana=ana: ana.session.over)
        counts = [at for at, news in ana.news if news is Change.COUNT_OPENED]
        movers = [count.before.mover for count in past_counts(world.played)]
        for (at, later), emperors in zip(pairwise(counts), pairwise(movers), strict=True):
            turns += [] if 0 in emperors else [later - at]
    assert 8 < median(turns) <= 11
