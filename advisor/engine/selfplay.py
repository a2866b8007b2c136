"""Games that the net plays against the deck, as examples for it to learn from."""

from __future__ import annotations

import math

from advisor.engine.compiler import entry, kernel
from advisor.engine.deal import Deal, lay_out, reveal
from advisor.engine.features import FACTS, describe
from advisor.engine.lines import Lines, best_reply, line_column, line_end
from advisor.engine.net import Net, start_afresh
from advisor.engine.records import Array
from advisor.engine.spot import UNLIMITED, Table

MOST_EXAMPLES = 21  # A game gives one for each card turned.
BUDGET = 150
LAMBDA = 0.5
# Lines this close to the best are tried now and then, so that the net learns what second best is worth.
TEMPERATURE = 0.01


@kernel
def _pick(lines: Lines, luck: float) -> int:
    best = lines.chance[lines.best]
    total = 0.0
    for line in range(lines.size):
        total += math.exp((lines.chance[line] - best) / TEMPERATURE)
    total *= luck
    for line in range(lines.size):
        total -= math.exp((lines.chance[line] - best) / TEMPERATURE)
        if total <= 0:
            return line
    return lines.best


@entry
def self_play(
    net: Net, table: Table, deal: Deal, lines: Lines, seen: Array, decks: Array, luck: Array, facts: Array,
    targets: Array, chosen: Array,
) -> tuple[int, int]:  # fmt: skip
    """Play each deck, fill `facts` and `targets` with TD(λ) examples, and count the examples and the wins.

    `luck` holds a random number for each choice; `chosen` is scratch space.
    """
    examples = wins = 0
    for game in range(len(decks)):
        start_afresh(lines.activity)
        spot = lay_out(table, deal, decks[game], UNLIMITED)
        first = examples
        outlook = best_reply(net, table, spot, lines, seen, BUDGET)
        while lines.best >= 0:
            line = _pick(lines, luck[game, examples - first])
            end = line_end(table, lines, line)
            describe(table, end, lines.activity.facts)
            for place in range(FACTS):
                facts[examples, place] = lines.activity.facts[place]
            chosen[examples] = lines.chance[line]
            spot = reveal(table, deal, end, line_column(table, lines, line))
            outlook = targets[examples] = best_reply(net, table, spot, lines, seen, BUDGET)
            examples += 1
        wins += outlook == 1
        for example in range(examples - 2, first - 1, -1):
            # Only the later surprise is passed back, so a second-best choice does not lower earlier targets.
            surprise = targets[example + 1] - chosen[example + 1]
            targets[example] = min(max(targets[example] + LAMBDA * surprise, 0.0), 1.0)
    return examples, wins
