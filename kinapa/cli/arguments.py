"""The command line."""

import argparse
import ipaddress
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kinapa import __version__
from kinapa.cli import league_arguments
from kinapa.cli.argparse_language import Parser, argparse_in, data_folder, folder_for, language_for
from kinapa.cli.argument_types import add_common, checked_by
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.bots import LEVELS
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, parse_address
from kinapa.protocol.options import DEFAULT_TABLE, Options, checked
from kinapa.protocol.text import clean_name, printable


def parse(argv: Sequence[str]) -> tuple[argparse.Namespace, Texts]:
    texts = Texts(language_for(argv))
    with argparse_in(texts):
        parser = _parser(texts, folder_for(argv))
        args = parser.parse_args(argv)
    args.command = args.command or "home"
    if args.json and args.brief:
        parser.error(texts("Choose --brief or --json, not both"))
    args.plain = args.plain or args.brief
    if args.json and args.plain:
        parser.error(texts("Choose --plain or --json, not both"))
    if getattr(args, "bot", None) is not None and (args.json or args.watch):
        parser.error(texts("--bot goes with neither --json nor --watch"))
    if args.browser and args.command not in ("home", "host", "join", "learn"):
        parser.error(texts("--browser goes with host, join, learn, or no command"))
    if args.browser and (args.plain or args.json or getattr(args, "bot", None) is not None):
        parser.error(texts("--browser goes with none of --plain, --brief, --json and --bot"))
    league_arguments.check(parser, args, texts)
    given = {name: getattr(args, name) for name in Options.__struct_fields__ if name in args}
    args.flags = tuple(given)
    args.bind_asked = getattr(args, "bind", None)
    args.bind = args.bind_asked or EVERYWHERE
    try:
        args.data_dir = data_folder(getattr(args, "data_dir", None))
        args.options = checked(Options(**given)) if given and args.command != "join" else None
    except Refusal as why:
        parser.error(explain(why, texts))
    return args, texts


def _parser(_: Texts, folder: Path | None) -> Parser:
    # No abbreviations: a flag added later would change what one means.
    about = _("A bluffing and memory card game for 2 to 8 terminals on a network.")
    parser = Parser("kinapa", description=about, allow_abbrev=False)
    parser.folder = folder
    parser.add_argument(
        "--version",
        action="version",
        version=f"kinapa {__version__}",
        help=_("show the version and exit"),
    )
    add_common(parser, _)
    _add_browser(parser, _)
    parser.set_defaults(json=False, plain=False, brief=False, browser=False, ascii=False, lang=None)
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"))

    def command(name: str, about: str) -> Parser:
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        add_common(sub, _)
        sub.folder = folder
        return sub

    host = command("host", _("start a table and sit down at it"))
    _add_browser(host, _)
    _add_player(host, _)
    _add_server(host, _)

    join = command("join", _("sit down at a table"))
    join.add_argument(
        "address",
        type=checked_by(parse_address, _),
        metavar=_("ADDRESS"),
        nargs="?",
        help=_("HOST or HOST:PORT; without it, a table on this network"),
    )
    _add_browser(join, _)
    _add_player(join, _)
    join.add_argument(
        "--table",
        type=checked_by(clean_name, _),
        default=DEFAULT_TABLE,
        help=_("the table to join, which is opened if there is none"),
    )
    join.add_argument("--code", type=printable, default="", help=_("the table's join code"))

    join.add_argument(
        "--bot", metavar="BOT", help=_("seat a bot: easy, normal, hard, or a Python file")
    )
    join.add_argument(
        "--games", type=_count(_), metavar="N", help=_("with --bot, leave after N games")
    )

    serve = command("serve", _("run a server with no screen"))
    _add_server(serve, _)
    serve.add_argument("--until-idle", action="store_true", help=argparse.SUPPRESS)
    serve.add_argument(
        "--spare-port", type=int, action="append", default=[], help=argparse.SUPPRESS
    )

    gateway = commands.add_parser("gateway")  # private, and so not listed
    add_common(gateway, _)
    _add_server(gateway, _)
    # A released server may start this program after an upgrade, and calls the SSH role "gateway".
    gateway.add_argument("--role", choices=("ssh", "web", "gateway"), default="ssh")

    learn = command("learn", _("learn the game in three minutes, by playing it"))
    _add_browser(learn, _)
    _add_name(learn, _)

    discover = command("discover", _("list the tables on this network"))
    discover.add_argument("--json", action="store_true", help=_("print one object a line"))

    arena = command("arena", _("play bots against each other"))
    arena.add_argument(
        "entrants", nargs="+", metavar="BOT", help=_("easy, normal, hard, or a Python file")
    )
    arena.add_argument(
        "--games", type=_count(_), default=1000, metavar="N", help=_("how many games (1000)")
    )
    arena.add_argument("--seed", type=int, metavar="N", help=_("repeat the run that had this seed"))
    arena.add_argument(
        "--dummy",
        dest="with_dummy",
        action="store_true",
        help=_("add the dummy, at four to seven players"),
    )
    arena.add_argument(
        "--teams",
        dest="in_teams",
        action="store_true",
        help=_("play the first, third and so on as one team, against the others"),
    )
    arena.add_argument("--json", action="store_true", help=_("print one object a line"))

    league_arguments.add_commands(command, _)

    replay = command("replay", _("step through a game record"))
    replay.add_argument(
        "file", metavar=_("FILE"), help=_("a record file, or the start of a game's id")
    )
    replay.add_argument("--json", action="store_true", help=_("print one view a line"))
    replay.add_argument(
        "--as",
        dest="player",
        type=int,
        metavar=_("PLAYER"),
        help=_("show only what this player saw, counting from 0"),
    )
    return parser


