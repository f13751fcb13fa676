"""`kinapa gateway`, which is private: `--ssh-port` and `--web-port` start it."""

from argparse import Namespace

from kinapa.client.texts import Texts


def run(args: Namespace, texts: Texts) -> None:
    if args.role == "web":
        from kinapa.launch.web_gateway import run_web_gateway

        run_web_gateway(args.data_dir, args.bind, args.port)
    else:
        from kinapa.launch.ssh_gateway import run_ssh_gateway

        run_ssh_gateway(args.data_dir, args.bind, args.ssh_port if args.port is None else args.port)
