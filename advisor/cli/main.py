"""The `advisor` command: its list of commands, and what all of them do on an error."""

from __future__ import annotations

import atexit
import gc
import io
import logging
import sys
from typing import Annotated

import typer

from advisor import __version__
from advisor.cli import hint, improve, measure, options, play, replay, show, solve
from advisor.cli.board import draw_board
from advisor.cli.output import err, print_error
from advisor.formats.files import cannot_read
from advisor.game.errors import AdvisorError
from advisor.words.language import locale_language, say, set_language

EXAMPLES = """Examples:

advisor hint deal:7

advisor play

advisor replay one-blunder --html review.html"""

app = typer.Typer(
    help="Ranked, explained advice for Klondike solitaire.",
    epilog=EXAMPLES,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=hint.EXAMPLES)(hint.hint)
app.command(epilog=play.EXAMPLES)(play.play)
app.command(epilog=replay.EXAMPLES)(replay.replay)
app.command(epilog=show.SHOW_EXAMPLES)(show.show)
app.command(epilog=solve.EXAMPLES)(solve.solve)
app.command(epilog=show.RULES_EXAMPLES)(show.rules)
app.command(epilog=measure.BENCH_EXAMPLES)(measure.bench)
app.command(epilog=measure.COMPARE_EXAMPLES)(measure.compare)
app.command(epilog=measure.ABLATE_EXAMPLES)(measure.ablate)
app.command(epilog=improve.TUNE_EXAMPLES)(improve.tune)
app.command(epilog=improve.TRAIN_EXAMPLES)(improve.train)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"advisor {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
    lang: options.Lang = None,
) -> None:
    """Only here to carry the options that may come before a command."""


class _CompileNotice(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        err.print(say("Compiling the engine. This happens once, and takes 10 to 20 seconds."))


def main() -> None:
    # Importing Numba makes many objects and no garbage. Sweeping them, then and at exit, would slow each start.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    set_language(locale_language())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    compiling = logging.getLogger("advisor.compiling")
    compiling.setLevel(logging.INFO)
    compiling.handlers = [_CompileNotice()]
    try:
        app(prog_name="advisor")
    except AdvisorError as error:
        print_error(error)
        if error.position:
            err.print(draw_board(error.position))
        sys.exit(2)
    except OSError as error:  # Such as a name too long for the file system.
        print_error(cannot_read(error.filename or "-", error))
        sys.exit(2)
