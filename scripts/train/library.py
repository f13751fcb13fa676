"""The trainer's copy of the game, in C: how it is built, and the shapes of what it takes."""

import ctypes
import os
import shutil
import subprocess
import tempfile
from ctypes import Structure, c_double, c_float, c_int, c_uint32, c_uint64, c_void_p
from functools import cache
from pathlib import Path

from kinapa.engine import cards
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.setup import Setup

SOURCE = Path(__file__).with_name("game") / "learning.c"
# With no fused or reordered arithmetic, the result does not depend on the processor's vector width.
FLAGS = "-std=gnu11", "-O3", "-march=native", "-ffp-contract=off", "-shared", "-fPIC"
NO_COMPILER = "The trainer needs GCC or Clang, as `cc` or in the variable CC."

# These mirror the enums of the C files.
NONE, MAX_CHOICES, MAX_FEATURES, UNITS = -1, 16, 320, 32
KINDS = "ask", "draw", "give", "flip", "crown", "answer"
LEARNER, NORMAL, EASY, HABIT = range(4)
PRICE = 0.1

_DECK = cards.deck(cards.MAX_SEATS)


class PackedMove(Structure):
    _fields_ = (("what", c_int), ("detail", c_int))


class PackedFeatures(Structure):
    _fields_ = (("length", c_int), ("values", c_float * MAX_FEATURES))


class PackedDecision(Structure):
    _fields_ = (
        ("kind", c_int),
        ("count", c_int),
        ("moves", PackedMove * MAX_CHOICES),
        ("position", PackedFeatures),
        ("choices", PackedFeatures * MAX_CHOICES),
    )


class PackedSeat(Structure):
    _fields_ = (
        *((name, c_int) for name in ("player", "reserve", "sheep", "foxes")),
        *((name, c_uint32) for name in ("cards", "face_up", "pairs")),
    )


class PackedGame(Structure):
    """The events, which come last, are left out."""

    _fields_ = (
        *((name, c_int) for name in ("players", "teams", "seat_count", "emperor", "phase")),
        *((name, c_int) for name in ("winner", "number", "liar", "exchanged_with", "received")),
        *((name, c_uint32) for name in ("raised", "down", "covered", "flipped")),
        ("objects", c_int * (2 * cards.MAX_SEATS)),
        ("seats", PackedSeat * cards.MAX_SEATS),
    )


def compiler() -> str | None:
    return shutil.which(os.environ.get("CC", "cc"))


@cache
def library() -> ctypes.CDLL:
    """Builds the C files afresh, which takes a few seconds."""
    # Windows does not let a library that is loaded be deleted.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = str(Path(folder) / "learning.so")
        subprocess.run([compiler() or "cc", *FLAGS, str(SOURCE), "-o", built, "-lm"], check=True)
        loaded = ctypes.CDLL(built)
    pointer = c_void_p
    loaded.play_games.argtypes = (
        pointer,
        pointer,
        c_int,
        c_double,
        c_uint64,
        pointer,
        c_int,
        pointer,
    )
    loaded.run.argtypes = (pointer, pointer, pointer, c_int, pointer, pointer, pointer)
    loaded.follow_opening.restype = ctypes.POINTER(PackedGame)
    return loaded


def as_mask(indexes: tuple[int, ...]) -> int:
    return sum(1 << index for index in indexes)


def cards_as_mask(held: tuple[cards.Card, ...]) -> int:
    return as_mask(tuple(map(_DECK.index, held)))


def packed(move: Move) -> PackedMove:
    match move:
        case Ask(number, raised):
            return PackedMove(number, as_mask(raised))
        case Draw(seat, card):
            return PackedMove(seat, _DECK.index(card) if card else NONE)
        case Give(card):
            return PackedMove(_DECK.index(card), NONE)
        case Flip(index):
            return PackedMove(index, NONE)
        case Crown(seat, player):
            return PackedMove(seat, NONE if player is None else player)


class FollowedGame:
    """The C code's copy of a game that the engine plays. There is only one at a time."""

    def __init__(self, setup: Setup, teams: bool) -> None:
        seats = len(setup.deal)
        hands = (c_uint32 * seats)(*map(cards_as_mask, setup.deal))
        objects = (c_int * (2 * seats))(*(cards.numbers_on(it)[0] // 2 for it in setup.objects))
        opened = library().follow_opening(setup.players, seats, teams, hands, objects)
        self.game: PackedGame = opened.contents

    def play(self, move: Move) -> None:
        library().follow_move(ctypes.byref(packed(move)))

    def decision(self, player: int, ask: Ask | None = None) -> tuple[PackedDecision, int]:
        """Gives a player's move or their answer to `ask`, and how many inputs the critic has."""
        decision, asked = PackedDecision(), ctypes.byref(packed(ask)) if ask else None
        return decision, library().follow_decision(player, asked, ctypes.byref(decision))
