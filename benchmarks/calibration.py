"""Predicted chances against results, on deals that no net has met: python benchmarks/calibration.py [N] [DRAW]."""

import sys
from functools import partial

import numpy as np

from advisor.engine import Net
from advisor.lab.calibration import forecast_game
from advisor.lab.players import deals_of
from advisor.lab.workers import open_workers


def main(games: int = 5000, draw: int = 3) -> None:
    with open_workers() as workers:
        played = list(workers.map(partial(forecast_game, Net.for_draw(draw)), deals_of(0, games)))
    print(f"won {sum(won for _, won in played)} of {games}\ntenth  decisions  predicted    won  standard error")
    for tenth in range(10):
        by_game = [([chance for chance in chances if int(10 * chance) == tenth], won) for chances, won in played]
        count = sum(len(chances) for chances, _ in by_game)
        predicted = sum(sum(chances) for chances, _ in by_game) / count
        share = sum(len(chances) * won for chances, won in by_game) / count
        # The decisions of one game share its result, so the error is reckoned by games.
        error = np.sqrt(sum((len(chances) * (won - share)) ** 2 for chances, won in by_game)) / count
        print(f"{tenth + 1:5} {count:10} {predicted:10.1%} {share:6.1%} {error:15.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
