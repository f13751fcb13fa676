"""Choosing the front that shows a session, and running it until the player is done."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any

from kinapa.client.presenter.launcher import Opener
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, shows_unicode
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import LoopClock

if TYPE_CHECKING:
    from kinapa.client.tui.toolkit.scenes import Scene, Scenes
    from kinapa.launch.sessions import Sessions


def run_front(
    args: Namespace, texts: Texts, sessions: Sessions, details: JoinDetails, opener: Opener | None
) -> None:
    """Sit down through `opener` or, without one, let the player choose a table."""
    settings = Settings(args.data_dir)
    if opener or args.json:
        details.name = details.name or settings.chosen.name or sessions.usual_name()

    async def main() -> None:
        try:
            if args.json:
                from kinapa.client.console import run_lines
                from kinapa.client.jsonl import JsonFront

                session = (opener or sessions.join_nearby)(details)
                await run_lines(session, JsonFront(session, texts, partial(print, flush=True)).read)
            elif args.plain or not _screen_can_run():
                await _plain(args, texts, settings, sessions, details, opener)
            else:
                await _full_screen(args, texts, settings, sessions, details, opener)
        finally:
            await sessions.finish()

    run_until_stopped(main())
    if sessions.still_needed() and not args.json:
        print(explain(Refusal("still_hosting"), texts))


def run_bot(
    args: Namespace, texts: Texts, sessions: Sessions, details: JoinDetails, opener: Opener
) -> None:
    from kinapa.client.arena.live_bot import LiveBot
    from kinapa.client.arena.loader import load_bot

    kind = load_bot(args.bot)
    details.name, details.bot = details.name or args.bot.stem[: limits.NAME_CHARS], True

    async def main() -> None:
        bot = LiveBot(opener(details), kind, args.bot, texts, partial(print, flush=True))
        try:
            await bot.run(args.games)
        finally:
            await sessions.finish()

    run_until_stopped(main())


def screen_is_wanted(args: Namespace) -> bool:
    return not (args.json or args.plain) and _screen_can_run()


def run_scene(args: Namespace, texts: Texts, scene: Callable[[Scenes], Scene]) -> None:
    """Show one screen that needs no table, until it is closed."""
    from kinapa.client.tui.toolkit.terminal import run_scenes

    async def main() -> None:
        scenes = _scenes(args, texts, Settings(args.data_dir))
        scenes.open(scene(scenes))
        await run_scenes(scenes, colour=not os.environ.get("NO_COLOR"))

    run_until_stopped(main())


def _scenes(args: Namespace, texts: Texts, settings: Settings) -> Scenes:
    from kinapa.client.tui.toolkit.scenes import Scenes

    scenes = Scenes(LoopClock(asyncio.get_running_loop()), texts, settings)
    scenes.ascii_only = args.ascii or not _shows_unicode()
    return scenes


def _screen_can_run() -> bool:
    """Git Bash hands a program pipes, or else a console that has no screen to draw on."""
    streams = sys.stdin, sys.stdout
    if not all(s and s.isatty() for s in streams) or os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output().get_size()
        except NoConsoleScreenBufferError:
            return False
    return True


async def _plain(
    args: Namespace,
    texts: Texts,
    settings: Settings,
    sessions: Sessions,
    details: JoinDetails,
    opener: Opener | None,
) -> None:
    from kinapa.client.console import in_ascii, run_dialogue
    from kinapa.client.plain.home import PlainHome

    ascii_only = args.ascii or settings.chosen.ascii or not _shows_unicode()

    def write(line: str) -> None:
        print(in_ascii(line) if ascii_only else line, flush=True)

    home = PlainHome(
        LoopClock(asyncio.get_running_loop()), texts, settings, sessions, details, write
    )
    if opener:
        home.visit(opener)
    elif args.command == "learn":
        home.learn()
    else:
        home.show()
    await run_dialogue(home)
    if home.failure:
        raise home.failure


async def _full_screen(
    args: Namespace,
    texts: Texts,
    settings: Settings,
    sessions: Sessions,
    details: JoinDetails,
    opener: Opener | None,
) -> None:
    from kinapa.client.tui.screens.home import Home
    from kinapa.client.tui.screens.table import TableScreen
    from kinapa.client.tui.screens.tutorial import table_screen
    from kinapa.client.tui.toolkit.terminal import run_scenes

    scenes = _scenes(args, texts, settings)

    def on_end(table: TableScreen) -> None:
        scenes.failure = table.session.cause
        if table.in_stack and not (table.quitting or scenes.failure):
            home = Home(scenes, sessions, JoinDetails(details.name))
            home.welcome_back(table.session)
            scenes.stack.insert(0, home)
        scenes.close(table)

    if opener:
        scenes.open(table_screen(scenes, opener(details), on_end))
    else:
        scenes.open(home := Home(scenes, sessions, details))
        if args.command == "learn":
            home.learn()
    await run_scenes(scenes, colour=not os.environ.get("NO_COLOR"))
    if scenes.failure:
        raise scenes.failure


def _shows_unicode() -> bool:
    """Python's own choice of UTF-8 under the C locale says nothing about the terminal."""
    return shows_unicode(os.environ) and sys.stdout.encoding.lower().startswith("utf")


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Run a front. A signal or an error in any callback unwinds it, so that it can tidy up."""
    errors: list[BaseException] = []

    async def guarded() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(main)

        def on_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
            if "exception" in context and not task.done():
                errors.append(context["exception"])
                task.cancel()

        loop.set_exception_handler(on_error)
        for name in ("SIGTERM", "SIGHUP"):
            if sys.platform != "win32":
                loop.add_signal_handler(getattr(signal, name), task.cancel)
        try:
            await task
        except asyncio.CancelledError:
            if (current := asyncio.current_task()) and current.cancelling():
                raise  # Ctrl-C

    asyncio.run(guarded())
    if errors:
        raise errors[0]
