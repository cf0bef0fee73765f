"""The command line: parse arguments, run a command, and turn its errors into messages."""

import argparse
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from lecturesearch.cli.commands import (
    build,
    evaluate,
    export,
    init,
    search,
    serve,
    status,
    terms,
    watch,
)
from lecturesearch.cli.terminal import Terminal, silence
from lecturesearch.course import Course
from lecturesearch.errors import LectureSearchError, UsageError
from lecturesearch.model import Method
from lecturesearch.portal import open_folder
from lecturesearch.runner.pool import collect_seldom, stop_workers

_METHODS = ", ".join(Method)
_METHOD: dict[str, Any] = {"choices": list(map(str, Method)), "metavar": "M"}
_SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend"}
_LISTS: dict[str, Any] = {**_SEVERAL, "metavar": "FILE"}

logger = logging.getLogger("lecturesearch")


def parser() -> argparse.ArgumentParser:
    """The parser of every command and option."""
    root = argparse.ArgumentParser(
        prog="lecturesearch",
        description="Key terms, search and a static site for a folder of lectures.",
    )
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def add(run: Callable[[Any, argparse.Namespace], int]) -> argparse.ArgumentParser:
        command = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run, model="", scheduler="")
        command.add_argument("folder", help="the folder of lectures, or of courses")
        command.add_argument(
            "--state", metavar="DIR", help="for derived state (FOLDER/.lecturesearch)"
        )
        if run in (terms, search, status, evaluate):
            command.add_argument("--json", action="store_true", help="print JSON")
        elif run in (build, serve, watch):
            command.add_argument("--out", metavar="DIR", help="for the site (FOLDER/site)")
            command.add_argument("--model", metavar="NAME", help="the speech model, or its folder")
            command.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster to use")
        return command

    add(build).add_argument(
        "--dry-run", action="store_true", help="only say what would be published or removed"
    )
    command = add(serve)
    command.add_argument("--port", type=int, default=8000, metavar="N", help="(8000)")
    command.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets others in (127.0.0.1)"
    )
    add(watch)
    command = add(terms)
    command.add_argument("--top", type=int, metavar="N", help="so many, even past the key terms")
    command.add_argument("--method", **_METHOD, default="two-stage", help=f"{_METHODS} (two-stage)")
    command.add_argument("--first-stage", **_METHOD, help="under --method paper (tcs)")
    command.add_argument("--reference", **_LISTS, default=[], help="lists of terms to learn from")
    command.add_argument("--train-on", metavar="FOLDER", help="the course that the lists are of")
    command.add_argument("--explain", metavar="TERM", help="why it is or is not a key term")
    command = add(evaluate)
    command.add_argument("--reference", **_LISTS, required=True, help="lists of true key terms")
    command.add_argument("--method", **_METHOD, **_SEVERAL, default=[], help="only these (all)")
    command.add_argument("--ablation", action="store_true", help="also try each set of features")
    command.add_argument("--chart", type=Path, metavar="FILE", help="a .png, .svg or .pdf to write")
    command = add(search)
    command.add_argument("query")
    command.add_argument(
        "--limit", type=int, default=10, metavar="N", help="at most so many hits (10)"
    )
    command.add_argument("--lecture", metavar="NAME", help="only where the id or title has this")
    command.add_argument("--as-typed", action="store_true", help="correct no word")
    add(status)
    command = add(export)
    command.add_argument(
        "--format", required=True, choices=["csv", "markdown", "anki", "jsonl", "chapters", "vtt"]
    )
    command.add_argument("--out", metavar="PATH", help="the file (stdout); for vtt, a folder")
    add(init)
    return root


def run(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    args = parser().parse_args(argv)
    with Terminal(logger) as terminal:
        try:
            course = (Course if _needs_one_course(args) else open_folder)(
                args.folder,
                state=args.state,
                model=args.model,
                progress=terminal.progress,
                scheduler=args.scheduler,
            )
            return int(args.run(course, args))
        except BrokenPipeError:
            raise
        except (LectureSearchError, OSError) as error:
            logger.error("%s", error)
            return 2 if isinstance(error, UsageError) else 1
        except KeyboardInterrupt:
            return 0 if args.run in (serve, watch) else 130


def _needs_one_course(args: argparse.Namespace) -> bool:
    if args.run is terms:
        return bool(args.first_stage or args.reference or args.train_on) or args.explain is not None
    return args.run in (evaluate, export)


def _interrupt_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C or a SIGTERM that comes while some object is being finalised."""
    if unraisable.exc_type is KeyboardInterrupt:
        threading.Timer(0.05, signal.raise_signal, [signal.SIGTERM]).start()
    else:
        sys.__unraisablehook__(unraisable)


def main() -> None:
    """Set up a process of our own, run the command, and exit with its status."""
    collect_seldom()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are too small to share out
    # After a stop, the workers' helper process would announce its tidying up.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _interrupt_again
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        exit_status = run()
        sys.stdout.flush()
    except BrokenPipeError:  # as in `lecturesearch terms . | head`
        silence(sys.stdout)
        exit_status = 0
    if threading.active_count() > 1:  # shutting Python down under a recogniser would crash it
        stop_workers()
        os._exit(exit_status)
    gc.freeze()  # spares the interpreter a last, long collection
    sys.exit(exit_status)
