"""Kinapa as real processes, driven through pipes and threads so that Windows can do it too."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time

from kinapa.storage.run_files import is_served, read_gateway_info, read_server_info

KINAPA = (sys.executable, "-P", "-m", "kinapa")
LOCAL = ("--bind", "127.0.0.1", "--port", "0")
QUICK = ("--window", "0.03", "--pause", "0", "--turn-time", "0")
TIMEOUT = int(os.environ.get("KINAPA_TEST_TIMEOUT", 60))  # only a failing test waits so long

# Each server of a test takes the next seed, so that one that is started again deals other games.
SEEDED_DEALS = """
import itertools, pathlib, random, sys

def seeded(unseeded=random.SystemRandom):
    if not sys._getframe(1).f_globals["__name__"].startswith("kinapa."):
        return unseeded()  # for keys and tokens
    for seed in itertools.count():
        try:
            pathlib.Path(__file__).with_name(f"seed-{seed}").mkdir()
            return random.Random(seed)
        except FileExistsError:
            pass

random.SystemRandom = seeded
"""


def wait_until(condition, describe=lambda: ""):
    deadline, pause = time.monotonic() + TIMEOUT, 0.01
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{describe()}"
        time.sleep(pause := min(0.1, 1.3 * pause))  # Asking a browser is costly.
    return result


class Program:
    """A running command. `lines` and `errors` grow as it prints."""

    def __init__(self, arguments, folder, env=None):
        self.folder = folder
        self.lines, self.errors = [], []
        self._unread = queue.SimpleQueue()
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*KINAPA, *map(str, arguments), "--data-dir", str(folder)],
            stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", env=env,
        )  # fmt: skip
        self._readers = [
            threading.Thread(target=read, daemon=True)
            for read in (self._read_output, lambda: self.errors.extend(self.process.stderr))
        ]
        for reader in self._readers:
            reader.start()

    def next_line(self):
        line = self._unread.get(timeout=TIMEOUT)
        assert line is not None, f"it ended with {self.wait()}: {''.join(self.errors)}"
        return line

    def wait(self):
        """The exit status, once all that was printed has been read."""
        status = self.process.wait(TIMEOUT)
        for reader in self._readers:
            reader.join(TIMEOUT)
        return status

    def close(self):
        self.process.kill()
        self.wait()
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            with contextlib.suppress(OSError):
                stream.close()

    def _read_output(self):
        for line in self.process.stdout:
            self.lines.append(line)
            self._unread.put(line)
        self._unread.put(None)


class Server(Program):
    def __init__(self, arguments, folder, env=None):
        super().__init__(["serve", *LOCAL, *arguments], folder, env)

    @property
    def address(self):
        first = self.lines[0] if self.lines else self.next_line()
        assert first.startswith("listening on 127.0.0.1:")
        return first.split()[-1]


class Client(Program):
    """`join --json` or `host --json`."""

    def send(self, order):
        self.type(json.dumps(order))

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def next(self):
        return json.loads(self.next_line())

    def expect(self, kind, **fields):
        """The next line of this type with these fields."""
        while True:
            line = self.next()
            if line["type"] == kind and fields.items() <= line.items():
                return line

    def heard(self, kind):
        return [line for line in map(json.loads, list(self.lines)) if line["type"] == kind]

    def quit(self):
        self.process.stdin.close()
        return self.wait()


class Programs:
    """All that one test has started, each with a data folder under `root`."""

    def __init__(self, root):
        self.root = root
        self._started = []
        self._site = root / "site"
        self.python_path = os.pathsep.join([str(self._site), *_inherited_path()])
        self.prepare(SEEDED_DEALS)

    @property
    def _env(self):
        return os.environ | {"PYTHONPATH": self.python_path}

    def prepare(self, code):
        """Have each later process, and any that it starts, run this code first."""
        self._site.mkdir(parents=True, exist_ok=True)
        with (self._site / "sitecustomize.py").open("a", encoding="utf-8") as file:
            file.write(code + "\n")

    def keep(self, program):
        self._started.append(program)
        return program

    def start(self, *arguments, folder=None):
        return self.keep(Program(arguments, folder or self.root / "data", self._env))

    def run(self, *arguments, folder=None):
        program = self.start(*arguments, folder=folder)
        program.process.stdin.close()
        program.wait()
        return program

    def serve(self, *options, folder="server"):
        return self.keep(Server(options, self.root / folder, self._env))

    def join(self, address, name, *options, folder=None):
        arguments = ["join", address, "--name", name, "--json", *options]
        return self.keep(Client(arguments, self.root / (folder or name), self._env))

    def host(self, name, *options, folder=None):
        arguments = ["host", "--name", name, "--json", *LOCAL, *options]
        return self.keep(Client(arguments, self.root / (folder or name), self._env))

    def close(self):
        # Hosts go before their servers, or they would start them again.
        for program in reversed(self._started):
            program.close()
        for folder in {program.folder for program in self._started}:
            if (folder / "server.lock").exists():
                end_server(folder)
            for role in ("ssh", "web"):
                if gateway_info := read_gateway_info(folder, role):
                    os.kill(gateway_info.pid, signal.SIGTERM)


def _inherited_path():
    return filter(None, [os.environ.get("PYTHONPATH")])


def kill_server(folder):
    """Kill a running server once, as `kill -9` does, and leave any successor alone."""
    assert is_served(folder)
    os.kill(read_server_info(folder).pid, getattr(signal, "SIGKILL", signal.SIGTERM))


def end_server(folder):
    """End the server that `host` left. Only while it holds the lock is the pid surely its own."""

    def gone():
        if not is_served(folder):
            return True
        if known := read_server_info(folder):
            with contextlib.suppress(OSError):
                os.kill(known.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        return False

    wait_until(gone)
