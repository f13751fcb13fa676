"""Fuzz the decoders and the server, in memory. Only a refusal may come out of them.

    python -m tests.support.fuzz TARGET [--seconds N] [--seed N]

The decoders need `pip install atheris`, which saves a failing input as crash-* in this folder.
`tables` needs nothing more, and names the seed that fails.
"""

import argparse
import contextlib
import importlib
import itertools
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import msgpack

from kinapa.engine.record import replay
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.codec import decode_report, decode_request, encode
from kinapa.protocol.framing import Frames, frame
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.store import Store
from kinapa.server.tables import Tables
from kinapa.storage.records import read_record, write_record
from tests.support.clock import FakeClock

ODD: list[Any] = [
    None, True, False, -1, 0, 1, 2, 3, 7, 8, 16, 2**31, 2**64 - 1, -(2**63), 0.5, 1e-320, 1e308,
    float("nan"), float("inf"), "", " ", "main", "MAIN", "Ana", "Minou", "1c", "ask", "crown",
    "\x1b[2J\r\a\x9b\u202e", "\0", "\u0301", "\ufdfa" * 24, "x" * 2000, b"\xff", [], {}, [[]],
    [0, 0], [-1], list(range(9)), {b"type": 1}, msgpack.ExtType(1, b""),
]  # fmt: skip


def request(data: bytes) -> None:
    decoded = decode_request(data)
    if not getattr(decoded, "options", None):  # which may hold NaN until they are checked
        assert decode_request(encode(decoded)[4:]) == decoded


def report(data: bytes) -> None:
    decode_report(data)


def frames(data: bytes) -> None:
    """The first byte says how the stream is cut, which must make no difference."""
    size, stream, cutter = data[0] + 1 if data else 1, data[1:], Frames(300)
    chunks = (stream[at : at + size] for at in range(0, len(stream), size))
    bodies = [body for chunk in chunks for body in cutter.feed(chunk)]
    assert bodies == list(Frames(300).feed(stream))
    assert stream.startswith(b"".join(map(frame, bodies)))


def record(data: bytes) -> None:
    game = read_record(data)
    assert read_record(write_record(game)) == game
    for _ in replay(game):
        pass


DECODERS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target for target in (request, report, frames, record)
}


class Visitor:
    """Keeps the latest report of each kind, so that its requests are nearly right."""

    def __init__(self, tables: Tables, rng: Random, heard: list[bytes]) -> None:
        self.open = True
        self._rng, self._heard = rng, heard
        self._last: dict[type, Any] = {}
        self.peer = tables.connect(self, "192.0.2.1")

    def write(self, data: bytes) -> None:
        for body in Frames(limits.REPORT_BYTES).feed(data):
            self._heard.append(body)
            news = decode_report(body)
            self._last[type(news)] = news

    def close(self) -> None:
        self.open = False

    def next_request(self) -> messages.Request:
        rng, last = self._rng, self._last
        name, yes = rng.choice(["Ana", "Bo", "Cy", "Di"]), rng.random() < 0.3
        options = Options(bots=rng.randrange(4), window=0.1, pause=0, turn_time=1)
        if messages.Welcome not in last:
            table = rng.choice(["main", "main", "side"])
            return messages.Hello(messages.VERSION, name, name * 8, table, "", yes, options)
        if ping := last.pop(messages.Ping, None):
            return messages.Pong(ping.at)
        deal, position = last.get(messages.Deal), last.get(messages.Position)
        if deal and position and rng.random() < 0.7:
            if position.legal:
                return messages.Play(deal.game, position.step, rng.choice(position.legal))
            if count := last.get(messages.Count):
                return messages.Answer(deal.game, count.count, count.seats, yes)
        others: list[messages.Request] = [
            messages.Start(yes), messages.Start(), messages.Ready(yes), messages.Say(name),
            messages.Configure(options), messages.Pause(yes), messages.Abandon(yes),
            messages.Remove(name), messages.Leave(yes), messages.Browse(messages.VERSION),
        ]  # fmt: skip
        return rng.choice(others)


