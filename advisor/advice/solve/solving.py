"""Whether a fully known position can be won, in how few moves, and how many cards can go home."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from advisor.advice import limits
from advisor.advice.loading import as_loaded
from advisor.advice.solve.blockades import stuck_cards
from advisor.advice.solve.solution import Solution
from advisor.engine import Solver
from advisor.game.arguments import checked
from advisor.game.cards import DECK
from advisor.game.checks import check
from advisor.game.doubts import Guess
from advisor.game.errors import Message, OptionError, UnknownCardsError, one_of
from advisor.game.goals import Goal
from advisor.game.position import Position
from advisor.game.records import deduce_last_card

Progress = Callable[[int], None]


@dataclass(frozen=True, slots=True)
class Question:
    """What is asked of the solver, and what it may spend."""

    seconds: float = limits.SOLVE_SECONDS
    megabytes: int = limits.SOLVE_MEGABYTES
    shortest: bool = False
    within: int | None = None
    goal: Goal = "win"
    with_line: bool = True

    def __post_init__(self) -> None:
        limits.within("time", self.seconds, 0.001, limits.LONGEST_SOLVE)
        limits.within("memory", self.megabytes, limits.LEAST_MEGABYTES, limits.MOST_MEGABYTES)
        limits.within("within", self.within or 0, 0, limits.LONGEST_WIN)
        one_of("goal", self.goal, get_args(Goal))
        if self.counts_moves and self.goal != "win":
            raise OptionError(Message("moves are counted only for a win, so the goal must be 'win'."))

    @property
    def counts_moves(self) -> bool:
        return self.shortest or self.within is not None

    @property
    def memory(self) -> int:
        return self.megabytes * 10**6


@checked
def solve(
    position: Position | str | Path,
    *,
    seconds: float = limits.SOLVE_SECONDS,
    megabytes: int = limits.SOLVE_MEGABYTES,
    progress: Callable[[int], None] | None = None,
    shortest: bool = False,
    within: int | None = None,
    goal: Goal = "win",
    with_line: bool = True,
) -> Solution:
    """Search for a short win with every card in view. `progress` is told the states searched so far.

    `shortest` goes on for `seconds`, or until it has a proof. `within` looks for a win of at most that many moves. The
    goal "score" finds the most cards that can go home. Once these three have a verdict, Ctrl-C gives the best so far.
    """
    question, loaded = Question(seconds, megabytes, shortest, within, goal, with_line), as_loaded(position)
    return solve_guessed(loaded.position, loaded.origin.guess, question, progress)


def solve_guessed(position: Position, guess: Guess, question: Question, progress: Progress | None = None) -> Solution:
    known = deduce_last_card(check(position))
    if unknown := known.unknown_cards:
        raise UnknownCardsError(
            Message(
                "solve needs every card, but {count} are unknown: {cards}. Name them, face-down ones in [brackets], "
                "or use 'advisor hint', which needs only the cards you can see.",
                count=len(unknown),
                cards=unknown,
            )
        )
    solution = _answer(known, question, progress or (lambda states: None))
    return replace(unless_guessed(solution, guess), position=position, most_moves=question.within)


def unless_guessed(solution: Solution, guess: Guess) -> Solution:
    """Nothing is ruled out on a guess."""
    if not guess:
        return solution
    solution = replace(solution, at_least=None, stuck_cards=())
    if solution.verdict != "unwinnable":
        return solution
    return replace(solution, verdict="unknown", limit="interrupted" if solution.limit == "interrupted" else "guess")


def _answer(known: Position, question: Question, progress: Progress) -> Solution:
    solver, for_score = Solver(), question.goal != "win"
    solver.load()  # Compiling does not count.
    deadline = time.monotonic() + question.seconds
    seconds = question.seconds / 2 if for_score else question.seconds
    solution = Solution(known, *solver.solve(known, seconds, question.memory, progress, with_line=False))
    if solution.verdict == "unwinnable":
        solution = replace(solution, stuck_cards=stuck_cards(known))
    elif question.with_line or question.counts_moves or for_score:
        solution = _with_a_short_win(solver, solution, question, deadline, progress)
    if for_score and solution.verdict != "winnable":
        return _with_the_best_score(solver, solution, question, deadline, progress)
    return replace(solution, most_home=len(DECK)) if for_score else solution


def _with_a_short_win(
    solver: Solver, solution: Solution, question: Question, deadline: float, progress: Progress
) -> Solution:
    shortener, limit = solver.shortener(solution.position, solution.verdict), None
    shortener.search_quickly()
    within = None if question.shortest else question.within
    try:
        for _ in shortener.search_on(question.memory, within) if question.counts_moves else ():
            progress(solution.states + shortener.states)
            if time.monotonic() > deadline:
                limit = "time"
                break
    except KeyboardInterrupt:
        limit = "interrupted"
    if question.counts_moves and not shortener.has_settled(within):
        limit = limit or "memory"
    if shortener.length is None:
        limit = limit if limit == "interrupted" else solution.limit
        return replace(solution, at_least=shortener.at_least if question.counts_moves else None, limit=limit)
    return replace(solution, verdict="winnable", line=shortener.line, at_least=shortener.at_least, limit=limit)


def _with_the_best_score(
    solver: Solver, solution: Solution, question: Question, deadline: float, progress: Progress
) -> Solution:
    known, seconds = solution.position, max(deadline - time.monotonic(), 0.001)
    ceiling = _most_that_could_go_home(solution)
    try:
        verdict, line, states, limit = solver.best_score(known, seconds, question.memory, progress, ceiling=ceiling)
    except KeyboardInterrupt:
        verdict, line, states, limit = "unknown", solver.best_so_far(known), 0, "interrupted"
    verdict = solution.verdict if verdict == "unknown" else verdict
    line = solver.shortener(known, "unknown").shorten(line)
    home = sum(known.after(line).foundations)
    return replace(solution, verdict=verdict, line=line, states=solution.states + states, limit=limit, most_home=home)


def _most_that_could_go_home(solution: Solution) -> int:
    """No suit gets past a card that is stuck, or lies under one that is."""
    stuck, heights = {stuck.card for stuck in solution.stuck_cards}, dict[str, int]()
    for down, up in solution.position.columns:
        pile = [*filter(None, down), *up[:1]]
        for depth, card in enumerate(pile):
            if stuck.intersection(pile[depth:]):
                heights[card.suit] = min(heights.get(card.suit, card.rank), card.rank - 1)
    return sum(card.rank <= heights.get(card.suit, card.rank) for card in DECK)
