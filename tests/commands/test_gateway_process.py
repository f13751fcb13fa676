"""What the private `gateway` command does as it starts."""

import subprocess
import sys

import pytest

from kinapa.protocol import limits
from kinapa.storage.run_files import read_gateway_info
from tests.support.processes import KINAPA, wait_until


@pytest.mark.parametrize(
    ("flags", "role", "files"),
    [
        (["--role=ssh"], "ssh", {"gateway.json", "gateway.lock", "gateway.pem"}),
        (["--role=gateway"], "ssh", {"gateway.json", "gateway.lock", "gateway.pem"}),
        ([], "ssh", {"gateway.json", "gateway.lock", "gateway.pem"}),
        (["--role=web"], "web", {"web.json", "web.lock"}),
    ],
)
def test_each_role_writes_its_released_files(tmp_path, flags, role, files):
    command = [*KINAPA, "gateway", *flags, "--bind=127.0.0.1", "--port=0", f"--data-dir={tmp_path}"]
    with subprocess.Popen(command) as gateway:
        try:
            wait_until(lambda: read_gateway_info(tmp_path, role))
            assert {path.name for path in tmp_path.glob("[!.]*")} == {"gateway.key", *files}
        finally:
            gateway.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
@pytest.mark.parametrize("role", ["ssh", "web"])
def test_a_gateway_raises_its_limit_on_open_files(tmp_path, role):
    import resource

    as_on_macos = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "-"]
    flags = [f"--role={role}", "--bind=127.0.0.1", "--port=0", f"--data-dir={tmp_path}"]
    with subprocess.Popen([*as_on_macos, *KINAPA, "gateway", *flags]) as gateway:
        try:
            wait_until(lambda: read_gateway_info(tmp_path, role))
            soft, hard = resource.prlimit(gateway.pid, resource.RLIMIT_NOFILE)
            assert soft == min(hard, 2 * limits.CONNECTIONS)
        finally:
            gateway.kill()
