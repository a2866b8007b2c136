"""`advisor rules`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from rich.padding import Padding
from typer import Option

from advisor.cli import options, output
from advisor.cli.output import err, grid, heading, out, print_json, safe
from advisor.formats.files import write_file
from advisor.formats.weights_text import load_weights, presets, weights_text
from advisor.game.position import Rules
from advisor.tips.tip import STOCKS, TIP_NAMES, WEIGHTS
from advisor.words.language import say
from advisor.words.reason_words import tip_name

EXAMPLES = {
    "rules": """Examples:

advisor rules --weights textbook

advisor rules --out mine.yaml""",
}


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
