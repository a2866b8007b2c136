"""Weighing one move against the best line, and saying what it cost."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.by_memory import by_the_guesses
from advisor.advice.hint.comparing import Contrast, Finding
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.narrative import told
from advisor.advice.hint.points import scored
from advisor.advice.hint.results import Suggestion
from advisor.advice.review.grades import LEAST_LOSS, POOR, ReviewedMove, grade_for
from advisor.advice.review.habits import habit_shown
from advisor.game.goals import Goal
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position
from advisor.game.records import RecordedMove
from advisor.words.figures import Scale
from advisor.words.language import phrase, say
from advisor.words.move_words import move_words, paragraph, sentence

if TYPE_CHECKING:
    from advisor.engine import Chances, Plan, Rated

LEAST_ESTIMATE = 0.01  # Only a proof is shown as 0% or 100%.
NEARLY_BEST = 1 / 3  # A shorter line may stand for the best if it gives up no more than this share of the loss.
MOST_GIVEN_UP = 0.025  # And no more chance than this, so that it would itself be graded good.
REMEDIES_WEIGHED = 8


class Weighed(NamedTuple):
    """The best line in a position, and the best that starts with the moves made. Neither, if it is not playable."""

    plan: Plan
    goal: Goal
    best: Rated | None = None
    played: Rated | None = None
    short: Rated | None = None  # A shorter line than the best that makes up most of the loss, if there is one.

    @property
    def proof(self) -> float | None:
        """The worth, where that is proved: a win, a loss, or the most cards that can be home."""
        if self.plan.most_home is not None:
            return self.plan.most_home / 52
        if self.plan.wins or (self.plan.wins is False and self.goal == "win"):
            return float(self.plan.wins)
        return self.best.worth if self.best and self.best.exact and self.best.chance == 1 else None

    @property
    def chance(self) -> float | None:
        """None if the search ran out."""
        if self.proof is None and self.best:
            return min(max(self.best.worth, LEAST_ESTIMATE), 1 - LEAST_ESTIMATE)
        return self.proof

    @property
    def win_chance(self) -> float | None:
        """Only in play for score, where `chance` is a share of the deck."""
        return None if self.goal == "win" else self.best.chance if self.best else float(bool(self.plan.wins))

    def kept_of(self, chance: float) -> float:
        """What the moves leave of the chance that was held before them."""
        if not (self.best and self.played) or self.played.worth >= self.best.worth:
            return chance
        kept = chance * self.played.worth / self.best.worth
        return kept if self.played.exact else min(max(kept, LEAST_ESTIMATE), chance)


class Judge:
    """Always by the shipped weights and net, so that a grade means the same for everyone."""

    def __init__(self, goal: Goal) -> None:
        self._adviser, self.scale = Adviser(goal=goal), Scale(goal)
        self._under_way: tuple[Position | None, list[Line]] = None, []  # What is left of the lines that were advised.

    def weigh(self, view: Position, opening: Line = ()) -> Weighed:
        chances = self._adviser.think(view, remember=True)
        if chances.plan.status != "playable":
            return Weighed(chances.plan, chances.goal)
        if chances.is_loose:
            return Weighed(chances.plan, chances.goal, *_with_the_stock_unknown(chances, opening))
        best = chances.best
        # Further into a long line the search may see a better one. A player who keeps to a hint is not to blame.
        earlier = self._under_way[1] if self._under_way[0] == view and not best.exact else []
        lines = dict.fromkeys([best.line, chances.advised.line, *earlier])
        rests = [line[len(opening) :] for line in lines if line[: len(opening)] == opening]
        self._under_way = view.after(opening), rests
        played = best if rests else _at_its_best(chances, opening)
        short = None if chances.remembers else _short_remedy(chances, played)
        return Weighed(chances.plan, chances.goal, best, played, short)

    def graded(
        self,
        number: int,
        view: Position,
        entry: RecordedMove,
        weighed: Weighed,
        chance: float,
        kept: float,
        draws: Line = (),
        is_by_the_tips: bool = False,
    ) -> ReviewedMove:
        """The move, which took the chance down to `kept`. `draws` are moves that led up to it from `view`."""
        loss, best, played = chance - kept, weighed.best, weighed.played
        grade = "forced" if len(view.legal_moves()) == 1 else grade_for(self.scale, chance, loss)
        move = ReviewedMove(number, entry, move_words(view.after(draws), entry.move), view, grade, chance, loss)
        move = replace(move, goal=weighed.goal, win_chance=weighed.win_chance)
        if not (move.is_poor and best and played):
            return move
        shown, found = self._cost(view, (*draws, entry.move), weighed)
        planner, proved = self._adviser.planner(view.rules), weighed.proof == 1
        blind = view.hide_face_down()
        better = told(blind, scored(planner, blind, shown.line), proved, True, self.scale.is_score)
        its_chance = round(chance * shown.worth / best.worth, 4)
        if self.scale.is_score:
            better, its_chance = replace(better, expected_home=round(52 * its_chance, 2)), round(shown.chance, 4)
        move = replace(move, better=replace(better, win_chance=its_chance, basis="proved" if proved else "estimated"))
        cause = found.cause if found else None
        habit = habit_shown(view.after(draws), entry.move, cause)
        clause = found.clause if found else say("no one thing on the board decides it")
        cost = [sentence(say("{clause}.", clause=clause))]
        if is_by_the_tips and found:
            cost = [
                say("The tips would have played it too. The engine gives more weight to this: {clause}.", clause=clause)
            ]
        elif is_by_the_tips:
            cost.insert(0, say("The tips would have played it too."))
        elif habit == "waste_fits" and not _plays_its_like(shown.line, entry.move):
            cost.insert(0, say("A waste card need not be played just because it fits."))
        if kept == 0 and not self.scale.is_score:
            cost.append(say("The game can no longer be won."))
        move = replace(move, cost=paragraph(cost), cause=cause, habit=habit, by_the_tips=is_by_the_tips)
        if found and found.tip and found.lesson and not is_by_the_tips:
            return replace(move, tip=found.tip, tip_reason=found.clause, lesson=phrase(found.lesson))
        return move

    def _cost(self, view: Position, made: Line, weighed: Weighed) -> tuple[Rated, Finding | None]:
        """The line to show, and what the move itself does worse. The shorter line will do if it shows that."""
        assert weighed.best and weighed.played
        chances, lines = (
            self._adviser.think(view, remember=True),
            [line for line in (weighed.short, weighed.best) if line],
        )
        names, is_whole = (say("the better line"), say("your move")), made == weighed.played.line
        view = view.hide_face_down()
        if chances.remembers:
            contrast = Contrast(view, Suggestion(weighed.best.line, "", ()), Suggestion(made, "", ()), names)
            return weighed.best, by_the_guesses(contrast, weighed.best, weighed.played)
        for line in {line.line: line for line in lines}.values():
            contrast = Contrast(view, Suggestion(line.line, "", ()), Suggestion(made, "", ()), names)
            if (cause := contrast.real_cause(chances, line, weighed.played, is_whole)) and cause.kind != "dead":
                return line, contrast.finding(cause)
        return lines[0], None


def _at_its_best(chances: Chances, opening: Line) -> Rated:
    """A move that turns a card is as good as any line that ends with it, if the rest of that line can still follow.

    The search looks less far past a new card than before one, and may miss that.
    """
    played = chances.after(opening)
    if chances.remembers or chances.best.worth - played.worth < 2 * LEAST_LOSS:
        return played
    view = chances.position.hide_face_down()
    if not (first := Ending(view, opening)).turning:
        return played
    for rated in islice(chances.best_lines(), REMEDIES_WEIGHED):
        whole = Ending(view, rated.line)
        rest, stuck = whole.made_again(first.position, first.moved)
        if not stuck and first.position.after(rest).outcome() == whole.position.outcome():
            return max(played, rated._replace(line=played.line), key=lambda one: one.worth)
    return played


def _plays_its_like(line: Line, move: Move) -> bool:
    """Whether it too puts a card of that rank in a column."""
    ranks = {one.card.rank for one in line if isinstance(one, CardMove) and one.column}
    return isinstance(move, CardMove) and move.card.rank in ranks


def _short_remedy(chances: Chances, played: Rated) -> Rated | None:
    best = chances.best
    loss = best.worth - played.worth
    if loss < 2 * LEAST_LOSS or len(best.line) == 1:
        return None
    least = best.worth if best.exact else best.worth - min(loss * NEARLY_BEST, MOST_GIVEN_UP)
    lines = [*islice(chances.best_lines(), REMEDIES_WEIGHED), chances.of_line(chances.plan.lines[0])]
    return min((line for line in lines if least <= line.worth <= best.worth), key=lambda line: len(line.line))


def _with_the_stock_unknown(chances: Chances, opening: Line) -> tuple[Rated, Rated]:
    """Only whole lines of the planner's can be the best, so an idle move is never held up as better.

    A line that turns no card is valued as if the stock were known before the next choice. But a move is graded
    on what the player knew. So that move gets the benefit of the doubt, and a rival to a turned card does not.
    """
    view, advised = chances.position, chances.advised
    lines = [chances.of_line(line) for line in chances.plan.lines]
    best = max(lines, key=lambda line: line.worth)
    if advised.line[: len(opening)] == opening:
        return best, best
    played = max(chances.after(opening), chances.of_line(opening), key=lambda line: line.worth)
    rivals = [line for line in lines if line.line[: len(opening)] != opening]
    if _turns_card(view, played.line):
        rivals = [line for line in rivals if _turns_card(view, line.line)]
    rival = max(rivals, key=lambda line: line.worth, default=played)
    loss = rival.worth - played.worth
    if grade_for(Scale(chances.goal), rival.worth, loss) in POOR:
        # The best of many noisy values runs high, so look again, and further, before blaming the player.
        loss = chances.second_look(rival.line) - chances.second_look(played.line)
    if loss <= 0:
        return best, best
    return rival._replace(worth=best.worth), played._replace(worth=max(best.worth - loss, 0.0))


def _turns_card(view: Position, line: Line) -> bool:
    return bool(view.after(line[:-1]).turns_card(line[-1]))