def _add_browser(parser: Parser, _: Texts) -> None:
    about = _("play in your browser, and not in this terminal")
    parser.add_argument("--browser", action="store_true", default=argparse.SUPPRESS, help=about)


def _add_name(parser: Parser, _: Texts) -> None:
    parser.add_argument(
        "--name",
        metavar=_("NAME"),
        type=checked_by(clean_name, _),
        help=_("your name at the table"),
    )


def _add_player(parser: Parser, _: Texts) -> None:
    _add_name(parser, _)
    parser.add_argument("--watch", action="store_true", help=_("watch, and never be dealt in"))
    parser.add_argument("--json", action="store_true", help=_("JSON Lines in place of a screen"))


def _add_server(parser: Parser, _: Texts) -> None:
    def port(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 65536):
            raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
        return int(text)

    def ip(text: str) -> str:
        try:
            return LOOPBACK if text == "localhost" else str(ipaddress.ip_address(text))
        except ValueError:
            advice = _("give one of this machine's IP addresses, with no port")
            raise argparse.ArgumentTypeError(advice) from None

    parser.add_argument("--bind", type=ip, metavar="IP", help=_("listen on this address alone"))
    parser.add_argument("--port", type=port, help=_("7457 at first; 0 picks a free one"))
    parser.add_argument(
        "--ssh-port", type=port, metavar="PORT", help=_("let guests play by ssh, on this port")
    )
    parser.add_argument(
        "--web-port",
        type=port,
        metavar="PORT",
        help=_("let phones and browsers play, on this port; plain HTTP, which others can read"),
    )
    add = partial(
        parser.add_argument_group(_("table options")).add_argument, default=argparse.SUPPRESS
    )
    add("--players", type=int, metavar="N", help=_("start as soon as N seats are taken"))
    add("--bots", type=int, metavar="N", help=_("seat N bots"))
    add("--bot-level", choices=LEVELS, help=_("how well the bots play"))
    add("--dummy", action="store_true", help=_("add the dummy, at four to seven players"))
    add("--teams", action="store_true", help=_("play in two teams, of two to four each"))
    seconds = partial(add, type=float, metavar=_("SECONDS"))
    seconds("--window", help=_("how long the count lasts (3)"))
    seconds("--pause", help=_("how long a reveal or a flip stays up (2); 0 for scripts"))
    seconds("--turn-time", help=_("after which a bot makes a player's move (30); 0 for never"))
    add("--memory-aid", action="store_true", help=_("keep showing the objects that were flipped"))
    add("--wins", type=int, metavar="N", help=_("the match goes to the first to N wins (3)"))
    add("--minutes", type=float, metavar="N", help=_("the match lasts N minutes"))
    add("--party", action="store_true", help=_("seat up to 64 people at several tables"))
    add("--rounds", type=int, metavar="N", help=_("a party's rounds before its final (3)"))
    add("--league", metavar=_("NAME"), help=_("play for this league, and share its games"))
    add("--code", help=_("let in only those who give this join code"))


def _count(_: Texts) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 9 and int(text)):
            raise argparse.ArgumentTypeError(_("give a whole number, from 1 to 99999999"))
        return int(text)

    return count
