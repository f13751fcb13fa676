"""Where a command's report goes: to standard output, or to the file that `--output` names."""

import io
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from kinapa.storage.folder import write_whole


@contextmanager
def reporting(args: Namespace) -> Iterator[None]:
    """Excel reads CSV as UTF-8 only after a byte-order mark, which no shell's `>` would add."""
    if not args.output:
        yield
        return
    with redirect_stdout(io.StringIO()) as report:
        yield
    text = report.getvalue().replace("\n", os.linesep)
    write_whole(args.output, text.encode("utf-8-sig" if args.csv else "utf-8"))
