"""Loading somebody's bot, and catching it out. This is no sandbox: the file can do anything."""

import sys
import traceback
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from kinapa.engine.bots import LEVELS
from kinapa.engine.bots.base import Bot, seat_bot
from kinapa.engine.legal import Question
from kinapa.engine.moves import Move
from kinapa.engine.refusal import Refusal
from kinapa.engine.view import View
from kinapa.storage.folder import file_errors

TIMEOUT = 1.0  # seconds for one call
METHODS = ("__init__", "see", "move", "answer")


def check_bot_name(name: str) -> None:
    """A name that is no level, and does not look like a file, is probably a misspelt level."""
    if name not in LEVELS and not name.lower().endswith(".py") and not Path(name).is_file():
        raise Refusal("bot_unknown", name=name, levels=", ".join(LEVELS), usage=True)


def load_bot(path: Path) -> type[Bot]:
    with file_errors(path):
        source = path.read_bytes()
    if source[:2] in (b"\xff\xfe", b"\xfe\xff"):  # as Windows PowerShell saves it
        source = source.decode("utf-16", "replace").encode()
    module = ModuleType(f"kinapa_bot_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.append(str(path.resolve().parent))  # for the modules beside it
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise Refusal("bot_unloadable", **_blame(error, path)) from None
    kinds = {
        kind
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Bot) and kind.__module__ == module.__name__
    }
    leaves = [kind for kind in kinds if not kind.__subclasses__()]
    if len(leaves) != 1:
        raise Refusal("bot_classes", path=str(path), count=len(leaves))
    if missing := leaves[0].__abstractmethods__:
        raise Refusal("bot_incomplete", path=str(path), method=min(missing))
    return leaves[0]


class CheckedBot(Bot):
    """Somebody's bot, whose every foul is a refusal. `on_call` lets another keep the time."""

    def __init__(
        self,
        kind: type[Bot],
        path: Path,
        player: int,
        rng: Random,
        partners: tuple[int, ...] = (),
        on_call: Callable[[str | None, int], None] = lambda method, step: None,
    ) -> None:
        super().__init__(player, rng)
        self._path, self._on_call = path, on_call
        self.step = 0  # the move that is being made, counting from 1
        self._bot: Bot = self._call("__init__", lambda: seat_bot(kind, player, rng, partners))

    def see(self, view: View) -> None:
        self.step += 1
        self._call("see", lambda: self._bot.see(view))

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        def checked() -> Move:
            chosen = self._bot.move(view, legal)
            if chosen not in legal:
                raise _Illegal(chosen, legal)
            return legal[legal.index(chosen)]  # ours, since True equals 1

        move: Move = self._call("move", checked)
        return move

    def answer(self, view: View, question: Question) -> Collection[int]:
        def checked() -> list[int]:
            given = self._bot.answer(view, question)
            raised = list(given) if hasattr(given, "__iter__") else None
            if raised is None or any(seat not in question.seats for seat in raised):
                raise _Illegal(given, [[], list(question.seats)])
            return [seat for seat in question.seats if seat in raised]

        seats: list[int] = self._call("answer", checked)
        return seats

    def _call(self, method: str, call: Callable[[], Any]) -> Any:
        self._on_call(method, self.step)
        try:
            result = call()
        except _Illegal as illegal:
            got, legal = (repr(value)[:200] for value in illegal.args)
            facts = {"path": str(self._path), "got": got, "legal": legal}
            raise Refusal("bot_illegal", method=method, step=self.step, **facts) from None
        except BaseException as error:
            facts = _blame(error, self._path)
            raise Refusal("bot_raised", method=method, step=self.step, **facts) from None
        self._on_call(None, self.step)
        return result


class _Illegal(Exception):
    """What was returned, and what might have been."""


def _blame(error: BaseException, path: Path) -> dict[str, str]:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    what = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines, what = [error.lineno], error.msg
    place = f"{path}:{lines[-1]}" if lines and lines[-1] else str(path)
    return {"path": place, "error": f"{type(error).__name__}: {what[:200]}".rstrip(": .")}
