"""The history, the ladder and replays: from the command line, and on the screen."""

import json
from contextlib import closing
from functools import cache

import pytest
from msgspec.structs import replace

from kinapa.cli import main
from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.history import HistoryFlow
from kinapa.client.presenter.archive.ladder import LadderFlow
from kinapa.client.presenter.archive.replay import ReplayFlow
from kinapa.engine.moves import Ask, Flip, Give
from kinapa.engine.record import Record
from kinapa.protocol.messages import About, FinishedGame
from kinapa.storage.archive import Archive
from kinapa.storage.records import read_record, write_record
from tests.support.clock import FakeClock
from tests.support.games import NAMES, Kind, bot_game, last_state, random_game
from tests.support.screen import FOUR, show

BLUFF = Record(NAMES[:4], FOUR, (Ask(7, (1,)),))  # Bo has the 7, and two others stay down
HONEST = Record(NAMES[:4], FOUR, (Ask(7, (2, 3)), Give("3s"), Flip(0)))
won = cache(lambda: bot_game(Kind(4, False), 1))


@pytest.fixture
def kinapa(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main([*words, "--data-dir", "data"]), *capsys.readouterr())


@pytest.fixture
def games(tmp_path):
    with closing(Archive(tmp_path / "data")) as archive:
        entries = (
            FinishedGame(won(), About(1e9, league="Lunch")),
            FinishedGame(HONEST, About(2e9, bots=(3,))),
        )
        return [archive.add(entry).id for entry in entries]


def test_the_ladder_is_best_first_and_says_why_it_is_empty(kinapa, games):
    lines = list(map(json.loads, kinapa("ladder", "--json", "--league", "LUNCH")[1].splitlines()))
    assert lines[0]["name"] == NAMES[last_state(won()).winner]
    assert [(line["wins"], line["rating"] > 1000) for line in lines] == [(1, True), *[(0, 0)] * 3]
    assert set(lines[0]) == {
        "name",
        "games",
        "wins",
        "rating",
        "margin",
        "bluffs",
        "unseen",
        "rank",
        "provisional",
    }
    assert kinapa("ladder")[1].splitlines()[1].split()[:2] == ["1", lines[0]["name"]]
    status, out, err = kinapa("ladder", "--json", "--league", "Tea")
    assert (status, out) == (0, "")
    assert "Tea" in err
    assert "Lunch" in err


def test_the_history_is_newest_first(kinapa, games):
    lines = list(map(json.loads, kinapa("history", "--json")[1].splitlines()))
    assert [line["id"] for line in lines] == games[::-1]
    assert (lines[0]["date"], lines[0]["winner"]) == ("2033-05-18T03:33:20+00:00", None)
    assert "Di (bot)  abandoned" in kinapa("history")[1]


def test_a_saved_game_replays_as_its_id_does_and_overwrites_nothing(kinapa, games, tmp_path):
    for _ in range(2):
        assert kinapa("history", "--save", games[1][:6], "--output", "a.json")[0] == 0
    assert kinapa("history", "--save", games[0], "--output", "a.json")[0] == 1
    assert json.loads((tmp_path / "a.json").read_bytes())["bots"] == [3]
    assert kinapa("replay", "a.json") == kinapa("replay", games[1][:6].upper())
    (tmp_path / games[0]).write_bytes(write_record(HONEST))
    assert kinapa("replay", games[0]) == kinapa("replay", "a.json")


@pytest.mark.parametrize("name", ["abc", "missing.json"])
def test_a_missing_game_makes_no_database(kinapa, tmp_path, name):
    status, _, err = kinapa("replay", name)
    assert (status, name in err, list(tmp_path.iterdir())) == (1, True, [])


def test_an_illegal_record_opens_no_screen(kinapa, tmp_path, monkeypatch):
    monkeypatch.setattr("kinapa.commands.replay.at_a_terminal", lambda: True)
    (tmp_path / "bad.json").write_bytes(write_record(replace(HONEST, moves=(Flip(0),))))
    status, out, err = kinapa("replay", "bad.json")
    assert (status, out, "bad.json: move 1" in err) == (1, "", True)


def test_the_history_screen_saves_and_replays(kinapa, games, tmp_path):
    (tmp_path / f"kinapa-{games[0]}.json").write_text("mine")
    screen = show(FakeClock(), HistoryFlow, Access(Archive(tmp_path / "data"), "Zoe"))
    screen.press("down", "s")
    assert "Saved as" in screen.words
    assert (tmp_path / f"kinapa-{games[0]}.json").read_text() == "mine"
    assert read_record((tmp_path / f"kinapa-{games[0]}-2.json").read_bytes()) == won()
    screen.click(games[1][:8])
    assert "move 0 of 3" in screen.words
    screen.press("escape", "escape")
    assert screen.front.ended


def test_a_long_history_scrolls_with_its_cursor(tmp_path):
    archive = Archive(tmp_path)
    ids = [archive.add(FinishedGame(HONEST, About(2e9 - age))).id for age in range(60)]
    screen = show(FakeClock(), HistoryFlow, Access(archive, "Zoe"))
    screen.tap(*["pagedown"] * 9)
    assert f"► {ids[-1][:8]}" in screen.text and ids[0][:8] not in screen.text
    screen.press("escape")


def test_the_ladder_screen_goes_from_league_to_league(games, tmp_path):
    screen = show(FakeClock(), LadderFlow, Access(Archive(tmp_path / "data"), "Zoe"))
    assert "League Lunch" in screen.words
    assert f"1 {NAMES[last_state(won()).winner]}" in screen.words
    screen.press("right")
    assert "All games" in screen.words
    screen.press("escape")


def test_a_replay_jumps_to_a_bluff_and_changes_eyes():
    screen = show(FakeClock(), ReplayFlow, BLUFF)

    def seats():
        return "".join(screen.text.splitlines()[2:5])

    assert {"2", "4", "5", "7"} <= set(seats()) and "▒" not in screen.text
    screen.click("next bluff")
    assert "Bo: raised with the 7, and got away with it!" in screen.words
    screen.press("v")
    assert "as Ana saw it" in screen.words
    assert "got away" not in screen.words
    assert not set("245") & set(seats()) and "▒" in screen.text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_step_looks_the_same_both_ways_and_awaits_nobody(language):
    record, frames = random_game(Kind(8, False), 2, 12), []
    screen = show(FakeClock(), ReplayFlow, record, language=language)
    for _ in range(12):
        frames.append(screen.text)
        screen.press("right", "?")
    for frame in reversed(frames):
        screen.press("left", "?")
        assert screen.text == frame
        assert frame.splitlines()[-1].split()[-2] == "v"
        assert "Waiting" not in frame
        assert "your turn" not in frame


def test_the_ladder_does_not_load_what_only_a_connection_needs(programs):
    programs.prepare("import sys; sys.modules['asyncio'] = None")
    assert programs.run("ladder").process.returncode == 0
