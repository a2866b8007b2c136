"""Games that the net plays against the deck, as examples for it to learn from."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count
from advisor.board.cardsets import nth_card
from advisor.board.deal import Deal, lay_out
from advisor.board.kernels import entry, kernel
from advisor.board.memory import ANY, Grid, Ints, Row, Rows
from advisor.board.spot import SPOT_FIELDS, Spot, Table, load, store, unseen
from advisor.board.stock import STOPS, show
from advisor.engine.net.facts import FACTS
from advisor.engine.net.features import describe
from advisor.engine.net.gradients import AT_HOME, CHANCE, RIVALS, SHARE, ExampleFacts, Sizes, Targets
from advisor.engine.net.layers import Layers, start_afresh
from advisor.engine.net.lines import Lines
from advisor.engine.net.replies import best_reply

MOST_CHOICES = 128
LAMBDA = 0.8
# The columns of a game's set-up. The waste starts with DRAWN cards, and UNKNOWN is a set of talon slots.
REDEALS, TAKEBACK, FOR_SCORE, DRAWN, UNKNOWN = range(5)
Luck = Annotated[Grid, "f8", ANY, MOST_CHOICES, 4]  # For each choice: one number for a rival, and three for cards.


class Choices(Protocol):
    deal: Deal
    # The rivals of the choice in hand, the line that is played first.
    ends: Annotated[Grid, "i8", RIVALS, SPOT_FIELDS]
    endings: Annotated[Ints, "i8", RIVALS]
    # For each choice so far: its first example, and for each goal how much better it turned out than expected.
    first_example: Annotated[Ints, "i8", MOST_CHOICES + 1]
    surprise: Annotated[Grid, "f8", MOST_CHOICES, 2]


@kernel
def _pick_rivals(lines: Lines, game: Choices, luck: float) -> int:
    """Take the best lines, and for the last rival any other, so that the net also meets poor ones."""
    size = lines.size - 1  # The last one stops, and its worth is known.
    rivals = min(size, RIVALS)
    for rival in range(rivals):
        line = lines.best if rival == 0 else int(luck * size)
        if 0 < rival < RIVALS - 1 or lines.worth[line] < 0:
            for other in range(size):
                line = other if lines.worth[other] > lines.worth[line] else line
        lines.worth[line] = -1
        store(game.ends, rival, load(lines.ends, line))
        game.endings[rival] = lines.ending[line]
    return rivals


@kernel
def _set_up(table: Table, game: Choices, decks: Rows, setups: Rows, index: int) -> Spot:
    up, anchors, home, piles, talon, _, redeals = lay_out(table, game.deal, decks, index, setups[index, REDEALS])
    table.takeback, table.unknown_slots = setups[index, TAKEBACK], setups[index, UNKNOWN]
    for slot in range(24):
        table.talon_cards ^= ((table.unknown_slots >> slot) & 1) << table.card_in[slot]
    return Spot(up, anchors, home, piles, talon, (1 << setups[index, DRAWN]) - 1, redeals)


@kernel
def _any_card(cards: int, luck: float) -> int:
    return nth_card(cards, int(luck * count(cards))) if cards else 0


@kernel
def _pass_back(game: Choices, choices: int, targets: Targets) -> None:
    for goal in range(2):
        later = 0.0
        for choice in range(choices - 1, -1, -1):
            for example in range(game.first_example[choice], game.first_example[choice + 1]):
                targets[example, goal] += later
            later = LAMBDA * (game.surprise[choice, goal] + later)


@entry
def self_play(
    net: Layers, table: Table, game: Choices, lines: Lines, seen: Row, decks: Rows, setups: Rows, luck: Luck,
    facts: ExampleFacts, targets: Targets, rivals: Sizes,
) -> tuple[int, int]:  # fmt: skip
    """Play each deck, filling the last three arrays with TD(λ) examples. Returns the examples and the wins.

    `rivals` holds a choice's size at its first example, and is otherwise zero. Whatever a game's goal, each of the
    net's two values learns from the reply that is best for it.
    """
    examples = wins = 0
    for index in range(len(decks)):
        start_afresh(lines.activity)
        lines.for_score, choices = setups[index, FOR_SCORE], 0
        best_reply(net, table, _set_up(table, game, decks, setups, index), lines, seen, 0)
        while lines.best >= 0 and lines.ending[lines.best] != STOPS and choices < MOST_CHOICES:
            chance, share = lines.chance[lines.best], lines.share[lines.best]
            game.first_example[choices] = examples
            rivals[examples] = size = _pick_rivals(lines, game, luck[index, choices, 0])
            # Any unseen card is as likely in one place as another, so every rival may be shown the same ones.
            cards = unseen(table, load(game.ends, 0))
            top = _any_card(cards, luck[index, choices, 1])
            second = _any_card(cards & ~(1 << top), luck[index, choices, 2])
            third = _any_card(cards & ~(1 << top | 1 << second), luck[index, choices, 3])
            unknown_slots, talon_cards = table.unknown_slots, table.talon_cards
            for rival in range(size - 1, -1, -1):
                table.unknown_slots, table.talon_cards = unknown_slots, talon_cards
                end, ending, example = load(game.ends, rival), game.endings[rival], examples + rival
                describe(table, end, ending, lines.activity.facts)
                for place in range(FACTS):
                    facts[example, place] = lines.activity.facts[place]
                best_reply(net, table, show(table, end, ending, top, second, third), lines, seen, 0)
                targets[example, CHANCE], targets[example, SHARE] = lines.best_chance, lines.best_share
                targets[example, AT_HOME] = count(end.home) / 52
            game.surprise[choices, CHANCE] = lines.best_chance - chance
            game.surprise[choices, SHARE] = lines.best_share - share
            examples, choices = examples + size, choices + 1
        wins += lines.best_chance == 1
        game.first_example[choices] = examples
        _pass_back(game, choices, targets)
    return examples, wins
