"""The command line of the commands that read or change the games kept here."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kinapa.cli.argparse_language import Parser
from kinapa.cli.argument_types import add_common, checked_by
from kinapa.client.texts import Texts
from kinapa.protocol.limits import LONGEST_PERIOD_DAYS
from kinapa.protocol.text import clean_name

Command = Callable[[str, str], Parser]


def add_commands(command: Command, _: Texts) -> None:
    name = checked_by(clean_name, _)
    # Not `league`, which is a table's option.
    league = partial(Parser.add_argument, dest="of_league", type=name, metavar=_("NAME"))

    ladder = command("ladder", _("show the ratings, from the games kept here"))
    league(ladder, "--league", default=None, help=_("count only this league's games"))
    ladder.add_argument(
        "--season",
        type=name,
        metavar=_("NAME"),
        help=_("one of the league's seasons, first, or all; without it, the current one"),
    )
    _add_formats(ladder, _)

    history = command("history", _("list the games kept here, to replay or save them"))
    league(history, "--league", help=_("only this league's games"))
    _add_formats(history, _)
    history.add_argument("--save", metavar="ID", help=_("save this game as a record file"))

    _add_marks(
        command("league", _("sum up a league's week, begin a season, or correct the league")), _
    )

    export = command("export", _("write games and marks to one file"))
    export.add_argument(
        "file", type=Path, metavar=_("FILE"), help=_("a file that is not there yet")
    )
    league(export, "--league", help=_("only this league's games"))

    merge = command("import", _("add the games and marks of exports or game records"))
    merge.add_argument(
        "files", type=Path, nargs="+", metavar=_("FILE"), help=_("an export, or a game record")
    )
    for parser in (export, merge):
        parser.add_argument("--json", action="store_true", help=_("print one object a line"))


def check(parser: Parser, args: argparse.Namespace, _: Texts) -> None:
    if not 1 <= getattr(args, "days", 1) <= LONGEST_PERIOD_DAYS:
        parser.error(_("--days goes from 1 to {most}", most=LONGEST_PERIOD_DAYS))
    forms = sum(getattr(args, form, False) for form in ("json", "csv", "markdown"))
    if getattr(args, "output", None) and not forms and getattr(args, "save", None) is None:
        parser.error(_("--output goes with --csv, --markdown, --json or --save"))
    if forms > 1:
        parser.error(_("Choose one of --json, --csv and --markdown"))
    if getattr(args, "save", None) is not None and (args.csv or args.markdown):
        parser.error(_("--save goes with neither --csv nor --markdown"))
    if (getattr(args, "season", None) or "all").lower() != "all" and not args.of_league:
        parser.error(_("--season goes with --league"))


def _add_formats(parser: Parser, _: Texts) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one object a line"))
    parser.add_argument("--csv", action="store_true", help=_("print CSV, for a spreadsheet"))
    parser.add_argument("--markdown", action="store_true", help=_("print Markdown, for a wiki"))
    parser.add_argument(
        "--output", type=Path, metavar=_("FILE"), help=_("write this file, in place of printing")
    )


def _add_marks(league: Parser, _: Texts) -> None:
    name = checked_by(clean_name, _)

    def add_flags(parser: Parser) -> None:
        add = partial(parser.add_argument, default=argparse.SUPPRESS)
        add(
            "--name",
            metavar=_("NAME"),
            type=name,
            help=_("who signs the mark, if not your saved name"),
        )
        add("--json", action="store_true", help=_("print one object a line"))

    def action(word: str, about: str) -> Parser:
        sub = actions.add_parser(word, help=about, description=about, allow_abbrev=False)
        add_common(sub, _)
        add_flags(sub)
        return sub

    league.add_argument("of_league", type=name, metavar=_("LEAGUE"), help=_("the league's name"))
    add_flags(league)
    actions = league.add_subparsers(dest="action", metavar=_("COMMAND"), required=True)
    summary = action("summary", _("print the last days' news, to paste into a chat"))
    days = _("how many days, with today (7)")
    summary.add_argument("--days", type=int, default=7, metavar="N", help=days)
    merge = action("merge", _("count one name's games as another's"))
    merge.add_argument("person", type=name, metavar=_("NAME"), help=_("the name that goes"))
    merge.add_argument("into", type=name, metavar=_("INTO"), help=_("the name that stays"))
    season = action("season", _("begin a season now, and keep the earlier ones"))
    season.add_argument("subject", type=name, metavar=_("NAME"), help=_("the new season's name"))
    until = action("until", _("give the current season a last day"))
    until.add_argument("subject", metavar=_("DATE"), help=_("such as 2027-03-31"))
    for word, about in (
        ("strike", _("take a game out of the ladder")),
        ("undo", _("take a mark back")),
    ):
        action(word, about).add_argument("subject", metavar="ID", help=_("the start of its id"))
    action("marks", _("list the league's marks"))
    action("champions", _("list the champions of seasons, matches and parties"))
