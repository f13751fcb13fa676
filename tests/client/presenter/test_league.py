"""A league at its table and on the ladder's screen."""

from contextlib import closing
from random import Random

import pytest

from kinapa.client.presenter.core.description import LobbyPage
from kinapa.protocol import messages
from kinapa.storage.archive import LAST, Archive
from kinapa.storage.ladder import read_ladder
from tests.support.entries import Folder, entry
from tests.support.person import at_home, at_table
from tests.support.world import World

PEOPLE = ("Ana", "Bo", "Chloé", "Dimitri")


def league_games(count=8):
    for day in range(count):
        winner = PEOPLE[day * day % 7 % 4]
        losers = tuple(name for name in PEOPLE if name != winner)
        yield entry(86400 * day + day, winner, losers, league="Déjeuner")


def league_world(**options):
    return World(archive=Folder(*league_games()), league="Déjeuner", **options)


@pytest.fixture
def ana(tmp_path):
    with closing(Archive(tmp_path)) as archive:
        for game in league_games():
            archive.add(game)
    ana = at_home(World(), tmp_path, "Ana")
    yield ana
    ana.presenter.quit()


def names(person):
    return [row.cells[1] for row in person.page.grid.rows]


def test_one_key_shows_the_standings_and_a_television_needs_none():
    world = league_world()
    ana, television = at_table(world, "Ana"), at_table(world, "TV", watch=True)
    assert ana.offer("standings").key and not ana.sees.standings
    ana.do("standings")
    assert [row.cells[1] for row in ana.sees.dialog.grid.rows if row.mine] == ["Ana"]
    assert "8 games · " in ana.words
    television.session.details.via = "", ""
    television.presenter.refresh()
    assert len(television.sees.standings.grid.rows) == 4
    ana.do("cancel")
    ana.do("configure", text="league off")
    assert "standings" not in ana.open_offers


def test_a_guest_is_told_how_a_game_moved_the_ratings():
    world = league_world(pause=0, window=0.1)
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    bo.session.details.via = "", ""
    for person in (ana, bo):
        person.client.autoplay(Random(1))
    ana.do("start")
    bo.wait_for("Ratings: you", within=900)
    world.clock.run_until(lambda: bo.page.result)
    assert bo.offer("standings").key
    (game,) = world.archive.between("Déjeuner", (world.game.saved.about.date, ""), LAST, 1)
    assert bo.session.ratings == read_ladder(world.archive, "Déjeuner").changes_from(game)


@pytest.mark.parametrize("typed", ["chloe", "Chleo", "Cloé"])
def test_a_near_spelling_is_asked_about_and_yes_renames(typed):
    world = league_world()
    ana, chloe = at_table(world, "Ana"), at_table(world, typed)
    assert chloe.sees.dialog.title == "Are you Chloé?"
    chloe.do("it_is_me", wait=1)
    assert [person.name for person in ana.page.people] == ["Ana", "Chloé"]
    assert chloe.presenter.settings.chosen.name == "Chloé" and not chloe.sees.dialog


def test_nobody_is_asked_twice_or_about_somebody_who_is_here():
    world = league_world()
    anna = at_table(world, "Anna")
    anna.do("no")
    others = [at_table(world, name) for name in ("Chloé", "Chloe", "Zoltan")]
    assert not any(person.sees.dialog for person in (anna, *others))


def test_a_name_is_changed_in_the_lobby_unless_it_is_taken(ana):
    ana.do("host", wait=0.2)
    ana.do("add_bot")
    ana.do("rename")
    ana.answer("Anaïs")
    ana.clock.advance(1)
    assert ana.page.people[0].name == "Anaïs" and ana.world.options.bots == 1
    at_table(ana.world, "Bo")
    ana.do("rename")
    ana.answer("bo")
    assert "already called Bo" in ana.sees.dialog.field.error
    ana.do("cancel")
    ana.do("leave", wait=1)
    assert ana.sees.title == "Anaïs"


def test_the_host_is_offered_the_last_league_and_its_spelling(ana):
    ana.do("host", wait=0.2)
    ana.do("no_league")
    assert isinstance(ana.page, LobbyPage) and "Déjeuner" in ana.offer("last_league").label
    ana.do("league")
    assert ana.sees.dialog.field.suggestion == "Déjeuner"
    ana.answer("dejeuner")
    assert ana.world.options.league == "Déjeuner" and "last_league" not in ana.open_offers


def test_clocks_that_differ_are_told_of():
    ana = at_table(World(), "Ana")
    ana.session.hear(messages.Notice("clocks_differ", {"name": "Bo", "days": -3}))
    assert "Bo's computer" in ana.words and "days apart: 3" in ana.words


def test_a_merge_asks_first_and_can_be_undone(ana):
    for name in ("ladder", "more", "merge"):
        ana.do(name)
    ana.do("pick", "Dimitri")
    ana.do("pick", "Bo")
    assert "Dimitri" in names(ana)
    ana.do("confirm")
    assert "Dimitri" not in names(ana)
    for name in ("more", "marks", "undo", "confirm", "back"):
        ana.do(name)
    assert "Dimitri" in names(ana)


def test_a_new_season_keeps_the_old_one_and_its_champion(ana):
    ana.do("ladder")
    before = names(ana)
    ana.do("more")
    ana.do("new_season")
    ana.answer("Spring")
    ana.do("confirm")
    assert ana.page.podium[0].name == before[0]
    ana.do("go_on")
    assert not ana.page.grid and "Season Spring" in ana.words
    assert ana.page.lines[0].text == f"First season: {before[0]} is the champion!"
    for title in ("First season", "All seasons"):
        ana.do("season")
        assert title in ana.page.lines[0].text and names(ana) == before
    ana.do("more")
    ana.do("champions")
    assert ana.page.grid.rows[0].cells[1:] == ("First season", before[0])


def test_a_struck_game_shows_who_struck_it(ana):
    for name in ("history", "league", "strike", "confirm"):
        ana.do(name)
    assert ana.page.heading == "League Déjeuner"
    assert "struck by Ana" in ana.page.grid.rows[0].cells and ana.offer("strike").closed


def test_a_persons_page_has_their_ratings_and_their_record(ana):
    ana.do("ladder")
    _, name, rating, _margin, games, wins, *_ = ana.page.grid.rows[0].cells
    ana.do("person")
    assert (ana.page.heading, len(ana.page.plot.values)) == (name, 9)
    assert f"from 1000 to {rating}" in ana.page.plot.spoken
    assert [row.cells[1:3] for row in ana.page.grid.rows] == [(games, wins)] * 3


def test_preferences_name_the_data_folder_but_not_to_a_guest(ana, tmp_path):
    ana.do("preferences")
    assert str(tmp_path) in ana.words
    guest = at_table(World(), "Bo")
    guest.do("menu")
    guest.do("preferences")
    assert not guest.sees.dialog.paragraphs
