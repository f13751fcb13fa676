"""A league from the command line: marks, CSV and Markdown, exports and imports."""

import csv
import json
import sqlite3
import threading
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from kinapa.cli import main
from kinapa.client.history import bundle
from kinapa.client.history.sheets import as_csv, markdown_text
from kinapa.protocol.messages import About, FinishedGame
from kinapa.storage.archive import Archive
from kinapa.storage.records import write_record
from tests.support.games import Kind, bot_game

won = cache(lambda seed: bot_game(Kind(4, False), seed))


@pytest.fixture
def kinapa(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words, at="data": (main([*words, "--data-dir", at]), *capsys.readouterr())


@pytest.fixture
def lines(kinapa):
    def read(*words, at="data"):
        status, out, err = kinapa(*words, "--json", at=at)
        assert status == 0, err
        return list(map(json.loads, out.splitlines()))

    return read


@pytest.fixture
def games(tmp_path):
    entries = (
        (("Chloé", "Bo", "=1+1", "a|*b*"), About(1e9 + 0.123, left=(1, 3), league="Lunch")),
        (("Chloe", "Bo", "=1+1", "a|*b*"), About(1.1e9 + 1 / 3, league="Lunch")),
        (("Ana", "Bo", "Cy", "Di"), About(1.2e9, bots=(3,))),
    )
    with closing(Archive(tmp_path / "data")) as archive:
        return [
            archive.add(FinishedGame(replace(won(seed), players=names), about)).id
            for seed, (names, about) in enumerate(entries)
        ]


def test_a_merge_makes_one_row_until_it_is_undone(kinapa, lines, games):
    apart = lines("ladder", "--league", "Lunch")
    told = kinapa("league", "lunch", "merge", "chloe", "Chloé", "--name", "Bo")[1]
    assert "Bo merged Chloe into Chloé." in told
    assert [row["games"] for row in lines("ladder", "--league", "Lunch")] == [2] * 4
    assert kinapa(*told.split("it: kinapa ")[1].split())[0] == 0
    assert lines("ladder", "--league", "Lunch") == apart
    assert [mark["undone"] for mark in lines("league", "Lunch", "marks")] == [True, False]


def test_a_new_season_keeps_the_old_one_and_its_champion(kinapa, lines, games):
    before = lines("ladder", "--league", "Lunch")
    assert all(row["provisional"] for row in before)
    assert "2 games · no other laptop" in kinapa("ladder", "--league", "Lunch")[1]
    kinapa("league", "Lunch", "season", "Spring")
    assert lines("ladder", "--league", "Lunch") == []
    for season in ("all", "first"):
        assert lines("ladder", "--league", "Lunch", "--season", season) == before
    assert before[0]["name"] in lines("league", "Lunch", "champions")[0]["champions"]
    assert "First season" in kinapa("ladder", "--league", "Lunch")[1]
    assert kinapa("ladder", "--league", "Lunch", "--season", "Fall")[0] == 1


def test_a_struck_game_stays_listed_with_the_saved_name(kinapa, lines, games):
    Path("data/settings.json").write_text('{"name": "Zoe"}')
    kinapa("league", "Lunch", "strike", games[0][:6])
    assert [game["struck_by"] for game in lines("history", "--league", "lunch")] == [None, "Zoe"]
    for form in ("--plain", "--markdown"):
        assert "struck by Zoe" in kinapa("history", form)[1]
    assert kinapa("history", "--csv")[1].endswith(",true,Zoe\n")


def test_a_mark_waits_for_another_writer(kinapa, games):
    kinapa("league", "Lunch", "season", "Spring")
    with closing(sqlite3.connect("data/marks.db", check_same_thread=False)) as db:
        db.execute("BEGIN IMMEDIATE")
        release = threading.Timer(0.3, db.rollback)
        release.start()
        assert kinapa("league", "Lunch", "season", "Summer")[0] == 0
        release.join()


def test_a_name_stays_text(kinapa, games):
    rows = csv.DictReader(kinapa("ladder", "--csv")[1].splitlines())
    assert "'=1+1" in [row["name"] for row in rows]
    assert r"| a\|\*b\* |" in kinapa("ladder", "--markdown")[1]
    for name in ("+1", "-1", "@a", "\t=1", "\r=1", "\uff1d1", "\uff20a"):
        assert as_csv([[name]]).startswith("'")
    assert as_csv([["a;=1", -1.5]]) == "a;'=1,-1.5\n"
    for name in ("@all", "www.a.fr", "http://a", "#12", "[a](b)", "<b>", "~a~", "`a`"):
        assert name not in markdown_text(name)


def test_an_export_moves_everything_and_twice_does_no_harm(kinapa, lines, games):
    kinapa("league", "Lunch", "merge", "Chloe", "Chloé")
    kinapa("league", "Lunch", "strike", games[0])
    assert kinapa("export", "all.json")[0] == 0
    assert kinapa("export", "all.json", "--league", "Lunch")[0] == 1
    assert lines("export", "lunch.json", "--league", "Lunch")[0]["games"] == 2
    assert lines("import", "all.json", at="new") == [{"games": 3, "marks": 2, "known": 0}]
    assert lines("import", "all.json", at="new") == [{"games": 0, "marks": 0, "known": 5}]
    for command in (["history"], ["ladder"], ["league", "Lunch", "marks"]):
        assert lines(*command, at="new") == lines(*command)


@pytest.mark.parametrize("lacking", [(), ("time", "left")])
def test_a_saved_record_of_any_release_keeps_its_id(kinapa, lines, games, lacking):
    kinapa("history", "--save", games[0], "--output", "a.json")
    fields = json.loads(Path("a.json").read_bytes())
    Path("a.json").write_text(json.dumps({k: v for k, v in fields.items() if k not in lacking}))
    assert lines("import", "a.json")[0]["games"] == 0
    lines("import", "a.json", at="new")
    assert [game["id"] for game in lines("history", at="new")] == games[:1]


def test_a_bare_record_is_one_game_however_often_it_comes(lines, games):
    Path("a.json").write_bytes(write_record(replace(won(2), players=("Ana", "Bo", "Cy", "Di"))))
    assert lines("import", "a.json")[0]["games"] == 0
    assert [lines("import", "a.json", at="new")[0]["games"] for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"time": 9e10}, "future"),
        ({"time": "nan"}, "time"),
        ({"date": "soon"}, "date"),
        ({"bots": [9]}, "bots"),
        ({"league": "Tea"}, "edited"),
        ({"id": None, "moves": [{"flip": 0}]}, "move 1"),
    ],
)
def test_one_bad_game_refuses_every_file(kinapa, games, change, cause):
    kinapa("export", "good.json")
    fields = json.loads(Path("good.json").read_bytes())
    fields["games"][2] |= change
    Path("bad.json").write_text(json.dumps(fields))
    status, _, err = kinapa("import", "good.json", "bad.json", at="new")
    assert (status, "bad.json, games[2]" in err, cause in err) == (1, True, True)
    assert not Path("new").exists()


