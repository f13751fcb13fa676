"""Marks, standings and missed games, between folders that meet at tables."""

import contextlib
from random import Random

import pytest

from kinapa.client.history.marking import Marker
from kinapa.client.session import LocalError
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.storage.ladder import read_ladder
from tests.support.entries import Folder, entry, games, sit
from tests.support.world import World

NAMES = ("Ana", "Anna", "Bo", "Beau", "Cy")
FAST = {"league": "Midi", "pause": 0, "window": 0.01}


def meet(host, *guests, seconds=5):
    world = World(archive=host, league="Midi")
    clients = [sit(world, f"G{n}", folder) for n, folder in enumerate(guests)]
    world.clock.advance(seconds)
    assert not any(client.refusals for client in clients)
    return world, clients


@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_meetings_merges_and_undoings_leaves_one_ladder(seed):
    rng = Random(seed)
    folders = [Folder(*games([n])) for n in range(4)]
    for step in range(40):
        folder = rng.choice(folders)
        marker, names = Marker(folder, "Midi", "Di", rng.uniform(0, 60)), rng.sample(NAMES, 3)
        with contextlib.suppress(Refusal):
            match rng.choice(
                ("play", "play", "meet", "merge", "merge", "undo", "strike", "season")
            ):
                case "play":
                    folder.add(entry(10 + step, names[0], names[1:], league="Midi"))
                case "meet":
                    meet(*rng.sample(folders, 2))
                case "merge":
                    marker.merge(*names[:2])
                case "undo":
                    marker.undo(rng.choice([*folder.marks.of("Midi"), ""]))
                case "strike":
                    marker.strike(rng.choice(folder.latest()).id)
                case "season":
                    marker.season(rng.choice("AB"))
    meet(*rng.sample(folders, 4))
    assert len(folders[0].marks.of("Midi")) > 3
    for season in (None, "all"):
        first, *others = (read_ladder(folder, "Midi", season).ranks for folder in folders)
        assert others == [first] * 3


def test_thousands_of_marks_spread_and_another_leagues_stay_home():
    host, guest = Folder(), Folder()
    for folder, author in ((host, "Ana"), (guest, "Bo")):
        folder.marks.add(messages.Mark("later", "Midi", author, float(n)) for n in range(1900))
        folder.marks.add([messages.Mark("season", "Soir", author, 1.0, "Spring")])
    meet(host, guest, seconds=20)
    assert host.marks.of("Midi") == guest.marks.of("Midi") and host.marks.count("") == 3801
    assert host.marks.met("Midi") and guest.marks.met("Midi")


def test_what_is_dated_in_the_future_does_not_spread():
    host, guest = Folder(entry(9e10, league="Midi"), *games([1])), Folder()
    host.marks.add([messages.Mark("season", "Midi", "Ana", 9e10, "Never")])
    _, (client,) = meet(host, guest)
    assert (guest.count(), guest.marks.count("")) == (1, 0)
    assert any(isinstance(news, LocalError) for _, news in client.news)


def test_a_host_whose_clock_is_wrong_is_told():
    world = World(league="Midi")
    ana = world.join("Ana")
    world.join("Bo").session.send(messages.SwapMarks("Midi", world.clock.date() - 3 * 86_400))
    world.settle()
    assert ana.received(messages.Notice) == [
        messages.Notice("clocks_differ", {"name": "Bo", "days": 3})
    ]


def test_everybody_gets_the_standings_and_a_matchs_champion_is_marked():
    world = World(archive=Folder(*games(range(6))), players=2, wins=1, **FAST)
    ana, _ = (world.join(name).autoplay(Random(0)) for name in ("Ana", "Bo"))
    world.clock.advance(20)
    standings = ana.received(messages.LeagueStandings)[-1]
    assert standings.games == 7
    assert {row.name for row in standings.rows if row.today} == {"Ana", "Bo"}
    (mark,) = world.archive.marks.of("Midi").values()
    assert (mark.kind, mark.names) == ("match", ana.session.roster.match.champions)


def test_a_game_that_ended_in_my_absence_reaches_my_history_after_the_rematch():
    world, folder = World(players=3, pause=0, window=0.01), Folder()
    others = [world.join(name).autoplay(Random(0)) for name in ("Ana", "Bo")]
    sit(world, "Cy", folder).kill()
    world.clock.run_until(lambda: others[0].session.over)
    for client in others:
        client.session.send(messages.Start())
    world.clock.run_until(lambda: world.deals == 2)
    sit(world, "Cy", folder)
    world.settle()
    assert [game.players for game in folder.latest()] == [("Ana", "Bo", "Cy")]


def test_a_mark_that_a_player_makes_while_seated_spreads():
    host, guest = Folder(*games(range(3))), Folder()
    world, (client,) = meet(host, guest)
    Marker(guest, "Midi", "Di", world.clock.date()).season("Spring")
    world.clock.advance(7)
    assert host.marks.of("Midi") == guest.marks.of("Midi") != {}
    assert client.session.standings.just_ended.champions == ["Ana"]
