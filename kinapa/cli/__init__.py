"""The command line: its arguments, its output, and the `main` that the `kinapa` command runs."""

from kinapa.cli.run import main as main
