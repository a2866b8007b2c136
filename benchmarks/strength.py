"""How well --think plays, and how true its figures are. It plays the very games that `advisor bench` does.

python benchmarks/strength.py --games 5000 --redeals 2 --stock learned --goal score
"""

import argparse
import time
from functools import partial
from pathlib import Path

import numpy as np

from advisor import Bench, Conditions, Rules
from advisor.cli.views.lab_view import print_bench
from advisor.engine import Net
from advisor.lab.calibration import forecast_game
from advisor.lab.players import deals_of
from advisor.lab.workers import open_workers

LEAST_GAMES = 400  # In a tenth, for it to count.


def figures(net, conditions, number):
    game = forecast_game(net, conditions, number)
    return game.home, [rated.chance for _, rated in game.made], [rated.worth for _, rated in game.made]


def print_tenths(title, forecasts, results):
    print(f"{title}\ntenth  games  forecast  result  standard error")
    gaps = [0]
    for tenth in range(10):
        inside = [[figure for figure in game if min(int(10 * figure), 9) == tenth] for game in forecasts]
        counts = np.array(list(map(len, inside)))
        if counts.any():
            forecast, result = sum(map(sum, inside)) / counts.sum(), counts @ results / counts.sum()
            # The forecasts of one game share its result, so the error is reckoned by games.
            error = np.sqrt(((counts * (results - result)) ** 2).sum()) / counts.sum()
            print(f"{tenth + 1:5} {np.count_nonzero(counts):6} {forecast:9.1%} {result:7.1%} {error:15.1%}")
            gaps += [abs(forecast - result)] if np.count_nonzero(counts) >= LEAST_GAMES else []
    print(f"Largest gap in a tenth of {LEAST_GAMES} games or more: {100 * max(gaps):.1f} points")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in {"games": 5000, "seed": 0, "draw": 3, "redeals": None, "jobs": None}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--no-takeback", action="store_true")
    parser.add_argument("--stock", default="known")
    parser.add_argument("--goal", default="win")
    parser.add_argument("--net", type=Path)
    parser.add_argument("--csv", type=Path, help="for each deal's result")
    asked = parser.parse_args()
    conditions = Conditions(Rules(asked.draw, asked.redeals, not asked.no_takeback), asked.stock, asked.goal)
    play, deals = (
        partial(figures, Net.for_rules(conditions.rules, asked.net), conditions),
        deals_of(asked.seed, asked.games),
    )
    play(0)  # Any compiling is outside the timing.
    started, processor = time.perf_counter(), time.process_time()
    with open_workers(asked.jobs) as workers:
        homes, chances, worths = zip(*workers.map(play, deals), strict=True)
    result = Bench("think", conditions, deals.start, bytes(homes), time.perf_counter() - started)
    print_bench(result)
    print(f"{(time.process_time() - processor) / asked.games:.3f} CPU s a game")
    broken = [number for number, home, given in zip(deals, homes, chances, strict=True) if 1 in given and home < 52]
    print(f"Proved wins that were not won: {len(broken)}", *broken[:5])
    print_tenths("Chance of winning", chances, np.array(homes) == 52)
    if asked.goal != "win":
        print_tenths("Share of the deck home", worths, np.array(homes) / 52)
    if asked.csv:
        asked.csv.write_text("".join(result.csv_rows()))


if __name__ == "__main__":
    main()
