"""Whole games inside the engine. The dealer here holds the cards; the planner is shown only a player's view."""

from __future__ import annotations

from advisor.board.bits import count, highest
from advisor.board.deal import Deal, column_to_turn, is_open, lay_out, reveal
from advisor.board.kernels import entry, kernel
from advisor.board.memory import Row, Rows
from advisor.board.spot import BLIND_DRAW, Spot, Table, next_draw, play
from advisor.engine.planner.breadth_first import FOUND, Notepad, plan, read_line
from advisor.engine.solver.depth_first import ENDGAME_STATES, WINNABLE, Search, solve_endgame
from advisor.game.sight import IDLE_PASSES

KNOWN, LEARNED, FORGOTTEN = range(3)
MOST_DECISIONS = 3000
LONGEST_LINE = 1024


@kernel
def _show_slots(table: Table, decks: Rows, game: int, slots: int) -> None:
    table.unknown_slots, table.talon_cards = ~slots, 0
    for slot in range(24):
        card = decks[game, 28 + slot] if (slots >> slot) & 1 else -1
        table.card_in[slot] = card
        if card >= 0:
            table.slot_of[card] = slot
            table.talon_cards |= 1 << card


@kernel
def _top_of_waste(waste: int, cards: int) -> int:
    rest = waste
    for _ in range(min(cards, count(waste))):
        rest ^= 1 << highest(rest)
    return waste ^ rest


@kernel
def _draw_blind(table: Table, spot: Spot) -> tuple[Spot, int]:
    """Draw until an unknown card shows. Also returns the number of redeals that it took."""
    up, anchors, home, piles, talon, waste, redeals = spot
    passes = drawn = 0
    while not drawn & table.unknown_slots:
        if waste == talon:
            waste, passes = 0, passes + 1
        drawn = next_draw(talon ^ waste, table.draw)
        waste |= drawn
    return Spot(up, anchors, home, piles, talon, waste, redeals - passes if redeals > 0 else redeals), passes


@entry
def play_by_tips(
    table: Table, deal: Deal, pad: Notepad, search: Search, seen: Row, decks: Rows, redeals: int,
    sight: int, line: Row, cards_home: Row, log: Row,
) -> None:  # fmt: skip
    """Play each deck by the planner's best line, and note how many cards reached the foundations.

    `log` receives the last game's moves up to its open endgame, as far as it has room.
    """
    for game in range(len(decks)):
        spot = lay_out(table, deal, decks, game, redeals)
        drawn = idle_passes = logged = 0
        won = False
        for _ in range(MOST_DECISIONS):
            drawn |= spot.waste
            if sight != KNOWN:
                _show_slots(table, decks, game, drawn if sight == LEARNED else _top_of_waste(spot.waste, table.draw))
            won = is_open(table, spot) and solve_endgame(table, spot, search, seen, ENDGAME_STATES) == WINNABLE
            if won or idle_passes >= IDLE_PASSES or plan(table, spot, pad, True) != FOUND:
                break
            for index in range(read_line(pad, pad.best, line)):
                move = line[index]
                if logged < len(log):
                    log[logged], logged = move, logged + 1
                if move == BLIND_DRAW:
                    spot, passes = _draw_blind(table, spot)
                    idle_passes += passes if sight == FORGOTTEN else 0
                else:
                    spot = reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move))
                    idle_passes = 0
        cards_home[game] = 52 if won else count(spot.home)
