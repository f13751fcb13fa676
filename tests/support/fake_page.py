"""The real page in a real browser, with a clock and a socket that a test controls."""

import contextlib
import json
import subprocess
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


class FakePage:
    """With `replaced`, those files are served in place of today's."""

    def __init__(self, browser, size=(360, 560), touch=True, path="/", replaced=None, **more):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            viewport=viewport, reduced_motion="reduce", **TOUCH if touch else {}, **more
        )
        self.context.set_default_timeout(1000 * TIMEOUT)
        self.context.add_init_script(path=FAKE_TIME)
        self._files, self._replaced, self._language = PageFiles(), replaced or {}, None
        self.context.route("**", self._serve)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.goto(f"http://kinapa.test{path}")
        self.page.wait_for_selector("symbol", state="attached")

    def _serve(self, route):
        path = urlsplit(route.request.url).path
        response = self._files.answer(Request(path, Headers()))
        name = path.strip("/") or "index.html"
        body, headers = self._replaced.get(name, response.body), dict(response.headers.raw_items())
        if name in self._replaced and response.status_code != 200:  # Today's page has no such file.
            headers["Content-Type"] = "text/css" if name.endswith(".css") else "text/javascript"
        del headers["Content-Length"]
        route.fulfill(body=bytes(body), headers=headers)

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


@contextlib.contextmanager
def fake_page(browser, **how):
    with contextlib.closing(FakePage(browser, **how)) as page:
        yield page
