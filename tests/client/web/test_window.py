"""`kinapa --browser`: the installed client in its owner's browser, and in no other."""

import sys
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from kinapa.cli.arguments import parse
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.home import HomeFlow
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.web import messages
from kinapa.client.web.page_link import PageSocket
from kinapa.client.web.window import (
    SECONDS_FOR_A_FIRST_PAGE,
    SECONDS_WITHOUT_A_PAGE,
    TRAITS,
    BrowserWindow,
)
from kinapa.engine.refusal import Refusal
from kinapa.launch.frozen import restore_library_path
from tests.support.browser import LAPTOP, browser, devices  # noqa: F401
from tests.support.launcher import FakeLauncher
from tests.support.processes import LOCAL, wait_until
from tests.support.world import World

# ruff: noqa: F811

SECRET, OWNER, STRANGER = "s3cret", "a" * 32, "b" * 32
NOTES_LINKS = """
import webbrowser
webbrowser.open = lambda link: print("opened", link, flush=True)
"""
DOWNLOADS_IN = """
import pathlib, platformdirs
platformdirs.user_downloads_path = lambda: pathlib.Path({!r})
"""


class Installed:
    def __init__(self, folder):
        world = World()
        self.clock = world.clock
        self.presenter = Presenter(self.clock, Texts(), Settings(folder), TRAITS)
        self.still_hosting = Mock(return_value=False)
        self.window = BrowserWindow(self.presenter, SECRET, self.still_hosting)
        launcher = FakeLauncher(world, folder)
        self.presenter.open(HomeFlow(self.presenter, launcher, JoinDetails("Ana")))

    def open(self, key=OWNER, code=SECRET, socket=None):
        socket = socket or PageSocket("127.0.0.1", self.clock.now(), Mock(), Mock())
        self.window.attach(messages.PageHello(key, code=code), socket)
        return socket

    def press_quit(self, socket):
        self.window.receive(socket, messages.Act(self.presenter.description.command("quit").id))


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path)


def sent(socket, kind):
    return [call.args[0] for call in socket.send.call_args_list if isinstance(call.args[0], kind)]


@pytest.mark.parametrize("code", ["", "wrong", "é", SECRET + " "])
def test_a_page_without_the_secret_is_sent_nothing(installed, code):
    socket = PageSocket("127.0.0.1", 0, Mock(), Mock())
    with pytest.raises(Refusal, match="not_your_window"):
        installed.open(STRANGER, code, socket)
    socket.send.assert_not_called()
    assert sent(installed.open(), messages.Show)


def test_the_link_works_in_the_first_browser_only(installed):
    owner = installed.open()
    with pytest.raises(Refusal, match="not_your_window"):
        installed.open(STRANGER, SECRET)
    owner.close.assert_not_called()
    assert sent(installed.open(OWNER, ""), messages.Show)


def test_a_second_tab_takes_over_and_the_first_can_no_longer_act(installed):
    first, second = installed.open(), installed.open()
    assert [bye.final for bye in sent(first, messages.Bye)] == [False]
    installed.press_quit(first)
    installed.window.detach(first)
    installed.clock.advance(2 * SECONDS_WITHOUT_A_PAGE)
    assert not installed.presenter.ended
    installed.press_quit(second)
    assert [bye.final for bye in sent(second, messages.Bye)] == [True]


def test_it_waits_for_a_first_page_outlasts_a_reload_and_ends_after_the_last(installed):
    installed.clock.advance(3600)
    installed.window.detach(installed.open())
    installed.clock.advance(SECONDS_WITHOUT_A_PAGE - 1)
    again = installed.open()
    installed.clock.advance(2 * SECONDS_WITHOUT_A_PAGE)
    assert not installed.presenter.ended
    installed.window.detach(again)
    installed.clock.advance(SECONDS_WITHOUT_A_PAGE + 1)
    assert installed.presenter.ended


