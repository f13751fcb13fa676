"""A change of name is refused in place, or keeps everything."""

from random import Random

import pytest

from kinapa.client.session import Change
from kinapa.protocol import messages
from tests.support.person import at_table
from tests.support.world import World


def after_a_game(**options):
    world = World(players=3, pause=0, window=0.01, **options)
    people = [at_table(world, name) for name in ("Ana", "Bo", "Cy")]
    for person in people:
        person.client.autoplay(Random(0))
    world.clock.run_until(lambda: people[0].session.over)
    world.clock.advance(2)
    return world, *people


def rename(person, name):
    person.do("rename")
    person.answer(name)


@pytest.mark.parametrize("name", ["\u0410na", "ana", "A\u034fna", "Cy"])
def test_a_name_that_is_or_was_anothers_is_refused_in_place_by_both_ends(name):
    world, _, bo, cy = after_a_game()
    cy.do("leave")
    rename(bo, name)
    assert "Choose another name" in bo.sees.dialog.field.error
    bo.session.rename(name)
    world.settle()
    assert len(bo.client.refusals) == 1 and bo.session.me.name == "Bo"


@pytest.mark.parametrize("wins", [1, 3])
@pytest.mark.parametrize("name", ["Anaïs", "ANA"])
def test_the_first_player_keeps_the_controls_the_score_and_the_seat(wins, name):
    world, ana, bo, cy = after_a_game(wins=wins)
    ana.do("ready")
    before = bo.session.roster.match
    rename(ana, name)
    after = bo.session.roster.match
    assert repr(after) == repr(before).replace("'Ana'", repr(name)) != repr(before)
    assert ana.session.has_controls and ana.session.me.ready
    assert f"Ana is now called {name}." in bo.words and f"{name} has arrived" not in bo.words
    ana.client.kill()
    world.kill_server()
    world.start_server()
    again = at_table(world, name)
    assert again.session.has_controls and again.session.you == 0
    for person in (bo, cy):
        person.do("ready", wait=0.001)
    world.clock.run_until(lambda: world.deals == 2, within=1)
    assert world.game.saved.players == (name, "Bo", "Cy")


def test_a_bots_name_can_be_taken_without_its_score():
    world = World(players=2, bots=1, pause=0, window=0.01)
    ana = at_table(world, "Ana")
    ana.client.autoplay(Random(0))
    world.clock.run_until(lambda: ana.session.over)
    world.clock.advance(2)
    (own,) = (score for score in ana.session.roster.match.scores if score.name == "Ana")
    rename(ana, "Minou")
    roster = ana.session.roster
    assert roster.match.scores == (messages.Score("Minou", own.wins, own.games, own.pairs),)
    assert [(person.name, person.bot) for person in roster.people] == [
        ("Minou", False),
        ("Médor", True),
    ]


def test_it_is_not_offered_in_a_game_or_by_an_older_server(monkeypatch):
    assert "under way" in at_table(World(players=2, bots=1), "Ana").offer("rename").closed
    monkeypatch.setattr(messages, "FEATURES", ("hosting",))
    assert "too old" in at_table(World(), "Ana").offer("rename").closed


def test_a_watchers_guesses_go_with_their_name():
    world = World(players=2, bots=1, pause=0, window=0.5)
    at_table(world, "Ana").client.autoplay(Random(0))
    zoe = at_table(world, "Zoe", watch=True)
    zoe.session.listeners.append(lambda news: news is Change.COUNT_OPENED and zoe.session.guess(0))
    world.clock.run_until(lambda: world.game.saved.tallies.guesses)
    rename(zoe, "Zoé")
    world.clock.run_until(lambda: zoe.session.over)
    assert [list(report.guessers) for report in zoe.client.received(messages.Guessed)] == [["Zoé"]]
