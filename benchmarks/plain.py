"""Plain Python against machine code, over all rules and stocks: python benchmarks/plain.py [POSITIONS]."""

import itertools
import random
import statistics
import sys
import time

import advisor
from advisor.advice.hint.adviser import Adviser
from advisor.engine import Planner
from advisor.engine.native.runtime import NATIVE, PLAIN
from advisor.engine.planner.planner import PLAIN_SEARCH
from advisor.game.stock_memory import players_view


class Pinned(Adviser):
    def __init__(self, runtime):
        super().__init__()
        self.runtime = runtime

    def planner(self, rules):
        return Planner(advisor.load_weights(None, rules), 150, self.runtime)


def main(count: int = 2000) -> None:
    kinds = itertools.product((3, 1), (None, 0, 2), (True, False), ("known", "learned", "forgotten"))
    generator, times, different, long = random.Random(1), [], 0, 0
    for number, (*rules, stock) in zip(range(1, count + 1), itertools.cycle(kinds)):
        record = advisor.play_deal(number, conditions=advisor.Conditions(advisor.Rules(*rules), stock))
        view = players_view(generator.choice(list(record.stages())), stock)
        started = time.perf_counter()
        plain = Pinned(PLAIN).hint(view)
        times.append(1000 * (time.perf_counter() - started))
        different += plain != Pinned(NATIVE).hint(view)
        long += Pinned(NATIVE).planner(view.rules).plan(view).examined >= PLAIN_SEARCH
    print(f"{different} of {count} hints differ; {long} are long enough to hand over")
    print(f"plain Python: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
