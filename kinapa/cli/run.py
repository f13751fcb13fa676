"""The command: read the arguments, run the subcommand, and word whatever goes wrong."""

import contextlib
import errno
import importlib
import io
import os
import sys
import traceback
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO, cast

from kinapa.cli.argparse_language import language_for
from kinapa.cli.arguments import parse
from kinapa.cli.output import WatchedOutput, output_refusal
from kinapa.client.texts import Texts
from kinapa.engine.refusal import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name may be one that this terminal cannot spell.
            stream.reconfigure(encoding=_encoding(stream), errors="replace")
    argv = sys.argv[1:] if argv is None else argv
    output = WatchedOutput(sys.stdout)
    with contextlib.redirect_stdout(sys.stdout if sys.stdout.isatty() else cast(TextIO, output)):
        try:
            args, texts = parse(argv)
        except SystemExit:  # as after --help
            with contextlib.suppress(OSError):
                output.flush()
            if output.error:
                return _output_failed(output.error, Texts(language_for(argv)))
            raise
        if getattr(args, "lang", None):
            os.environ["KINAPA_LANG"] = texts.language  # for the gateways that it starts
        status = _run(args, texts, output)
    if status not in (0, 130) and _window_ends_with_us():
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            input(texts("Press Enter to close this window."))
    return status


def _encoding(stream: io.TextIOWrapper) -> str:
    """Pipes are read as UTF-8, and Windows would write them in its old code page."""
    if asked := os.environ.get("PYTHONIOENCODING"):
        return "utf-8" if asked == "utf-8" else stream.encoding  # the executable ignores it
    return "utf-8" if sys.platform == "win32" else stream.encoding


def _window_ends_with_us() -> bool:
    """After a double click, the console holds only the executable and the process it unpacked."""
    if sys.platform == "win32" and getattr(sys, "frozen", False) and len(sys.argv) == 1:
        import ctypes

        sharing = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_uint32 * 3)(), 3)
        return sharing in (1, 2) and sys.stdin.isatty() and sys.stderr.isatty()
    return False


def _run(args: Namespace, texts: Texts, output: WatchedOutput) -> int:
    terminals = [stream for stream in (0, 1, 2) if os.isatty(stream)]
    try:
        try:
            importlib.import_module(f"kinapa.commands.{args.command}").run(args, texts)
        finally:
            sys.stdout.flush()  # what was printed comes before any complaint
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if output.error:
            return _output_failed(output.error, texts)
        window_closed = not all(map(os.isatty, terminals))
        if not (
            _reader_has_gone(error) or (window_closed and isinstance(error, OSError | Refusal))
        ):
            why = error if isinstance(error, Refusal) else _crash_report(error, args.data_dir)
            return _fail(why, texts)
        _discard_output()
    return _output_failed(output.error, texts) if output.error else 0


def _output_failed(error: OSError, texts: Texts) -> int:
    gone = _reader_has_gone(error)
    _discard_output()
    return 0 if gone else _fail(output_refusal(error), texts)


def _discard_output() -> None:
    """Python would complain again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _reader_has_gone(error: Exception) -> bool:
    """As with `| head`. Windows calls that an invalid argument, with no file or code of its own."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not (error.filename or error.winerror or sys.stdout.isatty())
    return isinstance(error, BrokenPipeError)


def _fail(why: Refusal, texts: Texts) -> int:
    from kinapa.client.texts.refusals import explain

    print(f"kinapa: {explain(why, texts)}", file=sys.stderr)
    if os.environ.get("KINAPA_DETACHED"):  # its parent words this in the player's language
        import json

        print(json.dumps({"refusal": why.code, "facts": why.facts}), file=sys.stderr)
    return 2 if why.facts.get("usage") else 1


def _crash_report(error: Exception, folder: Path) -> Refusal:
    from kinapa.storage.folder import write_private

    path = folder / "crash.log"
    try:
        write_private(path, "".join(traceback.format_exception(error)).encode(errors="replace"))
    except Refusal as why:
        return why
    return Refusal("crashed", kind=type(error).__name__, path=str(path))
