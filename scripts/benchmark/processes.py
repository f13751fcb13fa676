"""Real processes to measure, and what Linux says that they cost."""

import contextlib
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

KINAPA = (sys.executable, "-P", "-m", "kinapa")


@contextlib.contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        list(map(str, command)), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def first_line(process: subprocess.Popen[bytes]) -> str:
    assert process.stdout
    line = process.stdout.readline().decode()
    if not line:
        raise RuntimeError(f"{process.args!r} ended with {process.wait()}")
    return line.strip()


@contextlib.contextmanager
def server(*options: object) -> Iterator[tuple[subprocess.Popen[bytes], str, Path]]:
    """A server with TLS and its database on, as always: its process, address and folder."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        running(
            *KINAPA, "serve", "--bind", "127.0.0.1", "--port", 0, "--data-dir", folder, *options
        ) as process,
    ):
        yield process, first_line(process).split()[-1], Path(folder)


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def resident_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def milliseconds(seconds: Sequence[float]) -> tuple[str, str]:
    """The median and the 99th percentile."""
    last = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    return f"{1000 * statistics.median(seconds):.1f} ms", f"{1000 * last:.1f} ms"
