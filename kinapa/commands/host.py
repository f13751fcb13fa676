"""`kinapa host`"""

from argparse import Namespace
from functools import partial

from kinapa.client.session import JoinDetails
from kinapa.client.texts import Texts
from kinapa.launch.fronts import run_front
from kinapa.launch.hosting import gateway_ports
from kinapa.launch.sessions import Sessions


def run(args: Namespace, texts: Texts) -> None:
    sessions = Sessions(args.data_dir, args.bind_asked, args.port)
    code = args.options.code if args.options else ""
    details = JoinDetails(
        args.name or "", code=code, watch=args.watch, options=args.options, flags=args.flags
    )
    run_front(args, texts, sessions, details, partial(sessions.host, gateways=gateway_ports(args)))
