"""`advisor show`."""

from __future__ import annotations

import sys
from typing import Annotated

from typer import Option

from advisor.cli import options, output
from advisor.cli.help import Help
from advisor.cli.output import err, print_json
from advisor.cli.prompts.doubt_questions import settled_if_asked
from advisor.cli.views.board import draw_board
from advisor.cli.views.source_view import rules_title, source_notes
from advisor.formats.reading import OutputFormat, shown_json, shown_text
from advisor.game.position import STANDARD
from advisor.sources.loading import load_source
from advisor.words.language import later, say
from advisor.words.move_words import rules_words

HELP = {
    "show": Help(
        later("Draw a position, or print it as text to edit."),
        [
            "advisor show deal:7",
            "advisor show deal:7 --as text > game.txt",
            "advisor show pysol:24 --as digits",
        ],
    ),
}


def show(
    *,
    source: options.Source = None,
    write_as: Annotated[
        OutputFormat | None,
        Option("--as", help=later("Print it as text to edit, as one line, or for another solver.")),
    ] = None,
    text: Annotated[bool, Option("--text", help=later("The same as --as text."))] = False,
    face_down: Annotated[
        bool, Option("--face-down", help=later("Show the face-down cards that the source names."))
    ] = False,
    as_json: options.Json = False,
    house: options.RuleOptions,
    form: options.InputOptions,
) -> None:
    loaded = load_source(options.required(source), form.reading(house))
    loaded = loaded if as_json else settled_if_asked(loaded)
    position, write_as = loaded.position, write_as or ("text" if text else None)
    if as_json:
        print_json(shown_json(loaded, write_as or "text"))
    elif write_as:
        sys.stdout.write(shown_text(loaded, write_as))
        for note in source_notes(loaded):
            output.show(note, err)
        if write_as not in ("text", "line") and position.rules != STANDARD:
            output.show(
                say("That format does not hold the house rules ({rules}).", rules=rules_words(position.rules)), err
            )
    else:
        output.show("\n".join([*source_notes(loaded, has_title=True), rules_title(loaded), ""]))
        output.show(draw_board(position, face_down=face_down))
