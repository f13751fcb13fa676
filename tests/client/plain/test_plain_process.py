import re
import signal
from pathlib import Path

from tests.support.processes import KINAPA, LOCAL, Client, wait_until
from tests.support.terminal import Terminal, needs_pty

RECORD = Path(__file__).parents[2] / "engine" / "cases" / "whole-game-4.json"


def test_pipes_get_plain_mode_without_prompt_toolkit(programs):
    programs.prepare("import sys; sys.modules['prompt_toolkit'] = None")
    client = programs.keep(Client([], programs.root / "data", programs._env))
    for line in ("2", "Zoé", "set pause 0", "start"):  # all typed ahead
        client.type(line)
    while not client.next_line().startswith("Your cards:"):
        pass
    assert (client.quit(), client.errors) == (0, [])
    assert any(line.startswith("A game begins. Seats: you") for line in client.lines)
    assert any(line.startswith("At the table: Zoé") for line in client.lines)


@needs_pty
def test_a_dumb_terminal_gets_no_escape_sequence(programs):
    dumb = ("env", "TERM=dumb", *KINAPA)
    terminal = programs.keep(Terminal(["learn", "--ascii"], programs.root / "data", command=dumb))
    terminal.wait_for("Press Enter to go on.")
    terminal.press("enter")
    terminal.wait_for("7: ask for 7")
    terminal.press("help", "enter")
    terminal.wait_for('"quit" keeps it')
    terminal.press("\x04")
    assert terminal.wait() == 0
    assert terminal.output.isascii()
    assert b"\x1b" not in terminal.output


def test_a_host_changes_their_name_and_still_runs_the_table(programs):
    arguments = ["host", "--name", "Ana", "--plain", *LOCAL]
    host = programs.keep(Client(arguments, programs.root / "data", programs._env))

    def wait_for(start):
        while not (line := host.next_line()).startswith(start):
            pass
        return line

    address = wait_for("Others join with:").split()[-1]
    bo = programs.join(address, "Bo")
    wait_for("Bo has arrived.")
    for line in ("rename", "Anaïs"):
        host.type(line)
    wait_for("Ana is now called Anaïs.")
    host.type("force")
    bo.expect("position")
    assert not any("link is" in line for line in host.lines)


@needs_pty
def test_a_replay_is_stepped_through_on_a_terminal_and_printed_in_a_pipe(programs):
    terminal = programs.keep(Terminal(["replay", RECORD, "--plain"], programs.root / "data"))
    terminal.wait_for("all cards open")
    terminal.press("v", "enter")
    terminal.wait_for("Your cards:")
    terminal.press("quit", "enter")
    assert terminal.wait() == 0
    piped = programs.run("replay", RECORD, "--plain")
    assert piped.wait() == 0 and piped.lines[-1].endswith("wins the game.\n")


@needs_pty
def test_ctrl_c_asks_a_host_once_and_ends_anybody_else_at_once(programs):
    arguments = ["host", "--name", "Ana", "--brief", *LOCAL]
    host = programs.keep(Terminal(arguments, programs.root / "data", rows=50))
    host.wait_for("Only a raised hand can be crowned.")
    host.wait_for("Others join with:")
    address = re.search(r"kinapa join (\S+)", host.text)[1]
    bo = programs.keep(Terminal(["join", address, "--name", "Bo", "--plain"], programs.root / "bo"))
    host.wait_for("Bo has arrived.")

    def can_pass_it_on():
        host.press("pass", "enter")
        host.wait_until(lambda: "Not now" in host.text or "Nobody else" in host.text)
        return "Not now" in host.text

    wait_until(can_pass_it_on)
    host.screen.reset()
    host.press("2", "enter", "who", "enter")
    host.wait_for("At the table")
    host.process.send_signal(signal.SIGINT)
    host.wait_for("Just quit")
    host.process.send_signal(signal.SIGINT)
    assert host.wait() == 130
    bo.process.send_signal(signal.SIGINT)
    assert bo.wait() == 130
