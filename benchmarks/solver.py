"""The solver's time and its wins' length on deals 1 to N: python benchmarks/solver.py [N] [DRAW] [SECONDS].

With SECONDS, it also looks that long for the shortest win of each.
"""

import statistics
import sys
import time
from collections import Counter

import advisor


def main(deals=2000, draw=3, seconds=0):
    advisor.solve(advisor.deal(5))
    asked = {"the verdict alone": {"with_line": False}, "a short win": {}}
    asked |= {"the shortest": {"shortest": True, "seconds": seconds}} if seconds else {}
    for name, options in asked.items():
        times, solutions = {}, []
        for number in range(1, deals + 1):
            started = time.process_time()
            solutions.append(advisor.solve(advisor.deal(number, advisor.Rules(draw)), **options))
            times[number] = time.process_time() - started
        slowest, wins = max(times, key=times.get), [solution for solution in solutions if solution.line]
        print(f"{name}:", dict(Counter(solution.verdict for solution in solutions)))
        print(f"  CPU s: mean {statistics.mean(times.values()):.3f}, median {statistics.median(times.values()):.3f}")
        print(f"  slowest: deal:{slowest}, {times[slowest]:.1f} s")
        if wins:
            moves, bound = (
                statistics.mean(each) for each in zip(*((len(w.line), w.at_least) for w in wins), strict=True)
            )
            print(f"  {moves:.1f} moves, at least {bound:.1f}; {sum(win.is_shortest for win in wins)} proved shortest")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
