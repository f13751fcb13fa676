"""Choosing the front that shows a session, and running it until the player is done."""

from __future__ import annotations

import asyncio
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kinapa.client.clipboard import copy_here
from kinapa.client.presenter.entry.launcher import Opener
from kinapa.client.session import JoinDetails
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, shows_unicode
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.launch.loop import run_until_stopped
from kinapa.protocol import limits
from kinapa.protocol.clock import LoopClock

if TYPE_CHECKING:
    from kinapa.client.presenter.core.presenter import Flow, Presenter
    from kinapa.launch.sessions import Sessions


def run_front(
    args: Namespace, texts: Texts, sessions: Sessions, details: JoinDetails, opener: Opener | None
) -> None:
    """Sit down through `opener` or, without one, let the player choose a table."""
    settings = Settings(args.data_dir)
    if opener or args.json:
        details = replace(
            details, name=details.name or settings.chosen.name or sessions.usual_name()
        )

    browser_chosen = asyncio.Event()

    def begin(presenter: Presenter) -> None:
        from kinapa.client.presenter.entry.home import HomeFlow

        offers_browser = screen_is_wanted(args) and not browser_chosen.is_set()
        home = HomeFlow(
            presenter, sessions, details, browser_chosen.set if offers_browser else None
        )
        if browser_chosen.is_set():
            presenter.open(home)
        elif opener:
            home.sit_at_once(opener, then_quit=not (screen_is_wanted(args) or args.browser))
        elif args.command == "learn":
            presenter.open(home, home.tutorial())
        else:
            if args.command == "join":
                home.note_try_at_joining()
            presenter.open(home)

    async def main() -> None:
        try:
            if args.json:
                from kinapa.client.console import run_lines
                from kinapa.client.jsonl import JsonFront

                session = (opener or sessions.join_nearby)(details)
                await run_lines(session, JsonFront(session, texts, partial(print, flush=True)).read)
            elif not args.browser:
                await _present(args, texts, settings, begin)
            if args.browser or browser_chosen.is_set():
                from kinapa.launch.browser import run_in_browser

                await run_in_browser(texts, settings, begin, sessions.still_needed)
        finally:
            await sessions.finish()

    run_until_stopped(main())
    if sessions.still_needed() and not args.json:
        print(explain(Refusal("still_hosting"), texts))


def run_bot(
    args: Namespace, texts: Texts, sessions: Sessions, details: JoinDetails, opener: Opener
) -> None:
    from kinapa.client.arena.live_bot import LiveBot
    from kinapa.client.arena.loader import check_bot_name, load_bot
    from kinapa.engine.bots import LEVELS

    check_bot_name(args.bot)
    path = Path(args.bot)
    kind = LEVELS.get(args.bot) or load_bot(path)
    details = replace(details, name=details.name or path.stem[: limits.NAME_CHARS], bot=True)

    async def main() -> None:
        bot = LiveBot(opener(details), kind, path, texts, partial(print, flush=True))
        try:
            await bot.run(args.games)
        finally:
            await sessions.finish()

    run_until_stopped(main())


def screen_is_wanted(args: Namespace) -> bool:
    return not (args.json or args.plain or args.browser) and _screen_can_run()


def at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def run_flow(args: Namespace, texts: Texts, flow: Callable[[Presenter], Flow]) -> None:
    """Show one page that needs no table, until it is closed."""
    settings = Settings(args.data_dir)
    run_until_stopped(
        _present(args, texts, settings, lambda presenter: presenter.open(flow(presenter)))
    )


def _screen_can_run() -> bool:
    """Git Bash hands a program pipes, or else a console that has no screen to draw on."""
    if not at_a_terminal() or os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output().get_size()
        except NoConsoleScreenBufferError:
            return False
    return True


async def _present(
    args: Namespace, texts: Texts, settings: Settings, begin: Callable[[Presenter], None]
) -> None:
    from kinapa.client.presenter.core.presenter import Presenter

    clock = LoopClock(asyncio.get_running_loop())
    ascii_only = args.ascii or not _shows_unicode()
    if screen_is_wanted(args):
        from kinapa.client.tui.screens import full_screen
        from kinapa.client.tui.toolkit.abilities import hints_at_light, own_colour_depth
        from kinapa.client.tui.toolkit.terminal import run_screen
        from kinapa.launch.browser import open_link

        presenter = Presenter(clock, texts, settings, full_screen.TRAITS)
        screen = full_screen.FullScreen(presenter, ascii_only, own_colour_depth())
        screen.light_terminal = hints_at_light(os.environ)
        presenter.clipboards.append(copy_here)
        presenter.browsers.append(open_link)
        begin(presenter)
        await run_screen(screen, clock)
    else:
        from kinapa.client.console import in_ascii, run_dialogue
        from kinapa.client.plain import front

        def write(line: str) -> None:
            print(in_ascii(line) if ascii_only or settings.chosen.ascii else line, flush=True)

        if args.brief:
            settings.choose_for_this_run(brief=True)
        presenter = Presenter(clock, texts, settings, front.TRAITS)
        plain = front.PlainFront(presenter, write)
        presenter.clipboards.append(copy_here)
        begin(presenter)
        await run_dialogue(plain)
    if presenter.failure:
        raise presenter.failure


def _shows_unicode() -> bool:
    """Python's own choice of UTF-8 under the C locale says nothing about the terminal."""
    return shows_unicode(os.environ) and sys.stdout.encoding.lower().startswith("utf")
