"""The gateway's guards, on real sockets."""

import asyncio
import contextlib
import http.client
import json
import socket
import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.web.gateway import WebGateway
from kinapa.protocol import limits
from kinapa.protocol.clock import LoopClock
from kinapa.protocol.messages import Lineage, Listing

HELLO = json.dumps({"type": "hello", "key": "a" * 32})


@pytest.fixture
def port(monkeypatch):
    async def ask_server():
        return Listing("main", "Ana", 1, 0, playing=False, locked=True, lineage=Lineage("c0ffee"))

    async def close():
        server.close()
        await server.wait_closed()

    monkeypatch.setattr(limits, "HELLO_SECONDS", 2)
    loop = asyncio.new_event_loop()
    gateway = WebGateway(GuestServices(LoopClock(loop), b"secret", None), ask_server)
    server = loop.run_until_complete(gateway.listen("127.0.0.1", 0))
    (thread := threading.Thread(target=loop.run_forever)).start()
    yield server.sockets[0].getsockname()[1]
    asyncio.run_coroutine_threadsafe(close(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def get(port, path="/", **headers):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as web:
        web.request("GET", path, headers=headers)
        return web.getresponse()


def page(port, origin="own"):
    origin = f"http://127.0.0.1:{port}" if origin == "own" else origin
    return connect(f"ws://127.0.0.1:{port}/socket", origin=origin, proxy=None)


def last_words(link):
    said = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            said.append(json.loads(link.recv(10)))
    return closed.value.rcvd.code, said[-1].get("text", "") if said else ""


def test_the_page_comes_with_a_strict_policy(port):
    response = get(port, "/?watch")
    assert response.status == 200 and response.getheader("Content-Type").startswith("text/html")
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert get(port, **{"If-None-Match": response.getheader("ETag")}).status == 304


def test_it_says_whether_a_table_is_here(port):
    assert [get(port, f"/table.svg?id={table}").status for table in ("c0ffee", "0")] == [200, 404]


@pytest.mark.parametrize(
    ("wanted", "status", "part"),
    [("0-1", 206, "0-1"), ("10-", 206, "10-{last}"), ("5-999999", 206, "5-{last}"),
     ("999999-", 416, "*")],
)  # fmt: skip
def test_a_video_is_served_in_parts_as_ios_asks(port, wanted, status, part):
    size = int(get(port, "/silence.mp4").getheader("Content-Length"))
    response = get(port, "/silence.mp4", Range=f"bytes={wanted}")
    assert response.status == status
    assert response.getheader("Content-Range") == f"bytes {part.format(last=size - 1)}/{size}"


@pytest.mark.parametrize("path", ["/../gateway.py", "/%2e%2e/files.py", "/page/", "//etc/passwd"])
def test_only_the_pages_own_files_are_served(port, path):
    assert get(port, path).status == 404


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.example", "a@127.0.0.1", "[", ""])
def test_a_foreign_host_is_refused_even_if_its_origin_agrees(port, host):
    assert get(port, Host=host, Origin=f"http://{host}").status == 403


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null", None])
def test_a_foreign_origin_gets_no_socket(port, origin):
    with pytest.raises(InvalidStatus, match="403"):
        page(port, origin)


@pytest.mark.parametrize(
    ("sent", "code", "words"),
    [
        (["x" * 5000], 1009, ""),
        (["{"], 1008, "makes no sense"),
        (["[" * 4000], 1008, "makes no sense"),
        (['{"type":"hello","key":"short"}'], 1008, "makes no sense"),
        (['{"type":"pong","at":1}'], 1008, "hello first"),
        ([], 1008, "hello first"),
        ([HELLO, *['{"type":"pong","at":1}'] * 200], 1008, "Too many messages"),
    ],
)
def test_a_bad_page_is_told_why_and_harms_no_other(port, sent, code, words):
    with page(port) as good, page(port) as bad:
        good.send(HELLO.replace("a" * 32, "b" * 32))
        with contextlib.suppress(ConnectionClosed):
            for data in sent:
                bad.send(data)
        closed_with, text = last_words(bad)
        assert closed_with == code and words in text
        *_, shown = (json.loads(good.recv(10)) for _ in range(3))
        assert shown["changed"]["page"]["code"]


def test_sockets_that_say_nothing_are_counted_and_then_dropped(port, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_SOCKETS", 1)
    with socket.create_connection(("127.0.0.1", port), 10) as silent:
        with pytest.raises(ConnectionError):
            get(port)
        with contextlib.suppress(ConnectionError):
            assert silent.recv(100) == b""
    assert get(port).status == 200
