"""Chat and reactions show as lines of text, and as bubbles over the seats."""

from collections import deque
from functools import partial
from typing import get_args

from kinapa.client.presenter.core.description import Bubble, Field, LogLine, Offer, ReactionKind
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.game.badges import badge_of
from kinapa.client.session import News, Session
from kinapa.client.texts import N_
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.rate_limit import RateLimit
from kinapa.protocol.text import printable

CHAT_LINES = 50
REACTION_SECONDS, CHAT_SECONDS = 2.5, 5.0

_REACTION_WORDS = {
    "laugh": N_("ha ha!"),
    "gasp": N_("oh!"),
    "doubt": N_("hmm…"),
    "clap": N_("bravo!"),
    "hurry": N_("hurry!"),
    "phew": N_("phew!"),
}


class ChatPresenter:
    """This class keeps what was said at a table, and offers the ways to say something."""

    def __init__(self, presenter: Presenter, session: Session) -> None:
        self._presenter, self._session, self._texts = presenter, session, presenter.texts
        self._lines: deque[LogLine] = deque(maxlen=CHAT_LINES)
        self._bubbles: dict[str, tuple[Bubble, float]] = {}  # by name, each with its end
        self._rate_limit = RateLimit(session.clock, limits.CHAT_BURST, limits.CHATS_A_SECOND)

    @property
    def lines(self) -> tuple[LogLine, ...]:
        return tuple(self._lines)

    def hear(self, news: News) -> None:
        _ = self._texts
        if not isinstance(news, messages.Chat | messages.Reaction) or self._is_muted(news.name):
            return
        name, now, kind = printable(news.name), self._session.server_now(), None
        if isinstance(news, messages.Chat):
            text = printable(news.text)
        elif kind := next((kind for kind in get_args(ReactionKind) if kind == news.reaction), None):
            text = _(_REACTION_WORDS[kind])
        else:
            return
        self._bubbles = {other: shown for other, shown in self._bubbles.items() if shown[1] > now}
        self._bubbles[news.name] = (
            Bubble(text, now, kind),
            now + (REACTION_SECONDS if kind else CHAT_SECONDS),
        )
        # A reaction takes a line only from somebody who has no seat to show it over.
        deal, serial = self._session.deal, self._presenter.next_serial()
        seen_anyway = kind and (not deal or news.name in deal.players)
        spoken = _("{name}: {text}", name=name, text=text)
        badge = badge_of(news.name, self._session)
        person = self._session.person(news.name)
        brief = "" if kind and person and person.bot else None  # A bot's reaction tells nothing.
        self._lines.append(
            LogLine(serial, "" if seen_anyway else text, "chat", spoken, name, badge, brief)
        )

    def bubble(self, draft: Draft, name: str) -> Bubble | None:
        """A person's last words show over their seat for a few seconds."""
        bubble, until = self._bubbles.get(name, (None, 0.0))
        if not bubble or (left := self._session.until(until)) <= 0:
            return None
        draft.stale_in(left)
        return bubble

    def field(self, draft: Draft) -> Field:
        _ = self._texts
        return Field(draft.text_offer("say", _("Say:"), self._say), limits.CHAT_CHARS)

    def reactions(self, draft: Draft, keyed: bool) -> tuple[Offer, ...]:
        _, session = self._texts, self._session
        if not session.supports("reactions") or session.lost_at is not None:
            return ()
        return tuple(
            draft.offer(
                kind,
                _(_REACTION_WORDS[kind]),
                partial(self._react, kind),
                str(key) if keyed else "",
            )
            for key, kind in enumerate(get_args(ReactionKind), 1)
        )

    def _react(self, kind: ReactionKind) -> None:
        self._session.send(messages.React(kind))

    def _say(self, text: str) -> None:
        if self._rate_limit.left < 1:
            raise Refusal("chat_too_fast")
        self._session.say(text)
        self._rate_limit.spend()

    def _is_muted(self, name: str) -> bool:
        welcome = self._session.welcome
        return self._presenter.settings.chosen.mute and not (welcome and welcome.name == name)
