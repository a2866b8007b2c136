"""Each thread's working memory for the engine."""

from __future__ import annotations

import threading

import numpy as np

from advisor.engine.deal import Deal
from advisor.engine.games import LONGEST_LINE
from advisor.engine.planner import Planner
from advisor.engine.records import new
from advisor.engine.solver import ENDGAME_TABLE, Search
from advisor.engine.spot import Table
from advisor.strategy.tips import STOCKS
from advisor.strategy.weights import Weights


class Workspace(threading.local):
    def __init__(self) -> None:
        self.table = new(Table)
        self.dealer = new(Deal)
        self.planner = new(Planner)
        self.search = new(Search)
        self.endgame_table = np.zeros(ENDGAME_TABLE, np.int64)
        self.line = np.zeros(LONGEST_LINE, np.int64)

    def plan_with(self, weights: Weights, budget: int) -> Planner:
        self.planner.weights[:] = [weights.in_force(stock) for stock in STOCKS]
        self.planner.budget = budget
        return self.planner


WORKSPACE = Workspace()
