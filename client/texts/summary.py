"""A league's summary as lines to paste into a chat, and as an object for programs.

No line begins with a name, since a chat takes some first letters for a command or a quotation.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from kinapa.client.history.sheets import chat_text
from kinapa.client.texts import Texts, league, listings
from kinapa.client.texts.names import some_names
from kinapa.protocol.messages import Feat
from kinapa.storage.period import LEADERS, Bluff, PeriodSummary
from kinapa.storage.seasons import Title

MOST_TITLES = 3  # of seasons and parties, and likewise the most people named for their matches


def summary_lines(summary: PeriodSummary, _: Texts) -> Iterator[str]:
    first, last = (day.isoformat() for day in summary.period)
    days = first if first == last else _("{first} to {last}", first=first, last=last)
    yield f"Kinapa · {listings.ladder_title(chat_text(summary.league), _)} · {days}"
    if summary.games:
        people = _.ngettext("{n} person", "{n} people", summary.people)
        yield f"{listings.game_count(summary.games, _)}, {people}."
    else:
        yield _("No game was played.")
    yield from _title_lines(summary.titles, _)
    records = {feat.kind for feat in summary.records}
    yield from (_feat_line(feat, _) for feat in summary.feats if feat.kind not in records)
    yield from (_record_line(feat, _) for feat in summary.records)
    if summary.best_bluff:
        yield _bluff_line(summary.best_bluff, _)
    if summary.standings:
        season = summary.season and _season(summary.season, _)
        yield _("Standings, {season}:", season=season) if season else _("Standings:")
        for row in summary.standings[:LEADERS]:
            moved = f" ({league.change(row.today)})" if round(row.today) else ""
            yield f"{row.rank}. {chat_text(row.name)} {league.rating_with_margin(row)}{moved}"
        if any(row.provisional for row in summary.standings[:LEADERS]):
            yield listings.provisional_note(_)
        yield from filter(None, [league.lead(summary.standings, _, chat_text)])
    if summary.last_day:
        yield _("The season's last day is {date}.", date=chat_text(summary.last_day))


def spell_period(summary: PeriodSummary, _: Texts) -> dict[str, Any]:
    """Names are exact here, except in `lines`."""
    feats = {feat.kind: {"names": feat.names, "figure": feat.figure} for feat in summary.feats}
    leaders = [
        {field: getattr(row, field) for field in ("rank", "name", "rating", "margin")}
        | {"change": row.today}
        for row in summary.standings[:LEADERS]
    ]
    return {
        "league": summary.league,
        "first_day": summary.period.first.isoformat(),
        "last_day": summary.period.last.isoformat(),
        "games": summary.games,
        "people": summary.people,
        **{kind: feats.get(kind) for kind in ("wins", "climb", "streak")},
        "records": list(map(asdict, summary.records)),
        "best_bluff": summary.best_bluff and summary.best_bluff._asdict(),
        "titles": [title._asdict() for title in summary.titles],
        "leaders": leaders,
        "lines": list(summary_lines(summary, _)),
    }


def _names(names: Sequence[str], _: Texts) -> str:
    return some_names(names, _, called=chat_text)


def _season(name: str, _: Texts) -> str:
    return listings.season_title(name, _, chat_text)


def _title_lines(titles: Sequence[Title], _: Texts) -> Iterator[str]:
    for title in [title for title in titles if title.kind != "match"][:MOST_TITLES]:
        won = _season(title.season, _) if title.season else _("Party")
        yield _("{title}, champion: {names}.", title=won, names=_names(title.champions, _))
    matches = Counter(name for it in titles if it.kind == "match" for name in it.champions)
    if matches:
        most = sorted(matches.items(), key=lambda item: (-item[1], item[0]))[:MOST_TITLES]
        counts = ", ".join(f"{chat_text(name)} ({count})" for name, count in most)
        yield _("Matches won: {counts}.", counts=counts)


def _feat_line(feat: Feat, _: Texts) -> str:
    facts = {"names": _names(feat.names, _), "figure": feat.figure}
    return {
        "wins": _("Most wins: {names}, with {figure}.", **facts),
        "climb": _("Best climb: {names}, up {figure} points.", **facts),
        "streak": _("Longest streak: {names}, with {figure} wins in a row.", **facts),
    }[feat.kind]


def _record_line(feat: Feat, _: Texts) -> str:
    facts = {"names": _names(feat.names, _), "figure": feat.figure, "before": feat.before}
    return {
        "streak": _("New record for wins in a row: {figure}, by {names} (was {before}).", **facts),
        "day": _("New record for wins in a day: {figure}, by {names} (was {before}).", **facts),
        "bluffs": _(
            "New record for bluffs unseen in a game: {figure}, by {names} (was {before}).", **facts
        ),
        "turns": _("New longest game: {figure} turns, won by {names} (was {before}).", **facts),
    }[feat.kind]


def _bluff_line(bluff: Bluff, _: Texts) -> str:
    facts = {"name": chat_text(bluff.name), "other": chat_text(bluff.asker), "number": bluff.number}
    line = _("Best bluff: {name} kept the {number} from {other}.", **facts)
    return line + " " + _("That card could have won the game.") if bluff.saved_the_game else line
