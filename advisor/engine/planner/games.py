"""Whole games inside the engine. The dealer here holds the cards; the planner is shown only a player's view."""

from __future__ import annotations

from advisor.board.bits import count, highest
from advisor.board.deal import Deal, column_to_turn, is_open, lay_out, reveal
from advisor.board.kernels import entry, kernel
from advisor.board.memory import Row, Rows
from advisor.board.spot import BLIND_DRAW, Spot, Table, next_draw, play, unseen
from advisor.engine.planner.breadth_first import DEAD, FOUND, OUT_OF_ROOM, Notepad, next_line, plan
from advisor.engine.solver.depth_first import (
    ENDGAME_STATES,
    PAUSED,
    UNWINNABLE,
    WINNABLE,
    Search,
    search_briefly,
    solve_endgame,
)
from advisor.game.sight import IDLE_PASSES

KNOWN, LEARNED, FORGOTTEN = range(3)
MOST_DECISIONS = 3000
LONGEST_LINE = 1024
TOO_HARD = 254  # In place of the cards home, for a game that needs one of the long searches.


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
        verdict, found = UNWINNABLE, DEAD
        for _ in range(MOST_DECISIONS):
            drawn |= spot.waste
            if sight != KNOWN:
                _show_slots(table, decks, game, drawn if sight == LEARNED else _top_of_waste(spot.waste, table.draw))
                if count(unseen(table, spot)) == 1:
                    _show_slots(table, decks, game, (1 << 24) - 1)
            if is_open(table, spot):
                verdict = solve_endgame(table, spot, search, seen, ENDGAME_STATES)
            if verdict != UNWINNABLE or idle_passes >= IDLE_PASSES:
                break
            found = plan(table, spot, pad, True)
            if found == OUT_OF_ROOM and not spot.talon & table.unknown_slots:
                is_dead = search_briefly(table, spot, search, seen, ENDGAME_STATES, True) == UNWINNABLE
                found = DEAD if is_dead else OUT_OF_ROOM
            if found != FOUND:
                break
            for index in range(next_line(table, pad, line)):
                move = line[index]
                if logged < len(log):
                    log[logged], logged = move, logged + 1
                if move == BLIND_DRAW:
                    spot, passes = _draw_blind(table, spot)
                    idle_passes += passes if sight == FORGOTTEN else 0
                else:
                    spot = reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move))
                    idle_passes = 0
        too_hard = verdict == PAUSED or found == OUT_OF_ROOM
        cards_home[game] = TOO_HARD if too_hard else 52 if verdict == WINNABLE else count(spot.home)
