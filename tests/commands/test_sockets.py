"""The limits that only a real socket can reach, lowered so that they are reached soon."""

import contextlib
import socket
import ssl

import pytest

from kinapa.protocol import limits
from kinapa.protocol.codec import decode_report, encode
from kinapa.protocol.framing import Frames
from kinapa.protocol.messages import VERSION, Chat, Goodbye, Hello, Say, Welcome
from tests.support.processes import TIMEOUT, wait_until


@pytest.fixture
def plugs():
    with contextlib.ExitStack() as stack:

        def plug(server, tls=True):
            bare = stack.enter_context(socket.socket())
            bare.settimeout(TIMEOUT)
            bare.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
            bare.connect(("127.0.0.1", int(server.address.split(":")[1])))
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            return stack.enter_context(context.wrap_socket(bare)) if tls else bare

        yield plug


def serve(programs, **lowered):
    # These sockets answer no pings, and must not be dropped for that.
    programs.prepare(
        "from kinapa.protocol import clock, limits\n"
        f"clock.SILENCE = {10 * TIMEOUT}\nvars(limits).update({lowered})"
    )
    return programs.serve()


def reports(plug):
    frames = Frames(limits.REPORT_BYTES)
    while data := plug.recv(65536):
        yield from map(decode_report, frames.feed(data))


def seat(plug, name):
    plug.sendall(encode(Hello(VERSION, name, "t" * 16)))
    heard = reports(plug)
    assert Welcome in map(type, heard)
    return heard


def test_a_silent_socket_is_dropped_with_or_without_tls(programs, plugs):
    server = serve(programs, HELLO_SECONDS=1)
    silent, plain = plugs(server, tls=False), plugs(server, tls=False)
    plain.sendall(encode(Hello(VERSION, "Ana", "t" * 16)))
    assert list(reports(plugs(server))) == [Goodbye("no_hello", {})]
    for plug in (silent, plain):
        with contextlib.suppress(ConnectionResetError):
            assert b"welcome" not in b"".join(iter(lambda plug=plug: plug.recv(4096), b""))
    assert server.process.poll() is None
    assert "Traceback" not in "".join(server.errors)


def test_one_who_does_not_read_is_dropped_and_one_too_many_is_told(programs, plugs):
    server = serve(programs, CONNECTIONS=2, REQUEST_BURST=10**6)
    seat(plugs(server), "Deaf")
    talker = plugs(server)
    heard = seat(talker, "Ana")
    assert list(reports(plugs(server))) == [Goodbye("server_full", {"most": 2})]

    text = "🐈" * limits.CHAT_CHARS
    chats = (report for report in heard if isinstance(report, Chat))
    for _ in range(1000):
        talker.sendall(encode(Say(text)) * 50)
        assert [next(chats).text for _ in range(50)] == [text] * 50
        if "Deaf is away" in "".join(server.errors):
            break
    wait_until(lambda: "Deaf is away" in "".join(server.errors))
    assert "".join(server.errors).count("does not read") == 1
    seat(plugs(server), "Bo")
    assert "Traceback" not in "".join(server.errors)


def test_sockets_that_are_being_refused_are_counted_too(programs, plugs):
    server = serve(programs, CONNECTIONS=1, CLOSING_CONNECTIONS=0)
    first = plugs(server)
    seat(first, "Ana")
    with pytest.raises(OSError):
        plugs(server)
    first.close()
    wait_until(lambda: "Ana is away" in "".join(server.errors))
    seat(plugs(server), "Bo")
