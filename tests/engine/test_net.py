import pickle

import numpy as np
import pytest

from advisor import FileError, Rules, deal, parse_position
from advisor.board.memory import new
from advisor.board.packing import pack
from advisor.board.spot import Table
from advisor.engine.net.features import FACTS, ROWS, describe
from advisor.engine.net.net import SHIPPED, Net
from tests.helpers import FIXTURES, random_game


def facts_of(position):
    table, facts = new(Table), np.zeros(FACTS, int)
    describe(table, pack(position, table), facts)
    return sorted(facts)


@pytest.mark.parametrize("swap", [("CS", "SC"), ("CDHS", "DCSH")])
def test_the_net_sees_no_suit_or_colour(swap):
    for position in list(random_game(3, Rules(), 200))[::20]:
        swapped = parse_position(str(position).translate(str.maketrans(*swap)))
        assert facts_of(swapped) == facts_of(position)
        assert 0 < facts_of(position)[-1] < ROWS
    assert facts_of(deal(1)) != facts_of(deal(2))


def test_a_damaged_net_is_refused_by_name(tmp_path):
    whole = (SHIPPED / "draw3.npz").read_bytes()
    for content in (b"", b"text", whole[:-100], whole[:5000] + b"\xff" * 9 + whole[5009:]):
        (tmp_path / "mine.npz").write_bytes(content)
        with pytest.raises(FileError, match=r"mine\.npz is damaged"):
            Net.load(tmp_path / "mine.npz")


def test_the_first_format_of_net_still_opens():
    net = Net.load(FIXTURES / "net-1.npz")
    assert (net.draw, net.games, net.slope, net.layers.last[0]) == (3, 512, 1.25, 0.5)


def test_a_net_can_be_sent_to_a_worker():
    net = Net.for_draw(1)
    copy = pickle.loads(pickle.dumps(net))
    assert (copy.draw, copy.shift, copy.layers.tobytes()) == (1, net.shift, net.layers.tobytes())
