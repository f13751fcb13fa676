"""The lobby's commands and addresses can each be copied from one row."""

from unittest.mock import Mock

import pytest

from kinapa.storage.run_files import GatewayInfo
from tests.client.tui.screens.test_qr_code import matrix_of, shows
from tests.support.screen import sit
from tests.support.world import World

LONG, LONGEST = "192.168.100.200", "[fd00:1234:5678:9abc:def0:1234:5678:9abc]:7460"


def lobby(addresses, size, language="en", phones=False, code=""):
    world = World(code=code)
    world.addresses[:] = addresses
    gateways = world.server.services.gateways
    gateways["ssh"] = GatewayInfo(7458, "kinapa-f0689d", "password", 1)
    if phones:
        gateways["web"] = GatewayInfo(7459, "", "password", 1)
    return sit(world, "Ana", size, language, code=code)


def rows_of(screen):
    return [row.strip() for row in screen.text.splitlines()]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("size", [(79, 24), (80, 24), (140, 40)])
@pytest.mark.parametrize("address", ["10.0.0.2", LONG, LONGEST])
def test_each_command_is_alone_on_its_row(address, size, language):
    ana = lobby([address], size, language)
    assert len(ana.page.invitations) == 2
    for way in ana.page.invitations:
        assert {way.command, *way.shorter} & set(rows_of(ana)), ana.text


@pytest.mark.parametrize("code", ["", "4217-owl"])
@pytest.mark.parametrize("size", [(79, 24), (80, 24), (140, 40)])
@pytest.mark.parametrize("address", ["10.0.0.2", LONG])
def test_a_qr_code_shares_no_row_with_a_command(address, size, code):
    ana = lobby([address], size, phones=True, code=code)
    assert shows(ana.canvas, matrix_of(ana))
    phones, join, ssh = ana.page.invitations
    assert {ssh.command, *ssh.shorter} & set(rows_of(ana))
    for way in (phones, join):
        assert {way.command, f"{way.label}  {way.command}"} & set(rows_of(ana)), ana.text


@pytest.mark.parametrize("size", [(79, 24), (80, 22), (80, 20), (100, 30)])
@pytest.mark.parametrize("address", [LONG, LONGEST])
def test_no_command_is_wrapped_to_make_room_for_a_qr_code(address, size):
    ana = lobby([address], size, phones=True)
    for way in ana.page.invitations:
        assert any(command in ana.text for command in (way.command, *way.shorter)), ana.text


def test_the_ssh_command_keeps_both_its_options_at_79_columns():
    wanted = f"ssh -p 7458 -oHostKeyAlias=f0689d NAME@{LONG} -oServerAliveInterval=15"
    assert wanted in rows_of(lobby([LONG], (79, 24)))


def test_no_other_address_is_cut_short():
    others = ["172.17.100.100", "10.200.100.100", "100.100.100.100"]
    ana = lobby([LONG, *others], (79, 24))
    assert all(address in ana.text for address in others)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("size", [(80, 24), (100, 30), (140, 40)])
def test_a_vpn_address_still_shows_beside_the_qr_code(size, language):
    ana = lobby([LONG, "10.8.0.1"], size, language, phones=True)
    assert shows(ana.canvas, matrix_of(ana))
    assert "10.8.0.1" in ana.text


def test_ssh_is_offered_under_more_options_and_by_its_key():
    ana, machine = sit(World(), "Ana"), Mock()
    ana.session.follower.attach(machine, hosting=True)
    ana.press("b")  # Any change has the lobby described again.
    assert "SSH" not in ana.text
    ana.press("o")
    assert "i Invite guests by SSH" in ana.text
    ana.press("escape", "i")
    assert machine.invite.call_count == 1
