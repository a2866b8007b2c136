"""What a hint says besides its suggestions: moves held back, notes on the game, and the nudge."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.advice.hint.causes import comes_round_again
from advisor.advice.hint.comparing import Finding
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.ranking import Ranking
from advisor.advice.hint.results import HeldBack, Suggestion
from advisor.engine import Plan
from advisor.game.goals import Goal
from advisor.game.moves import CardMove
from advisor.game.position import COLUMNS, Position
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.tip1_look_before_you_draw import PASS_TO_COME
from advisor.tips.tip2_aces_and_twos_go_up import CARD_IN_REACH
from advisor.words.cause_words import with_tip
from advisor.words.figures import money_words
from advisor.words.language import say
from advisor.words.move_words import any_of, move_words


def held_back(ranking: Ranking, best: Suggestion) -> Iterator[HeldBack]:
    position, plan = ranking.position, ranking.plan
    if plan.wins or plan.most_home is not None or best.basis == "proved":
        return
    chosen = Ending(position, best.line)
    passed = set(chosen.moved)
    for move in position.legal_moves():
        if not isinstance(move, CardMove) or move.card in passed or position.is_home(move.card):
            continue
        if position.is_hop(move) or (move.column and position.turns_card(move)):
            continue  # Not held back: only second in line.
        if found := _can_wait(plan, chosen, move) or ranking.objection(chosen, move):
            passed.add(move.card)
            words = move_words(position, move)
            sentence = with_tip(say("not {move}: {reason}", move=words, reason=found.clause), found.tip, found.lesson)
            yield HeldBack(move, words, found.tip or WEIGHTS[found.weights[0]].tip, found.clause, sentence, found.cause)


def _can_wait(plan: Plan, chosen: Ending, move: CardMove) -> Finding | None:
    position = chosen.start
    if move.card != position.waste_top:
        return None
    if plan.looking and position.look_is_free:
        return Finding(say("it can wait until you have seen the whole stock"), weights=(CARD_IN_REACH,))
    if move.column and position.rules.redeals and not chosen.moved and comes_round_again(position):
        clause = say("it comes round again in the next pass (redeals left: {count})", count=position.rules.redeals)
        return Finding(clause, WEIGHTS[PASS_TO_COME].tip, WEIGHTS[PASS_TO_COME].lesson)
    return None


def notes(position: Position, plan: Plan, goal: Goal) -> Iterator[str]:
    if plan.status == "won":
        yield say("The game is won.")
    elif plan.status == "dead":
        yield from _why_dead(position)
    elif goal != "win" and plan.wins is False:
        yield say("The game cannot be won.")
    elif plan.status == "stuck" and position.waste[-1:] != (None,):
        count = f"{plan.examined:,}"
        yield say(
            "Stuck: the search ran out after {count} positions, with no way forward. That is not a proof.", count=count
        )
    elif plan.wins:
        yield say("Every card is known now, and the game can be won.")
    elif plan.wins is False:
        yield say("The last card can still be turned, but the game cannot be won.")
    if goal != "win":
        yield from _on_the_score(position, plan, goal)
    if position.waste[-1:] == (None,):
        yield say("Type the top card of the waste too: it may have a move.")


def _on_the_score(position: Position, plan: Plan, goal: Goal) -> Iterator[str]:
    home = sum(position.foundations)
    if plan.most_home == home:
        yield say("No more cards can go home. Cards home: {count}.", count=home)
    elif plan.most_home:
        yield say("The most that can be home in the end is {count} cards.", count=plan.most_home)
    elif plan.wins is False and plan.most_home is None and plan.examined:
        yield say("The search for the most cards home ran out, so more may be possible.")
    if goal == "vegas" and (plan.status != "playable" or plan.most_home):
        yield say("In Vegas, that is {money}.", money=money_words(plan.most_home or home))


def no_way_on_a_guess() -> str:
    return say("There is no way forward here. That rests on what was assumed or is in doubt, so it is not a proof.")


def draw_1_differs(plan: Plan) -> str:
    """`plan` is the one for draw 1."""
    if plan.wins:
        return say("That is with draw 3, which was assumed. With draw 1 the game can be won: add --draw 1.")
    if plan.wins is False:
        return say("That is with draw 3, which was assumed. With draw 1 there is still a move: add --draw 1.")
    return say("That is with draw 3, which was assumed. With draw 1 the game goes on: add --draw 1.")


def on_deduction(typed: Position, view: Position) -> Iterator[str]:
    for given, card in zip(typed.talon, view.talon, strict=True):
        if card and not given:
            yield say("The one unknown card must be {card}.", card=card.symbol)


def on_the_stock(position: Position, plan: Plan, lines: list[Suggestion]) -> Iterator[str]:
    """One note for a player who has not given the whole stock."""
    if not position.can_draw_new_card or position.rules.redeals == 0 or plan.wins is False:
        return
    if lines[0].win_chance is not None:
        yield say("The figures suppose that you note the stock from here on.")
        if position.assumptions.depth_is_unknown and position.rules.draw > 1:
            yield say("They are rough, since the waste's depth is a guess.")
    elif position.rules.redeals is None and not (plan.looking and position.waste):
        is_said = plan.looking and not all(line.first_card_move for line in lines[:2])
        if position.look_is_free and not is_said:
            yield say("The advice is much stronger if you note the stock. A look costs nothing now.")
        else:
            yield say("The advice is much stronger if you note the stock as you draw it.")


def _why_dead(position: Position) -> Iterator[str]:
    if not position.face_down:
        yield say("The game is dead: no card is face down, and no order of moves wins.")
        return
    heads = [up[0] for down, up in position.columns if down]
    yield say("The game is dead: no order of moves gets {cards} off the face-down cards.", cards=any_of(heads, COLUMNS))
    if position.stock or (position.waste and position.rules.redeals != 0):
        yield say("No card that drawing can bring on top changes that.")


def nudge(position: Position, plan: Plan, best: Suggestion | None) -> str:
    """Whether there is a good move, and where, without giving it away."""
    if not best and plan.status == "stuck":
        return say("No move was found, but that is not a proof.")
    if not best:
        return say("The game is won.") if position.won else say("There is no good move left.")
    return where_to_look(position, best)


def where_to_look(position: Position, best: Suggestion) -> str:
    if not (move := best.first_card_move):
        return say("There is no move to make yet. Go on to the stock.")
    if number := position.column_of(move.card):
        return say("There is a good move. Look at column {number}.", number=number)
    if position.is_home(move.card):
        return say("There is a good move. Look at the foundations.")
    if move == best.line[0]:
        return say("There is a good move. Look at the waste.")
    return say("There is a good move, but it takes some draws. Look further on in the stock.")
