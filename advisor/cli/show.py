"""`advisor show` and `advisor rules`, which need no engine."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from rich.padding import Padding
from typer import Option

from advisor.cli import options, output
from advisor.cli.board import draw_board, rules_line
from advisor.cli.output import err, grid, heading, out, print_json, safe, say_format
from advisor.formats.files import write_file
from advisor.formats.sources import OutputFormat, export, load_source
from advisor.formats.weights import load_weights, presets, weights_text
from advisor.game.position import STANDARD, Rules
from advisor.strategy.tips import STOCKS, TIP_NAMES, WEIGHTS
from advisor.words.language import say
from advisor.words.reasons import tip_name

SHOW_EXAMPLES = """Examples:

advisor show deal:7

advisor show deal:7 --as text > game.txt

advisor show pysol:24 --as digits"""

RULES_EXAMPLES = """Examples:

advisor rules --weights textbook

advisor rules --out mine.yaml"""


def show(
    source: options.Source = None,
    write_as: Annotated[
        OutputFormat | None,
        Option("--as", help="Print it as text to edit, as one line, or for another solver."),
    ] = None,
    text: Annotated[bool, Option("--text", help="The same as --as text.")] = False,
    face_down: Annotated[bool, Option("--face-down", help="Show the face-down cards that the source names.")] = False,
    as_json: options.Json = False,
    draw: options.Draw = 3,
    redeals: options.Redeals = "unlimited",
    takeback: options.Takeback = True,
    form: options.Format = None,
    pick: options.Pick = None,
    lang: options.Lang = None,
) -> None:
    """Draw a position, or print it as text to edit."""
    loaded = load_source(options.required(source), options.reading(draw, redeals, takeback, form, pick))
    position, write_as = loaded.position, write_as or ("text" if text else None)
    if as_json:
        written = {"text": export(position, write_as)} if write_as else {}
        moves = list(map(str, position.legal_moves()))
        print_json({"position": str(position), "format": loaded.format, "legal_moves": moves, **written})
    elif write_as:
        sys.stdout.write(export(position, write_as))
        say_format(loaded, err)
        if write_as not in ("text", "line") and position.rules != STANDARD:
            err.print(say("That format does not hold the house rules ({rules}).", rules=rules_line(position)))
    else:
        say_format(loaded)
        out.print(rules_line(position) + "\n")
        output.show(draw_board(position, face_down=face_down))


def rules(
    weights: options.WeightsName = None,
    target: Annotated[Path | None, Option("--out", help="Write a commented copy to edit.", readable=False)] = None,
    draw: Annotated[int, Option(help="Show the preset that hint uses for this draw.")] = 3,
    force: options.Force = False,
    as_json: options.Json = False,
    lang: options.Lang = None,
) -> None:
    """List the nine tips and the weights in force."""
    chosen = load_weights(weights, Rules(draw))
    if target:
        write_file(
            target,
            weights_text(chosen, f"A copy of {safe(chosen.name)}, for 'advisor hint --weights FILE'."),
            force,
        )
        err.print(say("Wrote {path}.", path=target))
    if as_json:
        values = {stock: {name: v for (s, name), v in chosen.values.items() if s == stock} for stock in STOCKS}
        print_json({"name": chosen.name, "tips_off": sorted(chosen.tips_off), "presets": presets(), **values})
    elif not target:
        out.print(say("Weights: {name}. Presets: {presets}.", name=chosen.name, presets=", ".join(presets())))
        out.print(say("The two figures are for a known stock and an unknown one."))
        for tip in TIP_NAMES:
            heading(f"{tip}. {tip_name(tip)}" + (say(" (off)") if tip in chosen.tips_off else ""))
            table = grid("left", "right", "right", "left")
            for weight in (weight for weight in WEIGHTS if weight.tip == tip):
                figures = (chosen.values.get((stock, weight.name)) for stock in STOCKS)
                cells = (f"{'-':>6}" if value is None else f"{value:6.2f}" for value in figures)
                table.add_row(f"{weight.name:<18}", *cells, f" {weight.meaning}")
            output.show(Padding(table, (0, 0, 0, 2)))
