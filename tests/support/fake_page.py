"""The real page in a real browser, with a clock and a socket that a test controls."""

import json
import mimetypes
import socketserver
import subprocess
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import asdict
from websockets.datastructures import Headers
from websockets.http11 import Request

from kinapa.client.texts import Texts
from kinapa.client.web.files import PageFiles
from kinapa.client.web.labels import labels
from scripts.environment import ROOT
from tests.support.processes import TIMEOUT

FAKE_TIME = Path(__file__).with_name("fake_time.js")
# The drawings take no part in the layout, and styling them would take a fifth of the time.
NO_ART = {"art.svg": b'<svg xmlns="http://www.w3.org/2000/svg"><symbol/></svg>'}
TOUCH = {"has_touch": True, "is_mobile": True}


def as_sent(description):
    """Every field, as a new socket gets them."""
    return msgspec.to_builtins(asdict(description))


def released_files(commit):
    folder = "client/web/page"
    git = ["git", "-C", ROOT]
    names = subprocess.check_output(
        [*git, "ls-tree", "--name-only", f"{commit}:{folder}"], text=True
    )
    return {
        name: subprocess.check_output([*git, "show", f"{commit}:{folder}/{name}"])
        for name in names.split()
    }


def serve_files(replaced):
    """Serves the gateway's files with its headers, but lets the browser keep them."""
    files = PageFiles()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            response = files.answer(Request(self.path, Headers()))
            name = urlsplit(self.path).path.strip("/") or "index.html"
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] + "; charset=utf-8")
            self.send_header("Content-Security-Policy", response.headers["Content-Security-Policy"])
            self.send_header("Cache-Control", "max-age=3600")
            self.end_headers()
            self.wfile.write(replaced.get(name, response.body))

        def log_message(self, *facts):
            pass

    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    return server


class FakePage:
    """With `replaced`, those files are served in place of today's."""

    def __init__(self, browser, size=(360, 560), touch=True, path="/", replaced=None, **more):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            viewport=viewport, reduced_motion="reduce", **TOUCH if touch else {}, **more
        )
        self.context.set_default_timeout(1000 * TIMEOUT)
        self.context.add_init_script(path=FAKE_TIME)
        self._server = serve_files(replaced or {})
        self._url = f"http://127.0.0.1:{self._server.server_address[1]}{path}"
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self._load()

    def start_afresh(self):
        self.page.evaluate("localStorage.clear()")
        self._load()

    def _load(self):
        self._language = None
        self.page.goto(self._url)
        self.page.wait_for_selector("symbol", state="attached")

    def run(self, script, argument=None):
        """The argument goes as JSON, which is far quicker than Playwright's own way."""
        result = self.page.evaluate(f"(text) => ({script})(JSON.parse(text))", json.dumps(argument))
        assert not self.errors, self.errors
        return result

    def speak(self, language):
        if self._language != language:
            message = {"type": "labels", "language": language, "labels": labels(Texts(language))}
            self.run(
                "(all) => all.forEach(fake.hear)",
                [message] if self._language else ["open", message],
            )
            self._language = language

    def close(self):
        self.context.close()
        self._server.shutdown()
        self._server.server_close()
