"""One person's games on a ladder, in words and figures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kinapa.client.texts import Texts
from kinapa.client.texts.league import change
from kinapa.engine.teams import team_of
from kinapa.protocol.text import printable
from kinapa.storage.ladder import FIRST_RATING, WON, Ladder, LadderRow

RECENT = 10  # games


def standing(rank: int, row: LadderRow, _: Texts) -> str:
    rating = f"{row.rating:.0f} ±{row.margin:.0f}"
    if row.provisional:
        rating = _("{rating} (provisional)", rating=rating)
    facts = {"rank": rank, "rating": rating, "wins": row.wins, "games": row.games}
    return _("Rank {rank}, rating {rating}. Games won: {wins} of {games}.", **facts)


def form(row: LadderRow, _: Texts) -> str:
    recent = row.played[-RECENT:]
    before = row.played[-RECENT - 1].rating if row.games > RECENT else FIRST_RATING
    letters = _.pgettext("won", "W"), _.pgettext("lost", "L")
    return _(
        "Recent form, latest last: {results} (rating {change}).",
        results=" ".join(letters[past.outcome != WON] for past in recent),
        change=change(row.rating - before),
    )


def bluffs(row: LadderRow, _: Texts) -> str:
    if not row.bluffs:
        return _("No bluff so far.")
    return _(
        "Bluffs: {bluffs}. Got away: {unseen} ({share}%). Caught: {caught}.",
        bluffs=row.bluffs,
        unseen=row.unseen,
        share=round(100 * row.unseen / row.bluffs),
        caught=row.bluffs - row.unseen,
    )


def course(ratings: Sequence[float], first: str, last: str, _: Texts) -> str:
    return _(
        "From {first} to {last}, the rating went from {start} to {end}. "
        "Its highest was {high}, and its lowest {low}.",
        first=first,
        last=last,
        start=round(ratings[0]),
        end=round(ratings[-1]),
        high=round(max(ratings)),
        low=round(min(ratings)),
    )


def colleague_cells(ladder: Ladder, row: LadderRow, _: Texts) -> Iterator[tuple[str, ...]]:
    """The headings, and then a row for each opponent, the most usual first."""
    yield _("against"), _("games"), _("wins"), _("their wins")
    mine = {past.game.id: past for past in row.played}
    met: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for other in ladder.ranking:
        if other is row:
            continue
        for past in other.played:
            own = mine.get(past.game.id)
            if own and not (past.game.teams and team_of(own.player) == team_of(past.player)):
                met[other.name].append((own.outcome, past.outcome))
    for name, games in sorted(met.items(), key=lambda item: -len(item[1])):
        wins = (outcomes.count(WON) for outcomes in zip(*games, strict=True))
        yield printable(name), str(len(games)), *map(str, wins)
