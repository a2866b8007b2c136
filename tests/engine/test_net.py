import pickle
from dataclasses import replace

import numpy as np
import pytest

from advisor import FileError, Rules, deal, parse_position
from advisor.advice.hint.adviser import Adviser
from advisor.board.memory import new
from advisor.board.packing import pack
from advisor.board.spot import Table
from advisor.engine.native import structs
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import floats_of
from advisor.engine.net.facts import FACTS, ROWS
from advisor.engine.net.features import describe
from advisor.engine.net.gradients import TRUST_IN_MEAN, Lesson, add_gradient
from advisor.engine.net.layers import LAYERS, WIDE, Layers
from advisor.engine.net.lookahead import Lookahead
from advisor.engine.net.net import SHIPPED, Net
from advisor.engine.net.replies import REPLY_BUDGET
from advisor.game.places import Place, with_card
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


def test_the_gradient_is_the_slope_of_the_loss():
    """Against differences of a loss that is worked out apart, in double precision, for choices of 1 to 4 rivals."""
    generator, net, lesson = np.random.default_rng(0), structs.new(Layers), structs.new(Lesson)
    weights = floats_of(net)
    weights[WIDE:] = generator.normal(0, 0.1, len(weights) - WIDE)
    rivals, firsts = np.array([1, 2, 0, 4, 0, 0, 0], np.int8), np.array([0, 1, 3])
    facts = np.tile(generator.integers(0, ROWS, FACTS), (len(rivals), 1)).astype(np.int16)
    facts[:, :20] = generator.integers(0, ROWS, (len(rivals), 20))  # Rivals share most of their facts.
    targets = generator.random((len(rivals), 3)).astype(np.float32)
    layers = {name: getattr(net, name).astype(float) for name in LAYERS}

    def outputs():
        wide = np.maximum(layers["first"][facts].sum(axis=1), 0)
        narrow = np.maximum(wide @ layers["second"].T + layers["second_bias"], 0)
        return np.stack([narrow @ layers["last"], narrow @ layers["last_for_score"]], axis=1)

    # Each logit is pushed by its error, less most of the mean error of its choice.
    values = 1 / (1 + np.exp(-outputs()))
    values[:, 1] = targets[:, 2] + (1 - targets[:, 2]) * values[:, 1]
    errors = values - targets[:, :2]
    for first in firsts:
        choice = errors[first : first + rivals[first]]
        choice -= (1 - TRUST_IN_MEAN / len(choice)) * choice.mean(axis=0)
    NATIVE(add_gradient)(net, lesson, facts, targets, rivals, firsts)
    for name, layer in layers.items():
        rows = facts[generator.integers(len(facts), size=40), generator.integers(40, size=40)]
        places = (
            [(row, generator.integers(WIDE)) for row in rows if row]
            if name == "first"
            else list(np.ndindex(layer.shape))[::7]
        )
        slopes = []
        for place in places:
            before = outputs()
            layer[place] += 1e-6
            slopes.append(((outputs() - before) * errors).sum() / 1e-6)
            layer[place] -= 1e-6
        assert np.abs(slopes).max() > 1e-3
        assert [getattr(lesson.gradient, name)[place] for place in places] == pytest.approx(slopes, abs=1e-4), name


def test_a_look_past_a_card_is_the_mean_of_what_each_card_would_lead_to():
    """Each of those positions is weighed afresh, by the net alone."""
    adviser, view = Adviser(), deal(1).hide_face_down()
    (best, *_), ahead = adviser.think(view).candidates, Lookahead(Net.for_rules(Rules()).layers, "win")
    end = view.after(line := adviser.think(view).best.line)
    column = view.after(line[:-1]).turns_card(line[-1])
    for card, worth in best.if_turned.items():
        turned = with_card(end, Place(column, len(end.columns[column - 1].down) - 1), card)
        (reply,) = ahead.candidates(pack(turned, ahead.table), 1, REPLY_BUDGET)
        assert worth == pytest.approx(reply.own, abs=0.02), card
    assert set(best.if_turned) == set(view.unknown_cards)
    assert best.glance == pytest.approx(np.mean(list(best.if_turned.values())))


def test_a_damaged_net_is_refused_by_name(tmp_path):
    whole = (SHIPPED / "draw3.npz").read_bytes()
    for content in (b"", b"text", whole[:-100], whole[:5000] + b"\xff" * 9 + whole[5009:]):
        (tmp_path / "mine.npz").write_bytes(content)
        with pytest.raises(FileError, match=r"mine\.npz is damaged"):
            Net.load(tmp_path / "mine.npz")


@pytest.mark.parametrize("fixture", ["net-1.npz", "net-2.npz", "net-3.npz"])
def test_each_format_of_net_still_opens(fixture):
    net = Net.load(FIXTURES / fixture)
    assert (net.draw, net.games, net.calibration[0, 0], net.layers.last[0]) == (3, 512, 1.25, 0.5)
    assert (net.suits(Rules(), "win"), net.suits(Rules(3, 2), "score")) == ("1" in fixture, "1" not in fixture)
    assert net.calibration[0, -1] == (0.5 if "3" in fixture else 0)


def test_a_good_chance_is_raised_only_in_a_last_pass():
    net = Net.for_rules(Rules(1, 0))
    without = replace(net, calibration=net.calibration * [*[1] * 7, 0])

    def lift(chance, redeals):
        position = deal(1, Rules(1, redeals))
        return net.calibrated_chance(chance, position, "win") - without.calibrated_chance(chance, position, "win")

    assert lift(0.8, 0) > 0.04 and lift(0.8, 1) == lift(0.3, 0) == 0


def test_a_net_can_be_sent_to_a_worker():
    net = Net.for_rules(Rules(1, 2))
    copy = pickle.loads(pickle.dumps(net))
    assert (copy.draw, copy.speciality, copy.layers.tobytes()) == (1, "limited", net.layers.tobytes())
    assert (copy.calibration == net.calibration).all()
