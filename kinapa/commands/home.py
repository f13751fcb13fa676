"""`kinapa`, with no subcommand"""

from argparse import Namespace

from kinapa.client.session import JoinDetails
from kinapa.client.texts import Texts
from kinapa.launch.fronts import run_front
from kinapa.launch.frozen import opened_without_terminal
from kinapa.launch.sessions import Sessions


def run(args: Namespace, texts: Texts) -> None:
    args.browser = args.browser or opened_without_terminal()
    run_front(args, texts, Sessions(args.data_dir), JoinDetails(""), None)
