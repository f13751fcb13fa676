"""`host`, `serve` and `join --json`, as a script meets them."""

import asyncio
import socket
from unittest.mock import AsyncMock

import pytest

from kinapa.engine.refusal import Refusal
from kinapa.launch import sessions
from kinapa.protocol.address import Address
from kinapa.storage.run_files import read_server_info
from tests.support.processes import QUICK, end_server, kill_server


def test_a_busy_port_is_named_and_hosting_then_works_again_and_again(programs):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        refused = programs.host("Ana", "--port", port)
        assert refused.wait() == 1
        [sentence] = refused.errors
        assert f"Port {port} is in use" in sentence

    for server_dies in (False, True, False):
        host = programs.host("Ana")
        assert host.expect("lobby")["players"] == ["Ana"]
        assert (host.quit(), host.errors) == (0, [])
        if server_dies:
            end_server(host.folder)


def test_a_table_outlives_its_host_who_can_take_the_seat_back(programs):
    host = programs.host("Ana", "--players", 2, *QUICK)
    host.expect("lobby")
    guest = programs.join(read_server_info(host.folder).address, "Bo")
    before = host.expect("position")
    assert host.quit() == 0

    guest.send({"say": "still here"})
    assert guest.expect("chat") == {"type": "chat", "from": "Bo", "text": "still here"}
    assert programs.host("Ana").expect("position") == before


def test_a_host_who_came_back_as_a_joiner_still_starts_the_server_again(programs):
    host = programs.host("Ana", "--players", 2, *QUICK)
    host.expect("lobby")
    address = read_server_info(host.folder).address
    programs.join(address, "Bo")
    before = host.expect("position")
    assert host.quit() == 0
    back = programs.join(address, "Ana", folder=host.folder)
    assert back.expect("position") == before
    kill_server(host.folder)
    assert back.expect("position") == before


def test_bad_lines_are_refused_and_closing_the_input_ends_the_client(programs):
    server = programs.serve()
    client = programs.join(server.address, "Ana")
    client.expect("lobby", players=["Ana"])
    for line in (
        "nonsense",
        "[]",
        '{"flip": 0}',
        '{"raised": [0]}',
        '{"start": true}',
        "x" * 10**6,
    ):
        client.type(line)
        assert client.expect("error")["message"].endswith(".")
    client.send({"say": "hello"})
    assert client.next() == {"type": "chat", "from": "Ana", "text": "hello"}
    assert (client.quit(), client.errors) == (0, [])


def test_a_client_whose_server_has_died_still_ends_with_its_input(programs):
    server = programs.serve()
    client = programs.join(server.address, "Ana")
    client.expect("lobby")
    server.close()
    client.expect("link", up=False)
    assert (client.quit(), client.errors) == (0, [])


@pytest.mark.parametrize(
    ("port", "answer", "tried"),
    [(7459, "no_handshake", [7459, 7457]), (7459, "no_answer", [7459]), (80, "no_handshake", [80])],
)
def test_the_address_for_phones_leads_a_laptop_to_the_table(monkeypatch, port, answer, tried):
    monkeypatch.setattr(sessions, "connect", connect := AsyncMock(side_effect=Refusal(answer)))
    with pytest.raises(Refusal, match=answer):
        asyncio.run(sessions.reach_table(Address("192.0.2.7", port)))
    assert [call.args[0] for call in connect.await_args_list] == [
        Address("192.0.2.7", number) for number in tried
    ]
