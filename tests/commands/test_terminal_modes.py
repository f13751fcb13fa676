"""Taking a real terminal and giving it back, with a screen that only lists its input."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from kinapa.client.texts import Texts, shows_unicode
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.launch.hosting import Child
from tests.support.processes import wait_until
from tests.support.terminal import ALTERNATE_SCREEN, Terminal, needs_pty

PROGRAM = """
import asyncio, sys, types
from kinapa.cli import main
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.terminal import run_screen
from kinapa.launch.loop import run_until_stopped
from kinapa.protocol.clock import LoopClock

class Echo:
    ended, call, bell, depth, light_terminal, heard = False, "", False, 24, False, "Heard:"
    due_in = 0
    def draw(self, width, height):
        canvas = Canvas(width, height)
        canvas.put(0, 0, self.heard)
        if "#" in self.heard:  # a frame that is far larger than a terminal's buffer
            for y in range(1, height):
                for x in range(width):
                    canvas.put(x, y, "#", f"fg:#{x:02x}{y:02x}00 bg:#00{y:02x}{x:02x}")
            canvas.put(0, height - 1, "The end")
        return canvas
    def press(self, key):
        assert key != "!"
        self.heard += f" {key}"
    def quit(self):
        self.ended = True
    interrupt = quit

async def show():
    await run_screen(Echo(), LoopClock(asyncio.get_running_loop()))

def run(args, texts):
    run_until_stopped(show())
    print("Goodbye")

sys.modules["kinapa.commands.learn"] = types.SimpleNamespace(run=run)
sys.exit(main())
"""
# Runs it as a job, and types `fg` when it has stopped and a line has been read.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
to_front = lambda: os.tcsetpgrp(0, os.getpid())
job = subprocess.Popen(sys.argv[1:], process_group=0, preexec_fn=to_front)
while os.WIFSTOPPED(os.waitpid(job.pid, os.WUNTRACED)[1]):
    os.tcsetpgrp(0, os.getpgrp())
    input("Stopped")
    os.tcsetpgrp(0, job.pid)
    os.killpg(job.pid, signal.SIGCONT)
"""


@pytest.fixture
def start(programs, tmp_path):
    def start(*shell):
        command = (*shell, sys.executable, "-P", "-c", PROGRAM)
        terminal = programs.keep(Terminal(["learn"], tmp_path, command=command))
        terminal.wait_for("Heard:")
        return terminal

    return start


@needs_pty
def test_sequences_arrive_whole_and_movements_are_not_asked_for(start):
    terminal = start()
    terminal.press("\x1bb\x1b[I\x1b[M0##é", "escape")
    terminal.wait_for("Heard: alt-b é escape")
    assert b"1003h" not in terminal.output


@needs_pty
@pytest.mark.parametrize(
    ("way", "status"),
    [("SIGTERM", 0), ("SIGHUP", 0), ("SIGQUIT", 0), ("SIGINT", 130), ("ctrl-c", 0), ("!", 1)],
)
def test_every_way_out_restores_the_terminal(start, way, status):
    terminal = start()
    if way.startswith("SIG"):
        terminal.process.send_signal(getattr(signal, way))
    else:
        terminal.press(way)
    assert terminal.wait() == status
    assert terminal.state == terminal.at_first


@needs_pty
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_in_the_middle_of_a_frame_does_not_cut_it_short(start, monkeypatch, name):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    terminal = start()
    terminal.resize(250, 100)
    terminal.press("#")
    wait_until(lambda: b"#" in terminal.read_some(64))  # the rest of the frame has to wait
    terminal.process.send_signal(getattr(signal, name))
    terminal.wait_until(
        lambda: b"The end" in terminal.output or terminal.state == terminal.at_first
    )
    assert b"The end" in terminal.output


def assert_comes_back(terminal, resume):
    terminal.wait_until(lambda: terminal.state == terminal.at_first)
    terminal.screen.erase_in_display(2)
    resume()
    terminal.wait_for("Heard:")
    assert ALTERNATE_SCREEN in terminal.screen.mode
    terminal.press("x")
    terminal.wait_for("Heard: x")


@needs_pty
def test_a_stop_signal_gives_the_terminal_back_for_a_while(start):
    terminal = start()
    terminal.process.send_signal(signal.SIGTSTP)
    os.waitpid(terminal.process.pid, os.WUNTRACED)
    assert_comes_back(terminal, lambda: terminal.process.send_signal(signal.SIGCONT))


@needs_pty
def test_ctrl_z_goes_to_the_shell_and_fg_comes_back(start):
    terminal = start(sys.executable, "-c", SHELL)
    terminal.press("\x1a")
    terminal.wait_for("Stopped")
    assert_comes_back(terminal, lambda: terminal.press("enter"))


@needs_pty
def test_ctrl_z_without_a_shell_goes_on(start):
    terminal = start()
    terminal.press("\x1ax")
    terminal.wait_for("Heard: x")


@needs_pty
@pytest.mark.parametrize("hangup", [False, True])
def test_closing_the_window_is_a_quiet_exit(start, hangup):
    terminal = start()
    with Path(os.devnull).open() as nothing:  # this closes our end, and keeps its number taken
        os.dup2(nothing.fileno(), terminal._master)
    if hangup:
        terminal.process.send_signal(signal.SIGHUP)
    wait_until(lambda: terminal.process.poll() is not None)
    assert terminal.process.returncode == 0
    assert not (terminal.folder / "crash.log").exists()


@needs_pty
def test_the_c_locale_is_ascii_although_python_coerces_it():
    code = "import os, kinapa.client.texts as t; print(t.shows_unicode(os.environ))"
    assert subprocess.check_output([sys.executable, "-c", code], env={"LANG": "C"}) == b"False\n"
    assert shows_unicode({"LANG": "C", "LC_CTYPE": "fr_FR.UTF-8"})
    assert shows_unicode({"LC_CTYPE": "UTF-8"})


def test_a_child_that_cannot_start_gives_its_code_and_facts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port, child = busy.getsockname()[1], Child(tmp_path, "server")
        child.start(["serve", "--until-idle", "--bind=127.0.0.1", f"--port={port}"])
        wait_until(lambda: not child.running)
    expected = Refusal("port_busy", port=port)
    assert explain(child.failure(), Texts("fr")) == explain(expected, Texts("fr"))
