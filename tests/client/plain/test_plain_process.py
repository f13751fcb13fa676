from tests.support.processes import KINAPA, LOCAL, Client
from tests.support.terminal import Terminal, needs_pty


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
