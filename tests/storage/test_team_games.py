"""A game in teams is kept as one, is rated as one, and stays one wherever it goes."""

import importlib
import json
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from kinapa.cli import main
from kinapa.client.history.marking import Marker
from kinapa.client.texts import Texts, career
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.ladder import rate_games, read_ladder
from kinapa.storage.marks import teams_mark
from kinapa.storage.skill import Skill, after_team_game
from tests.server.table.test_marks import meet
from tests.server.table.test_match import FAST, finish
from tests.support.entries import Folder, entry, sit
from tests.support.games import last_state
from tests.support.released import NO_HISTORY, code_of, has_history
from tests.support.world import World


def in_teams(date, bots=(), left=(), league="Midi"):
    """Ana wins for herself and Cy, against Bo and Di."""
    game = entry(date, league=league)
    winner = last_state(game.record).winner
    names = tuple(("Ana", "Bo", "Cy", "Di")[(player - winner) % 4] for player in range(4))
    bots, left = (tuple(sorted(map(names.index, each))) for each in (bots, left))
    about = replace(game.about, bots=bots, left=left)
    return messages.FinishedGame(replace(game.record, players=names), about, teams=True)


def figures(archive, league="Midi"):
    return {row.name: (row.wins, round(row.rating)) for row in read_ladder(archive, league).ranking}


WON, LOST = (1, 1079), (0, 921)
AS_TEAMS = {"Ana": WON, "Cy": WON, "Bo": LOST, "Di": LOST}


@pytest.mark.parametrize("seed", range(12))
def test_a_team_is_rated_as_openskill_rates_one(seed):
    rng, model = Random(seed), PlackettLuce()
    size = rng.randint(2, 4)
    won, lost = (
        [Skill(rng.uniform(10, 40), rng.uniform(1, 70)) for _ in range(size)] for _ in "ab"
    )
    theirs = model.rate([[model.rating(s.mean, s.variance**0.5) for s in it] for it in (won, lost)])
    ours = after_team_game(won, lost, True) + after_team_game(lost, won, False)
    for skill, expected in zip(ours, theirs[0] + theirs[1], strict=True):
        assert (skill.mean, skill.variance**0.5) == pytest.approx((expected.mu, expected.sigma))


def test_partners_win_together_on_every_ladder_and_are_not_each_others_opponents():
    archive = Folder(in_teams(1))
    assert figures(archive) == figures(archive, "") == AS_TEAMS
    ladder = read_ladder(archive, "Midi")
    _, *rows = career.colleague_cells(ladder, ladder.rows["cy"], Texts())
    assert rows == [("Bo", "1", "1", "0"), ("Di", "1", "1", "0")]


def test_a_bot_is_a_newcomer_a_leaver_loses_and_beating_only_bots_earns_nothing():
    assert figures(Folder(in_teams(1, bots=["Ana"]))) == {"Cy": WON, "Bo": LOST, "Di": LOST}
    assert figures(Folder(in_teams(1, left=["Ana"]))) == AS_TEAMS | {"Ana": LOST}
    assert figures(Folder(in_teams(1, bots=["Bo", "Di"]))) == {"Ana": (1, 1000), "Cy": (1, 1000)}


def test_its_id_is_the_same_and_a_mark_that_comes_late_corrects_the_ladder():
    game = in_teams(1)
    archive = Folder(alone := replace(game, teams=False))
    *_, earlier = rate_games(archive, "Midi")
    assert id_of(alone) == id_of(game) and earlier.rows["cy"].wins == 0
    archive.marks.add([teams_mark(id_of(game), replace(game.about, league="Soir"))])
    assert archive.entry(id_of(game)) == alone
    archive.marks.add([teams_mark(id_of(game), game.about)])
    *_, later = rate_games(archive, "Midi", earlier=earlier)
    assert archive.entry(id_of(game)) == game and later.rows["cy"].wins == 1


def test_a_game_that_cannot_have_had_teams_is_refused_and_no_mark_makes_it_one():
    game = entry(1, losers=["Bo", "Cy"], league="Midi")
    with pytest.raises(Refusal, match="field_malformed"):
        Folder(replace(game, teams=True))
    archive = Folder(game)
    archive.marks.add([teams_mark(id_of(game), game.about)])
    assert archive.entry(id_of(game)) == game and not archive.latest()[0].teams


