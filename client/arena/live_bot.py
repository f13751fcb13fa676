"""The front that seats somebody's bot at a real table."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TypeVar

from kinapa.client.arena.loader import TIMEOUT, CheckedBot
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import Texts
from kinapa.client.threads import in_thread
from kinapa.engine.bots.base import Bot
from kinapa.engine.legal import Question
from kinapa.engine.refusal import Refusal
from kinapa.engine.teams import partners_of
from kinapa.protocol import messages

T = TypeVar("T")


class LiveBot:
    def __init__(
        self,
        session: Session,
        kind: type[Bot],
        path: Path,
        texts: Texts,
        write: Callable[[str], None],
    ) -> None:
        self._session, self._kind, self._path = session, kind, path
        self._texts, self._write = texts, write
        self._news: asyncio.Queue[News] = asyncio.Queue()
        self._deal: messages.Deal | None = None
        self._position: messages.Position | None = None
        self._bot: CheckedBot | None = None
        self._doing = "", 0
        self._games = 0
        session.listeners.append(self._news.put_nowait)

    async def run(self, games: int | None) -> None:
        """Play so many games, or until stopped. A foul gives up the seat, and is raised."""
        try:
            while (news := await self._news.get()) is not Change.ENDED:
                await self._hear(news)
                if self._games == games:
                    break
        finally:
            if not self._session.ended:
                self._session.leave(keep_seat=False)
        if self._session.cause:
            raise self._session.cause

    async def _hear(self, news: News) -> None:
        _, session = self._texts, self._session
        match news:
            case messages.Welcome():
                self._write(_("{name} is at the table.", name=news.name))
            case messages.Roster(playing=False) if session.me and not session.me.ready:
                self._send(lambda: session.send(messages.Ready(True)))
            case messages.Deal() if news != self._deal:
                self._deal, self._position, self._bot = news, None, None
                if (player := news.you) is not None:
                    partners = partners_of(player, len(news.players), news.teams)
                    self._bot = await self._think(
                        lambda: CheckedBot(
                            self._kind, self._path, player, Random(), partners, self._note
                        )
                    )
            case messages.Position():
                await self._see(news)
            case Change.COUNT_OPENED:
                await self._answer()
            case messages.Over() if self._bot and self._position:
                self._games += 1
                if (winner := self._position.view.winner) is not None:
                    self._write(_("{name} wins the game.", name=news.record.players[winner]))

    async def _see(self, position: messages.Position) -> None:
        bot, before, self._position = self._bot, self._position, position
        if bot and (not before or before.step != position.step):
            bot.step = position.step
            await self._think(lambda: bot.see(position.view))
        if bot and position.legal:
            move = await self._think(lambda: bot.move(position.view, position.legal))
            if self._session.position and self._session.position.step == position.step:
                self._send(lambda: self._session.play(move))

    async def _answer(self) -> None:
        bot, position, count = self._bot, self._position, self._session.count
        if bot and position and count and count.seats:
            question = Question(count.number, count.raised, count.seats)
            raised = await self._think(lambda: bot.answer(position.view, question))
            if self._session.count is count:
                self._send(lambda: self._session.raise_seats(raised))

    async def _think(self, call: Callable[[], T]) -> T:
        """Apart from the loop, which must go on answering the server's pings."""
        try:
            return await asyncio.wait_for(in_thread(call), TIMEOUT)
        except TimeoutError:
            (method, step), path, seconds = self._doing, str(self._path), f"{TIMEOUT:g}"
            raise Refusal(
                "bot_stalled", path=path, method=method, step=step, seconds=seconds
            ) from None

    def _note(self, method: str | None, step: int) -> None:
        self._doing = method or "", step

    @staticmethod
    def _send(send: Callable[[], None]) -> None:
        with contextlib.suppress(Refusal):  # the link fell or the count ended; no fault of the bot
            send()
