"""Suggestions ranked by the tips."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.advice.hint.causes import confirmed, differences, harm_done
from advisor.advice.hint.comparing import Contrast, Finding, against_a_move
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.points import scored
from advisor.advice.hint.ranking import Ranking
from advisor.advice.hint.relevance import teaches
from advisor.advice.hint.results import Suggestion
from advisor.engine import Planner
from advisor.game.moves import CardMove, Line
from advisor.game.places import deduce_last_card
from advisor.game.position import Position
from advisor.tips.reasons import Cause
from advisor.tips.tip import has_few_redeals
from advisor.words.cause_words import can_follow_a_move
from advisor.words.language import say
from advisor.words.move_words import all_of, move_words
from advisor.words.reason_words import reason_words

SPARE_LINES = 3  # Asked of the planner beyond those wanted, since some add nothing.


class ByTips(Ranking):
    def __init__(self, position: Position, planner: Planner, top: int) -> None:
        super().__init__(position, planner, planner.plan(position, top + SPARE_LINES if top > 1 else 1))
        self._wins: dict[Line, bool | None] = dict.fromkeys(self.plan.lines, self.plan.wins)
        self._is_cashing = planner.goal != "win" and self.plan.wins is False

    def _lines(self, top: int) -> Iterator[Line]:
        position, planner, plan = self.position, self.planner, self.plan
        yield from plan.lines
        if plan.wins or self._is_cashing:
            return
        found = planner.plan(position, top + SPARE_LINES, forcing=False).lines if plan.forced else []
        yield from found
        tried = {move for line in plan.lines + found for move in line}
        for move in position.legal_moves():
            if isinstance(move, CardMove) and not (
                move in tried or position.is_hop(move) or position.is_home(move.card)
            ):
                line, rest = planner.plan_after(position, (move,))
                if not rest or rest.status == "playable":
                    line = planner.tidy(position, line)
                    if not _can_wait(position, line):
                        yield line

    def _line_after(self, opening: Line) -> Line:
        line, rest = self.planner.plan_after(self.position, opening)
        if self.plan.wins and not rest:
            rest = self.planner.plan(deduce_last_card(self.position).after(line))
        self._wins[line] = rest.wins if rest else None
        return line

    def _suggestion(self, line: Line) -> Suggestion:
        return scored(self.planner, self.position, line)

    def is_proved(self, suggestion: Suggestion) -> bool:
        return bool(self._wins.get(suggestion.line))

    def _is_lost(self, suggestion: Suggestion) -> bool:
        return self._wins.get(suggestion.line) is False and self.plan.wins is not False

    def _place(self, suggestion: Suggestion) -> tuple[float, ...]:
        effort, line = self.plan.effort, suggestion.line
        cost = effort.move * _cards_moved(self.position, line) + effort.click * _clicks(line)
        return self._is_lost(suggestion), cost - suggestion.score

    def _rule_against(self, other: Suggestion, above: Suggestion) -> str | None:
        position, plan = self.position, self.plan
        if other.score <= above.score:
            return None
        if self._is_lost(other):
            return say("The game cannot be won after this.")
        if self._is_cashing:
            return self._fewer_home(other)
        if self.is_proved(above):
            return say("It wins too, but is no shorter.") if self.is_proved(other) else say("It is not a proved win.")
        if self._place(other) >= self._place(above):
            return _not_worth_its_length(other, above)
        if plan.forced and other.line[0] not in [CardMove(card) for card in plan.forced]:
            return say(
                "It is safe to send {cards} up first, and that may change what is best.", cards=all_of(plan.forced)
            )
        if plan.looking and other.first_card_move and not position.turns_card(other.line[0]):
            if position.look_is_free or other.first_card_move.card not in position.waste:
                return say("It can wait until you have seen the whole stock.")
            return say("The tips finish their look through the stock first, though that covers the card again.")
        if has_few_redeals(position.rules) and other.first_card_move and not isinstance(other.line[0], CardMove):
            return say("With few redeals left, the tips decide one draw at a time.")
        if move := _can_wait(position, other.line):
            return say("The card turns up without {move}, so that can wait until you have seen it.", move=move)
        return say("The search passed it over: it leaves a safe card down, makes a detour, or is beyond the budget.")

    def _fewer_home(self, other: Suggestion) -> str:
        rest = self.planner.plan(deduce_last_card(self.position).after(other.line))
        if rest.most_home is not None and rest.most_home < (self.plan.most_home or 0):
            return say("After it, no more than {count} cards can be home in the end.", count=rest.most_home)
        return say("The search found no way in which it gets more cards home.")

    def because(self, contrast: Contrast) -> Finding:
        if self._is_cashing:
            return Finding(self._fewer_home(contrast.other), is_sentence=True)
        if self.is_proved(contrast.other):
            return contrast.both_win()
        if self._is_lost(contrast.other):
            return contrast.finding(Cause("dead"))
        if self.is_proved(contrast.better):
            return Finding(say("It is not a proved win."), is_sentence=True)
        return contrast.by_tips()

    def objection(self, best: Ending, move: CardMove) -> Finding | None:
        made = Ending(self.position, (move,))
        harms = (confirmed(cause, made) for cause in harm_done(best, made) if can_follow_a_move(cause))
        if cause := next(filter(None, harms), None):
            return against_a_move(cause)
        costs = [one for one in self.planner.reasons(self.position, [move]) if one.weight.warns and teaches(one, made)]
        if cost := max(costs, key=lambda reason: reason.weight.warns, default=None):
            return Finding(reason_words(cost), cost.tip, cost.weight.lesson)
        cause = next((cause for cause in differences(best, made) if cause.kind == "in_reserve"), None)
        return against_a_move(cause) if cause and self.position.rules.draw == 3 else None


def _clicks(line: Line) -> int:
    return sum(not isinstance(move, CardMove) for move in line)


def _cards_moved(position: Position, line: Line) -> int:
    return sum(not before.is_hop(move) for before, move in position.card_moves(line))


def _not_worth_its_length(other: Suggestion, above: Suggestion) -> str:
    is_level = round(other.score) == round(above.score)
    if _clicks(other.line) > _clicks(above.line):
        if is_level:
            return say("It scores about the same as a line above it, but takes more draws.")
        return say("It scores more than a line above it, but not by enough to be worth its extra draws.")
    if is_level:
        return say("It scores about the same as a line above it, but moves more cards.")
    return say("It scores more than a line above it, but not by enough to be worth more moves this late in the game.")


def _can_wait(position: Position, line: Line) -> str | None:
    """The last move before a card turns, in words, if the card could turn just as well without it."""
    moves = list(position.card_moves(line))
    if len(moves) < 2 or not moves[-1][0].turns_card(moves[-1][1]):
        return None
    (without, move), (_, last) = moves[-2:]
    same_way = [way for way in without.places_for(last.card) if bool(way.column) == bool(last.column)]
    return move_words(without, move) if any(not without.objection(way) for way in same_way) else None
