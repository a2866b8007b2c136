import socket
import sys

import pytest
from distributed import LocalCluster

from advisor import OptionError, Player, bench, tune


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


@pytest.mark.parametrize(("kind", "games"), [("think", 2), ("solver", 5)])
def test_every_kind_of_player_gives_the_local_results(cluster, kind, games):
    local = bench(Player(kind), games=games)
    assert bench(Player(kind), games=games, scheduler=cluster.scheduler_address).cards_home == local.cards_home


def test_tuning_gives_the_local_weights(cluster):
    small = {"games": 500, "test_games": 10}
    assert tune(**small).weights == tune(**small, scheduler=cluster.scheduler_address).weights


def test_a_worker_killed_midway_changes_nothing(cluster):
    local, killed = bench(games=4000), []

    def kill_one(done):
        if done >= 500 and not killed:
            killed.append(cluster.workers[0].process.process)
            cluster.sync(killed[0].kill)

    assert bench(games=4000, scheduler=cluster.scheduler_address, progress=kill_one).cards_home == local.cards_home
    assert not killed[0].is_alive()


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("advisor.lab.workers.CONNECT_SECONDS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(OptionError, match=f"no Dask scheduler answers at {address}"):
            bench(scheduler=address)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OptionError, match=r"\[cluster\]"):
        bench(scheduler="unused")
