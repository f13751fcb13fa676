"""The history, the ladder and replays."""

from contextlib import closing

import pytest

from kinapa.client.presenter.archive import history
from kinapa.client.presenter.archive.replay import ReplayFlow
from kinapa.client.presenter.core.description import HomePage
from kinapa.engine.moves import Ask
from kinapa.engine.record import Record
from kinapa.storage.archive import Archive
from kinapa.storage.records import read_record
from tests.support.entries import entry
from tests.support.games import NAMES
from tests.support.person import Person, at_home
from tests.support.screen import FOUR
from tests.support.world import World


@pytest.fixture
def ana(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Archive(tmp_path / "data")) as archive:
        for day in range(3):
            archive.add(entry(day, "Bo", ("Ana", "Cy", "Di"), league="Lunch" if day else ""))
    ana = at_home(World(), tmp_path / "data")
    ana.presenter.remember(name="Ana")
    yield ana
    ana.presenter.quit()


def test_the_history_turns_pages_saves_and_replays(ana, tmp_path, monkeypatch):
    monkeypatch.setattr(history, "GAMES_A_PAGE", 2)
    ana.do("history")
    ana.do("older")
    assert ana.sees.title == "History · 3-3/3" and "older" not in ana.open_offers
    ana.do("save")
    (saved,) = tmp_path.glob("kinapa-*.json")
    assert read_record(saved.read_bytes()) == entry(0, "Bo", ("Ana", "Cy", "Di")).record
    ana.do("replay")
    assert ana.sees.title.startswith("move 0 of")
    ana.do("back")
    ana.do("back")
    assert isinstance(ana.page, HomePage)


def test_the_ladder_goes_from_league_to_league_and_marks_the_reader(ana):
    ana.do("ladder")
    assert ana.page.heading == "League Lunch"
    ana.do("older")
    assert (ana.page.heading, ana.page.grid.rows[0].cells[1]) == ("All games", "Bo")
    ana.do("older")
    mine = [row.cells for row in ana.page.grid.rows if row.mine]
    assert ana.page.heading == "League Lunch" and [(row[1], row[4]) for row in mine] == [
        ("Ana", "2")
    ]


@pytest.mark.parametrize("page", ["history", "ladder"])
def test_describing_reads_no_database(ana, page, monkeypatch):
    ana.do(page)
    shown = ana.sees
    monkeypatch.setattr(Archive, "_rows", None)
    ana.presenter.refresh()
    assert ana.sees is shown


def test_a_replay_jumps_to_a_bluff_and_changes_eyes():
    person = Person(World())
    person.presenter.open(ReplayFlow(person.presenter, Record(NAMES[:4], FOUR, (Ask(7, (1,)),))))
    assert "2a" in person.words.split()
    person.do("later_bluff")
    assert person.page.prompt.text == "Bo: raised with the 7, and got away with it!"
    person.do("eyes")
    assert "as Ana saw it" in person.sees.title
    assert "got away" not in person.words and "2a" not in person.words.split()


def test_hosting_keeps_the_last_league_in_plain_sight_and_one_key_turns_it_off(ana):
    assert ana.offer("host").value == "Lunch"
    ana.do("host", wait=1)
    assert ana.world.options.league == "Lunch" and "league Lunch" in ana.sees.title
    assert ana.offer("no_league").key == "a"
    ana.do("no_league", wait=10)
    assert not ana.world.options.league and ana.offer("last_league").key == "a"


def test_joining_or_hosting_where_others_wait_sets_no_league(ana):
    ana.do("address")
    ana.answer("192.0.2.7")
    assert ana.world.table.members.first.name == "Ana" and not ana.world.options.league
    ana.world.join("Bo")
    ana.do("leave", wait=1)
    ana.do("host", wait=1)
    assert not ana.world.options.league


def test_the_summary_is_one_key_from_the_clipboard(ana):
    copied = []
    ana.presenter.clipboards.append(copied.append)
    for step in ("ladder", "summary", "copy"):
        ana.do(step)
    assert copied == ["\n".join(line.text for line in ana.page.lines)]
    assert copied[0].startswith("Kinapa · League Lunch")
