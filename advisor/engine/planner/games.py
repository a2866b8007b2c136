"""Whole games inside the engine. The dealer here holds the cards; the planner is shown only a player's view."""

from __future__ import annotations

from advisor.board.bits import count, highest
from advisor.board.cardsets import KINGS, built_up, children, twins
from advisor.board.deal import Deal, column_to_turn, is_open, lay_out, reveal
from advisor.board.kernels import entry, kernel
from advisor.board.memory import Row, Rows
from advisor.board.pool import CAPACITY
from advisor.board.spot import (
    BLIND_DRAW,
    CARD,
    NO_MOVE,
    UNLIMITED,
    Spot,
    Table,
    covering,
    in_talon,
    play,
    unseen,
    with_a_place,
)
from advisor.board.stock import draw_on, draw_once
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
from advisor.game.stock_memory import IDLE_PASSES

KNOWS_ALL, KEEPS_NOTES, KEEPS_NONE, NOTES_TOPS = range(4)  # What the player knows of the stock, as in `Stock`.
MOST_DECISIONS = 3000
LONGEST_LINE = 1024
FIRST_SPOTS = 100  # With no line among so many, the game is most often dead.
LARGER_TABLE = 1 << 17
# In place of the cards home: the planner found no room for a line, or the game needs another of the long searches.
TO_BE_DUG, TOO_HARD = 253, 254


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
def _is_plainly_dead(table: Table, spot: Spot) -> bool:
    """Whether no card could be turned even if the whole talon were in reach, and no move took a place away."""
    alone, talon = spot.anchors & ~covering(table, spot), in_talon(table, spot)
    home = built_up(spot.home, spot.up | talon)
    gone_up = home & spot.up & ~spot.anchors
    places, before = with_a_place(spot) | gone_up | twins(gone_up), -1
    while places != before:
        before = places
        places |= children(places & (talon | home)) | (KINGS if alone & (places | home) or home & KINGS else 0)
    return not spot.anchors & ~alone & (places | home)


@kernel
def _plan_unless_dead(table: Table, spot: Spot, pad: Notepad, search: Search, seen: Row, more_seen: Row) -> int:
    """The same as `plan`. But the solver proves a game dead far sooner than a search that has to meet every spot."""
    is_known = not spot.talon & table.unknown_slots
    if is_known and _is_plainly_dead(table, spot):
        return DEAD
    pad.room, pad.patience = CAPACITY, FIRST_SPOTS if is_known else CAPACITY
    found = plan(table, spot, pad, True)
    if found != OUT_OF_ROOM or not is_known:
        return found
    scoring, search.scoring, pad.patience = search.scoring, 0, CAPACITY
    verdict = search_briefly(table, spot, search, seen, ENDGAME_STATES, True)
    if verdict == PAUSED:
        verdict = search_briefly(table, spot, search, more_seen, 3 * len(more_seen) // 4, True)
    search.scoring = scoring
    return DEAD if verdict == UNWINNABLE else plan(table, spot, pad, True)


@entry
def play_by_tips(
    table: Table, deal: Deal, pad: Notepad, search: Search, seen: Row, more_seen: Row, decks: Rows, redeals: int,
    memory: int, for_score: bool, line: Row, given: int, cards_home: Row, log: Row,
) -> int:  # fmt: skip
    """Play each deck by the planner's best line, and note how many cards reached the foundations.

    The first game starts with the `given` moves in `line`. It stops at a game that it cannot finish, and returns how
    many came before. `log` receives the last game's moves up to its open endgame, as far as it has room, then NO_MOVE.
    """
    search.scoring = for_score
    for game in range(len(decks)):
        spot = lay_out(table, deal, decks, game, redeals)
        drawn = idle_passes = logged = 0
        verdict, found = UNWINNABLE, DEAD
        for _ in range(MOST_DECISIONS):
            drawn |= _top_of_waste(spot.waste, 1) if memory == NOTES_TOPS else spot.waste
            if memory != KNOWS_ALL:
                _show_slots(
                    table, decks, game, _top_of_waste(spot.waste, table.draw) if memory == KEEPS_NONE else drawn
                )
                if count(unseen(table, spot)) == 1:
                    _show_slots(table, decks, game, (1 << 24) - 1)
            if is_open(table, spot):
                verdict = solve_endgame(table, spot, search, seen, ENDGAME_STATES)
                if for_score:
                    found = DEAD
                    break
            if verdict != UNWINNABLE or idle_passes >= IDLE_PASSES:
                break
            found = FOUND if given else _plan_unless_dead(table, spot, pad, search, seen, more_seen)
            if found != FOUND:
                break
            length, given = given if given else next_line(table, pad, line), 0
            for index in range(length):
                move = line[index]
                if logged < len(log) - 1:
                    log[logged], logged = move, logged + 1
                if move >= BLIND_DRAW:
                    before, _ = draw_on(table, spot, 0 if move == BLIND_DRAW else 1 << (move & CARD))
                    idle_passes += memory == KEEPS_NONE and redeals == UNLIMITED and before.waste < spot.waste
                    spot = draw_once(table, before)
                else:
                    spot = reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move))
                    drawn, idle_passes = drawn | _top_of_waste(spot.waste, 1), 0
        if for_score and found == DEAD and not is_open(table, spot):
            verdict = search_briefly(table, spot, search, seen, ENDGAME_STATES, True)
        log[logged] = NO_MOVE
        if verdict == PAUSED or found == OUT_OF_ROOM:
            cards_home[game] = TO_BE_DUG if verdict != PAUSED and logged < len(log) - 1 else TOO_HARD
            return game
        home = 52 if verdict == WINNABLE else search.most_home if for_score and found == DEAD else count(spot.home)
        cards_home[game] = home
    return len(decks)
