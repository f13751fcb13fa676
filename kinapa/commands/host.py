"""`kinapa host`"""

from argparse import Namespace
from functools import partial

from kinapa.client.session import Ticket
from kinapa.client.texts import Texts
from kinapa.launch.fronts import run_front
from kinapa.launch.sessions import Visits


def run(args: Namespace, texts: Texts) -> None:
    visits = Visits(args.data_dir, args.bind, args.port)
    code = args.options.code if args.options else ""
    ticket = Ticket(args.name or "", code=code, watch=args.watch, options=args.options)
    run_front(args, texts, visits, ticket, partial(visits.host, ssh_port=args.ssh_port))
