"""Whether a fully known position can be won, in how few moves, and how many cards can go home."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

from advisor.advice import limits
from advisor.advice.solve.blockades import stuck_cards
from advisor.advice.solve.solution import Solution
from advisor.engine import Shortener, Solver, stop_if_cancelled
from advisor.game.cards import DECK, Card
from advisor.game.checks import check
from advisor.game.errors import Message, OptionError, UnknownCardsError, one_of
from advisor.game.goals import Goal
from advisor.game.places import deduce_last_card
from advisor.game.position import Position
from advisor.game.what_if import with_draw_1

Progress = Callable[[int], None]


@dataclass(frozen=True, slots=True)
class SolveRequest:
    """What is asked of the solver, and what it may spend."""

    seconds: float = limits.SOLVE_SECONDS
    megabytes: int = limits.SOLVE_MEGABYTES
    shortest: bool = False
    within: int | None = None
    goal: Goal = "win"
    with_line: bool = True
    target: tuple[Card, ...] = ()  # Cards to send home, in place of the win.

    def __post_init__(self) -> None:
        limits.within("time", self.seconds, 0.001, limits.LONGEST_SOLVE)
        limits.within("memory", self.megabytes, limits.LEAST_MEGABYTES, limits.MOST_MEGABYTES)
        limits.within("within", self.within or 0, 0, limits.LONGEST_WIN)
        one_of("goal", self.goal, get_args(Goal))
        if self.target and self.goal != "win":
            raise OptionError(Message("a target is a goal of its own. Leave out --goal and --vegas."))
        if self.counts_moves and self.goal != "win":
            raise OptionError(Message("moves are counted only for a win, so the goal must be 'win'."))

    @property
    def counts_moves(self) -> bool:
        return self.shortest or self.within is not None

    @property
    def memory(self) -> int:
        return self.megabytes * 10**6


USUAL_SOLVE = SolveRequest()


def solve_known(position: Position, request: SolveRequest = USUAL_SOLVE, progress: Progress | None = None) -> Solution:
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
    report = progress or (lambda states: None)

    def search(start: Position, asked: SolveRequest) -> Solution:
        return replace(_answer(start, asked, report), most_moves=asked.within)

    return replace(minding_assumptions(search, known, request), position=position)


def minding_assumptions(
    search: Callable[[Position, SolveRequest], Solution], position: Position, request: SolveRequest
) -> Solution:
    """The search's answer, with nothing ruled out on a guess. If an assumed draw 3 loses, it tries draw 1 too."""
    solution = search(position, request)
    if solution.verdict == "unwinnable" and (other := with_draw_1(position)):
        for_the_verdict = SolveRequest(request.seconds, request.megabytes, with_line=False)
        is_lost_anyway = solution.stuck_cards and not position.assumptions.doubts
        verdict = "unwinnable" if is_lost_anyway else minding_assumptions(search, other, for_the_verdict).verdict
        solution = replace(solution, with_draw_1=verdict)
    if not position.assumptions.is_guess or (solution.stuck_cards and not position.assumptions.doubts):
        return solution
    solution = replace(solution, at_least=None, stuck_cards=())
    solution = replace(solution, reached="unknown") if solution.reached == "none" else solution
    if solution.verdict != "unwinnable":
        return solution
    return replace(solution, verdict="unknown", limit="interrupted" if solution.limit == "interrupted" else "guess")


def _answer(known: Position, request: SolveRequest, progress: Progress) -> Solution:
    if request.target:
        return _with_the_target(known, request, progress)
    solver, for_score = Solver(), request.goal != "win"
    solver.load()  # Compiling does not count.
    deadline = time.monotonic() + request.seconds
    seconds = request.seconds / 2 if for_score else request.seconds
    solution = Solution(known, *solver.solve(known, seconds, request.memory, progress, with_line=False))
    if solution.verdict == "unwinnable":
        solution = replace(solution, stuck_cards=stuck_cards(known))
    elif request.with_line or request.counts_moves or for_score:
        solution = _with_a_short_win(solver, solution, request, deadline, progress)
    if for_score and solution.verdict != "winnable":
        return _with_the_best_score(solver, solution, request, deadline, progress)
    return replace(solution, most_home=len(DECK)) if for_score else solution


def _with_a_short_win(
    solver: Solver, solution: Solution, request: SolveRequest, deadline: float, progress: Progress
) -> Solution:
    shortener = solver.shortener(solution.position, solution.verdict)
    shortener.search_quickly()
    shortener.search_a_little_more(request.memory)
    limit = _shorten(shortener, request, deadline, lambda states: progress(solution.states + states))
    if shortener.length is None:
        limit = limit if limit == "interrupted" else solution.limit
        return replace(solution, at_least=shortener.at_least if request.counts_moves else None, limit=limit)
    return replace(solution, verdict="winnable", line=shortener.line, at_least=shortener.at_least, limit=limit)


def _with_the_target(known: Position, request: SolveRequest, progress: Progress) -> Solution:
    """The verdict is still on the whole deal. It gets a quarter of the time."""
    deadline = time.monotonic() + request.seconds
    on_the_deal = SolveRequest(request.seconds / 4, request.megabytes, with_line=False)
    solution = replace(_answer(known, on_the_deal, progress), target=request.target)
    cards = [card for card in DECK if any(card.suit == top.suit and card.rank <= top.rank for top in request.target)]
    if all(map(known.is_home, cards)):
        return replace(solution, reached="found", at_least=0, limit=None)
    solver = Solver()
    found = solver.reach(known, cards, request.seconds / 4, request.memory, progress)
    if found.verdict == "unwinnable":
        return replace(solution, reached="none", limit=None)
    shortener = solver.shortener(known, "unknown")
    shortener.shorten(found.line, cards)
    limit = _shorten(shortener, request, deadline, progress)
    if shortener.length is None:
        return replace(solution, reached="unknown", at_least=shortener.at_least, limit=limit or found.limit)
    return replace(solution, reached="found", line=shortener.line, at_least=shortener.at_least, limit=limit)


def _shorten(shortener: Shortener, request: SolveRequest, deadline: float, progress: Progress) -> str | None:
    """As far as was asked. Returns the limit that stopped it, if one did."""
    limit = None
    within = None if request.shortest else request.within
    try:
        for _ in shortener.search_on(request.memory, within) if request.counts_moves else ():
            stop_if_cancelled()
            progress(shortener.states)
            if time.monotonic() > deadline:
                limit = "time"
                break
    except KeyboardInterrupt:
        limit = "interrupted"
    return limit or ("memory" if request.counts_moves and not shortener.has_settled(within) else None)


def _with_the_best_score(
    solver: Solver, solution: Solution, request: SolveRequest, deadline: float, progress: Progress
) -> Solution:
    known, seconds = solution.position, max(deadline - time.monotonic(), 0.001)
    ceiling = _most_that_could_go_home(solution)
    try:
        verdict, line, states, limit = solver.best_score(known, seconds, request.memory, progress, ceiling=ceiling)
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
