"""The commands that we show, run by a real shell."""

import random
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace as Stub

import pytest

from kinapa.client.presenter.table.invitation import invitations
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Lineage

PIECES = [
    *"$`\"'\\!%^&|;<>(){}*?~#@-, “”\n",
    "$(touch x)",
    "pa$$word",
    "-x1",
    *["é", "猫", "a1"] * 9,
]
STAND_INS = 'kinapa() { printf \'%s\\t\' "$@"; echo; }; ssh() { kinapa "$@"; }\n'


def shown(table="main", code="", address="192.0.2.7", ssh=None):
    roster = Stub(options=Stub(code=code), ssh=ssh, web=0)
    return list(invitations(Stub(addresses=(address,), table=table), roster, Texts()))


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="it needs bash")
@pytest.mark.parametrize("seed", range(3))
def test_any_shown_command_reaches_the_program_as_meant(seed, tmp_path):
    lots, cases = random.Random(seed), []

    def text():
        return "".join(lots.choices(PIECES, k=lots.randint(1, 6)))

    for _ in range(300):
        table, code = lots.choice(["main", text()]), text()
        address = lots.choice(["192.0.2.7", "[fd00::1]:9", text()])
        if ways := shown(table, code, address, (7458, text())):
            join, *apart, ssh = ways
            named = ["--table", table] * (table != "main")
            meant = ["join", address.strip(), *named] + ["--code", code] * (not apart)
            cases.append((join.command, [""] if join.command == "kinapa" else meant))
            cases += [(command, command.split()[1:]) for command in (ssh.command, *ssh.shorter)]
            assert len(join.command) <= 74
        moved = explain(Refusal("table_moved", name="Bo", way=f"kinapa join {address}"), Texts())
        way = moved.partition("name: ")[2]
        cases.append((way, [""] if way == "kinapa" else ["join", address.strip('" \n')]))
    script = STAND_INS + "\n".join(command for command, _ in cases)
    done = subprocess.run(["bash"], input=script.encode(), capture_output=True, cwd=tmp_path)
    assert not done.stderr and not list(tmp_path.iterdir())
    for (command, meant), line in zip(cases, done.stdout.decode().splitlines(), strict=True):
        assert line.split("\t")[:-1] == meant
        assert not re.search(r"[$`%!^&|;<>\\“”]", command)  # PowerShell's and cmd's too


@pytest.mark.parametrize(("epoch", "shown_to_phones"), [(0, True), (1, False)])
def test_a_table_that_was_taken_over_with_no_network_shows_no_qr_code(epoch, shown_to_phones):
    roster = Stub(options=Stub(code=""), ssh=None, web=7459, lineage=Lineage("c0ffee", epoch))
    ways = list(invitations(Stub(addresses=("127.0.0.1",), table="main"), roster, Texts()))
    assert any(way.qr for way in ways) == shown_to_phones
    assert all("this machine only" in way.note for way in ways)


def test_a_code_that_no_command_can_hold_is_told_in_words():
    join, words = shown(code="$(touch x)")
    assert join.command == "kinapa join 192.0.2.7"
    assert words.label.endswith(": $(touch x)") and not words.command


def test_the_others_are_told_to_start_it_as_it_was_started_here(monkeypatch):
    monkeypatch.setenv("KINAPA_LAUNCHER", "play.py")
    assert shown()[0].command == "python play.py join 192.0.2.7"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert re.fullmatch(r"\.[/\\]kinapa join 192.0.2.7", shown()[0].command)
