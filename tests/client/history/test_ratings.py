from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from kinapa.client.history import ratings
from kinapa.client.history.ratings import ranking
from kinapa.engine.recap import past_counts, tallies
from kinapa.storage.archive import Archive
from tests.support.entries import entry


def archive_of(*entries):
    archive = Archive(None)
    for each in entries:
        archive.add(each)
    return archive


def test_a_rating_is_openskills_and_bluffs_are_the_recaps():
    game, model = entry(1), PlackettLuce()
    rated = model.rate([[model.rating()] for _ in range(4)], ranks=[0, 1, 1, 1])
    rows = ranking(archive_of(game, game))
    assert [(r.name, r.games, r.wins) for r in rows[:2]] == [("Ana", 1, 1), ("Bo", 1, 0)]
    assert [row.rating for row in rows] == [round(40 * team[0].mu, 1) for team in rated]
    tallied = dict(zip(game.record.players, tallies(past_counts(game.record), 4), strict=True))
    assert {r.name: (r.bluffs, r.unseen) for r in rows} == {n: t[:2] for n, t in tallied.items()}


def test_a_name_is_one_person_in_any_case_or_spelling():
    rows = ranking(archive_of(entry(1, "Zoé", ["Bo"]), entry(2, "ＺＯÉ", ["bo"])))
    assert [(row.name, row.games) for row in rows] == [("ＺＯÉ", 2), ("bo", 2)]


def test_bots_are_not_listed_and_beating_them_earns_nothing():
    assert ranking(archive_of(entry(1, bots=("Bo", "Cy", "Di")))) == []
    among_bots = ranking(archive_of(entry(1, bots=("Cy", "Di"))))
    alone = ranking(archive_of(entry(1, losers=["Bo"])))
    assert [(r.name, r.rating) for r in among_bots] == [(r.name, r.rating) for r in alone]


@pytest.mark.parametrize("how", ["bots", "left"])
def test_a_win_by_a_bot_moves_no_rating(how):
    rows = ranking(archive_of(entry(1, **{how: ["Ana"]})))
    assert {(row.rating, row.games, row.wins) for row in rows} == {(1000, 1, 0)}


def test_an_abandoned_game_is_kept_and_not_rated():
    game = entry(1)
    archive = archive_of(replace(game, record=replace(game.record, moves=game.record.moves[:3])))
    assert (archive.count(), ranking(archive)) == (1, [])


def test_neither_the_order_of_arrival_nor_checkpoints_change_the_ladder(monkeypatch):
    rng, names = Random(0), ["Ana", "Bo", "Cy", "Di", "Eli"]
    games = [entry(n // 2, *(lambda a, *b: (a, b))(*rng.sample(names, 4))) for n in range(30)]
    expected = ranking(archive_of(*games))
    monkeypatch.setattr(ratings, "CHECKPOINT_EVERY", 4)
    archive = Archive(None)
    for game in rng.sample(games, len(games)):
        archive.add(game)
        ranking(archive)
    assert ranking(archive) == expected
    assert archive.checkpoint("", (99.0, "")).games == 28


def test_a_league_counts_its_own_games():
    archive = archive_of(entry(1, league="Midi"), entry(2, "Eli"), entry(3, league="MIDI"))
    assert {(row.name, row.games) for row in ranking(archive, "midi")} == {
        (name, 2) for name in ("Ana", "Bo", "Cy", "Di")
    }
    assert archive.leagues() == ["MIDI"]


def test_programs_that_share_a_folder_lose_no_game(tmp_path):
    games = [entry(date) for date in range(40)]

    def keep(share):
        with closing(Archive(tmp_path)) as archive:
            archive.wait_for_locks(30)  # as a program with no loop does
            for game in games[share::4] + games[:5]:
                archive.add(game)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(keep, range(4)))
    with closing(Archive(tmp_path)) as archive:
        assert [archive.entry(game.id) for game in archive.latest()] == games[::-1]
