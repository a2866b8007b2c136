import gzip
import json
import shutil
from pathlib import Path

import pytest

from advisor import (
    Conditions,
    FileError,
    OptionError,
    Player,
    Rules,
    deal,
    hint,
    load_weights,
    play_deal,
    record_text,
    train,
    tune,
)
from advisor.engine import Learner, Net
from advisor.tips.weights import KEYS
from tests.helpers import FIXTURES

SMALL = {"games": 1500, "test_games": 200, "budget": 5, "fixed": ["tip9", "each_move"]}


def interrupt(share, remark):
    raise KeyboardInterrupt


@pytest.fixture(autouse=True)
def small_generations(monkeypatch):
    monkeypatch.setattr("advisor.lab.tuning.GAMES_EACH", 20)


@pytest.mark.parametrize(("method", "generation"), [("wins", 500), ("engine", 40)])
def test_a_resumed_run_ends_as_an_unbroken_one_does(tmp_path, method, generation):
    whole = tune("textbook", **SMALL, jobs=1, method=method)
    out = tmp_path / "tuned.yaml"
    stopped = tune("textbook", **SMALL, out=out, progress=interrupt, method=method)
    assert (stopped.test, stopped.games) == (None, generation)
    assert load_weights(out).values == stopped.weights.values
    resumed = tune("textbook", **SMALL, out=out, command="advisor tune --out tuned.yaml")
    assert load_weights(out).values == resumed.weights.values == whole.weights.values
    assert "advisor tune --out tuned.yaml" in out.read_text()
    assert list(tmp_path.iterdir()) == [out]
    moved = {name for (_, name), _, _ in whole.changes}
    assert moved and not moved & {"each_move", "empty_no_king", "empty_for_king"}


def test_two_free_weights_are_enough():
    """These two belong only to few redeals, so the weights of older checkpoints have none that is free."""
    free = {"pass_to_come", "last_pass"}
    fixed, vegas = {weight.name for weight in KEYS.values()} - free, Conditions(Rules(redeals=2))
    result = tune(games=500, test_games=10, fixed=fixed, conditions=vegas)
    assert result.games and {name for (_, name), _, _ in result.changes} <= free
    with pytest.raises(OptionError, match="at least two"):
        tune(fixed=fixed | {"last_pass"}, conditions=vegas)


@pytest.mark.parametrize("fixture", ["tuning-1.json", "tuning-2.json"])
def test_each_format_of_checkpoint_still_resumes(fixture, tmp_path):
    checkpoint = shutil.copy(FIXTURES / fixture, tmp_path / "saved")
    start = load_weights(FIXTURES / "weights-1.yaml")
    assert tune(start, **SMALL, checkpoint=checkpoint, progress=interrupt).games == 1000
    saved, first = (json.loads(path.read_text()) for path in (checkpoint, FIXTURES / fixture))
    assert saved["state"]["generations"][0] == first["state"]["generations"][0]
    assert saved["state"]["task"]["start"]["unknown_stock"]["turn_card"] == 20


def test_a_fit_of_version_3_resumes(tmp_path):
    checkpoint = shutil.copy(FIXTURES / "tuning-3.json", tmp_path / "saved")
    assert tune(FIXTURES / "weights-1.yaml", **SMALL, checkpoint=checkpoint, progress=interrupt).games == 80


def test_a_run_goes_on_from_the_values_that_its_preset_had_then(tmp_path):
    checkpoint = shutil.copy(FIXTURES / "tuning-1-fix-tip4.json", tmp_path / "saved")
    with pytest.raises(FileError, match="other settings"):
        tune("textbook", games=1000, fixed=["tip4"], checkpoint=checkpoint)
    start = tune(games=1000, fixed=["tip4"], checkpoint=checkpoint, progress=interrupt).start.values
    assert (start["known_stock", "each_face_down"], start["known_stock", "locked_in"]) == (5.25, 0)


def test_a_run_that_fixed_a_tip_before_its_weights_were_refiled_still_resumes(tmp_path):
    checkpoint = shutil.copy(FIXTURES / "tuning-1-fix-tip4.json", tmp_path / "saved")
    for games in (1000, 1500):
        assert tune(games=games, fixed=["tip4"], checkpoint=checkpoint, progress=interrupt).games == games


def test_the_engine_guides_poor_weights_to_better_ones():
    poor = load_weights("textbook").with_values(
        {("known_stock", "each_face_down"): 0.3, ("known_stock", "locked_in"): 0}
    )
    result = tune(poor, games=4000, test_games=2000)
    assert result.test.lead.is_clear and result.test.lead.value > 0.03
    assert result.weights.values["known_stock", "each_face_down"] > 2
    with pytest.raises(OptionError, match="--method wins"):
        tune(method="engine", conditions=Conditions(stock="forgotten"))


