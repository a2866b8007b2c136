"""The public `hint`, `solve` and `review`. Each opens any source, and hands what it holds to `advice`.

`lang` is the language of the words in the result. Once the event `cancel` is set, from any thread, the call raises
`concurrent.futures.CancelledError`.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from threading import Event

from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.advice.hint.results import Hint
from advisor.advice.limits import DEFAULT_BUDGET, SOLVE_MEGABYTES, SOLVE_SECONDS
from advisor.advice.review.grades import Review
from advisor.advice.review.reviewing import ReviewRequest, review_game
from advisor.advice.solve.partly_known import solve_any
from advisor.advice.solve.solution import Solution
from advisor.advice.solve.solving import SolveRequest, solve_known
from advisor.engine import cancelled_by
from advisor.formats.card_text import parse_target
from advisor.formats.reading import Loaded
from advisor.formats.weights_text import load_weights
from advisor.game.arguments import checked
from advisor.game.goals import Goal
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.records import Record
from advisor.session.recalling import as_loaded_deal, hint_for
from advisor.sources.loading import load_record, load_seen
from advisor.tips.weights import Weights
from advisor.words.language import Language, speaking


def _opened(source: Position | Record | str | Path) -> Loaded | Record:
    if isinstance(source, Position):
        return Loaded(source, "position")
    return source if isinstance(source, Record) else load_seen(source)


@checked
def hint(
    position: Position | Record | str | Path,
    *,
    weights: str | Path | Weights | None = None,
    top: int = 3,
    every_move: bool = False,
    why: Move | str | None = None,
    think: bool = False,
    seconds: float | None = None,
    net: Path | None = None,
    budget: int = DEFAULT_BUDGET,
    goal: Goal | None = None,
    remember: bool = False,
    lang: Language | None = None,
    cancel: Event | None = None,
) -> Hint:
    """The best `top` lines, or with `every_move` the best line for each legal move.

    `why` names a move to compare with the best; its card may still be in the stock. `think` ranks by the chance of
    winning instead of the tips' score, with a fixed effort unless `seconds` buys more, and the shipped net unless
    `net` names a file. With `goal` "score" or "vegas", the aim is the most cards home; by default it is the one that
    the source states, or else the win. Face-down cards are not used, even if named, unless the player says with
    `remember` that they have been seen. A record is advised on at its last position.
    """
    with speaking(lang), cancelled_by(cancel):
        source = _opened(position)
        adviser = Adviser(weights, budget, net, goal or source.goal or "win")
        return hint_for(source, adviser, HintRequest(top, every_move, why, think, seconds, remember))


@checked
def solve(
    position: Position | Record | str | Path,
    *,
    seconds: float = SOLVE_SECONDS,
    megabytes: int = SOLVE_MEGABYTES,
    progress: Callable[[int], None] | None = None,
    shortest: bool = False,
    within: int | None = None,
    goal: Goal | None = None,
    with_line: bool = True,
    target: str | None = None,
    cancel: Event | None = None,
) -> Solution:
    """Search for a short win with every card in view. `progress` is told the states searched so far.

    `shortest` goes on for `seconds`, or until it has a proof. `within` looks for a win of at most that many moves. The
    goal "score" finds the most cards that can go home. Once these three have a verdict, Ctrl-C gives the best so far.

    With a `target`, such as "A" or "AC 2H", the line sends those cards home instead. Of a record, it solves the deal.
    """
    with cancelled_by(cancel):
        loaded, cards = as_loaded_deal(_opened(position)), () if target is None else parse_target(target)
        request = SolveRequest(seconds, megabytes, shortest, within, goal or loaded.goal or "win", with_line, cards)
        return solve_known(loaded.position, request, progress)


@checked
def solve_partly_known(
    position: Position | Record | str | Path,
    *,
    seconds: float = SOLVE_SECONDS,
    megabytes: int = SOLVE_MEGABYTES,
    progress: Callable[[int], None] | None = None,
    cancel: Event | None = None,
) -> Solution:
    """Like `solve`, but cards may be unknown. The verdict is then "unknown" unless it holds however they lie.

    Ctrl-C gives the ways solved so far.
    """
    with cancelled_by(cancel):
        return solve_any(as_loaded_deal(_opened(position)).position, SolveRequest(seconds, megabytes), progress)


@checked
def review(
    record: Record | str | Path,
    *,
    stock_known: bool = False,
    weights: str | Path | Weights | None = None,
    with_hindsight: bool = True,
    progress: Callable[[int], None] | None = None,
    goal: Goal | None = None,
    attempt: int | None = None,
    lang: Language | None = None,
    cancel: Event | None = None,
) -> Review:
    """Grade each move of one `attempt`, counted from 1: by default, the last with a move.

    A stock card counts as known once seen, unless `stock_known` or the record says that all were. With `weights`, each
    move also shows what those tips would have played. `progress` is told the moves done. Moves are graded for the
    `goal`, by default the record's own.
    """
    with speaking(lang), cancelled_by(cancel):
        other = None if weights is None else load_weights(weights)
        game = record if isinstance(record, Record) else load_record(record)
        return review_game(game, ReviewRequest(stock_known, other, with_hindsight, goal, attempt), progress)
