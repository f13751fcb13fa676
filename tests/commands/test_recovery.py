"""Real processes that are killed, and real links that stall."""

from random import Random

import pytest

from kinapa.storage.run_files import read_server_info
from scripts.relay import Relay
from tests.support.processes import QUICK, end_server, kill_server, wait_until

# Long enough that a kill lands inside the count, even on a busy machine.
TWO = ("--players", 2, "--window", 1.5, "--pause", 0, "--turn-time", 0)


def position(client, step):
    """The first that the client was shown at this step."""
    return wait_until(
        lambda: next((line for line in client.heard("position") if line["step"] == step), None),
        lambda: "".join(client.lines[-5:] + client.errors),
    )


def move(clients, step):
    """Make a move at this step, unless it is forced."""
    for client in clients:
        if legal := position(client, step)["legal"]:
            client.send(Random(step).choice(legal))


def mover_at(clients, step):
    return next((client for client in clients if position(client, step)["legal"]), None)


@pytest.mark.parametrize("restarters", [["serve", "fresh host"], ["running host"]], ids=str)
def test_a_game_survives_its_server_being_killed_in_a_count_and_after_it(programs, restarters):
    folder = programs.root / "server"
    if "running host" in restarters:
        ana = programs.host("Ana", *TWO, folder="server")
    else:
        ana = programs.join(programs.serve(*TWO).address, "Ana")
    ana.expect("lobby")
    clients = [ana, programs.join(read_server_info(folder).address, "Bo")]

    def kill_and_restart(restarter):
        if restarter == "running host":
            kill_server(folder)
        else:
            end_server(folder)
        for client in clients:
            client.expect("link", up=False)
        if restarter == "serve":
            programs.serve()
        elif restarter == "fresh host":
            host = programs.host("Cy", "--watch", folder="server")
            host.expect("position")
            assert host.quit() == 0
        for client in clients:
            client.expect("link", up=True)
        return [client.expect("position") for client in clients]

    move(clients, 0)
    asked = [client.expect("window") for client in clients]
    for restarter in restarters:
        assert [line["step"] for line in kill_and_restart(restarter)] == [0, 0]
        assert [client.expect("window") for client in clients] == asked

    step = 1
    while not mover_at(clients, step):
        step += 1
    for restarter in restarters:
        assert kill_and_restart(restarter) == [position(client, step) for client in clients]
    move(clients, step)
    assert all(position(client, step + 1) for client in clients)
    assert [client.heard("error") + client.errors for client in clients] == [[], []]


def test_a_killed_client_takes_its_seat_back_and_a_namesake_does_not(programs):
    server = programs.serve("--players", 2, *QUICK)
    ana, bo = (programs.join(server.address, name, folder="laptop") for name in ("Ana", "Bo"))
    before = position(ana, 0)
    assert {before["you"], position(bo, 0)["you"]} == {0, 1}
    ana.close()
    wait_until(lambda: "Ana is away" in "".join(server.errors))

    namesake = programs.join(server.address, "ana", folder="elsewhere")
    assert namesake.wait() == 1
    assert namesake.heard("position") == []
    assert "name_taken" in wait_until(lambda: "".join(s for s in server.errors if "hung up" in s))

    ana = programs.join(server.address, "Ana", folder="laptop")
    assert ana.expect("position") == before
    move([ana, bo], 0)
    assert position(ana, 1)["you"] == before["you"]


def test_a_stalled_link_is_noticed_and_the_client_returns_to_its_own_server_alone(programs):
    server, other = programs.serve("--players", 2, "--bots", 1), programs.serve(folder="other")
    with Relay(server.address, delay=0.005, jitter=0.005) as relay:
        client = programs.join(relay.address, "Anastasia")
        seat = client.expect("position")["you"]
        relay.stall()
        relay.target = other.address
        client.expect("link", up=False)
        wait_until(lambda: "Anastasia is away" in "".join(server.errors))

        relay.resume()
        tried = len(relay.streams)
        wait_until(lambda: len(relay.streams) >= tried + 4)  # so one whole try is over
        assert client.heard("link") == [{"type": "link", "up": False}]
        relay.target = server.address
        client.expect("link", up=True)
        assert client.expect("position")["you"] == seat
        client.send({"say": "back again"})
        client.expect("chat", text="back again")

    # A server logs every hello, whether it admits or refuses it.
    other.close()
    hellos = [line for line in other.errors if " is at " in line or "hung up" in line]
    assert [line for line in hellos if "no_hello" not in line] == []
    streams = [stream for stream in relay.streams if stream]
    assert len(streams) >= 6
    assert all(stream.startswith(b"\x16\x03") for stream in streams)
    for word in (b"Anastasia", b"back again", b"position", b"token"):
        assert not any(word in stream for stream in streams)