def test_an_oversized_file_is_refused(kinapa):
    with Path("big.json").open("wb") as file:
        file.truncate(bundle.MAX_BYTES + 1)
    assert "big.json: The file is too large" in kinapa("import", "big.json")[2]


def test_a_full_league_takes_nothing(kinapa, lines, games, monkeypatch):
    kinapa("export", "all.json")
    monkeypatch.setattr("kinapa.protocol.limits.LEAGUE_GAMES", 1)
    assert "all.json" in kinapa("import", "all.json", at="new")[2]
    assert lines("history", at="new") == []


def test_help_says_where_the_data_folder_is(kinapa, capsys):
    with pytest.raises(SystemExit):
        kinapa("--help")
    assert str(Path("data").absolute()) in capsys.readouterr().out


def test_the_first_format_of_export_is_still_read(lines):
    path = Path(__file__).with_name("export-1.json")
    # Its ids are checked as it is read.
    assert lines("import", str(path)) == [{"games": 1, "marks": 2, "known": 0}]


def test_a_new_season_names_the_last_ones_champion(kinapa, lines, games):
    leader = lines("ladder", "--league", "Lunch")[0]
    assert leader["margin"] > 300
    told = kinapa("league", "Lunch", "season", "Spring")[1].splitlines()
    assert told[0].startswith("First season: ") and leader["name"] in told[0] + told[1]
    assert lines("league", "Lunch", "season", "Summer")[0]["champions"] == []


def test_a_summary_is_one_object_or_a_few_lines(kinapa, lines, games):
    (week,) = lines("league", "Lunch", "summary")
    assert (
        week["games"] == 0 and week["lines"] == kinapa("league", "Lunch", "summary")[1].splitlines()
    )
    for days in ("0", "99999999999", "x"):
        with pytest.raises(SystemExit, match="2"):
            kinapa("league", "Lunch", "summary", "--days", days)


@pytest.mark.parametrize("command", ["ladder", "history"])
def test_a_csv_file_opens_right_in_excel_and_standard_output_stays_as_it_is(kinapa, games, command):
    printed = kinapa(command, "--csv")[1]
    for _ in range(2):
        assert kinapa(command, "--csv", "--output", "out.csv") == (0, "", "")
    assert Path("out.csv").read_text(encoding="utf-8") == "\ufeff" + printed and "Chloé" in printed
    kinapa(command, "--json", "--output", "out.json")
    assert Path("out.json").read_bytes().startswith(b"{")
    status, _, error = kinapa(command, "--csv", "--output", "missing/out.csv")
    assert status == 1 and "out.csv" in error


def test_a_name_with_a_comma_is_one_person(kinapa, tmp_path):
    names = ("Ana", "Di, Jr", '"Bo"', "Cy")
    with closing(Archive(tmp_path / "data")) as archive:
        archive.add(FinishedGame(replace(won(0), players=names), About(1e9, bots=(1,))))
    (row,) = csv.DictReader(kinapa("history", "--csv")[1].splitlines())
    players, bots = csv.reader([row["players"], row["bots"]], skipinitialspace=True)
    assert (tuple(players), bots) == (names, ["Di, Jr"])


def test_an_export_that_is_killed_leaves_no_cut_file(kinapa, lines, games, monkeypatch):
    def die(_):
        assert not Path("all.json").exists()
        raise SystemExit(9)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("os.fsync", die)
        kinapa("export", "all.json")
    assert lines("export", "all.json")[0]["games"] == 3
    assert [path.name for path in Path().glob("*all.json*")] == ["all.json"]


@pytest.mark.parametrize("value", [b"{},", b"[],", b"0,"])
def test_a_file_of_millions_of_values_is_refused_before_it_is_parsed(kinapa, value, monkeypatch):
    Path("many.json").write_bytes(b"[" + value * 13_000_000 + b"0]")
    monkeypatch.setattr("kinapa.storage.json_file._parse", None)
    status, _, error = kinapa("import", "many.json")
    assert status == 1 and "many.json" in error and "more values" in error
