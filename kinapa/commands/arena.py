"""`kinapa arena`"""

import json
import secrets
import sys
from argparse import Namespace

from kinapa.client.arena.loader import check_bot_name
from kinapa.client.arena.tournament import Tournament, interval
from kinapa.client.arena.worker import ArenaOptions
from kinapa.client.texts import Texts
from kinapa.client.texts.columns import columns
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MAX_PLAYERS, MIN_PLAYERS, has_dummy
from kinapa.engine.teams import TEAM_TABLES

FOULS_TOLD = 5
BAR = 30


def run(args: Namespace, texts: Texts) -> None:
    _, players = texts, len(args.entrants)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise Refusal("player_count", count=players, usage=True)
    if args.in_teams and args.with_dummy:
        raise Refusal("teams_with_dummy", usage=True)
    if args.in_teams and players not in TEAM_TABLES:
        raise Refusal("teams_uneven", count=players, usage=True)
    if args.with_dummy and not has_dummy(players, wanted=True):
        raise Refusal("dummy_misfit", count=players, usage=True)
    for name in args.entrants:
        check_bot_name(name)
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    options = ArenaOptions(args.entrants, seed, args.with_dummy, args.in_teams)
    tournament = Tournament(options, args.games)
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown and sys.stderr.isatty():
            print(f"\r{line:{len(shown)}}\r", end="", file=sys.stderr, flush=True)
            shown = line

    def on_progress() -> None:
        share = tournament.played / args.games
        show(f"[{'#' * int(BAR * share):.<{BAR}}] {share:4.0%}")

    def on_foul(game: int, entrant: int, why: Refusal) -> None:
        if tournament.fouls[entrant] <= FOULS_TOLD:
            show("")
            lost = _("Game {game} is lost: {reason}", game=game + 1, reason=explain(why, _))
            print(lost, file=sys.stderr)

    try:
        tournament.run(on_progress, on_foul)
    finally:
        show("")
    if args.json:
        results = {name: getattr(tournament, name) for name in ("games", "unfinished", "wins")}
        print(json.dumps(results | {"fouls": tournament.fouls, "seed": seed}))
    else:
        _report(tournament, _)


def _report(tournament: Tournament, _: Texts) -> None:
    games, options = tournament.games, tournament.options
    rows = [
        (name, wins, f"{wins / games:.1%}", "{:.1%} - {:.1%}".format(*interval(wins, games)), fouls)
        for name, wins, fouls in zip(
            options.entrants, tournament.wins, tournament.fouls, strict=True
        )
    ]
    print(*columns((_("bot"), _("wins"), _("rate"), _("95% interval"), _("fouls")), rows), sep="\n")
    print(
        _(
            "Games: {games}, unfinished: {unfinished}. Par is {par}. Repeat with --seed {seed}.",
            games=games,
            unfinished=tournament.unfinished,
            par=f"{1 / (2 if options.teams else len(rows)):.1%}",
            seed=options.seed,
        )
    )
