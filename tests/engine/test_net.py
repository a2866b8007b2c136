import pickle
import subprocess
import sys

import numpy as np
import pytest

from advisor import FileError, Rules, deal, parse_position
from advisor.engine.features import FACTS, ROWS, describe
from advisor.engine.netfiles import SHIPPED, load_model, shipped_model
from advisor.engine.packing import pack
from advisor.engine.records import new
from advisor.engine.spot import Table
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
            load_model(tmp_path / "mine.npz")


def test_the_first_format_of_net_still_opens():
    model = load_model(FIXTURES / "net-1.npz")
    assert (model.draw, model.games, model.slope, model.net.last[0]) == (3, 512, 1.25, 0.5)


def test_a_net_can_be_sent_to_a_worker():
    model = shipped_model(1)
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.draw, copy.shift, copy.net.tobytes()) == (1, model.shift, model.net.tobytes())


def test_the_engine_runs_where_no_cache_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ADVISOR_CACHE", str(tmp_path / "file" / "cache"))
    code = "from advisor.engine.compiler import CACHE, entry; print(CACHE, entry(lambda n: n + 1)(1))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "None 2\n"
