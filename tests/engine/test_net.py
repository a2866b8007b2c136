import pickle

import numpy as np
import pytest

from advisor import FileError, Rules, deal, parse_position
from advisor.advice.hint.adviser import Adviser
from advisor.board.memory import new
from advisor.board.packing import pack
from advisor.board.spot import Table
from advisor.engine.net.facts import FACTS, ROWS
from advisor.engine.net.features import describe
from advisor.engine.net.net import SHIPPED, Net
from advisor.lab.calibration import forecast_game
from advisor.lab.players import Conditions
from tests.helpers import FIXTURES, STOCKS, mid_game


def facts_of(position):
    table, facts = new(Table), np.zeros(FACTS, int)
    describe(table, pack(position, table), 0, facts)
    return sorted(facts)


@pytest.mark.parametrize("swap", [("CS", "SC"), ("CDHS", "DCSH")])
@pytest.mark.parametrize("rules", [Rules(), Rules(3, 2), Rules(1, 0, False)], ids=str)
@pytest.mark.parametrize("stock", STOCKS)
def test_the_net_sees_no_suit_or_colour(swap, rules, stock):
    for position in (mid_game(seed, rules, stock) for seed in range(0, 80, 7)):
        swapped = parse_position(str(position).translate(str.maketrans(*swap)))
        assert facts_of(swapped) == facts_of(position)
        assert 0 < facts_of(position)[-1] < ROWS
    assert facts_of(deal(1)) != facts_of(deal(2))


@pytest.mark.parametrize("rules", [Rules(), Rules(3, 2)], ids=str)
def test_close_calls_get_a_second_card_once_that_is_cheap_and_only_with_free_redeals(rules):
    adviser, looked_further = Adviser(), set()
    for number in range(1, 5):
        for view, _ in forecast_game(Net.for_rules(rules), Conditions(rules), number).made:
            best = getattr(adviser.think(view), "candidates", [])[:1]
            looked_further |= {view.face_down for line in best if line.glance not in (None, line.worth)}
    if rules.redeals:
        assert not looked_further
    else:
        assert 4 < min(looked_further) < max(looked_further) <= 14


def test_a_damaged_net_is_refused_by_name(tmp_path):
    whole = (SHIPPED / "draw3.npz").read_bytes()
    for content in (b"", b"text", whole[:-100], whole[:5000] + b"\xff" * 9 + whole[5009:]):
        (tmp_path / "mine.npz").write_bytes(content)
        with pytest.raises(FileError, match=r"mine\.npz is damaged"):
            Net.load(tmp_path / "mine.npz")


@pytest.mark.parametrize("fixture", ["net-1.npz", "net-2.npz"])
def test_each_format_of_net_still_opens(fixture):
    net = Net.load(FIXTURES / fixture)
    assert (net.draw, net.games, net.calibration[0, 0], net.layers.last[0]) == (3, 512, 1.25, 0.5)
    assert (net.suits(Rules(), "win"), net.suits(Rules(3, 2), "score")) == ("1" in fixture, "2" in fixture)


def test_a_net_can_be_sent_to_a_worker():
    net = Net.for_rules(Rules(1, 2))
    copy = pickle.loads(pickle.dumps(net))
    assert (copy.draw, copy.is_limited, copy.layers.tobytes()) == (1, True, net.layers.tobytes())
    assert (copy.calibration == net.calibration).all()
