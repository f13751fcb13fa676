"""Being at a table: what each typed line does."""

from collections.abc import Callable
from functools import partial

from kinapa.client.plain import choices, describe, options, words
from kinapa.client.plain.narrator import Narrator, Write
from kinapa.client.session import News, Session
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, guide
from kinapa.client.texts.names import Names
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.options import Options


class PlainTable:
    def __init__(
        self, session: Session, texts: Texts, settings: Settings, write: Write, led: bool = False
    ) -> None:
        self.session, self._texts, self._settings = session, texts, settings
        self.narrator = Narrator(session, texts, settings, write, led)
        self.quitting = False  # the player wants the program to end, not the home menu
        self._asked: Options | None = None  # so that quick changes add up on a slow link
        self._with_words: dict[str | None, Callable[[str], None]] = {
            "say": session.say,
            "set": self._set,
            "bots": self._bots,
            "remove": lambda name: session.send(messages.Remove(name)),
        }
        self._alone: dict[str | None, Callable[[], None]] = {
            **{word: partial(self._answer, word) for word in words.ANSWERS},
            **{word: partial(self._look, word) for word in ("hand", "seats", "objects")},
            "start": self._start,
            "force": partial(session.send, messages.Start(now=True)),
            "ready": partial(session.send, messages.Ready(True)),
            "wait": partial(session.send, messages.Ready(False)),
            "first": lambda: self._configure(options.first_game_switched(self._options)),
            "options": self._list_options,
            "who": self._who,
            "turn": self.narrator.prompt,
            "score": lambda: self.narrator.say(*describe.score(session, texts)),
            "recap": self._recap,
            "pause": partial(session.send, messages.Pause(True)),
            "resume": partial(session.send, messages.Pause(False)),
            "abandon": self._abandon,
            "bell": self._bell,
            "leave": partial(session.leave, keep_seat=False),
            "quit": self.quit,
            "help": lambda: self.narrator.say(*words.commands(texts)),
            "rules": self._rules,
        }
        session.listeners.append(self._hear)

    def read(self, line: str) -> None:
        """A command that takes no words is obeyed only alone, so stray chat does nothing."""
        command, rest = words.split(line)
        try:
            if command in self._with_words:
                self._with_words[command](rest)
            elif command in self._alone and not rest:
                self._alone[command]()
            else:
                self._move(line)
        except Refusal as why:
            self.narrator.complain(why)

    def quit(self) -> None:
        self.quitting = True
        self.session.leave(keep_seat=True)

    @property
    def _roster(self) -> messages.Roster:
        if not self.session.roster:
            raise Refusal("not_connected")
        return self.session.roster

    @property
    def _options(self) -> Options:
        return self._asked or self._roster.options

    def _hear(self, news: News) -> None:
        granted = isinstance(news, messages.Roster) and news.options == self._asked
        if granted or isinstance(news, (messages.Refused, messages.Welcome, messages.Deal)):
            self._asked = None

    def _move(self, line: str) -> None:
        _, session = self._texts, self.session
        position, names = session.position, Names.at(session, _)
        if session.legal and position and names and (move := choices.pick(line, position, names)):
            session.play(move)
        elif line.strip()[:1].isdigit():
            self.narrator.say(_("That is not one of the choices now."))
            self.narrator.prompt()
        else:
            advice = _(
                "Not understood. Type “{help}”, or “{say}” and a message.", **words.spoken(_)
            )
            self.narrator.say(advice)

    def _answer(self, word: str) -> None:
        session, count = self.session, self.session.count
        names = Names.at(session, self._texts)
        if not count or not names or not session.counting:
            if session.position and not session.over and not session.legal:
                raise Refusal("no_count")
            self.narrator.prompt()
            return
        hand = [seat for seat in count.seats if names.holds(seat)]
        reserve = [seat for seat in count.seats if not names.holds(seat)]
        named = {"up": hand or reserve, "reserve": reserve}.get(word, list(count.seats))
        if not named:
            raise Refusal("answer_not_yours")
        session.raise_seats(() if word == "down" else (*session.answer, *named))
        self.narrator.say(self.narrator.answer())

    def _look(self, what: str) -> None:
        position, names = self.session.position, Names.at(self.session, self._texts)
        if not position or not names:
            raise Refusal("no_game")
        lines = {
            "hand": describe.hand(names, position.aid),
            "seats": describe.seats(names),
            "objects": describe.objects(position, self._texts),
        }
        self.narrator.say(*lines[what])

    def _start(self) -> None:
        may_start = self.session.has_controls or self._roster.deals
        self.session.send(messages.Start() if may_start else messages.Ready(True))

    def _set(self, order: str) -> None:
        if changed := options.changed(self._options, order):
            self._configure(changed)
        else:
            self._list_options()

    def _bots(self, count: str) -> None:
        step = {"": 1, "+": 1, "-": -1}.get(count)
        self._set(f"bots {max(0, self._options.bots + step) if step else count}")

    def _configure(self, wanted: Options) -> None:
        if wanted == self._options:
            self.narrator.say(self._texts("That is so already."))
        else:
            self.session.send(messages.Configure(wanted))
            self._asked = wanted

    def _list_options(self) -> None:
        _ = self._texts
        self.narrator.say(
            _("Options: {options}.", options=options.listed(self._roster.options, _)),
            _("The count lasts “window” seconds, and a move may take “turn-time” seconds."),
            _("Change one as in “{set} window 10” or “{set} memory-aid {on}”.", **words.spoken(_)),
        )

    def _who(self) -> None:
        self.narrator.say(describe.people_line(self._roster, self._texts))
        if welcome := self.session.welcome:
            self.narrator.say(*describe.invitation(welcome, self._roster, self._texts))

    def _recap(self) -> None:
        _, recap = self._texts, self.narrator.recap
        self.narrator.say(
            *describe.whole_recap(recap, _) if recap else [_("No game has ended yet.")]
        )

    def _abandon(self) -> None:
        self.session.send(messages.Abandon(not (self.session.me and self.session.me.abandons)))

    def _bell(self) -> None:
        _, on = self._texts, not self._settings.chosen.bell
        self.narrator.remember(bell=on)
        self.narrator.say(_("The bell is on.") if on else _("The bell is off."), call=True)

    def _rules(self) -> None:
        position = self.session.position
        for section in guide.rules(self._texts, position.view if position else None):
            self.narrator.say(*section)
