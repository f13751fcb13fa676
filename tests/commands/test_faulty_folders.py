"""Commands on a disk that is really read-only or full."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from kinapa.protocol.messages import Mark
from kinapa.storage.archive import Archive
from tests.support.entries import games
from tests.support.processes import KINAPA, LOCAL, TIMEOUT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and mounts")
FAULTS = {"read-only": "mount -o remount,ro disk", "full": "(cat /dev/zero >disk/fill 2>&- || :)"}


def run(*command, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": ""} | how
    return subprocess.run(command, text=True, timeout=TIMEOUT, check=False, **how)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("side_files", [(), ("-wal",), ("-wal", "-shm")])
def test_reading_needs_no_write(tmp_path, fault, side_files):
    if not shutil.which("unshare") or run("unshare", "-rm", "true").returncode:
        pytest.skip("needs a mount namespace")
    for name in ("live", "copy", "disk"):
        (tmp_path / name).mkdir()
    with closing(Archive(tmp_path / "live")) as archive:
        game, *_ = [archive.add(game).id for game in games([1, 2])]
        archive.marks.add([Mark("strike", "Midi", "Ana", 3.0, game)])
        if not side_files:
            archive.close()
        for name in (db + end for db in ("games.db", "marks.db") for end in ("", *side_files)):
            shutil.copy(tmp_path / "live" / name, tmp_path / "copy")
    reads = f'for c in history ladder "replay {game}"; do "$@" $c --json --data-dir $D; done'
    mount = f"mount -t tmpfs -o size=1m none disk; cp copy/* disk; {FAULTS[fault]}"
    usual = run("sh", "-ec", f"D=live; {reads}", "-", *KINAPA, cwd=tmp_path)
    script = f"{mount}; D=disk; {reads}"
    faulty = run("unshare", "-rm", "sh", "-ec", script, "-", *KINAPA, cwd=tmp_path)
    assert (faulty.returncode, faulty.stderr, faulty.stdout) == (0, "", usual.stdout)


@pytest.mark.parametrize(
    "command", [["--help"], ["--version"], ["history"], ["ladder"], ["serve", *LOCAL]]
)
def test_output_to_a_full_disk_is_named(tmp_path, command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ended = run(*KINAPA, *command, "--data-dir", tmp_path, stdout=full)
    [sentence] = ended.stderr.splitlines()
    assert (ended.returncode, "the output is incomplete" in sentence) == (1, True)
