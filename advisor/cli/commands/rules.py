"""`advisor rules`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from rich.padding import Padding
from typer import Option

from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import err, grid, heading, print_json, show
from advisor.formats.files import write_file
from advisor.formats.weights_text import load_weights, presets, weights_text
from advisor.game.position import Rules
from advisor.tips.catalogue import TIP_NAMES, WEIGHTS
from advisor.tips.tip import STOCKS
from advisor.words.language import later, phrase, say
from advisor.words.reason_words import tip_name

HELP = {
    "rules": Help(
        later("List the nine tips and the weights in force."),
        [
            "advisor rules --weights textbook",
            "advisor rules --out mine.yaml",
        ],
    ),
}


def rules(
    weights: options.WeightsName = None,
    target: Annotated[
        Path | None, Option("--out", help=later("Write a commented copy to edit."), readable=False)
    ] = None,
    draw: Annotated[int, Option(help=later("Show the preset that hint uses for this draw."))] = 3,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    chosen = load_weights(weights, Rules(draw))
    if target:
        write_file(
            target,
            weights_text(chosen, say("A copy of {name}, for 'advisor hint --weights FILE'.", name=chosen.name)),
            force,
        )
        err.print(say("Wrote {path}.", path=target))
    if as_json:
        values = {stock: {name: v for (s, name), v in chosen.values.items() if s == stock} for stock in STOCKS}
        switches = {name: sorted(getattr(chosen, name)) for name in ("tips_off", "weights_off", "weights_on")}
        print_json({"name": chosen.name, **switches, "presets": presets(), **values})
    elif not target:
        show(say("Weights: {name}. Presets: {presets}.", name=chosen.name, presets=", ".join(presets())))
        show(say("The three figures are for a known stock, an unknown one, and few redeals."))
        for tip in TIP_NAMES:
            heading(f"{tip}. {tip_name(tip)}" + (say(" (off)") if tip in chosen.tips_off else ""))
            table = grid("left", "right", "right", "right", "left")
            for weight in (weight for weight in WEIGHTS if weight.tip == tip):
                figures = (chosen.values.get((stock, weight.name)) for stock in STOCKS)
                cells = (f"{'-':>6}" if value is None else f"{value:6.2f}" for value in figures)
                table.add_row(
                    f"{weight.name:<18}",
                    *cells,
                    phrase(weight.meaning) + ("" if chosen.is_on(weight) else say(" (off)")),
                )
            show(Padding(table, (0, 0, 0, 2)))
