"""How many positions each search visits. Any change to what a search does shows here, even if its moves stay."""

import pytest

import advisor
from advisor import Rules
from advisor.engine import Planner
from advisor.engine.native.runtime import NATIVE, PLAIN
from tests.helpers import mid_game

# Over 40 positions, with the stock known, learned and forgotten: the positions examined, and the moves advised.
PLANNER = {
    Rules(): [(5832, 554), (426, 66), (62, 47)],
    Rules(draw=1): [(5694, 469), (220, 45), (72, 56)],
    Rules(redeals=1, takeback=False): [(178, 41), (55, 37), (55, 36)],
    Rules(draw=1, redeals=0): [(84, 59), (78, 56), (71, 51)],
}
# The states searched in deals 1, 2, 3, 5 and 6.
SOLVER = {
    Rules(): [83, 52, 191, 3212, 527],
    Rules(draw=1): [62, 52, 63, 51, 6],
    Rules(redeals=1, takeback=False): [240677, 11002, 8086, 14464, 806],
    Rules(draw=1, redeals=0): [439057, 131734, 254095, 256556, 564],
}


def planner_signature(rules, stock, runtime):
    planner = Planner(advisor.load_weights("textbook"), 150, runtime)
    plans = [planner.plan(mid_game(seed, rules, stock)) for seed in range(40)]
    return sum(plan.examined for plan in plans), sum(len(line) for plan in plans for line in plan.lines)


@pytest.mark.parametrize("rules", PLANNER, ids=str)
@pytest.mark.parametrize("runtime", [PLAIN, NATIVE], ids=["plain", "native"])
def test_the_planner(rules, runtime):
    assert [planner_signature(rules, stock, runtime) for stock in ("known", "learned", "forgotten")] == PLANNER[rules]


@pytest.mark.parametrize("rules", SOLVER, ids=str)
def test_the_solver(rules):
    assert [advisor.solve(advisor.deal(n, rules), seconds=600).states for n in (1, 2, 3, 5, 6)] == SOLVER[rules]
