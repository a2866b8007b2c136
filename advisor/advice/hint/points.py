"""The tips' points for a line, with their reasons in words, and which few of them matter."""

from __future__ import annotations

from collections import Counter, defaultdict

from advisor.advice.hint.endings import Ending
from advisor.advice.hint.relevance import is_about_the_order
from advisor.advice.hint.results import Suggestion, TipPoints
from advisor.engine import Planner
from advisor.game.moves import Line, moves_a_card
from advisor.game.position import Position
from advisor.tips.reasons import Reason
from advisor.tips.tip1_look_before_you_draw import EACH_MOVE
from advisor.tips.tip2_aces_and_twos_go_up import STOCK_MOVES, STOCK_ORDER
from advisor.words.language import phrase, say
from advisor.words.move_words import line_words
from advisor.words.reason_words import moves_words, reason_words

MOST_OF_A_KIND = 4  # More reasons than this from one weight, as in a whole endgame, are told as one.
NOTABLE = 1.0  # Points. A reason that weighs less is only in the full account.


def scored(planner: Planner, position: Position, line: Line) -> Suggestion:
    """The line as a suggestion, with the full account of its points."""
    reasons, ending = planner.reasons(position, line), Ending(position, line)
    kinds = Counter(reason.kind for reason in reasons)
    groups: dict[tuple[int, str, str], list[Reason]] = defaultdict(list)
    for reason in reasons:
        if reason.kind == EACH_MOVE:
            words = moves_words(kinds[EACH_MOVE])
        elif kinds[reason.kind] > MOST_OF_A_KIND:
            words = say("{meaning} ({count} times)", meaning=reason.weight.meaning, count=kinds[reason.kind])
        else:
            words = reason_words(reason)
        lesson = reason.weight.lesson
        if lesson is STOCK_ORDER and reason.move is None and not is_about_the_order(reason, ending):
            lesson = STOCK_MOVES
        groups[reason.tip, phrase(lesson), words].append(reason)
    tips = [
        TipPoints(tip, points, words, lesson, tuple(facts))
        for (tip, lesson, words), facts in groups.items()
        if (points := round(sum(fact.points for fact in facts), 2))
    ]
    if not moves_a_card(line):
        tips = [TipPoints(1, 0.0, say("no card moves, so no tip counts"), say("Drawing"))]
    return Suggestion(line, line_words(position, line), tuple(sorted(tips, key=lambda tip: -tip.points)))


def facts_of(suggestion: Suggestion) -> list[Reason]:
    return [fact for tip in suggestion.tips for fact in tip.facts]