@pytest.mark.parametrize("page_comes", [False, True])
def test_with_no_terminal_it_ends_unless_a_page_comes(installed, page_comes):
    installed.window.end_unless_opened()
    installed.clock.advance(SECONDS_FOR_A_FIRST_PAGE - 1)
    if page_comes:
        installed.open()
    installed.clock.advance(2)
    assert installed.presenter.ended != page_comes


@pytest.mark.parametrize(("hosts", "words"), [(False, "has ended"), (True, "Keep it awake")])
def test_the_last_page_says_whether_others_still_need_this_laptop(installed, hosts, words):
    installed.still_hosting.return_value = hosts
    installed.press_quit(socket := installed.open())
    (bye,) = sent(socket, messages.Bye)
    assert words in bye.text


@pytest.mark.parametrize("more", ["ladder", "--plain", "--brief", "join --json", "join --bot easy"])
def test_what_cannot_go_in_a_browser_is_refused_by_name(capsys, more):
    with pytest.raises(SystemExit):
        parse(["--lang=en", "--browser", *more.split()])
    assert "--browser goes with" in capsys.readouterr().err


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/own"}])
def test_the_standalone_file_keeps_its_libraries_from_a_browser(monkeypatch, own):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    env = {"LD_LIBRARY_PATH": "/unpacked"} | {f"{name}_ORIG": path for name, path in own.items()}
    restore_library_path(env)
    restore_library_path(env)
    assert env.get("LD_LIBRARY_PATH") == own.get("LD_LIBRARY_PATH")


def start(programs, devices, *arguments):
    programs.prepare(NOTES_LINKS)
    program = programs.start(*arguments, "--browser")
    link = urlsplit(opened_by(program))
    assert link.hostname == "127.0.0.1"
    return program, link, devices.open(link.netloc, f"/?{link.query}", LAPTOP)


def opened_by(program):
    while not (line := program.next_line()).startswith("opened "):
        assert line
    return line.split()[1]


def test_a_host_plays_a_game_saves_it_from_the_history_and_quits(programs, devices, tmp_path):
    (downloads := tmp_path / "Downloads").mkdir()
    programs.prepare(DOWNLOADS_IN.format(str(downloads)))
    table = ("--players", 4, "--bots", 3, "--pause", 0, "--window", 0.3, "--turn-time", 0)
    program, link, tab = start(programs, devices, "host", "--name", "Ana", *LOCAL, *table)
    tab.reaches("game")
    stranger = devices.open(link.netloc, f"/?{link.query}", LAPTOP)
    stranger.shows("in one browser only")
    assert not stranger.page.locator("button").count()
    tab.probe("play()")
    tab.reaches("over")
    tab.page.reload()
    tab.reaches("over")
    tab.page.click("[data-offer=menu]")
    tab.page.click("dialog [data-offer=leave]")
    tab.reaches("home")
    tab.page.click("[data-offer=history]")
    tab.until("document.querySelectorAll('[data-row]').length === 1")
    tab.page.click("[data-offer=save]")
    tab.shows("Saved as")
    assert len(list(downloads.glob("kinapa-*.json"))) == 1
    tab.page.click("[data-offer=back]")
    tab.page.click("main [data-offer=quit]")
    tab.shows("Kinapa has ended.")
    assert program.wait() == 0


def test_a_typed_name_replaces_the_suggested_one(programs, devices):
    _, _, tab = start(programs, devices)
    tab.page.click("[data-offer=practise]")
    tab.until("document.activeElement.matches('dialog input')")
    tab.page.keyboard.type("Ana\n")
    tab.reaches("lobby")
    assert [it["name"] for it in tab.description()["page"]["people"] if it.get("you")] == ["Ana"]


def test_a_host_opens_the_view_for_a_television(programs, devices):
    options = ("--web-port", 0, "--code", "a&b")
    program, _, tab = start(programs, devices, "host", "--name", "Ana", *LOCAL, *options)
    tab.page.click("[data-offer=television]")
    link = urlsplit(opened_by(program))
    television = devices.open(link.netloc, f"/?{link.query}", LAPTOP)
    television.reaches("lobby")
    wait_until(lambda: "Ana" in television.text())
    assert television.page.evaluate("document.documentElement.className") == "television"
