"""The rules, goals and knowledge of the stock under which a net practises."""

from __future__ import annotations

import numpy as np

from advisor.board.spot import UNLIMITED
from advisor.engine.native.structs import Array
from advisor.engine.net.net import Speciality
from advisor.engine.net.selfplay import DRAWN, FOR_SCORE, REDEALS, TAKEBACK, UNKNOWN

# How often each number of redeals is practised, by the draw: mostly as apps have it. The last stands for many.
# With draw 1, a single pass wins so seldom that it needs most of the games, or the others drown it out.
REDEAL_SHARES = {3: (0.06, 0.06, 0.65, 0.07, 0.04, 0.04, 0.08), 1: (0.72, 0.03, 0.2, 0.01, 0.01, 0.01, 0.02)}
MOST_REDEALS_PRACTISED = 25
WITH_TAKEBACK = 0.8
SHARE_TOLD_THE_STOCK, SHARE_JOINED_LATE = (
    0.25,
    0.1,
)  # Under a limit. In the other games the stock is learned as it is drawn.
WHOLE_TALON = (1 << 24) - 1


def random_setups(generator: np.random.Generator, games: int, draw: int, speciality: Speciality) -> Array:
    """A row for each game, as `self_play` reads it. Where a free look shows it all, the stock is known."""
    is_limited = speciality == "limited"
    setups = np.zeros((games, UNKNOWN + 1), np.int64)
    setups[:, REDEALS] = UNLIMITED
    setups[:, TAKEBACK] = generator.random(games) < WITH_TAKEBACK
    setups[:, FOR_SCORE] = generator.random(games) < (0.5 if is_limited else 0.2)
    if speciality == "tops":
        setups[:, UNKNOWN] = WHOLE_TALON
    if is_limited:
        shares = REDEAL_SHARES[draw]
        redeals = generator.choice(len(shares), games, p=shares)
        many = generator.integers(len(shares) - 1, MOST_REDEALS_PRACTISED, games, endpoint=True)
        setups[:, REDEALS] = np.where(redeals < len(shares) - 1, redeals, many)
        lot = generator.random(games)
        drawn = setups[:, DRAWN] = (lot > 1 - SHARE_JOINED_LATE) * generator.integers(1, 25, games)
        in_view = (1 << drawn) - (1 << np.maximum(drawn - draw, 0))
        setups[:, UNKNOWN] = (lot > SHARE_TOLD_THE_STOCK) * (WHOLE_TALON ^ in_view)
    return setups
