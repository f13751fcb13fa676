"""Finding tables between hosts, each in a network namespace."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support.lan import lan
from tests.support.terminal import Terminal, needs_pty

pytestmark = needs_pty


@pytest.fixture
def hosts():
    with lan(2) as hosts:
        yield hosts


@pytest.fixture
def start(hosts, programs, tmp_path):
    def start(host, *arguments):
        folder = tmp_path / host.namespace
        return programs.keep(Terminal(arguments, folder, command=host.kinapa))

    return start


def discover(host, folder):
    command = [*host.kinapa, "discover", "--json", "--data-dir", folder]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_a_table_is_found_joined_by_one_key_followed_and_forgotten(hosts, start, tmp_path):
    ours, theirs = hosts
    theirs.ip("link add docker0 up type bridge")
    theirs.ip("addr add 172.17.0.1/16 dev docker0")
    home = start(ours, "join", "--name", "Bo")
    home.wait_for("No table is announced")
    server = start(theirs, "serve")
    home.wait_for("Table at 10.77.0.2")
    [table], _ = discover(ours, tmp_path)
    assert (table["address"], table["table"], table["people"]) == ("10.77.0.2:7457", "main", 0)
    home.press("1")
    home.wait_for("Players: 1")

    theirs.move("10.77.0.12")
    home.wait_for("kinapa join 10.77.0.12")

    home.press("escape")
    home.click_on("Leave the table")
    home.wait_for("Table at 10.77.0.12")
    server.process.kill()
    home.wait_for("None so far")


def test_a_table_that_is_announced_but_blocked_points_to_the_firewall(hosts, start):
    ours, theirs = hosts
    try:
        theirs.ip("rule add ipproto tcp sport 7457 blackhole")
    except subprocess.CalledProcessError:
        pytest.skip("this kernel cannot route by port")
    start(theirs, "serve").wait_for("listening")
    home = start(ours)
    home.wait_for("out of reach")
    assert "firewall" in home.text


def test_a_server_bound_to_loopback_announces_nothing(hosts, start, tmp_path):
    start(hosts[0], "serve", "--bind", "127.0.0.1").wait_for("listening")
    tables, advice = discover(hosts[0], tmp_path)
    assert tables == [] and "No table is announced" in advice


def test_with_no_network_practice_works(hosts, start):
    hosts[0].ip("link del eth0")
    home = start(hosts[0], "join", "--name", "Ana")
    home.wait_for("on no network")
    home.press("p")
    home.click_on("Start the game")
    home.wait_for("★ You")


def test_two_hosts_with_one_copied_folder_are_both_listed(hosts, start, tmp_path):
    start(hosts[0], "serve").wait_for("listening")
    copy = tmp_path / hosts[1].namespace
    copy.mkdir()
    shutil.copy(tmp_path / hosts[0].namespace / "server.pem", copy)
    start(hosts[1], "serve", "--bind", "::").wait_for("listening")
    tables, _ = discover(hosts[0], tmp_path)
    assert sorted(table["address"] for table in tables) == ["10.77.0.1:7457", "10.77.0.2:7457"]
    assert len({table["server"] for table in tables}) == 1


def test_a_dead_link_and_an_idle_bridge_are_no_network(hosts, start):
    hosts[0].ip("link set eth0 down")
    hosts[0].ip("link add docker0 up type bridge")
    hosts[0].ip("addr add 172.17.0.1/16 dev docker0")
    start(hosts[0], "join", "--name", "Ana").wait_for("on no network")


def test_a_gateway_bound_to_all_of_ipv6_takes_ipv4_too(hosts, start):
    ours, theirs = hosts
    start(theirs, "serve", "--bind", "::", "--web-port", "7459").wait_for("web on")
    knock = f"import socket; socket.create_connection(('{theirs.address}', 7459), 5)"
    assert (
        subprocess.call(["ip", "netns", "exec", ours.namespace, sys.executable, "-c", knock]) == 0
    )
