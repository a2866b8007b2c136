"""Games that the net plays against the deck, as examples for it to learn from."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.deal import Deal, lay_out
from advisor.board.kernels import entry, kernel
from advisor.board.memory import ANY, Floats, Grid, Ints, Row, Rows
from advisor.board.spot import SPOT_FIELDS, UNLIMITED, Table, load, pile_size, store, turn_up
from advisor.engine.net.features import FACTS, describe
from advisor.engine.net.gradients import RIVALS, ExampleFacts, Singles, Sizes
from advisor.engine.net.layers import Layers, start_afresh
from advisor.engine.net.lines import Lines, best_reply, line_column, line_end

MOST_CHOICES = 21  # One for each card turned.
BUDGET = 150
LAMBDA = 0.8


class Choices(Protocol):
    deal: Deal
    # The rivals of the choice in hand, the line that is played first.
    ends: Annotated[Grid, "i8", RIVALS, SPOT_FIELDS]
    columns: Annotated[Ints, "i8", RIVALS]
    # For each choice so far: its first example, and how much better it turned out than expected.
    first_example: Annotated[Ints, "i8", MOST_CHOICES + 1]
    surprise: Annotated[Floats, "f8", MOST_CHOICES]


@kernel
def _pick_rivals(table: Table, lines: Lines, game: Choices, luck: float) -> int:
    """Take the best lines, and for the last rival any other, so that the net also meets poor ones."""
    rivals = min(lines.size, RIVALS)
    for rival in range(rivals):
        line = int(luck * lines.size)
        if rival < RIVALS - 1 or lines.chance[line] < 0:
            for other in range(lines.size):
                line = other if lines.chance[other] > lines.chance[line] else line
        lines.chance[line] = -1
        store(game.ends, rival, line_end(table, lines, line))
        game.columns[rival] = line_column(table, lines, line)
    return rivals


@entry
def self_play(
    net: Layers, table: Table, game: Choices, lines: Lines, seen: Row, decks: Rows,
    luck: Annotated[Grid, "f8", ANY, MOST_CHOICES], facts: ExampleFacts, targets: Singles, rivals: Sizes,
) -> tuple[int, int]:  # fmt: skip
    """Play each deck, filling the last three arrays with TD(λ) examples. Returns the examples and the wins.

    `rivals` holds a choice's size at its first example, and is otherwise zero. `luck` has a random number
    for each choice.
    """
    examples = wins = 0
    for index in range(len(decks)):
        start_afresh(lines.activity)
        outlook = best_reply(net, table, lay_out(table, game.deal, decks, index, UNLIMITED), lines, seen, BUDGET)
        choices = 0
        while lines.best >= 0:
            game.first_example[choices], expected = examples, outlook
            rivals[examples] = size = _pick_rivals(table, lines, game, luck[index, choices])
            played = game.columns[0]
            card = game.deal.dealt[8 * played + pile_size(load(game.ends, 0).piles, played) - 1]
            for rival in range(size - 1, -1, -1):
                end = load(game.ends, rival)
                describe(table, end, lines.activity.facts)
                for place in range(FACTS):
                    facts[examples + rival, place] = lines.activity.facts[place]
                # Any unseen card is as likely in one column as another, so every rival may turn this one.
                outlook = best_reply(net, table, turn_up(table, end, game.columns[rival], card), lines, seen, BUDGET)
                targets[examples + rival] = outlook
            game.surprise[choices] = outlook - expected
            examples, choices = examples + size, choices + 1
        wins += outlook == 1
        game.first_example[choices], later = examples, 0.0
        for choice in range(choices - 1, -1, -1):
            for example in range(game.first_example[choice], game.first_example[choice + 1]):
                targets[example] += later
            later = LAMBDA * (game.surprise[choice] + later)
    return examples, wins
