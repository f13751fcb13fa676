"""Menus, questions and the tutorial, as numbered lines."""

from kinapa.client.net.discovery import SEARCH
from kinapa.client.presenter.entry.home import HomeFlow
from kinapa.client.session import JoinDetails
from kinapa.protocol.messages import Listing
from kinapa.storage.archive import Archive
from tests.support.entries import entry
from tests.support.launcher import FakeLauncher
from tests.support.reader import Reader
from tests.support.world import World


def at_home(name="", folder=None, **options):
    reader = Reader(World(**options))
    reader.launcher = FakeLauncher(reader.world, folder)
    reader.presenter.open(HomeFlow(reader.presenter, reader.launcher, JoinDetails(name)))
    reader.world.settle()
    return reader


def test_a_question_is_answered_by_a_line_or_by_enter_alone():
    reader = at_home()
    assert "Enter alone answers Login" in reader.type(reader.number("Host"))
    assert "at most" in reader.type("x" * 200)
    assert "At the table: Login" in reader.type("")
    assert "1: Host a table" in reader.type("leave")
    assert "Enter alone goes back" in reader.type(reader.number("Join by address"))
    assert "1: Host a table" in reader.type("")
    reader.type("quit")
    assert reader.front.ended


def test_a_table_found_late_changes_no_number(monkeypatch):
    monkeypatch.delenv("KINAPA_DISCOVERY")  # this launcher never runs the finder
    reader = at_home("Bo", code="sesame")

    def announce(name):
        reader.launcher.announce(name, (Listing("main", name, 1, 0, False, True),))

    announce("Ana")
    assert not reader.front.listening
    reader.world.clock.advance(SEARCH + 0.1)
    host = reader.number("Host")
    announce("Cy")
    reader.type("help")
    assert (reader.number("Ana's table"), reader.number("Host")) == ("1", host)
    assert "join code" in reader.type(reader.number("Cy's table"))
    assert "not this table's join code" in reader.type("barley")
    assert "At the table: Bo" in reader.type("sesame")


def test_the_tutorial_is_told_and_an_enter_meant_for_a_count_skips_no_lesson():
    reader = at_home("Ana")
    assert "Welcome!" in reader.type(reader.number("Learn"))
    assert "cannot be done here" in reader.type("pause")
    assert "7: ask for 7" in reader.type("")
    assert "this time ask for 7" in reader.type("3")
    for line in ("7", "", "8s", "a", "b"):
        reader.type(line, wait=8)
    reader.type(reader.number("Médor"), wait=8)
    reader.type("")
    reader.world.clock.run_until(lambda: "Let's count again" in reader.text)
    assert "was not used" in reader.type("", wait=2)
    assert "KINAPA 6? Enter raises your hand. 10 seconds." in reader.type("")


def test_a_game_of_the_history_is_saved_or_stepped_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    archive = Archive(tmp_path)
    archive.add(entry(1))
    archive.close()
    reader = at_home("Ana", tmp_path)
    assert "Add “s” to a number" in reader.type(reader.number("History"))
    assert "Saved as" in reader.type("1 s")
    assert "Type “next”" in reader.type("1")
    step = reader.type("next")
    assert "asked for" in step and "starts" not in step
    reader.type("back")
    assert "1: Host a table" in reader.type("back")


def test_a_newcomer_is_told_what_the_game_is_and_where_to_learn_it():
    reader = at_home()
    assert reader.lines[0].startswith("A card game") and "Wi-Fi" not in reader.text
    assert reader.lines[-1] == f"If you are new, type {reader.number('Learn')} to learn to play."
    assert "Wi-Fi" in reader.type(reader.number("Table not listed"))
