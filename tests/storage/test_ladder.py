from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from kinapa.client.history.marking import Marker
from kinapa.engine.recap import past_counts, tallies
from kinapa.engine.refusal import Refusal
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import rate_games, read_ladder
from kinapa.storage.marks import mark_id
from kinapa.storage.skill import Skill, rate
from tests.support.entries import entry


def ranking(archive, league="", season=None):
    return read_ladder(archive, league, season).ranking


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
    assert [(row.name, row.games) for row in rows] == [("Zoé", 2), ("Bo", 2)]


def test_bots_are_not_listed_and_beating_them_earns_nothing():
    assert ranking(archive_of(entry(1, bots=("Bo", "Cy", "Di")))) == []
    among_bots = ranking(archive_of(entry(1, bots=("Cy", "Di"))))
    alone = ranking(archive_of(entry(1, losers=["Bo"])))
    assert [(r.name, r.rating) for r in among_bots] == [(r.name, r.rating) for r in alone]


def test_a_win_by_a_bot_moves_no_rating():
    rows = ranking(archive_of(entry(1, bots=["Ana"])))
    assert {(row.rating, row.games, row.wins) for row in rows} == {(1000, 1, 0)}


def test_who_leaves_loses_to_those_who_stay_even_if_their_seat_wins():
    *stayed, left = ranking(archive_of(entry(1, left=["Ana"])))
    assert (left.name, left.wins) == ("Ana", 0)
    assert all(row.rating > 1000 > left.rating for row in stayed)


@pytest.mark.parametrize("seed", range(20))
def test_any_result_moves_skills_as_openskill_does(seed):
    rng, model = Random(seed), PlackettLuce()
    ranks = sorted([0, 1, *(rng.randrange(3) for _ in range(rng.randrange(7)))])
    skills = [Skill(rng.uniform(10, 40), rng.uniform(1, 70)) for _ in ranks]
    theirs = model.rate([[model.rating(s.mean, s.variance**0.5)] for s in skills], ranks=ranks)
    rate([[s for s, r in zip(skills, ranks, strict=True) if r == at] for at in sorted(set(ranks))])
    for ours, (expected,) in zip(skills, theirs, strict=True):
        assert (ours.mean, ours.variance**0.5) == pytest.approx((expected.mu, expected.sigma))


def test_a_visitor_is_listed_below_the_regulars_and_equals_share_a_rank():
    regulars = [entry(n, *(("Ana", ["Bo"]), ("Bo", ["Ana"]))[n % 2]) for n in range(6)]
    ranks = read_ladder(archive_of(*regulars, entry(9, "Zoe", ["Ana", "Cy", "Di"]))).ranks
    assert [(rank, row.name, row.provisional) for rank, row in ranks[2:]] == [
        (3, "Zoe", True),
        (4, "Cy", True),
        (4, "Di", True),
    ]


def league_of(*winners):
    archive = archive_of(*(entry(n, name, ["Bo"], league="Midi") for n, name in enumerate(winners)))
    return archive, lambda date=50: Marker(archive, "midi", "Di", date)


def games_by_name(archive, season=None):
    return {row.name: row.games for row in ranking(archive, "Midi", season)}


def test_a_merge_makes_one_row_until_it_is_undone_and_again_if_that_is():
    archive, marker = league_of("Chloe", "Chloé", "Cloé")
    first = marker().merge("chloe", "Cloé")
    marker().merge("Cloé", "CHLOÉ")
    assert games_by_name(archive) == {"Chloé": 3, "Bo": 3}
    undoing = marker().undo(mark_id(first)[:6])
    assert games_by_name(archive) == {"Chloé": 2, "Chloe": 1, "Bo": 3}
    marker().undo(mark_id(undoing))
    assert games_by_name(archive) == {"Chloé": 3, "Bo": 3}


def test_a_season_starts_afresh_and_a_struck_game_counts_in_none():
    archive, marker = league_of("Ana", "Ana", "Cy")
    marker(1.5).season("Spring")
    marker().strike(archive.latest()[-1].id)
    assert games_by_name(archive) == {"Cy": 1, "Bo": 1}
    assert games_by_name(archive, "first") == {"Ana": 1, "Bo": 1}
    assert games_by_name(archive, "ALL") == {"Ana": 1, "Cy": 1, "Bo": 2}
    for name in ("spring", "all"):
        with pytest.raises(Refusal, match="season_exists"):
            marker().season(name)


def test_an_abandoned_game_is_kept_and_not_rated():
    game = entry(1)
    archive = archive_of(replace(game, record=replace(game.record, moves=game.record.moves[:3])))
    assert (archive.count(), ranking(archive)) == (1, [])


def test_a_ladder_that_is_carried_on_is_the_same_in_any_order_of_arrival():
    rng, names = Random(0), ["Ana", "Bo", "Cy", "Di", "Eli"]
    games = [entry(n // 2, *(lambda a, *b: (a, b))(*rng.sample(names, 4))) for n in range(30)]
    expected = ranking(archive_of(*games))
    archive, ladder = Archive(None), None
    for game in rng.sample(games, len(games)):
        archive.add(game)
        *_, ladder = rate_games(archive, earlier=ladder)
    assert ladder.ranking == expected


def test_a_league_counts_its_own_games():
    archive = archive_of(entry(1, league="Midi"), entry(2, "Eli"), entry(3, league="MIDI"))
    assert {(row.name, row.games) for row in ranking(archive, "midi")} == {
        (name, 2) for name in ("Ana", "Bo", "Cy", "Di")
    }
    assert archive.leagues() == ["Midi"]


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
