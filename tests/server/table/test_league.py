from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from kinapa.client.session import Change
from kinapa.engine.moves import Flip
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.options import Options
from kinapa.storage.archive import id_of
from kinapa.storage.ladder import read_ladder
from tests.support.entries import Folder, entry, games, sit
from tests.support.world import World


@pytest.mark.parametrize("order", list(permutations(range(3)))[::2])
def test_sitting_down_exchanges_that_leagues_games_and_no_others(order):
    private = [entry(100), entry(101, league="Soir"), entry(102)]
    folders = [Folder(*games(range(10 * n, 10 * n + 14)), private[n]) for n in range(3)]
    host, *guests = (folders[n] for n in order)
    world = World(archive=host, league="midi")
    clients = [sit(world, name, folder) for name, folder in zip("AB", guests, strict=True)]
    world.clock.advance(5)
    for folder, own in zip(folders, private, strict=True):
        assert {game.id for game in folder.latest()} == set(map(id_of, [*games(range(34)), own]))
    assert not any(client.refusals for client in clients)


def test_three_folders_that_take_turns_hosting_end_with_the_same_ladder():
    folders = {name: Folder() for name in ("Ana", "Bo", "Cy")}
    for day, present in enumerate(
        [("Ana", "Bo"), ("Bo", "Cy"), ("Cy", "Ana"), ("Ana", "Bo", "Cy")]
    ):
        fast = {"pause": 0, "window": 0.01}
        world = World(day, archive=folders[present[0]], league="Midi", players=len(present), **fast)
        world.clock.epoch += 86_400 * day
        clients = [sit(world, name, folders[name]).autoplay(Random(day)) for name in present]
        world.clock.advance(20)
        assert all(set(client.session.ratings) == set(present) for client in clients)
    ana, bo, cy = (read_ladder(folder, "Midi").ranking for folder in folders.values())
    assert ana == bo == cy and sum(row.wins for row in ana) == 4
    assert {row.name: row.rating for row in ana} == {
        name: rating for name, (rating, _) in clients[0].session.ratings.items()
    }


def test_nothing_is_exchanged_during_a_count_and_a_cut_link_loses_nothing():
    host, mine, added = Folder(*games(range(60))), Folder(*games(range(60, 120))), []
    world = World(archive=host, league="Midi", players=4, bots=3, pause=0.05, turn_time=0.1)
    # A client can only know of a count once the announcement has reached it.
    host.add = lambda *e, add=host.add: added.append(world.game.counting) or add(*e)
    mine.add = lambda *e, add=mine.add: added.append(bool(ana.session.count)) or add(*e)
    ana = sit(world, "Ana", mine, delay=0.0001)
    world.clock.run_until(lambda: len(added) > 30)
    ana.cut()
    world.clock.advance(120)
    assert host.ids("Midi") == mine.ids("Midi") and len(mine.ids("Midi")) == 121
    assert sum(news is Change.COUNT_OPENED for _, news in ana.news) > 1
    assert not any(added)


GOOD = entry(1, league="Midi")
UNSOUND = [
    replace(GOOD, record=replace(GOOD.record, moves=(Flip(0),))),
    replace(GOOD, record=replace(GOOD.record, players=("Ana", "ana", "Cy", "Di"))),
    replace(GOOD, record=replace(GOOD.record, players=("Ana\x1b", "Bo", "Cy", "Di"))),
    replace(GOOD, record=replace(GOOD.record, players=("Ana", "Bo"))),
    replace(GOOD, record=replace(GOOD.record, setup=replace(GOOD.record.setup, deal=()))),
    replace(GOOD, about=replace(GOOD.about, bots=(9,))),
    entry(1, league="Soir"),
    entry(1),
]


@pytest.mark.parametrize("game", UNSOUND)
def test_an_unsound_game_is_left_out_and_the_others_are_kept(game):
    world = World(league="Midi")
    (ana,) = world.seat(1)
    ana.session.send(messages.Swap("Midi", give=(game, GOOD)))
    world.clock.advance(1)
    assert ana.refusals == ["league_game_unsound"]
    assert [kept.id for kept in world.archive.latest()] == [id_of(GOOD)]


def test_no_game_of_another_league_is_given_even_by_its_id():
    secret = entry(1, league="Soir")
    world = World(archive=Folder(secret), league="Midi")
    (ana,) = world.seat(1)
    for league in ("Midi", "Soir"):
        ana.session.send(messages.Swap(league, "0123456789abcdef", want=(id_of(secret),)))
        world.clock.advance(1)
    assert [(reply.ids, reply.games) for reply in ana.received(messages.Swapped)] == 2 * [((), ())]


def test_a_league_takes_only_so_many_games(monkeypatch):
    monkeypatch.setattr(limits, "LEAGUE_GAMES", 3)
    world = World(league="Midi")
    ana = sit(world, "Ana", Folder(*games(range(5))))
    world.clock.advance(5)
    assert world.archive.count() == 3 and set(ana.refusals) == {"league_full"}


def test_a_changed_server_cannot_ask_for_the_games_of_no_league():
    world, sent = World(), []
    ana = sit(world, "Ana", Folder(entry(1)))
    ana.session.send = sent.append
    ana.session.hear(messages.LeagueDigests(" ", {}))
    world.clock.advance(0.5)
    assert not [request for request in sent if isinstance(request, messages.Swap)]


def test_the_hosts_join_code_keeps_a_stranger_from_opening_a_table_for_the_league():
    world = World()
    world.join("Ana", options=Options(code="sesame", league="Midi"))
    assert world.join("Eve", table="mine").refusals == ["code_needed"]
    assert world.join("Bo", table="attic", code="sesame").session.roster


def test_a_game_that_cannot_be_kept_at_once_is_kept_later(monkeypatch):
    def full(entry, summary):
        raise Refusal("disk_full", path="games.db")

    world = World(players=4, bots=3, pause=0, window=0.01, turn_time=0.01)
    with monkeypatch.context() as patch:
        patch.setattr(world.archive, "add", full)
        (ana,) = world.seat(1)
        world.clock.run_until(lambda: ana.session.over)
    assert world.archive.count() == 0
    world.clock.advance(2)
    assert world.archive.count() == 1
