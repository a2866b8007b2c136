"""Makes the shipped puzzles: python -m advisor.practice.mining [--seed S] [--deals N] [--out FILE].

They come from the games of `greedy` and of the textbook tips. Each deal's are kept in a checkpoint beside the output,
so a run that was stopped goes on, and a longer one builds on it.
"""

from __future__ import annotations

import argparse
import json
import os
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from advisor.advice.hint.adviser import warm_up
from advisor.formats.files import write_file
from advisor.game.position import Position
from advisor.lab.measuring import play_deal
from advisor.lab.players import Player, deals_of
from advisor.practice.making import FOR_THE_SET, PuzzleMaker, as_a_puzzle_shows
from advisor.practice.plain_examples import POINTS, plain_example
from advisor.practice.puzzles import SHIPPED, Puzzle, puzzle_from

SEED, DEALS = 23, 12_400
PLAYERS = Player("greedy"), Player("tips", "textbook")
PLAIN_KEPT = 4  # For each tip.


@cache
def _maker() -> PuzzleMaker:
    warm_up(think=True)
    return PuzzleMaker(FOR_THE_SET)


def _decisions(number: int) -> Iterator[Position]:
    """The position after each card that turned up. Where that changes nothing, the waste is turned over."""
    face_down = None
    for stage in play_deal(number, PLAYERS[number % len(PLAYERS)]).stages():
        if stage.position.face_down != face_down and (view := as_a_puzzle_shows(stage.view(stock_known=True))):
            yield replace(view, waste=(), stock=view.talon) if view.look_is_free else view
        face_down = stage.position.face_down


def puzzles_of(number: int) -> list[str]:
    """One for each tip at most, since the next position often holds the same idea."""
    found: dict[int, Puzzle] = {}
    for position in _decisions(number):
        if puzzle := _maker().make(position, not_for=found):
            found[puzzle.tip] = puzzle
    return [puzzle.stored() for puzzle in found.values()]


def plain_examples(deals: range, tip: int, taken: Collection[str]) -> list[Puzzle]:
    """The shortest of the first few. A puzzle is known by its position, so none may have a name that is `taken`."""
    of_each_deal = (
        next(filter(None, (plain_example(_maker(), position, tip) for position in _decisions(number))), None)
        for number in deals
    )
    found = islice((one for one in of_each_deal if one and one.name not in taken), 2 * PLAIN_KEPT)
    return sorted(found, key=lambda puzzle: (len(puzzle.answer_line), len(puzzle.ends)))[:PLAIN_KEPT]


def mine(seed: int, deals: int, out: Path, jobs: int | None) -> None:
    checkpoint = out.with_name(f"{out.stem}-{seed}.checkpoint")
    checkpoint.touch()
    mined = dict(json.loads(line) for line in checkpoint.read_text().splitlines(keepends=True) if line.endswith("\n"))
    waiting = [number for number in deals_of(seed, deals) if number not in mined]
    with ProcessPoolExecutor(jobs) as pool, checkpoint.open("a") as file:
        for number, puzzles in zip(waiting, pool.map(puzzles_of, waiting), strict=True):
            mined[number] = puzzles
            print(json.dumps([number, puzzles]), file=file, flush=True)
    kept = [puzzle_from(stored) for number in deals_of(seed, deals) for stored in mined[number]]
    for tip in POINTS:
        kept += plain_examples(deals_of(seed, deals), tip, {puzzle.name for puzzle in kept})
    write_file(out, "".join(f"{puzzle.stored()}\n" for puzzle in kept), overwrite=True)
    print(f"{len(kept)} puzzles, by tip and level:", sorted(Counter((one.tip, one.level) for one in kept).items()))


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    parser.add_argument("--jobs", type=int)
    mine(**vars(parser.parse_args()))