def mutate(value: Any, rng: Random) -> Any:
    """The value with one part of it dropped, added or replaced."""
    if not value or not isinstance(value, (dict, list)):
        return rng.choice(ODD)
    key, roll = (
        rng.choice(list(value if isinstance(value, dict) else range(len(value)))),
        rng.random(),
    )
    value = value.copy()
    if roll < 0.1:
        del value[key]
    elif roll < 0.3 and isinstance(value, dict):
        value[rng.choice(Options.__struct_fields__)] = rng.choice(ODD)
    else:
        value[key] = rng.choice(ODD) if roll < 0.4 else mutate(value[key], rng)
    return value


def tables(seed: int, steps: int = 300) -> tuple[list[bytes], list[bytes]]:
    """Four visitors, a third of whose requests are mutated. Returns all that was sent and heard."""
    rng, store = Random(seed), Store(None)
    clock: Any = FakeClock()  # type: ignore[no-untyped-call]
    server = Tables(Services(clock, Random(seed), store), Options())
    sent: list[bytes] = []
    heard: list[bytes] = []
    visitors = [Visitor(server, rng, heard) for _ in range(4)]
    for _ in range(steps):
        visitors = [old if old.open else Visitor(server, rng, heard) for old in visitors]
        visitor = rng.choice(visitors)
        fields = msgpack.unpackb(encode(visitor.next_request())[4:])
        sent.append(msgpack.packb(mutate(fields, rng) if rng.random() < 0.33 else fields))
        visitor.peer.receive(frame(sent[-1]))
        clock.advance(rng.choice([0, 0, 0.02, 0.2]))
    # Whatever was let in must also load after a restart.
    Tables(Services(clock, Random(seed), store), Options())
    store.close()
    return sent, heard


def samples(target: str) -> list[bytes]:
    if target == "record":
        cases = Path(__file__).parents[1] / "engine" / "cases"
        return [path.read_bytes() for path in sorted(cases.glob("*.json"))]
    sent, heard = tables(0)
    if target == "frames":
        return [b"\3" + frame(body) * 2 for body in sent[:20]]
    return sent if target == "request" else heard


def fuzz_decoder(target: str, seconds: int, seed: int) -> None:
    atheris = importlib.import_module("atheris")  # no dependency, and it has no types

    def run(data: bytes) -> None:
        with contextlib.suppress(Refusal):
            DECODERS[target](data)

    corpus = Path(tempfile.mkdtemp(prefix="kinapa-fuzz-"))  # libFuzzer ends the process itself
    for index, sample in enumerate(set(samples(target))):
        (corpus / str(index)).write_bytes(sample)
    for name, module in list(sys.modules.items()):
        if name.startswith(("kinapa.engine.", "kinapa.protocol.")):
            for function in list(vars(module).values()):
                if type(function) is type(run) and function.__module__ == name:
                    atheris.instrument_func(function)
    atheris.instrument_func(Frames.feed)
    flags = [f"-max_total_time={seconds}", f"-seed={seed + 1}", "-max_len=8192", "-timeout=5"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], atheris.instrument_func(run))
    atheris.Fuzz()


def fuzz_tables(seconds: int, first_seed: int) -> None:
    end, requests, reports = time.monotonic() + seconds, 0, Counter[str]()
    for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first_seed)):
        try:
            sent, heard = tables(seed)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        requests += len(sent)
        reports.update(msgpack.unpackb(body)["type"] for body in heard)
    print(f"{requests} requests brought {dict(reports)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz a decoder, or the server.")
    parser.add_argument("target", choices=[*DECODERS, "tables"])
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.target == "tables":
        fuzz_tables(args.seconds, args.seed)
    else:
        fuzz_decoder(args.target, max(1, args.seconds), args.seed)


if __name__ == "__main__":
    main()
