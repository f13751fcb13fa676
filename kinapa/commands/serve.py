"""`kinapa serve`"""

from argparse import Namespace

from kinapa.client.texts import Texts
from kinapa.launch.serving import run_server


def run(args: Namespace, texts: Texts) -> None:
    run_server(args)
