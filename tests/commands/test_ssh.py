"""Guests, through real SSH connections to a real gateway."""

import asyncio
import contextlib
import os
import random
import re
import socket
import subprocess
import sys
import time

import asyncssh
import pyte
import pytest

from kinapa.client.tui.toolkit.theme import theme
from kinapa.protocol.limits import GUESTS_AN_ADDRESS
from kinapa.storage.run_files import read_gateway_info
from scripts.relay import Relay
from tests.commands.test_games import play
from tests.support.processes import LOCAL, QUICK, TIMEOUT, wait_until


class Guest:
    def __init__(self, connection, process):
        self.connection, self.process = connection, process
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        self.process.stdin.write(keys)

    async def until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, f"it still shows:\n{self.text}"
            with contextlib.suppress(TimeoutError):
                data = await asyncio.wait_for(self.process.stdout.read(65536), 0.1)
                assert data, f"it ended:\n{self.text}"
                self._stream.feed(data)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def answers(self, prompt, keys):
        await self.sees(prompt)
        self.type(keys)


def start(programs, *options):
    """A server's address, and its gateway's port."""
    server = programs.serve("--ssh-port", 0, *options)
    return server.address, int(re.search(r":(\d+) ", server.next_line())[1])


def connect(port, name, key=None):
    nothing_local = {"known_hosts": None, "config": None, "agent_path": None}
    return asyncssh.connect(
        "127.0.0.1", port, username=name, client_keys=key and [key], password="", **nothing_local
    )


async def visit(port, name, key=None, **env):
    connection = await connect(port, name, key)
    process = await connection.create_process(term_type="xterm", term_size=(80, 24), env=env)
    return Guest(connection, process)


def test_a_guest_plays_a_whole_game_beside_an_ordinary_client(programs):
    address, port = start(programs, "--players", 4, "--bots", 2, *QUICK, "--window", 0.1)
    client = programs.join(address, "Bo")

    async def main():
        guest = await visit(port, "Ana")

        def act():
            if re.search("←→ +choose", guest.text):
                guest.type("\x1b[C" * random.randint(1, 6) + "\r")
            elif "raising is the truth" in guest.text:
                guest.type("\x1b[B\x1b[A")
            return "wins the game" in guest.text

        record, _ = await asyncio.gather(asyncio.to_thread(play, client), guest.until(act))
        assert {"Ana", "Bo"} < set(record["players"])
        guest.type("\x03")
        assert (await guest.process.wait()).exit_status == 0

    asyncio.run(main())


def test_a_seat_comes_back_by_key_or_by_code_and_never_by_name(programs):
    _, port = start(programs, "--players", 4, "--bots", 3, "--turn-time", 0, "--code", "sesame")
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))

    class Unproved(asyncssh.SSHKeyPair):
        """Names Ana's public key, and can only sign with another."""

        def __init__(self):
            kind = key.algorithm
            super().__init__(kind, kind, [kind], [kind], key.public_data, None)

        def sign(self, data):
            return other.sign(data, other.algorithm)

    async def main():
        ana = await visit(port, "Ana", key)
        await ana.answers("Join code", "sesame\r")
        await ana.sees("★ You")
        code = re.search(r"seat (\w{6})", ana.text)[1]
        ana.connection.abort()

        for proof in (None, other, Unproved()):
            thief = await visit(port, "ana", proof)
            await thief.answers("Join code", "sesame\r")
            await thief.sees("is already at the table")
        await thief.answers("I have its code", "c")
        await thief.answers("Seat code", "AAAAAA\r")
        await thief.sees("That is not the code of")
        assert "★ You" not in thief.text

        await (await visit(port, "Ana", key)).sees("★ You")
        await thief.answers("Seat code", f"\x15{code.lower()}\r")
        await thief.sees("★ You")

    asyncio.run(main())


def test_the_same_key_and_name_get_their_screen_back_and_nobody_else_does(programs):
    address, port = start(programs)
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    bo = programs.join(address, "Bo")
    bo.expect("lobby")

    def ana_is_away():
        lobbies = [line["players"] for line in bo.heard("lobby")]
        return ["Bo", "Ana"] in lobbies and "Ana" not in lobbies[-1]

    async def main():
        ana = await visit(port, "Ana", key)
        await ana.answers("Take the tutorial", "l")
        await ana.answers("Welcome!", "\r")
        await ana.sees("You wear the crown")
        ana.connection.abort()
        await asyncio.to_thread(wait_until, ana_is_away)

        await (await visit(port, "Ana", other)).sees("is already at the table")
        await (await visit(port, "Cy", key)).sees("Take the tutorial")
        assert ana_is_away()
        back = await visit(port, "Ana", key)
        await back.sees("You wear the crown")
        await asyncio.to_thread(wait_until, lambda: not ana_is_away())

        await (await visit(port, "Ana", key, LANG="fr_FR.UTF-8")).sees("couronne")
        ended = await back.process.wait()
        assert ended.exit_status == 1 and "autre fenêtre" in ended.stderr

    asyncio.run(main())


def test_a_guest_whose_link_stalls_is_away_until_it_recovers(programs):
    address, port = start(programs)
    bo = programs.join(address, "Bo")
    bo.expect("lobby")

    async def lobby_has(*players):
        await asyncio.to_thread(bo.expect, "lobby", players=list(players))

    async def main(link):
        ana = await visit(int(link.address.rpartition(":")[2]), "Ana")
        await lobby_has("Bo", "Ana")
        link.stall()
        await lobby_has("Bo")
        link.resume()
        await lobby_has("Bo", "Ana")
        ana.connection.abort()

    with Relay(f"127.0.0.1:{port}") as link:
        asyncio.run(main(link))


