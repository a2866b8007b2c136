"""Every tip, with its weights and scorers. Read them from here: the registry is whole only once all have loaded."""

from __future__ import annotations

from advisor.tips.tip import REGISTRY, load_tips

load_tips()

TIP_NAMES = dict(REGISTRY.names)
WEIGHTS = tuple(REGISTRY.weights)
MOVE_SCORERS = tuple(REGISTRY.move_scorers)
ENDING_SCORERS = tuple(REGISTRY.ending_scorers)
