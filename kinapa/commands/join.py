"""`kinapa join`"""

from argparse import Namespace
from functools import partial

from kinapa.client.session import Ticket
from kinapa.client.texts import Texts
from kinapa.launch.fronts import run_bot, run_front
from kinapa.launch.sessions import Visits
from kinapa.protocol.options import DEFAULT_TABLE


def run(args: Namespace, texts: Texts) -> None:
    visits = Visits(args.data_dir)
    ticket = Ticket(args.name or "", args.table, args.code, args.watch)
    opener = partial(visits.join, address=args.address) if args.address else visits.join_nearby
    if args.bot:
        run_bot(args, texts, visits, ticket, opener)
    else:
        chosen = args.address or args.table != DEFAULT_TABLE
        run_front(args, texts, visits, ticket, opener if chosen else None)
