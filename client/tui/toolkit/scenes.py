"""The scenes of one person's screen, with no terminal: keys in, canvases out."""

from collections.abc import Callable, Hashable

from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.keys import Guard
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Clock

_HARMLESS = ("left", "right", "backspace")


class Scene:
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """`key` is one character, or a name such as `enter` or `up`."""

    def paste(self, text: str) -> None:
        """Only a text field takes a paste: it must never play as keys."""

    def close(self) -> None:
        """Called as the scene leaves the screen for good."""

    @property
    def prompt(self) -> Hashable:
        """Differs whenever the same key would now mean something else."""
        return id(self)

    @property
    def call(self) -> str | None:
        """What this player is wanted for, if anything."""
        return None


class Scenes:
    def __init__(self, clock: Clock, texts: Texts, settings: Settings) -> None:
        self.clock, self.texts, self.settings = clock, texts, settings
        self.ascii_only = False  # whatever the settings say
        self.least_frame: Callable[[], float] = float  # seconds between an animation's frames
        self.stack: list[Scene] = []
        self.failure: Refusal | None = None
        self.on_change: Callable[[], object] = lambda: None
        self._canvas = Canvas(0, 0)
        self._guard = Guard()
        self._trouble = ""

    def open(self, scene: Scene) -> None:
        self.stack.append(scene)
        self.on_change()

    def close(self, scene: Scene) -> None:
        """Close a scene and those above it. The program ends with the last one."""
        while scene in self.stack:
            self.stack.pop().close()
        self.on_change()

    def uncover(self, scene: Scene) -> None:
        if scene in self.stack[:-1]:
            self.close(self.stack[self.stack.index(scene) + 1])

    def choose(self, **changes: object) -> None:
        try:
            self.settings.choose(**changes)
        except Refusal as why:
            self.complain(why)

    def complain(self, why: Refusal) -> None:
        """Show what went wrong over any scene, until the next key."""
        self._trouble = explain(why, self.texts)
        self.on_change()

    def quit(self) -> None:
        if self.stack:
            self.close(self.stack[0])

    def draw(self, width: int, height: int) -> Canvas:
        self._canvas = Canvas(width, height, self.ascii_only or self.settings.chosen.ascii)
        if self.stack:
            self.stack[-1].draw(self._canvas)
        if self._trouble:
            self._canvas.paragraph(self._canvas.area, 0, self._trouble, palette.ALERT)
        return self._canvas

    def press(self, key: str) -> None:
        if self.stack and (self._fresh(key) or key in _HARMLESS):
            self.stack[-1].press(key)

    def paste(self, text: str) -> None:
        if self.stack:
            self.stack[-1].paste(text)

    def click(self, x: int, y: int) -> None:
        action = self._canvas.clicked(x, y)
        if self.stack and action and self._fresh((x, y)):
            self.stack[-1].press(action) if isinstance(action, str) else action()

    def _fresh(self, key: Hashable) -> bool:
        self._trouble = ""
        return self._guard.fresh(key, self.stack[-1].prompt, self.clock.now())