def test_a_players_records_show_the_tip_that_they_ignore(run):
    for name, weights in {"careless": load_weights().without_tip(7), "careful": load_weights()}.items():
        Path(name).mkdir()
        for number in range(1, 13):
            Path(f"{name}/{number}.txt").write_text(record_text(play_deal(number, Player(weights=weights))), "utf-8")
    told = run("tune", "--records", "careless", "--out", "mine.yaml", "--json").json
    assert [tip["tip"] for tip in told["tips"] if tip["is_under_rated"]] == [7]
    assert load_weights("mine.yaml").values["known_stock", "each_face_down"] < 3
    assert "no tip that you clearly under-rate" in run("tune", "--records", "careful").words
    assert "Add more games" in run("tune", "--records", "deal:7").err and run("tune").code == 2


def test_a_checkpoint_resumes_whatever_the_order_of_the_weights(tmp_path, monkeypatch):
    whole = tune("textbook", **SMALL)
    tune("textbook", **SMALL, checkpoint=tmp_path / "saved", progress=interrupt)
    monkeypatch.setattr("advisor.lab.tuning.KEYS", dict(reversed(KEYS.items())))
    assert tune("textbook", **SMALL, checkpoint=tmp_path / "saved").weights == whole.weights


@pytest.mark.parametrize("fixture", ["training-1.npz.gz", "training-2.npz.gz"])
def test_each_format_of_training_checkpoint_still_resumes(fixture, tmp_path):
    checkpoint = tmp_path / "saved"
    checkpoint.write_bytes(gzip.decompress((FIXTURES / fixture).read_bytes()))
    learner = Learner(draw=3, seed=7, games=1024)
    learner.resume(checkpoint)
    assert (learner.curve, learner.net.layers.last[-1], learner.momentum[-1], learner.scale[-1]) == (
        [0.125],
        0.5,
        0.75,
        1,
    )
    assert train(tmp_path / "net.npz", games=1024, seed=7, calibration_games=0, checkpoint=checkpoint).curve[0] == 0.125


def test_trouble_is_found_before_the_work_starts(tmp_path):
    out, checkpoint = tmp_path / "tuned.yaml", tmp_path / "tuned.yaml.checkpoint"
    tune(**SMALL, out=out, progress=interrupt)
    with pytest.raises(FileError, match="other settings"):
        tune(**SMALL, out=out, seed=9)
    out.write_text("# my own edits")
    with pytest.raises(FileError, match="already exists"):
        tune(**SMALL, out=out)
    checkpoint.write_text(checkpoint.read_text().replace('"games": 20', '"games": 21'))
    with pytest.raises(FileError, match="damaged"):
        tune(**SMALL, out=out)
    with pytest.raises(FileError, match="cannot write"):
        tune(**SMALL, out=tmp_path / "missing" / "tuned.yaml")
    with pytest.raises(OptionError, match="Did you mean 'turn_card'"):
        tune(fixed=["turn_cards"])


def test_training_learns_repeats_and_resumes(tmp_path):
    nets = [tmp_path / name for name in ("one.npz", "two.npz", "resumed.npz")]
    first = train(nets[0], games=3000, calibration_games=2, jobs=2)
    assert first.curve[-1] > first.curve[0] + 0.05
    assert hint(deal(1), net=nets[0]).suggestions[0].win_chance
    assert train(nets[1], games=3000, calibration_games=0, jobs=1).curve == first.curve
    assert train(nets[2], games=1000, progress=interrupt).interrupted
    with pytest.raises(FileError, match="other settings"):
        train(nets[2], games=1000, seed=4)
    shares = []
    train(nets[2], games=1000, calibration_games=0, progress=lambda share, remark: shares.append(share))
    assert (len(shares), Net.load(nets[2]).games) == (1, 1024)


def test_a_net_for_limited_redeals_can_be_trained_further(tmp_path):
    train(tmp_path / "first.npz", games=1000, calibration_games=0, limited=True)
    train(tmp_path / "second.npz", games=500, calibration_games=3, limited=True, start=tmp_path / "first.npz")
    net = Net.load(tmp_path / "second.npz")
    assert net.games == 1536 and net.suits(Rules(3, 2), "score") and not net.suits(Rules(), "win")


def test_a_run_begun_before_few_redeals_had_their_own_weights_still_resumes(tmp_path):
    checkpoint = shutil.copy(FIXTURES / "tuning-1-redeals.json", tmp_path / "saved")
    conditions = Conditions(Rules(3, 2))
    assert tune("textbook", games=2000, conditions=conditions, checkpoint=checkpoint, progress=interrupt).games == 1500
