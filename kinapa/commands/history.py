"""`kinapa history`"""

import json
import sys
from argparse import Namespace

from kinapa.client.history.export import find, save, spell_summary
from kinapa.client.history.one_shot import opened
from kinapa.client.history.sheets import as_csv, as_markdown
from kinapa.client.presenter.archive.access import Access
from kinapa.client.settings import Settings, login_name
from kinapa.client.texts import Texts, listings
from kinapa.commands.report import reporting
from kinapa.launch.fronts import run_flow, screen_is_wanted
from kinapa.protocol.messages import Mark
from kinapa.storage.archive import Archive, Summary

COLUMNS = "id", "date", "league", "players", "bots", "winner", "turns", "struck", "struck_by"


def run(args: Namespace, texts: Texts) -> None:
    _ = texts
    with opened(args.data_dir) as archive:
        if args.save is not None:
            path = str(save(find(archive, args.save), args.output))
            print(json.dumps({"path": path}) if args.json else _("Saved as {path}", path=path))
        elif not (args.csv or args.markdown or args.of_league) and screen_is_wanted(args):
            from kinapa.client.presenter.archive.history import HistoryFlow

            access = Access(archive, Settings(args.data_dir).chosen.name or login_name())
            run_flow(args, texts, lambda presenter: HistoryFlow(presenter, access))
        else:
            with reporting(args):
                _list(archive, args.of_league or "", args, texts)


def _list(archive: Archive, league: str, args: Namespace, _: Texts) -> None:
    games, struck = archive.latest(league=league), archive.in_force(league).struck
    if not games:
        why = listings.why_no_ladder(archive, league, _) if league else listings.no_games(_)
        print(why, file=sys.stderr if args.json or args.csv or args.markdown else sys.stdout)
    if args.json:
        for game in games:
            print(json.dumps(spell_summary(game, struck.get(game.id))))
    elif args.csv:
        # A program that counts on the released columns meets another only along with teams.
        columns = (*COLUMNS, "teams") if any(game.teams for game in games) else COLUMNS
        cells = (_csv_cells(game, struck.get(game.id)) for game in games)
        print(as_csv([columns, *([row[name] for name in columns] for row in cells)]), end="")
    elif games and args.markdown:
        rows = (listings.game_row(game, _, struck.get(game.id)) for game in games)
        print(as_markdown([listings.game_headings(_), *rows], left=5), end="")
    elif games:
        print(*listings.game_lines(games, _, struck), sep="\n")


def _csv_cells(game: Summary, strike: Mark | None) -> dict[str, object]:
    return spell_summary(game, strike) | {
        "players": listings.listed_names(game.players),
        "bots": listings.listed_names(game.players[bot] for bot in game.about.bots),
        "winner": None if game.winner is None else game.players[game.winner],
    }
