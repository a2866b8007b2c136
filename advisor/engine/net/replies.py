"""Looking past a line's new card, to the best reply for each card that it could be."""

from __future__ import annotations

from advisor.board.bits import count, lowest
from advisor.board.cardsets import nth_card
from advisor.board.deal import is_open
from advisor.board.kernels import entry, large_kernel
from advisor.board.memory import Row, Rows
from advisor.board.spot import Spot, Table, load, unseen
from advisor.board.stock import DRAWS_KNOWN, DRAWS_NEW, STOPS, name_slot, show
from advisor.engine.net.layers import Layers, start_afresh, value
from advisor.engine.net.lines import Lines, find_lines
from advisor.engine.solver.depth_first import ENDGAME_STATES, PAUSED, WINNABLE, solve_endgame
from advisor.engine.solver.steps import settle

REPLY_BUDGET, REPLY_DRAWS = 150, 6  # Spots, and known draws followed under a limit on redeals.
PATIENCE = 20  # With no line found, search this many times the budget before taking the game for lost.


@large_kernel
def best_reply(net: Layers, table: Table, spot: Spot, lines: Lines, seen: Row, draws: int) -> float:
    """The worth of a spot with no card waiting to show: the solver's if it is open, else the net's best line's."""
    if not is_open(table, spot):
        return find_lines(net, table, spot, lines, REPLY_BUDGET, PATIENCE * REPLY_BUDGET, draws)
    lines.search.scoring = 1
    verdict = solve_endgame(table, spot, lines.search, seen, ENDGAME_STATES)
    lines.best, lines.best_chance = -1, 0.5 if verdict == PAUSED else 1.0 if verdict == WINNABLE else 0.0
    lines.best_share = lines.best_chance + (1 - lines.best_chance) * lines.search.most_home / 52
    return lines.best_share if lines.for_score else lines.best_chance


@entry
def ways_to_show(table: Table, end: Spot, ending: int) -> int:
    """One for each card that may be on top. In a draw of three, each card also takes each other place once."""
    return 1 if ending == DRAWS_KNOWN else count(unseen(table, end))


@entry
def show_one_way(table: Table, end: Spot, ending: int, way: int) -> Spot:
    """It changes the table, as `show` does."""
    cards = unseen(table, end)
    ways = max(count(cards), 1)
    second, third = (way + max(ways // 3, 1)) % ways, (way + max(2 * ways // 3, 2)) % ways
    return show(
        table,
        end,
        ending,
        nth_card(cards | 1 << 52, way),
        nth_card(cards | 1 << 52, second),
        nth_card(cards | 1 << 52, third),
    )


@large_kernel
def _look_past(net: Layers, table: Table, end: Spot, ending: int, lines: Lines, seen: Row, draws: int) -> float:
    unknown_slots, talon_cards, total, ways = (
        table.unknown_slots,
        table.talon_cards,
        0.0,
        ways_to_show(table, end, ending),
    )
    for way in range(ways):
        lines.if_shown[way] = best_reply(net, table, show_one_way(table, end, ending, way), lines, seen, draws)
        table.unknown_slots, table.talon_cards = unknown_slots, talon_cards
        total += lines.if_shown[way]
    return total / ways


@entry
def look_past(net: Layers, table: Table, end: Spot, ending: int, lines: Lines, seen: Row, draws: int) -> float:
    """The mean worth of the best reply, over every card that the line's ending could show."""
    start_afresh(lines.activity)
    return _look_past(net, table, end, ending, lines, seen, draws)


@entry
def mean_over_stocks(
    net: Layers, table: Table, spot: Spot, column: int, shuffles: Rows, lines: Lines, seen: Row, look: bool
) -> tuple[float, float]:
    """The mean worth and chance at a line's end, over ways to fill the talon's unknown slots from these shuffles.

    A card waits to turn in `column`, unless that is -1. With `look`, each stock's line is valued past its card.
    """
    start_afresh(lines.activity)
    unknown_slots, talon_cards, total, chances = table.unknown_slots, table.talon_cards, 0.0, 0.0
    for shuffle in range(len(shuffles)):
        for place in range(count(unknown_slots)):
            name_slot(table, lowest(table.unknown_slots), shuffles[shuffle, place])
        end, ending = settle(table, spot), column
        if column >= 0:
            value(net, lines.activity, table, end, column)
            worth = lines.activity.share if lines.for_score else lines.activity.chance
            chances += lines.activity.chance
        else:
            worth, ending = best_reply(net, table, spot, lines, seen, 0), STOPS
            chances += lines.best_chance
            if lines.best >= 0:
                end, ending = load(lines.ends, lines.best), lines.ending[lines.best]
        total += _look_past(net, table, end, ending, lines, seen, 0) if look and ending < DRAWS_NEW else worth
        table.unknown_slots, table.talon_cards = unknown_slots, talon_cards
    return total / len(shuffles), chances / len(shuffles)
