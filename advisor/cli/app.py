"""The `advisor` command: its list of commands, and what all of them do on an error."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, NoReturn, cast

import typer

from advisor import __version__
from advisor.cli import options
from advisor.cli.help import HELP_OPTIONS, CommandWithHelp, GroupWithHelp, Help
from advisor.cli.output import err, print_error
from advisor.cli.views.board import draw_board
from advisor.cli.views.waiting import show_waits
from advisor.formats.files import cannot_read, cannot_write
from advisor.game.errors import AdvisorError, Message, has_room, out_of_memory
from advisor.words.language import Language, later, set_language
from advisor.words.system import system_language

LARGEST_PIECE = 200  # Megabytes: more than any library or table that is loaded at once.

HELP = Help(
    later("Ranked, explained advice for Klondike solitaire."),
    [
        "advisor hint deal:7",
        "advisor serve",
        "advisor play",
        "advisor replay one-blunder --html review.html",
    ],
)

# Each command is the function of its name in a file of `commands`, and has its entry in that file's HELP.
COMMANDS = {
    "hint": "hint",
    "serve": "serve",
    "play": "play",
    "replay": "replay",
    "drill": "drill",
    "progress": "show_progress",
    "show": "show",
    "solve": "solve",
    "deals": "list_deals",
    "rules": "rules",
    "bench": "measure",
    "compare": "measure",
    "ablate": "measure",
    "tune": "improve",
    "train": "improve",
}


def _print_version(asked: bool) -> None:
    if asked:
        print(f"advisor {__version__}")
        raise typer.Exit


def _before_any_command(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help=later("Print the version."), callback=_print_version)
    ] = False,
    lang: options.Lang = None,
) -> None:
    if not context.invoked_subcommand:
        context.get_help()
        raise typer.Exit(2)


def prepare(arguments: list[str]) -> Callable[..., object]:
    """Set up the language and the streams, and load only the command that was asked for, if one was."""
    # Help is built before the options are parsed, so --lang is looked for here too.
    asked = re.search(r"(?:^|\0)--lang[=\0](en|ja)(?:\0|$)", "\0".join(arguments))
    set_language(cast("Language", asked[1]) if asked else system_language())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    show_waits()
    app = typer.Typer(
        **HELP.arguments(),
        cls=GroupWithHelp,
        invoke_without_command=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": HELP_OPTIONS},
    )
    app.callback()(_before_any_command)
    for name in COMMANDS.keys() & arguments[:1] or COMMANDS:
        module = import_module(f"advisor.cli.commands.{COMMANDS[name]}")
        app.command(cls=CommandWithHelp, **module.HELP[name].arguments())(options.spread(getattr(module, name)))
    return app


def run(app: Callable[..., object]) -> None:
    try:
        try:
            app(prog_name="advisor")
        finally:
            sys.stdout.flush()  # Here, a failure can still be reported.
    except AdvisorError as error:
        _fail(error)
    except (MemoryError, OSError, ImportError, RuntimeError, SystemError) as error:
        # A library that cannot be loaded, or a thread that cannot start, does not say that memory is why.
        if isinstance(error, MemoryError) or not has_room(LARGEST_PIECE):
            _fail(out_of_memory())
        if not isinstance(error, OSError):
            raise
        if error.filename:  # Such as a name too long for the file system.
            _fail(cannot_read(error.filename, error))
        # Files report their own faults, so this is the output. Python would try to flush it again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            sys.exit(1)  # The reader has closed the pipe.
        _fail(cannot_write(Message("the output"), error))


def _fail(error: AdvisorError) -> NoReturn:
    print_error(error)
    if error.position:
        err.print(draw_board(error.position))
    sys.exit(2)
