"""`advisor progress`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import err, print_error, report, show
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.standing_view import print_progress
from advisor.formats.files import write_file
from advisor.game.errors import AdvisorError, Message, OptionError
from advisor.practice.store import StoreError, exported
from advisor.sources.folders import record_files
from advisor.words.language import later, say

HELP = {
    "progress": Help(
        later("See how your play is going: wins, points lost, habits, puzzles, and what to drill next."),
        ["advisor progress", "advisor progress --add my_games/", "advisor progress --export progress.json"],
    ),
}


def progress(
    *,
    add: Annotated[
        str | None, Option(help=later("Take in a folder of older records, or one record."), metavar="FOLDER")
    ] = None,
    export: Annotated[Path | None, Option(help=later("Write all that is kept, as JSON."), readable=False)] = None,
    erase: Annotated[bool, Option("--erase", help=later("Erase all progress. Your saved games stay."))] = False,
    force: Annotated[bool, Option("--force", help=later("Overwrite the file, or erase without asking."))] = False,
    as_json: options.Json = False,
) -> None:
    if erase and add:
        raise options.exclusive("--erase", "--add")
    added = [Path(name) for name in record_files([add])] if add else []
    from advisor.practice import standing

    failures = 0 if erase and not export else _take_in(added)
    if export:
        write_file(export, json.dumps(exported(), indent=1), force)
        err.print(say("Wrote {path}.", path=export))
    if erase:
        _erase(force)
    elif as_json or not export:
        report(standing.progress(), as_json, print_progress)
    if failures:
        raise Exit(2)


def _take_in(added: list[Path]) -> int:
    """With the games of the page and of `play`. Each is kept as soon as it is done. It returns how many failed."""
    from advisor.practice import intake

    paths, reviews, failures = [*intake.waiting_games(), *added], [], 0
    if not paths:
        return 0
    with progress_bar(say("Reviewing"), len(paths)) as update:
        for done, path in enumerate(paths, 1):
            try:
                reviews.append(len(new := intake.take_in(path)))
                intake.keep_mistakes(new)
            except StoreError:
                raise
            except AdvisorError as error:
                print_error(error)
                intake.pass_over(path)
                failures += path in added
            update(done)
    show(say("New games taken in: {count}.", count=sum(reviews)), err)
    return failures


def _erase(force: bool) -> None:
    if not force:
        if not sys.stdin.isatty():
            raise OptionError(Message("erasing cannot be undone. Add --force to do it."))
        from advisor.cli.prompts.prompt import Prompt

        if Prompt().ask(say("Erase all progress? That cannot be undone. Type yes: ")).lower() not in ("yes", "はい"):
            return
    from advisor.practice import intake

    intake.erase()
    show(say("Your progress is erased."), err)
