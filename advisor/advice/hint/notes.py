"""What a hint says besides its suggestions: moves held back, notes on the game, and the nudge."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.advice.hint.results import HeldBack, Suggestion
from advisor.engine import Plan, Planner
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.tips.reasons import Reason
from advisor.words.language import say
from advisor.words.move_words import card_names, move_words
from advisor.words.reason_words import reason_words


def warning_against(planner: Planner, position: Position, move: Move) -> Reason | None:
    """The most telling cost of the move by itself, if it has one."""
    costs = [reason for reason in planner.reasons(position, [move]) if reason.weight.warns]
    return max(costs, key=lambda reason: reason.weight.warns, default=None)


def held_back(planner: Planner, position: Position, plan: Plan, best: Suggestion) -> Iterator[HeldBack]:
    if plan.wins:
        return
    passed = {move.card for move in best.line if isinstance(move, CardMove)}
    for move in position.legal_moves():
        if not isinstance(move, CardMove) or move.card in passed or position.is_home(move.card):
            continue
        if move.column and position.turns_card(move):
            continue  # Not held back: only second in line.
        from_waste = move.card == position.waste_top
        if from_waste and plan.looking:
            tip, why = 2, say("this can wait until you have seen the whole stock")
        elif warning := warning_against(planner, position, move):
            tip, why = warning.tip, reason_words(warning)
        elif from_waste and not move.column and position.rules.draw == 3:
            tip, why = 2, say("taking it changes which cards surface, so leave it until it is needed")
        else:
            continue
        passed.add(move.card)
        yield HeldBack(move, move_words(position, move), tip, why)


def notes(position: Position, plan: Plan) -> Iterator[str]:
    if plan.status == "won":
        yield say("The game is won.")
    elif plan.status == "dead":
        yield from _why_dead(position)
    elif plan.status == "stuck":
        yield say(
            "No way forward was found in {count} positions, with every kind of move tried. That is not a proof.",
            count=f"{plan.examined:,}",
        )
    elif plan.wins:
        yield say("Every card is known now, and this line is part of a proved win.")
    elif plan.wins is False:
        yield say("A card can still be turned, but it can only be one card, and the game cannot be won.")
    if position.waste[-1:] == (None,):
        yield say("Type the top card of the waste too: it may have a move.")
    if None in position.talon and plan.status == "playable":
        yield say("Knowing the order of the stock makes the advice much stronger.")
        if position.rules.redeals is None and len(position.waste) % position.rules.draw == 0:
            yield say("A look costs nothing now: draw through it, note each card, and redeal.")


def _why_dead(position: Position) -> Iterator[str]:
    if not position.face_down:
        yield say("The game is dead: no card is face down, and no order of moves wins.")
        return
    heads = [up[0] for down, up in position.columns if down]
    yield say("The game is dead: no order of moves gets {cards} off the face-down cards.", cards=card_names(heads))
    if reach := sorted(position.in_reach()):
        yield say("From the stock only {cards} can be reached, and that does not help.", cards=card_names(reach))


def nudge(position: Position, best: Suggestion | None) -> str:
    """Whether there is a good move, and where, without giving it away."""
    move = best.first_card_move if best else None
    if not best:
        return say("There is no good move left.")
    if not move:
        return say("There is no move to make yet. Go on to the stock.")
    if number := position.column_of(move.card):
        return say("There is a good move. Look at column {number}.", number=number)
    if position.is_home(move.card):
        return say("There is a good move. Look at the foundations.")
    if move == best.line[0]:
        return say("There is a good move. Look at the waste.")
    return say("There is a good move, but it takes some draws. Look further on in the stock.")
