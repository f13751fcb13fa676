"""This machine's own browser: opening a link in it, and running the installed client there."""

import asyncio
import logging
import os
import secrets
import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from platformdirs import user_downloads_path

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.launch.frozen import opened_without_terminal, restore_library_path
from kinapa.protocol.address import LOOPBACK
from kinapa.protocol.clock import LoopClock


def open_link(link: str) -> None:
    """It runs apart, since `webbrowser` waits for some browsers to end."""
    restore_library_path(os.environ)
    Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def downloads_folder() -> Path:
    """Somebody who double-clicked does not know the working directory, and would look here."""
    downloads = user_downloads_path()
    return downloads if downloads.is_dir() else Path.home()


async def run_in_browser(
    _: Texts,
    settings: Settings,
    begin: Callable[[Presenter], None],
    still_hosting: Callable[[], bool],
) -> None:
    from kinapa.client.web.window import TRAITS, BrowserWindow
    from kinapa.client.web.window_server import WindowServer

    # Otherwise each connection that a browser opens ahead of need would print an error.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    presenter = Presenter(LoopClock(asyncio.get_running_loop()), _, settings, TRAITS)
    presenter.browsers.append(open_link)
    presenter.save_folder = downloads_folder()
    secret, ended = secrets.token_hex(16), asyncio.Event()
    window = BrowserWindow(presenter, secret, still_hosting)
    if opened_without_terminal():
        window.end_unless_opened()
    async with await WindowServer(presenter, window).listen() as server:
        presenter.listeners.append(lambda: ended.set() if presenter.ended else None)
        link = f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}/?code={secret}"
        print(_("Kinapa is opening in your browser. If no page shows, open this link:"))
        print(link)
        print(_("Leave this terminal open while you play."), flush=True)
        open_link(link)
        try:
            begin(presenter)
            await ended.wait()
        finally:
            presenter.quit()
    if presenter.failure:
        raise presenter.failure
