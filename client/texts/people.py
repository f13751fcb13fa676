"""Tables and the people at them, in sentences."""

from collections.abc import Iterator

from kinapa.client.texts import Texts
from kinapa.client.texts.narration import Sentence
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Listing, Notice, Person, Roster
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.protocol.text import printable


def table_title(listing: Listing, address: Address, _: Texts) -> str:
    if listing.table != DEFAULT_TABLE:
        return printable(listing.table)
    if listing.first:
        return _("{name}'s table", name=printable(listing.first))
    return _("Table at {address}", address=address.shortest)


def table_state(listing: Listing, _: Texts) -> str:
    parts = [
        _.ngettext("{n} person", "{n} people", listing.people) if listing.people else _("empty")
    ]
    if listing.bots:
        parts.append(_.ngettext("{n} bot", "{n} bots", listing.bots))
    if listing.league:
        parts.append(_("league {league}", league=printable(listing.league)))
    marks = {_("party"): listing.party, _("playing"): listing.playing, _("code"): listing.locked}
    return ", ".join([*parts, *(mark for mark, holds in marks.items() if holds)])


def roster_news(before: Roster, after: Roster, reader: str, _: Texts) -> Iterator[Sentence]:
    """What changed between two rosters. What a screen shows anyway is only said aloud."""
    known = {person.name: person for person in before.people}
    for person in after.people:
        was = known.get(person.name)
        if not was and person.formerly in known:
            was = known[person.formerly]
            yield Sentence(_("{old} is now called {new}.", old=was.name, new=person.name))
        if not person.bot:
            yield from _news_of(was, person, after.playing, _)
    if after.options.party and after.deals != before.deals and after.playing:
        match = after.match
        yield Sentence(
            _("The final begins.") if match.final else _("Round {round} begins.", round=match.round)
        )
    if before.paused_by and not after.paused_by and before.playing == after.playing:
        yield Sentence(_("The game goes on."))
    renamed = any((p.formerly, p.name) == (before.first, after.first) for p in after.people)
    if after.first and after.first != before.first and not renamed:
        if after.first == reader:
            yield Sentence(_("You now have the table's controls."))
        else:
            yield Sentence(_("{name} now has the table's controls.", name=after.first))
    handover = after.handover
    if handover and handover != before.handover and handover.accepted and not handover.due:
        yield Sentence(_("The table moves to {name}'s after this game.", name=handover.to))
    if after.options != before.options:
        yield Sentence(options_line(after.options, _, unlike=before.options), lasting="")


def schedule_line(notice: Notice, _: Texts) -> str:
    name = printable(str(notice.facts.get("name", "")))
    if notice.code == "final_called":
        return _("{name} has called the final: it comes next.", name=name)
    return _("{name} has added five minutes.", name=name) if notice.code == "time_added" else ""


def notice_line(notice: Notice, _: Texts) -> Sentence | None:
    name, whom = (str(notice.facts.get(fact, "")) for fact in ("name", "whom"))
    texts = {
        "let_in": _("{name} has let {whom} back into their seat.", name=name, whom=whom),
        "left": _("{name} has left.", name=name),
        "handover_declined": _("{name} would rather not host the table.", name=name),
        "handover_failed": _("The table could not move, and stays where it is."),
        "server_error": _("The server met an error of its own. The table carries on."),
        "time_ran_out": _("Time ran out: a bot moves for {name}.", name=name),
    }
    if notice.code == "game_unkept":
        text = _("The server cannot add this game to its history yet. It keeps trying.")
        return Sentence(text, "warning")
    if notice.code == "clocks_differ":
        days = notice.facts.get("days")
        text = _(
            "The date on {name}'s computer differs from the table's (days apart: {days}). "
            "Correct the wrong one, or games may be rated out of order.",
            name=name,
            days=f"{abs(days):.0f}" if isinstance(days, int | float) else "?",
        )
        return Sentence(text, "warning")
    return Sentence(texts[notice.code]) if notice.code in texts else None


def options_line(options: Options, _: Texts, unlike: Options | None = None) -> str:
    """Every option by its flag's name or, with `unlike`, those that differ from it."""

    def shown(name: str) -> str:
        value = options.wins_needed if name == "wins" else getattr(options, name)
        # A change of code is not spelled out, since it may be meant to keep a listener out.
        if isinstance(value, bool) or (unlike and name == "code") or value is None or value == "":
            return _("yes") if value else _("no")
        return f"{value:g}" if isinstance(value, float) else printable(str(value))

    listed = (
        f"{name.replace('_', '-')} {shown(name)}"
        for name in Options.__struct_fields__
        if not unlike or getattr(options, name) != getattr(unlike, name)
    )
    return _("Options: {options}.", options=", ".join(listed))


def _news_of(was: Person | None, now: Person, playing: bool, _: Texts) -> Iterator[Sentence]:
    name = now.name
    if not was:
        yield Sentence(_("{name} has arrived.", name=name))
        return
    if now.idle and not was.idle:
        yield Sentence(_("{name} is idle, so a bot plays for them.", name=name))
    elif now.stood_in and not was.stood_in:
        yield Sentence(_("A bot stands in for {name}.", name=name))
    elif now.away and not was.away:
        yield Sentence(_("{name} is away.", name=name))
    elif (was.away or was.idle) and not (now.away or now.idle):
        yield Sentence(_("{name} is back.", name=name))
    if now.sits_out and not was.sits_out:
        yield Sentence(_("{name} sits out from the next game.", name=name))
    elif was.sits_out and not now.sits_out:
        yield Sentence(_("{name} plays again from the next game.", name=name))
    if playing and now.abandons and not was.abandons:
        yield Sentence(
            _("{name} proposes to abandon this game. It ends if all its players do.", name=name)
        )
    elif playing and was.abandons and not now.abandons:
        yield Sentence(_("{name} wants to play on after all.", name=name))
    if now.learning and not was.learning:
        yield Sentence(_("{name} is taking the tutorial.", name=name), lasting="")
    if now.ready and not was.ready:
        yield Sentence(_("{name} is ready.", name=name), lasting="")
    elif was.ready and not now.ready and not playing:
        yield Sentence(_("{name} is not ready.", name=name), lasting="")
