"""A shell on a real terminal. All that knows prompt_toolkit's application is here."""

import asyncio
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output

from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Span
from kinapa.client.tui.toolkit.scenes import Scenes
from kinapa.protocol.clock import Alarm

_NAMED = {name: name for name in ("up", "down", "left", "right", "enter", "escape", "tab")}
_NAMED |= {"backspace": "backspace", "pageup": "pageup", "pagedown": "pagedown"}
_NAMED |= {"c-j": "enter", "f1": "?", "home": "home", "end": "end"}
_WHEEL = {MouseEventType.SCROLL_UP: "pageup", MouseEventType.SCROLL_DOWN: "pagedown"}


@lru_cache(maxsize=4096)
def _char(cell: Span, light: bool) -> Char:
    return Char(cell[0], palette.on_light(cell[1]) if light else cell[1])


def _chars(row: list[Span], light: bool) -> Iterator[tuple[int, Char]]:
    return enumerate(map(_char, row, repeat(light)))


class _Surface(Window):
    """Copies a canvas straight to the screen, at half the cost of laying it out as text."""

    def __init__(self, scenes: Scenes) -> None:
        super().__init__(FormattedTextControl(focusable=True, show_cursor=False))
        self._scenes = scenes
        self.stale = Alarm(scenes.clock)
        self._shown: tuple[list[list[Span]], bool] = [], False

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: Any,
        **__: Any,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._scenes.draw(width, height)
        self._copy(canvas, screen)
        screen.height, screen.show_cursor = height, False
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._mouse)
        if canvas.stale_after is not None:
            self.stale.after(
                max(canvas.stale_after, self._scenes.least_frame()), self._scenes.on_change
            )

    def _copy(self, canvas: Canvas, screen: Screen) -> None:
        """prompt_toolkit compares two screens cell by cell, so neither gets the unchanged rows."""
        light, last = self._scenes.settings.chosen.light, get_app().renderer.last_rendered_screen
        (shown, was_light), self._shown = self._shown, (canvas.rows, light)
        for y, row in enumerate(canvas.rows):
            if last and light == was_light and row == shown[y]:
                last.data_buffer[y].clear()
                continue
            screen.data_buffer[y].update(_chars(row, light))
            if last:  # there is none after a resize
                last.data_buffer[y].update(_chars(shown[y], was_light))

    def _mouse(self, event: MouseEvent) -> Any:
        if event.event_type in _WHEEL:
            self._scenes.press(_WHEEL[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button != MouseButton.RIGHT:
            self._scenes.click(event.position.x, event.position.y)
        else:
            return NotImplemented  # which spares a redraw
        return None


async def run_scenes(
    scenes: Scenes, colour: bool, source: Input | None = None, output: Output | None = None
) -> None:
    """Show a shell until its last scene closes. However this ends, the terminal is as it was."""
    surface = _Surface(scenes)

    def depth() -> ColorDepth:
        coloured = colour and scenes.settings.chosen.colour
        return ColorDepth.DEPTH_4_BIT if coloured else ColorDepth.DEPTH_1_BIT

    app: Application[None] = Application(
        Layout(surface),
        key_bindings=_bindings(scenes),
        full_screen=True,
        mouse_support=True,
        color_depth=depth,
        include_default_pygments_style=False,
        max_render_postpone_time=None,
        terminal_size_polling_interval=1.0,
        input=source,
        output=output,
    )
    app.ttimeoutlen = 0.05  # or Esc takes half a second

    def refresh() -> None:
        if scenes.stack:
            app.invalidate()
        elif app.is_running and not app.is_done:
            app.exit()

    def begin() -> None:
        scenes.on_change = refresh
        asyncio.get_running_loop().call_soon(refresh)  # some consoles drop the very first frame

    app.after_render += _title_and_bell(scenes)
    app.output.write_raw(_title_stack(app.output, 22))
    try:
        await app.run_async(begin, set_exception_handler=False, handle_sigint=False)
    except EOFError:  # the terminal has gone
        pass
    finally:
        surface.stale.clear()
        scenes.quit()
        app.output.set_title("")
        app.output.write_raw(_title_stack(app.output, 23))
        app.output.flush()


def _title_stack(output: Output, operation: int) -> str:
    """xterm's way to save (22) and restore (23) the window's title."""
    return "" if type(output).__name__ == "Win32Output" else f"\x1b[{operation};0t"


def _title_and_bell(scenes: Scenes) -> Callable[[Application[None]], None]:
    """Call the player to their turn or a count: by the window's title and, if liked, the bell."""
    last: str | None = ""

    def after_render(app: Application[None]) -> None:
        nonlocal last
        call = scenes.stack[-1].call if scenes.stack else None
        if call != last:
            last = call
            app.output.set_title(f"* {call} - Kinapa" if call else "Kinapa")
            if call and scenes.settings.chosen.bell:
                app.output.bell()
            app.output.flush()

    return after_render


def _bindings(scenes: Scenes) -> KeyBindings:
    bindings = KeyBindings()

    def bind(key: str, act: Callable[[KeyPressEvent], object], eager: bool = True) -> None:
        def handle(event: KeyPressEvent) -> None:
            act(event)

        bindings.add(key, eager=eager)(handle)

    for key, name in _NAMED.items():
        bind(key, lambda _, name=name: scenes.press(name))  # type: ignore[misc]
    bind("c-c", lambda _: scenes.quit())
    bind("c-l", lambda event: event.app.renderer.clear())
    bind(Keys.BracketedPaste, lambda event: scenes.paste(event.data))
    # Not eager, or it would take the mouse's reports too.
    bind(Keys.Any, lambda e: scenes.press(e.data) if e.data.isprintable() else None, eager=False)
    return bindings
