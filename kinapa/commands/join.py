"""`kinapa join`"""

from argparse import Namespace
from functools import partial

from kinapa.client.session import JoinDetails
from kinapa.client.texts import Texts
from kinapa.launch.fronts import run_bot, run_front
from kinapa.launch.sessions import Sessions
from kinapa.protocol.options import DEFAULT_TABLE


def run(args: Namespace, texts: Texts) -> None:
    sessions = Sessions(args.data_dir)
    details = JoinDetails(args.name or "", args.table, args.code, args.watch)
    opener = partial(sessions.join, address=args.address) if args.address else sessions.join_nearby
    if args.bot is not None:
        run_bot(args, texts, sessions, details, opener)
    else:
        chosen = args.address or args.table != DEFAULT_TABLE
        run_front(args, texts, sessions, details, opener if chosen else None)
