"""Why one line beats another: the cause that really decides it, or else that none does."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from advisor.advice.hint.causes import as_it_stands, confirmed, differences, unseen_moves
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.points import NOTABLE, facts_of
from advisor.advice.hint.relevance import teaches
from advisor.advice.hint.results import Suggestion
from advisor.advice.hint.subtle_causes import subtle_differences
from advisor.advice.hint.undoing import Undoing
from advisor.game.errors import Message
from advisor.game.goals import least_gap
from advisor.game.places import Place, with_card
from advisor.game.position import Position
from advisor.tips.reasons import Cause, Reason
from advisor.tips.tip2_aces_and_twos_go_up import SHIFTED_ALREADY, UNDOES_SHIFT
from advisor.words.cause_words import cause_words, with_tip
from advisor.words.figures import Scale
from advisor.words.language import say
from advisor.words.reason_words import reason_words

if TYPE_CHECKING:
    from advisor.engine import Chances, Planner, Rated
    from advisor.game.cards import Card

MOST_OF_THE_GAP = 0.5  # A cause must account for this share of the gap between two lines.
A_FAIR_PART = 0.15
MOST_WORDS = 40  # In the answer to "Why not 2?".
SMALL_GAP = 0.06
MOST_TRIED = 16  # Causes for which the engine values the position again.
# A move that is lost outright. Where it cannot be given back, it is taken for the cause if no other passes.
_LOSSES = (
    "takes_place", "takes_column", "sent_up", "wrong_king", "passes", "last_pass", "can_wait", "next_turn", "ladder",
    "stock_out", "vanishes", "saves_redeal", "comes_again", "after_the_draw", "free_look", "keeps_line", "covers",
)  # fmt: skip
_OF_WHOLE_LINES = "turns", "unseen", "columns_first", "needless"
_OF_THE_ORDER = "out_of_reach", "frees", "into_reach"
_OF_A_PLACE = "takes_place", "takes_column", "covers"
_OF_THE_DEPTH = "deeper", "deeper_first"
# Their points go by no card that they name.
_COUNTED_WHOLE = *_OF_THE_DEPTH, "turns", "clears", "saves_redeal", "locks"
_SEEN_ONLY_BY_COUNTING = SHIFTED_ALREADY, UNDOES_SHIFT  # No difference between the two tables shows these.
MOST_NAMED = 3
# Their test shows which move costs, but not how.
_LAST_RESORTS = "too_soon", "shifts", "in_reserve", "empties", "needless"


class Finding(NamedTuple):
    """One thing in favour of the better line, as a clause."""

    clause: str
    tip: int | None = None
    lesson: Message | None = None
    weights: tuple[int, ...] = ()
    cause: Cause | None = None
    is_sentence: bool = False

    @property
    def words(self) -> str:
        return self.clause if self.is_sentence else with_tip(self.clause, self.tip, self.lesson)


def against_a_move(cause: Cause) -> Finding:
    return Finding(cause_words(cause, say("line 1"), None), cause.tip, cause.lesson, cause.weights, cause)


class Contrast:
    """Two lines from one position, with what to call each."""

    def __init__(self, position: Position, better: Suggestion, other: Suggestion, names: tuple[str, str]) -> None:
        self.better, self.other, self.names = better, other, names
        self.ends = Ending(position, better.line), Ending(position, other.line)
        self.facts = [(1, fact) for fact in facts_of(better)] + [(-1, fact) for fact in facts_of(other)]

    def finding(self, cause: Cause) -> Finding:
        return Finding(cause_words(cause, *self.names), cause.tip, cause.lesson, cause.weights, cause)

    def points_for(self, cause: Cause) -> float:
        """What the better line's lead in points would lose without this difference."""
        named = {*cause.cards, cause.by} if cause.kind not in _COUNTED_WHOLE else None

        def share(fact: Reason) -> float:
            if named is None or fact.card in named:
                return 1
            return 0 if fact.card or not fact.others else len(named.intersection(fact.others)) / len(fact.others)

        facts = [(sign * fact.points, share(fact)) for sign, fact in self.facts if fact.kind in cause.weights]
        # It is no lead if the better line pays for the like with other cards.
        return min(sum(points * part for points, part in facts), sum(points for points, _ in facts))

    def _in_the_reasons(self) -> Iterator[tuple[float, Finding]]:
        """A cost of the other line, or a gain of the better one, that the two do not share."""
        for sign, fact in self.facts:
            own = int(sign < 0)
            gap = sum(side * one.points for side, one in self.facts if one.kind == fact.kind)
            is_shared = any(
                side != sign and one[3:5] == fact[3:5] and one.kind == fact.kind for side, one in self.facts
            )
            if sign * fact.points > 0 < gap and not is_shared and teaches(fact, self.ends[own], [self.ends[1 - own]]):
                clause = say("in {line}, {reason}", line=self.names[own], reason=reason_words(fact))
                yield min(abs(fact.points), gap), Finding(clause, fact.tip, fact.weight.lesson, (fact.kind,))

    def by_tips(self) -> Finding:
        """The most telling difference without which most of the lead in points would go."""
        if (gap := self.better.score - self.other.score) < NOTABLE:
            return self.about_equal()
        enough = MOST_OF_THE_GAP * gap
        points, finding = max(self._in_the_reasons(), key=lambda found: found[0], default=(0.0, None))
        if finding and points >= enough and finding.weights[0] in _SEEN_ONLY_BY_COUNTING:
            return finding
        weighed = [(min(self.points_for(cause), gap), cause) for cause in differences(*self.ends)]
        # Of those that explain about as much, the first is the most telling.
        for explained, cause in sorted(weighed, key=lambda found: -round(4 * found[0] / gap)):
            if explained >= enough and (true := confirmed(cause, self.ends[1])):
                return self.finding(true)
        # Where the lines differ by one card's move, that move is the cause, and this is its weightiest effect.
        if finding and (points >= enough or len(set(self.ends[0].moved) ^ set(self.ends[1].moved)) == 1):
            return finding
        least = max(NOTABLE, A_FAIR_PART * gap)
        parts = (
            confirmed(cause, self.ends[1]) for part, cause in sorted(weighed, key=lambda one: -one[0]) if part >= least
        )
        for part in chain(map(self.finding, filter(None, parts)), [finding] if finding and points >= least else []):
            clause = say("no one thing decides it, though one difference is this: {cause}", cause=part.clause)
            if len((told := part._replace(clause=clause, cause=None)).words.split()) <= MOST_WORDS:
                return told
        return Finding(say("no one thing decides it: several small ones favour {better}", better=self.names[0]))

    def about_equal(self) -> Finding:
        if len(self.better.line) < len(self.other.line):
            return Finding(say("they are about equal, and {better} is shorter", better=self.names[0]))
        return Finding(say("they are about equal"))

    def by_chance(self, chances: Chances, better: Rated, other: Rated) -> Finding:
        scale = Scale(chances.goal)
        gap = scale.between(other.worth, better.worth)
        if better.exact and better.chance == other.chance == 1:
            return self.both_win()
        if better.worth - other.worth < least_gap(chances.goal) or gap < 1:
            look = next(differences(*self.ends), None) if not self.ends[0].moved else None
            return self.finding(look) if look and look.kind == "free_look" else self.about_equal()
        if cause := self.real_cause(chances, better, other):
            return self.finding(cause)
        if scale.is_score:
            return Finding(
                say(
                    "no one thing decides it, but {better} gets {gap} more cards home",
                    better=self.names[0],
                    gap=scale.amount(gap),
                )
            )
        return Finding(
            say("no one thing decides it, but {better} wins {gap} more in 100", better=self.names[0], gap=gap)
        )

    def real_cause(self, chances: Chances, better: Rated, other: Rated, is_whole: bool = True) -> Cause | None:
        """The most telling difference that explains the gap. Unless `is_whole`, the other line is one move of many."""
        by_next_card = self.by_the_next_card(chances.planner, better, other) if is_whole else None
        if by_next_card and by_next_card.kind in ("lost_if", "dead_if"):
            return by_next_card
        causes = self._explaining(Undoing(chances, *self.ends), by_next_card, is_whole, better.worth - other.worth)
        return next(causes, None)

    def _explaining(self, undoing: Undoing, by_next_card: Cause | None, is_whole: bool, gap: float) -> Iterator[Cause]:
        """Those that pass the test come first, then the losses that cannot be put to it, and then the last resorts."""
        found = chain(differences(*self.ends), subtle_differences(*self.ends))
        causes = [cause for cause in found if is_whole or cause.kind not in _OF_WHOLE_LINES]
        (better, other), shares = self.ends, dict[Cause, float | None]()
        stuck = better.made_again(other.position, other.moved)[1]
        blocks = (one for one in causes if one.kind in _OF_A_PLACE and one.cards == (stuck,) and confirmed(one, other))
        if any(undoing.share(cause) is None for cause in blocks):
            # The better line is stopped in the columns. What it then misses in the stock only follows from that.
            causes = [one for one in causes if one.kind not in (*_OF_THE_ORDER, "uncovers", "locks")]
        later = better.moved[better.moved.index(stuck) + 1 :] if stuck in better.moved else []
        causes = [one for one in causes if one.kind != "frees" or one.by not in later]  # It fails before it gets there.
        # Which pile is dug first can hardly matter much if the other can be dug next.
        last = _LAST_RESORTS + _OF_THE_DEPTH * (gap > SMALL_GAP and not stuck)

        def passing(some: list[Cause]) -> Iterator[Cause]:
            for cause in some[:MOST_TRIED]:
                shares[cause] = share = undoing.share(cause)
                if share and share >= MOST_OF_THE_GAP and (true := confirmed(cause, other)):
                    yield true

        yield from passing([cause for cause in causes if cause.kind not in last])
        # No one card may explain it, where the order of the stock as a whole does.
        shifts = sorted((cause for cause in shares if cause.kind in _OF_THE_ORDER), key=lambda one: -(shares[one] or 0))
        if shifts and (shares[shifts[0]] or 0) > 0 and undoing.share_of_the_order(shifts[0].by) >= MOST_OF_THE_GAP:
            alike = [
                one for one in shifts if (one.kind, one.by) == (shifts[0].kind, shifts[0].by) and (shares[one] or 0) > 0
            ]
            if cards := tuple(dict.fromkeys(one.cards[0] for one in alike[:MOST_NAMED] if confirmed(one, other))):
                yield shifts[0]._replace(cards=cards)
        yield from [by_next_card] if by_next_card and by_next_card.kind != "dead" else []
        weaker = list(filter(None, (as_it_stands(one) for one in shares if (shares[one] or 0) >= MOST_OF_THE_GAP)))
        yield from (cause for cause in weaker if cause.kind == "wrong_king")
        for cause in [cause for cause, share in shares.items() if share is None and cause.kind in _LOSSES]:
            if (true := confirmed(cause, other)) and true.kind != "turn_ready":
                yield true
        yield from filter(None, [by_next_card])
        yield from passing([cause for cause in causes if cause.kind == "too_soon"])
        yield from weaker
        yield from passing([cause for cause in causes if cause.kind in last and cause not in shares])
        # Where the engine cannot be asked, the tips' points can, if they rank the two lines alike.
        by_tips = self.by_tips().cause if self.better.score - self.other.score >= NOTABLE else None
        if by_tips and (by_tips.kind not in _OF_WHOLE_LINES or is_whole) and undoing.share(by_tips) is None:
            yield by_tips
        if better.turning == other.turning:  # Then nothing else differs.
            yield from (cause for cause in causes if cause.kind == "columns_first")
        if not stuck:  # Either line can follow the other, so only their order differs.
            yield from (cause for cause in causes if cause.kind == "can_follow")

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