@pytest.mark.parametrize("league", ["", "Midi"])
def test_the_server_and_each_player_keep_it_and_tell_the_same_ratings(league):
    world, folders = World(players=4, teams=True, league=league, **FAST), [Folder() for _ in "abcd"]
    clients = [sit(world, name, it) for name, it in zip(AS_TEAMS, folders, strict=True)]
    for client in clients:
        client.autoplay(Random(0))
    finish(world, clients[0])
    world.clock.advance(2)
    expected = figures(world.archive, league)
    assert sorted(expected.values()) == [LOST, LOST, WON, WON]
    assert all(figures(folder, league) == expected for folder in folders)
    told = {name: round(rating) for name, (rating, _) in clients[0].session.ratings.items()}
    assert told == {name: rating for name, (_, rating) in expected.items()}


def test_marks_of_teams_spread_and_take_no_room_from_the_others(monkeypatch):
    monkeypatch.setattr(limits, "LEAGUE_MARKS", 4)
    games = [in_teams(date) for date in range(6)]
    host, guest = Folder(*games), Folder(*(replace(game, teams=False) for game in games))
    Marker(guest, "Midi", "Di", 50).strike(id_of(games[0]))
    meet(host, guest)
    assert figures(host) == figures(guest) and figures(guest)["Cy"][0] == 5
    assert [mark.kind for mark in host.marks.of("Midi").values()] == ["strike"]
    assert len(host.marks.ids_to_exchange("Midi", is_current=True)) == 7
    assert host.marks.ids_to_exchange("Midi", is_current=False) == [*host.marks.of("Midi")]


@pytest.fixture
def kinapa(tmp_path, capsys, monkeypatch):
    def run(folder, *words):
        assert main([*words, "--data-dir", folder]) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    with closing(Archive(tmp_path / "old")) as archive:
        for game in (in_teams(1e9), in_teams(1.1e9, league=""), entry(1.2e9, league="Midi")):
            archive.add(game)
    return run


def test_the_history_an_export_and_a_saved_record_all_say_so(kinapa):
    listed = kinapa("old", "history", "--json")
    games = list(map(json.loads, listed.splitlines()))
    assert [game["teams"] for game in games] == [False, True, True]
    assert "Ana + Cy" in kinapa("old", "history") or "Cy + Ana" in kinapa("old", "history")
    last_cells = [line.split(",")[-1] for line in kinapa("old", "history", "--csv").splitlines()]
    assert last_cells == ["teams", "false", "true", "true"]
    assert kinapa("old", "league", "Midi", "marks", "--json") == ""
    kinapa("old", "export", "all.json")
    assert json.loads(kinapa("new", "import", "all.json", "--json"))["marks"] == 0
    assert kinapa("new", "history", "--json") == listed
    kinapa("old", "history", "--save", games[1]["id"], "--output", "one.json")
    kinapa("other", "import", "one.json")
    assert json.loads(kinapa("other", "history", "--json")) == games[1]
    assert "Ana wins for the " in kinapa("other", "replay", "one.json").splitlines()[-1]


@pytest.mark.skipif(not has_history(), reason=NO_HISTORY)
def test_a_leagues_game_is_still_in_teams_after_passing_through_release_1_1(kinapa, tmp_path):
    code_of("1.1")
    bundle, files, importing = (
        importlib.import_module(f"kinapa_1_1.client.history.{name}")
        for name in ("bundle", "import_files", "importing")
    )
    kinapa("old", "export", "all.json")
    with closing(importing.Archive(tmp_path / "released")) as released:
        importing.merge(released, [files.read_file(tmp_path / "all.json", 2e9)])
        bundle.write_export(released, "", tmp_path / "again.json", 2e9)
    kinapa("new", "import", "again.json")
    assert kinapa("new", "ladder", "--league", "Midi", "--json") == kinapa(
        "old", "ladder", "--league", "Midi", "--json"
    )
