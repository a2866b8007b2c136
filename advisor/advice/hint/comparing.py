"""Why one line beats another: the cause that really decides it, or else that none does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from advisor.advice.hint.causes import Ending, differences, unseen_moves
from advisor.advice.hint.points import NOTABLE, facts_of
from advisor.advice.hint.relevance import teaches
from advisor.advice.hint.results import Suggestion
from advisor.game.errors import Message
from advisor.game.goals import Goal
from advisor.game.places import Place, with_card
from advisor.game.position import Position
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.reasons import Cause
from advisor.tips.tip1_look_before_you_draw import EACH_MOVE
from advisor.words.cause_words import cause_words, with_tip
from advisor.words.figures import Scale
from advisor.words.language import say
from advisor.words.move_words import paragraph
from advisor.words.reason_words import reason_words

if TYPE_CHECKING:
    from advisor.engine import Planner, Rated
    from advisor.game.cards import Card

MOST_OF_THE_GAP = 0.6  # Some cards are named as the cause only if they make this share of a gap in chance.


def least_gap(goal: Goal) -> float:
    """Lines whose worths are closer are about equal: a point of chance, or a fifth of a card."""
    return 0.01 if goal == "win" else 0.2 / 52


class Finding(NamedTuple):
    """One thing in favour of the better line, as a clause. `points` is what the tips make of it."""

    clause: str
    tip: int | None = None
    lesson: Message | None = None
    weights: tuple[int, ...] = ()
    points: float = 0.0

    @property
    def words(self) -> str:
        return with_tip(self.clause, self.tip, self.lesson)


class Contrast:
    """Two lines from one position, with what to call each."""

    def __init__(self, position: Position, better: Suggestion, other: Suggestion, names: tuple[str, str]) -> None:
        self.better, self.other, self.names = better, other, names
        self.ends = Ending(position, better.line), Ending(position, other.line)
        self.gaps: dict[int, float] = defaultdict(float)
        for suggestion, sign in ((better, 1), (other, -1)):
            for fact in facts_of(suggestion):
                self.gaps[fact.kind] += sign * fact.points

    def finding(self, cause: Cause) -> Finding:
        points = sum(self.gaps[weight] for weight in cause.weights)
        return Finding(cause_words(cause, *self.names), cause.tip, cause.lesson, cause.weights, points)

    def on_the_board(self) -> Iterator[Finding]:
        return map(self.finding, differences(*self.ends))

    def in_the_reasons(self) -> Iterator[Finding]:
        """A cost of the other line, or a gain of the better one, that the two do not share. Weightiest first."""
        found = []
        for own, sign in ((1, -1), (0, 1)):
            line, rival = (self.better, self.other)[::sign]
            shared = {(fact.kind, fact.card, fact.others) for fact in facts_of(rival)}
            for fact in facts_of(line):
                if (
                    sign * fact.points > 0
                    and self.gaps[fact.kind] > 0
                    and (fact.kind, fact.card, fact.others) not in shared
                    and teaches(fact, self.ends[own], [self.ends[1 - own]])
                ):
                    found.append((min(abs(fact.points), self.gaps[fact.kind]), fact, self.names[own]))
        for points, fact, name in sorted(found, key=lambda row: -row[0]):
            clause = say("in {line}, {reason}", line=name, reason=reason_words(fact))
            yield Finding(clause, fact.tip, fact.weight.lesson, (fact.kind,), points)

    def by_tips(self) -> Finding:
        """The difference on which the tips give the most points."""
        if self.better.score - self.other.score < NOTABLE:
            return self.about_equal(self.better.score > self.other.score)
        board = list(self.on_the_board())
        covered = {weight for finding in board for weight in finding.weights}
        reason = next((finding for finding in self.in_the_reasons() if not covered.intersection(finding.weights)), None)
        best = max([*board, *filter(None, [reason])], key=lambda finding: finding.points, default=None)
        extra = len(self.ends[1].moved) - len(self.ends[0].moved)
        if best and best.points >= min(NOTABLE, (self.better.score - self.other.score) / 2):
            return best
        if extra > 0:
            clause = say("{other} moves more cards, for too little gain", other=self.names[1])
            return Finding(clause, WEIGHTS[EACH_MOVE].tip, WEIGHTS[EACH_MOVE].lesson)
        return Finding(say("no one thing decides it: several small ones favour {better}", better=self.names[0]))

    def about_equal(self, is_ahead: bool) -> Finding:
        if len(self.better.line) < len(self.other.line):
            return Finding(say("they are about equal, and {better} is shorter", better=self.names[0]))
        if len(self.better.line) > len(self.other.line) and is_ahead:
            return Finding(say("they are close: {better} is longer, but a little better", better=self.names[0]))
        return Finding(say("they are about equal"))

    def by_chance(self, planner: Planner, better: Rated, other: Rated) -> tuple[str, tuple[int, ...]]:
        """The sentences, and the weights that they cover."""
        scale = Scale(planner.goal)
        gap = scale.between(other.worth, better.worth)
        if better.exact and better.chance == other.chance == 1:
            return self.both_win().words, ()
        if better.worth - other.worth < least_gap(planner.goal) or gap < 1:
            look = next((cause for cause in differences(*self.ends) if cause.kind == "free_look"), None)
            if not look and len(better.line) > len(other.line) and (fact := next(self.on_the_board(), None)):
                return paragraph([fact.words, say("In all, they are close.")]), fact.weights
            return (self.finding(look) if look else self.about_equal(better.worth > other.worth)).words, ()
        if cause := self.by_the_next_card(planner, better, other):
            return self.finding(cause).words, cause.weights
        # The net gives no reasons. So a difference is told as a fact beside its figure, not as the whole cause.
        fact = next(self.on_the_board(), None) or next(self.in_the_reasons(), None)
        if scale.is_score:
            figure = say("In all, {better} gets {gap} more cards home.", better=self.names[0], gap=scale.amount(gap))
        else:
            figure = say("In all, {better} wins {gap} more in 100.", better=self.names[0], gap=gap)
        first, weights = (fact.words, fact.weights) if fact else (say("No one thing decides it."), ())
        return paragraph([first, figure]), weights

    def both_win(self) -> Finding:
        if len(self.better.line) < len(self.other.line):
            return Finding(say("both are proved wins, and {better} is shorter", better=self.names[0]))
        return Finding(say("both are proved wins"))

    def by_the_next_card(self, planner: Planner, better: Rated, other: Rated) -> Cause | None:
        """The cards that make the gap if they turn up, where the board shows why."""
        if other.exact and other.worth == 0 and better.chance > 0 and planner.goal == "win":
            return Cause("dead")
        if not (better.if_turned and other.if_turned and self.ends[1].turning):
            return None
        gaps = {card: chance - other.if_turned[card] for card, chance in better.if_turned.items()}

        def decide_it(cards: tuple[Card, ...]) -> bool:
            return bool(cards) and sum(map(gaps.__getitem__, cards)) >= MOST_OF_THE_GAP * sum(gaps.values()) > 0

        if better.exact and other.exact and planner.goal == "win":
            cards = tuple(card for card, gap in gaps.items() if gap == 1)
            return Cause("lost_if", cards) if cards else None
        hopeless = tuple(card for card, gap in gaps.items() if gap > 0 and other.if_turned[card] == 0)
        if decide_it(hopeless):
            cards = tuple(card for card in hopeless if self._is_dead(planner, card))
            if decide_it(cards):
                return Cause("dead_if", cards, numbers=(len(cards), len(gaps)))
        cause = unseen_moves(*self.ends, even_if_fewer=True)
        return cause if cause and decide_it(cause.cards) else None

    def _is_dead(self, planner: Planner, card: Card) -> bool:
        end, column = self.ends[1].position, self.ends[1].turning
        assert column
        return planner.plan(with_card(end, Place(column, len(end.columns[column - 1].down) - 1), card)).status == "dead"
