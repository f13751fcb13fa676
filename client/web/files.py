"""Serves the page's files, and refuses requests from other sites."""

import gzip
import hashlib
import re
import socket
from http import HTTPStatus
from importlib import resources
from pathlib import PurePath
from urllib.parse import parse_qs, urlsplit

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from kinapa.client.web.labels import first_words
from kinapa.protocol.address import is_loopback

SOCKET = "/socket"
TABLE = "/table.svg"  # It loads only if the table that its query names is here.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}
# A picture from another address is how a page looks for a table that has moved.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' http:; "
    "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


class PageFiles:
    """Holds the files in memory, so that no request's path ever reaches the disk."""

    def __init__(self) -> None:
        self._files = {
            f"/{file.name}": file.read_bytes()
            for file in (resources.files("kinapa.client.web") / "page").iterdir()
            if PurePath(file.name).suffix in _TYPES
        }
        self._files["/words.js"] = b"var kinapaWords = %s;" % msgspec.json.encode(first_words())
        self._zipped = {path: gzip.compress(body) for path, body in self._files.items()}

    def answer(self, request: Request) -> Response | None:
        """Gives the response to a request, or None if it may go on to open the socket."""
        path, headers = request.path.partition("?")[0], request.headers
        if path == SOCKET:
            return None
        path = "/index.html" if path == "/" else path
        if path not in self._files:
            return _response(HTTPStatus.NOT_FOUND, b"There is no such file.\n")
        body, kind = self._files[path], _TYPES[PurePath(path).suffix]
        version = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
        extra = {"ETag": version, "Vary": "Accept-Encoding"}
        if version in headers.get_all("If-None-Match"):
            return _response(HTTPStatus.NOT_MODIFIED, b"", kind, extra)
        if kind.startswith("video"):
            return _part_of(body, "".join(headers.get_all("Range")), kind, extra)
        if "gzip" in "".join(headers.get_all("Accept-Encoding")):
            body, extra["Content-Encoding"] = self._zipped[path], "gzip"
        return _response(HTTPStatus.OK, body, kind, extra)

    def tell_if_here(self, here: bool) -> Response:
        if not here:
            return _response(HTTPStatus.NOT_FOUND, b"That table is not here.\n")
        return _response(HTTPStatus.OK, self._files["/icon.svg"], _TYPES[".svg"])


def refuse_other_sites(request: Request, own_address: str) -> Response | None:
    hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
    # A site that points its own name at this machine (DNS rebinding) sends an Origin that matches
    # its Host. So the Host must also be one of this machine's names.
    if len(hosts) != 1 or not _is_own(hosts[0], own_address):
        return _response(HTTPStatus.FORBIDDEN, b"Use the address that the lobby shows.\n")
    if origins != [f"http://{hosts[0]}"] and (origins or request.path.partition("?")[0] == SOCKET):
        return _response(HTTPStatus.FORBIDDEN, b"Only Kinapa's own page may connect.\n")
    return None


def table_sought(request: Request) -> str:
    """Gives the id of the table that this request asks after, if it does."""
    path, _, query = request.path.partition("?")
    return parse_qs(query).get("id", [""])[0] if path == TABLE else ""


def _part_of(body: bytes, wanted: str, kind: str, extra: dict[str, str]) -> Response:
    """Answers a `Range` header, since iOS plays a video only from a server that does."""
    extra = extra | {"Accept-Ranges": "bytes"}
    match = re.fullmatch(r"bytes=([0-9]{1,9})-([0-9]{0,9})", wanted)
    if not match:  # A server may ignore any range, and no browser asks for another kind.
        return _response(HTTPStatus.OK, body, kind, extra)
    first, last = int(match[1]), min(int(match[2] or len(body)), len(body) - 1)
    if first > last:
        extra["Content-Range"] = f"bytes */{len(body)}"
        return _response(HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, b"", kind, extra)
    extra["Content-Range"] = f"bytes {first}-{last}/{len(body)}"
    return _response(HTTPStatus.PARTIAL_CONTENT, body[first : last + 1], kind, extra)


def _is_own(host: str, own_address: str) -> bool:
    """Tells whether a Host header names this machine. Its port may differ, if it is forwarded."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    machine = socket.gethostname().lower()
    names = own_address, machine, f"{machine.partition('.')[0]}.local"
    return "@" not in host and (name in names or is_loopback(name))


def _response(
    status: HTTPStatus, body: bytes, kind: str = "text/plain", extra: dict[str, str] | None = None
) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(status, status.phrase, Headers(headers | (extra or {})), body)
