"""The tips' points for a line, with their reasons in words, and which few of them matter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from advisor.advice.hint.causes import Ending
from advisor.advice.hint.relevance import teaches
from advisor.advice.hint.results import Suggestion, TipPoints
from advisor.engine import Planner
from advisor.game.moves import Line, moves_a_card
from advisor.game.position import Position
from advisor.tips.reasons import Reason
from advisor.tips.tip1_look_before_you_draw import EACH_MOVE
from advisor.tips.tip4_mobility import BY_SHARED_PLACE, PLACE_FOR_UNSEEN
from advisor.tips.tip5_columns_before_waste import TWIN_UNSEEN
from advisor.tips.tip6_turn_cards_up import TURN_CARD
from advisor.words.language import phrase, say
from advisor.words.move_words import line_words
from advisor.words.reason_words import moves_words, reason_words

MOST_OF_A_KIND = 4  # More reasons than this from one weight, as in a whole endgame, are told as one.
ON_UNSEEN_CARDS = {PLACE_FOR_UNSEEN, BY_SHARED_PLACE, TWIN_UNSEEN}  # These tell one fact in different ways.
NOTABLE = 1.0  # Points. A reason that weighs less is only in the full account.


def scored(planner: Planner, position: Position, line: Line) -> Suggestion:
    """The line as a suggestion, with the full account of its points."""
    reasons = planner.reasons(position, line)
    kinds = Counter(reason.kind for reason in reasons)
    groups: dict[tuple[int, str, str], list[Reason]] = defaultdict(list)
    for reason in reasons:
        if reason.kind == EACH_MOVE:
            words = moves_words(kinds[EACH_MOVE])
        elif kinds[reason.kind] > MOST_OF_A_KIND:
            words = say("{meaning} ({count} times)", meaning=reason.weight.meaning, count=kinds[reason.kind])
        else:
            words = reason_words(reason)
        groups[reason.tip, phrase(reason.weight.lesson), words].append(reason)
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


def deciding(
    position: Position, suggestion: Suggestion, rivals: Sequence[Suggestion], told: Collection[int], most: int
) -> list[TipPoints]:
    """The weightiest reasons that set the line apart from its first rival. `told` are weights already covered."""
    line, *others = (Ending(position, one.all_moves) for one in (suggestion, *rivals))
    covered = {*told, *(ON_UNSEEN_CARDS if ON_UNSEEN_CARDS.intersection(told) else ())}
    shared = {tip.reason for rival in rivals[:1] for tip in rival.tips}

    def is_worth_telling(tip: TipPoints) -> bool:
        if abs(tip.points) < NOTABLE or tip.reason in shared:
            return False
        facts = [fact for fact in tip.facts if fact.kind not in covered and teaches(fact, line, others)]
        return bool(facts) and tip.reason == reason_words(facts[0])

    chosen: dict[object, TipPoints] = {}
    for tip in sorted(filter(is_worth_telling, suggestion.tips), key=lambda tip: -abs(tip.points)):
        subject = "unseen" if tip.facts[0].kind in ON_UNSEEN_CARDS else tip.lesson
        chosen.setdefault((subject, tip.points > 0), tip)
    return sorted(list(chosen.values())[:most], key=lambda tip: -tip.points)


def with_a_gain(suggestion: Suggestion, chosen: list[TipPoints], told: Collection[int]) -> list[TipPoints]:
    """Costs alone do not explain a line that is advised. If no tip speaks for it otherwise, tip 6 may."""
    if any(tip.points > 0 for tip in chosen):
        return chosen
    gains = [tip for tip in suggestion.tips if any(fact.kind == TURN_CARD for fact in tip.facts)]
    return gains + chosen[:1] if gains and not told else []
