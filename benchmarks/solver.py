"""The solver's time on deals 1 to N: python benchmarks/solver.py [N] [DRAW]."""

import statistics
import sys
import time
from collections import Counter

import advisor


def main(deals: int = 2000, draw: int = 3) -> None:
    advisor.solve(advisor.deal(5))
    times, verdicts, states = {}, Counter[str](), 0
    for number in range(1, deals + 1):
        started = time.process_time()
        solution = advisor.solve(advisor.deal(number, advisor.Rules(draw)))
        times[number] = time.process_time() - started
        verdicts[solution.verdict] += 1
        states += solution.states
    slowest = max(times, key=times.__getitem__)
    print(dict(verdicts), f"{states / deals:,.0f} states a deal")
    print(f"CPU s: mean {statistics.mean(times.values()):.3f}, median {statistics.median(times.values()):.3f}")
    print(f"slowest: deal:{slowest}, {times[slowest]:.1f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
