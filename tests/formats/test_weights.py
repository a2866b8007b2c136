import re

import pytest
import yaml

from advisor import Rules, WeightsError, load_weights, parse_weights, weights_text
from advisor.formats.weights_text import _preset, presets
from advisor.tips.catalogue import TIP_NAMES, WEIGHTS
from advisor.tips.tip import KNOWN_STOCK, STOCKS
from advisor.tips.weights import FIRST_WEIGHTS, KEYS
from tests.helpers import FIXTURES

FIRST_STOCKS = ("known_stock", "unknown_stock")
ONE = "base: textbook\nknown_stock:\n  tip7:\n    each_face_down: 4\n"


@pytest.mark.parametrize("name", presets())
def test_presets_are_complete_and_read_back(name):
    weights = load_weights(name)
    assert weights.values.keys() == KEYS.keys()
    assert parse_weights(weights_text(weights), name) == weights


def test_a_weight_that_a_preset_lacks_takes_its_default(tmp_path, monkeypatch):
    (tmp_path / "default.yaml").write_text("known_stock:\n  tip7:\n    clears_for_king: 9\n")
    monkeypatch.setattr("advisor.formats.weights_text._PRESETS", tmp_path)
    monkeypatch.setattr("advisor.formats.weights_text._preset", _preset.__wrapped__)
    values = load_weights().values
    assert (values[KNOWN_STOCK, "clears_for_king"], values[KNOWN_STOCK, "each_face_down"], len(values)) == (
        9,
        2,
        len(KEYS),
    )


def test_every_value_of_the_first_format_is_kept():
    saved = yaml.safe_load((FIXTURES / "weights-1.yaml").read_text())
    values = {
        (stock, name): value for stock in FIRST_STOCKS for tip in saved[stock].values() for name, value in tip.items()
    }
    assert len(values) == 62 and values.items() <= load_weights(FIXTURES / "weights-1.yaml").values.items()


def test_every_tip_has_a_weight_that_cannot_reach_zero():
    for stock in STOCKS:
        floored = {w.tip for w in WEIGHTS if stock in w.defaults and (w.low > 0 or w.high < 0)}
        assert floored == set(TIP_NAMES)


def test_the_preset_follows_the_draw():
    assert (load_weights().name, load_weights(None, Rules(draw=1)).name) == ("default", "draw1")


@pytest.mark.parametrize(
    "text", [ONE, ONE.replace("  ", "\t"), ONE.replace(": 4", ":４"), ONE.replace("tip7", "Tip 7")]
)
def test_a_file_changes_only_what_it_names(text):
    values = {**load_weights("textbook").values, (KNOWN_STOCK, "each_face_down"): 4}
    assert parse_weights(text + "version: 3").values == values
    assert parse_weights(text).values == {**values, ("few_redeals", "each_face_down"): 4}


def test_a_tip_that_is_off_scores_nothing():
    weights = parse_weights(ONE + "tips_off: [7]")
    assert {weights.value(KNOWN_STOCK, weight) for weight in WEIGHTS if weight.tip == 7} == {0}


@pytest.mark.parametrize("tip", [4, 6])
def test_tips_off_in_the_first_format_switches_off_the_weights_that_it_did(tip):
    text = (FIXTURES / "weights-1.yaml").read_text()
    weights = parse_weights(re.sub("tips_off: .*", f"tips_off: [{tip}]", text))
    filed = {name for stock in FIRST_STOCKS for name in yaml.safe_load(text)[stock][f"tip{tip}"]}
    assert {weight.name for weight in WEIGHTS if not weights.is_on(weight)} & set(FIRST_WEIGHTS) == filed
    assert parse_weights(weights_text(weights)) == weights


def test_the_second_format_opens_whole():
    weights = load_weights(FIXTURES / "weights-2.yaml")
    assert (weights.tips_off, weights.weights_off) == ({4}, {"turn_up_left", "turn_up_near"})
    assert weights.weights_on == {"by_shared_place"}
    assert weights.values.items() >= load_weights(FIXTURES / "weights-1.yaml").values.items()


def test_the_third_format_opens_whole():
    saved = yaml.safe_load((FIXTURES / "weights-3.yaml").read_text())
    values = {(stock, name): value for stock in STOCKS for tip in saved[stock].values() for name, value in tip.items()}
    assert len(values) > 90 and values.items() <= load_weights(FIXTURES / "weights-3.yaml").values.items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ONE.replace("each_face", "each_fase"), "line 4: .*Did you mean 'each_face_down'"),
        (ONE.replace("tip7", "tip6"), "belongs under known_stock > tip7"),
        (ONE + "    each_face_down: 5", "line 5: .*given twice"),
        *((ONE.replace("4", value), "each_face_down must be a number") for value in ("yes", ".nan", "1,5", "[1]", "")),
        *((ONE.replace("4", value), "outside its range") for value in ("-1", "1e999", "9" * 5000)),
        (ONE.replace("textbook", "textbok"), "Did you mean 'textbook'"),
        (ONE + "tips_off: [99]", "no tip '99'"),
        (ONE + "version: 4", "version 3"),
        (ONE + "weights_off: [each_fase_down]", "Did you mean"),
        ("known_stock: [", "not valid YAML"),
        ("[" * 10_000, "nested"),
        ("known_stock: &a {tip1: *a}", "unknown name 'tip1'"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "unknown name"),
        ("base: !!python/object/apply:os.getcwd []", "unknown name"),
        ("", "empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_mistakes_are_refused_by_name(text, message):
    with pytest.raises(WeightsError, match=message):
        parse_weights(text)
