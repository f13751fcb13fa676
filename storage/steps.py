"""Long work on the archive is a generator, which yields wherever it can be put aside."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from kinapa.engine.refusal import Refusal

if TYPE_CHECKING:  # Otherwise a command that never connects would wait for asyncio to load.
    from kinapa.storage.work_queue import WorkQueue

T = TypeVar("T")
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    """Does all the work now, and gives its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def in_one_step(work: Callable[[], T]) -> Steps[T]:
    yield from ()
    return work()


class SteppedWork:
    """Does one piece of work, a step for each job of a queue. Starting another drops the first."""

    def __init__(self, queue: "WorkQueue", on_trouble: Callable[[Refusal], None]) -> None:
        self._queue, self._on_trouble = queue, on_trouble
        self._steps: Steps[Any] | None = None

    def start(self, steps: Steps[T], on_done: Callable[[T], object], at_once: int = 0) -> None:
        """The first `at_once` steps are taken before this returns."""
        self._steps = steps
        for _ in range(at_once):
            self._step(steps, on_done)
        self._plan_step(steps, on_done)

    def stop(self) -> None:
        self._steps = None

    def _plan_step(self, steps: Steps[T], on_done: Callable[[T], object]) -> None:
        if steps is self._steps:
            self._queue.add(partial(self._step_and_plan, steps, on_done))

    def _step_and_plan(self, steps: Steps[T], on_done: Callable[[T], object]) -> None:
        self._step(steps, on_done)
        self._plan_step(steps, on_done)

    def _step(self, steps: Steps[T], on_done: Callable[[T], object]) -> None:
        if steps is not self._steps:
            return
        try:
            next(steps)
        except StopIteration as end:
            self._steps = None
            on_done(end.value)
        except Refusal as why:
            self._steps = None
            self._on_trouble(why)
