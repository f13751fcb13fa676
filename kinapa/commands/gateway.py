"""`kinapa gateway`, which is private: `--ssh-port` starts it."""

from argparse import Namespace

from kinapa.client.texts import Texts
from kinapa.launch.ssh_gateway import run_ssh_gateway


def run(args: Namespace, texts: Texts) -> None:
    run_ssh_gateway(args)
