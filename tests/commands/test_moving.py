"""Owning a table and moving it, between real processes on one loopback."""

import os
import signal
import socket

from kinapa.storage.run_files import is_served, read_gateway_info, read_server_info
from tests.support.processes import QUICK, end_server, kill_server, wait_until


def three_in_a_game(programs, *options):
    ana = programs.host("Ana", "--players", 3, "--code", "sesame", *QUICK, *options)
    ana.expect("lobby")
    address = read_server_info(ana.folder).address
    bo, cy = (programs.join(address, name, "--code", "sesame") for name in ("Bo", "Cy"))
    for client in (ana, bo, cy):
        client.expect("position")
    return ana, bo, cy


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def test_a_table_is_handed_over_with_its_page_and_back_again(programs):
    ana, bo, cy = three_in_a_game(programs, "--web-port", 0)
    for host, heir, name in ((ana, bo, "Bo"), (bo, ana, "Ana")):
        host.send({"hand_over": name, "now": True})
        heir.expect("table_offered")
        heir.send({"take_over": True})
        for client in (ana, bo, cy):
            assert client.expect("table_moved")["host"] == name
            assert client.expect("position")["step"] == 0
    assert read_server_info(bo.folder).bind == "127.0.0.1"
    assert read_gateway_info(bo.folder, "web")
    assert not any(client.heard("error") or client.errors for client in (ana, bo, cy))


def test_a_host_who_is_leaving_ends_once_the_table_has_moved(programs):
    ana, bo, cy = three_in_a_game(programs)
    ana.send({"hand_over": "Cy", "now": True, "leaving": True})
    cy.expect("table_offered")
    cy.send({"take_over": True})
    bo.expect("table_moved", host="Cy")
    assert (ana.wait(), ana.errors) == (0, [])


def test_an_heir_takes_over_from_a_dead_host_who_follows_on_returning(programs):
    ana, bo, cy = three_in_a_game(programs)
    ana.send({"hand_over": "Bo"})  # only to know that Bo has volunteered
    bo.expect("table_offered")
    bo.send({"take_over": False})
    ana.close()
    end_server(ana.folder)
    bo.expect("table_offered")
    bo.send({"take_over": True})
    for client in (bo, cy):
        client.expect("table_moved", host="Bo")
    assert programs.join(read_server_info(bo.folder).address, "Di").wait() == 1
    programs.host("Ana").expect("table_moved", host="Bo")


def test_the_code_holds_after_the_host_has_quit(programs):
    ana = programs.host("Ana", "--code", "sesame")
    ana.expect("lobby")
    assert ana.quit() == 0
    assert programs.join(read_server_info(ana.folder).address, "Bo").wait() == 1
    end_server(ana.folder)
    server = programs.serve(folder="Ana")
    assert programs.join(server.address, "Bo").wait() == 1
    wait_until(lambda: any("join code" in line for line in server.errors))


def test_new_flags_put_a_saved_game_away(programs):
    ana = programs.host("Ana", "--players", 2, "--bots", 1)
    ana.expect("position")
    assert ana.quit() == 0
    ana = programs.host("Ana", "--players", 4, "--code", "sesame")
    assert ana.expect("lobby")["players"][0] == "Ana"
    assert programs.join(read_server_info(ana.folder).address, "Bo").wait() == 1


def test_a_new_port_restarts_an_empty_server_and_is_refused_by_a_busy_one(programs):
    ana = programs.host("Ana")
    ana.expect("lobby")
    assert ana.quit() == 0
    ana = programs.host("Ana", "--port", port := free_port())
    ana.expect("lobby")
    assert read_server_info(ana.folder).port == port
    programs.join(f"127.0.0.1:{port}", "Bo").expect("lobby")
    assert ana.quit() == 0
    refused = programs.host("Ana", "--port", free_port())
    assert refused.wait() == 1
    assert f"127.0.0.1:{port}" in refused.errors[0]


def test_a_replaced_certificate_ends_the_session_and_frees_the_name(programs):
    server = programs.serve()
    bo = programs.join(server.address, "Bo")
    bo.expect("lobby")
    kill_server(server.folder)
    wait_until(lambda: not is_served(server.folder))
    (server.folder / "server.pem").unlink()
    server = programs.serve()
    assert bo.wait() == 1
    assert "new certificate" in bo.errors[0]
    programs.join(server.address, "Bo").expect("lobby", players=["Bo"])


def test_a_dead_ssh_gateway_is_started_again_on_its_port(programs):
    server = programs.serve("--ssh-port", 0)
    programs.join(server.address, "Bo").expect("lobby")
    before = read_gateway_info(server.folder)
    os.kill(before.pid, signal.SIGTERM)
    wait_until(lambda: (now := read_gateway_info(server.folder)) and now.pid != before.pid)
    assert read_gateway_info(server.folder).port == before.port


def test_an_heir_whose_server_cannot_start_stays_at_the_table(programs):
    ana, bo, _ = three_in_a_game(programs)
    (bo.folder / "server.db").mkdir()
    ana.send({"hand_over": "Bo", "now": True})
    bo.expect("table_offered")
    bo.send({"take_over": True})
    bo.expect("error")
    bo.expect("position")
    bo.send({"say": "still here"})
    ana.expect("chat", text="still here")
