"""How long a winnable deal takes to find, and how other players fare at each level.

python benchmarks/winnable.py [DEALS] [DRAW] [REDEALS]
"""

import sys
import time
from itertools import islice, pairwise

import advisor
from advisor import Conditions, Player, Rules
from advisor.lab.blocks import WON, Entrant, play_block
from advisor.lab.statistics import wilson


def main(deals=200, draw=3, redeals=None):
    conditions = Conditions(Rules(draw, redeals), "learned")
    entrants = tuple(Entrant.of(Player(kind), conditions) for kind in ("think", "greedy"))
    next(advisor.winnable_deals())
    for level in ("easy", "medium", "hard"):
        numbers, times = [], [time.process_time()]
        for found in islice(advisor.winnable_deals(level, conditions.rules), deals):
            numbers.append(found.number)
            times.append(time.process_time())
        longest = max(later - earlier for earlier, later in pairwise(times))
        print(f"{level}: {deals / numbers[-1]:.0%} of deals; longest search {longest:.2f} CPU s")
        for entrant, homes in zip(entrants, play_block(entrants, conditions, numbers), strict=True):
            low, high = wilson(homes.count(WON), deals)
            print(f"  {entrant.name}: {homes.count(WON) / deals:.0%} ({low:.0%} to {high:.0%})", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
