"""`kinapa learn`"""

from argparse import Namespace

from kinapa.client.session import Ticket
from kinapa.client.texts import Texts
from kinapa.launch.fronts import run_front
from kinapa.launch.sessions import Visits


def run(args: Namespace, texts: Texts) -> None:
    run_front(args, texts, Visits(args.data_dir), Ticket(args.name or ""), None)