def test_guests_get_the_game_alone_each_in_their_own_language_and_size(programs):
    address, port = start(programs)

    async def main():
        async with await connect(port, "Eve") as eve:
            with pytest.raises(asyncssh.ChannelOpenError):
                await eve.open_connection("127.0.0.1", int(address.rpartition(":")[2]))
            with pytest.raises(asyncssh.ChannelListenError):
                await eve.start_server(lambda *_: None, "127.0.0.1", 0)
        for attempt in (lambda eve: eve.run("id"), lambda eve: eve.start_sftp_client()):
            async with await connect(port, "Eve") as eve:
                with pytest.raises(asyncssh.ChannelOpenError):
                    await attempt(eve)
        async with await connect(port, "Eve") as eve:
            done = await eve.run()
            assert done.exit_status == 1 and "needs a terminal" in done.stderr

        ana, zoe = await visit(port, "Ana"), await visit(port, "Zoé", LANG="fr_FR.UTF-8")
        await zoe.sees("Zoé vous")
        cy = await visit(port, "Cy", COLORTERM="truecolor", COLORFGBG="0;15")
        await cy.until(lambda: cy.screen.buffer[1][0].bg == theme(light=True).background[1:])
        assert zoe.screen.buffer[1][0].bg == "default"
        whole = rf"ssh -p {port} -oHostKeyAlias=\w{{6}} NAME@127.0.0.1 -oServerAliveInterval=15"
        await ana.until(lambda: any(re.fullmatch(whole, row.strip()) for row in ana.screen.display))
        zoe.type("x" * 500_000)  # which holds up nobody
        ana.screen.resize(40, 120)
        ana.process.change_terminal_size(120, 40)
        await ana.until(lambda: "Enter" in ana.screen.display[39])
        ana.type("l")
        await ana.sees("Welcome!")

    asyncio.run(main())


def test_a_room_may_log_in_at_once_and_one_too_many_is_told_so(programs):
    _, port = start(programs)

    async def main():
        with contextlib.ExitStack() as stack:
            for _ in range(GUESTS_AN_ADDRESS - 1):  # each still being asked about the host key
                waiting = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                assert waiting.recv(100).startswith(b"SSH-2.0")
            ana = await visit(port, "Ana")
            await ana.sees("Ana you")
            done = await (await visit(port, "Bo")).process.wait(timeout=TIMEOUT)
            assert done.exit_status == 1 and "cannot take another SSH guest" in done.stderr

    asyncio.run(main())


def test_a_busy_ssh_port_is_named(programs):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        refused = programs.run("serve", *LOCAL, "--ssh-port", port)
    assert refused.wait() == 1
    assert refused.errors == [f"kinapa: Port {port} is in use. Choose another with --ssh-port.\n"]


def test_the_placeholder_is_asked_about_and_any_user_name_gets_in(programs, monkeypatch):
    _, port = start(programs)
    monkeypatch.setattr(asyncssh.connection, "saslprep", str)  # as OpenSSH sends it

    async def main():
        guest = await visit(port, "NAME")
        await guest.answers("Your name", "Ana\r")
        await guest.sees("Ana you")
        for name in ("Bo\U0001f600", "Cy\u05d0"):
            await (await visit(port, name)).sees("Players")

    asyncio.run(main())


@pytest.mark.parametrize("seed", range(2))
def test_a_long_paste_and_any_bytes_harm_nobody(programs, seed):
    _, port = start(programs)
    lots = random.Random(seed)
    pieces = [b"\x1b", b"\x1b[", b"\x1b[200~", b"\x1b[201~", b"\x1b[<0;9;9M", b"\x1b]", b"\r"]

    async def main():
        ana, connection = await visit(port, "Ana"), await connect(port, "Eve")
        await ana.sees("Ana you")
        eve = await connection.create_process(term_type="xterm", encoding=None)
        await ana.sees("Eve")
        with contextlib.suppress(BrokenPipeError):  # some keys quit
            for _ in range(300):
                noise = lots.randbytes(lots.randint(1, 40)).replace(b"\x03", b"")
                eve.stdin.write(lots.choice(pieces) + noise)
                await asyncio.sleep(0.001)
            eve.stdin.write_eof()
        assert not (await asyncio.wait_for(eve.wait(), TIMEOUT)).stderr

        bo = await visit(port, "NAME")
        moves = "\x1b[<35;9;9M" * 1000
        await bo.answers("Your name", moves + "\x1b[200~" + "x" * 6000 + "\x1b[201~\x15Bo\r")
        await bo.sees("Bo you")

    asyncio.run(main())


def test_the_gateway_needs_no_home_folder_and_speaks_the_hosts_language(tmp_path):
    pytest.importorskip("pwd")
    script = (
        "import os, pathlib, pwd, sys; os.environ.pop('HOME', 0); pwd.getpwuid = {}.__getitem__\n"
        "from kinapa.launch.ssh_gateway import run_ssh_gateway\n"
        "run_ssh_gateway(pathlib.Path(sys.argv[1]), '127.0.0.1', 0)"
    )

    async def main():
        await (await visit(read_gateway_info(tmp_path, "ssh").port, "NOM")).sees("Votre nom")

    command, environment = [sys.executable, "-c", script, tmp_path], {"KINAPA_LANG": "fr"}
    with subprocess.Popen(command, env=os.environ | environment) as gateway:
        try:
            wait_until(lambda: read_gateway_info(tmp_path, "ssh"))
            asyncio.run(main())
        finally:
            gateway.kill()
