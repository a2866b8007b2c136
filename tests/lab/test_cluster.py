import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from advisor import ClusterError, OptionError, Player, Rules, bench, tune
from advisor.engine import Net
from tests.helpers import ticking

PATIENT = 120  # Seconds. No test waits for this long unless it is failing.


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
    def time_out(address, **options):
        raise OSError(f"Timed out trying to connect to {address}")  # As Dask's client does.

    monkeypatch.setattr("distributed.Client", time_out)
    with pytest.raises(OptionError, match="no Dask scheduler answers at tcp://nowhere:1"):
        bench(scheduler="tcp://nowhere:1")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OptionError, match=r"\[cluster\]"):
        bench(scheduler="unused")


@pytest.fixture
def machines(tmp_path, monkeypatch):
    """A scheduler's address, its process, and a way to start workers. All are processes that a test may kill."""
    monkeypatch.setattr("advisor.lab.cluster.CONNECT_SECONDS", PATIENT)
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", tmp_path / "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        with Client(scheduler_file=tmp_path / "scheduler.json", timeout=60) as client:
            address = client.scheduler.address

        def start_worker():
            worker = start("worker", "--nthreads", "1", "--no-nanny")
            with Client(address) as client:
                client.wait_for_workers(1, timeout=60)
            return worker

        yield address, scheduler, start_worker


def after_some_games(action):
    return lambda done, *_: done >= 300 and action()


@pytest.mark.parametrize("accident", ["SIGKILL", "SIGSTOP"])
def test_a_lost_scheduler_keeps_the_finished_games(machines, accident, monkeypatch):
    address, scheduler, start_worker = machines
    start_worker()

    def lose_it():
        scheduler.send_signal(getattr(signal, accident))
        monkeypatch.setattr("advisor.lab.cluster.CONNECT_SECONDS", 1)  # It will never answer, however long the wait.

    result = bench(games=100_000, scheduler=address, progress=after_some_games(lose_it))
    assert result.interrupted and "stopped answering" in str(result.fault)
    assert result.games >= 300 and result.cards_home == bench(games=result.games).cards_home


def test_tuning_keeps_its_weights_and_checkpoint_when_the_workers_are_lost(machines, tmp_path, monkeypatch):
    address, _, start_worker = machines
    worker = start_worker()
    monkeypatch.setattr("advisor.lab.cluster.time", ticking())
    monkeypatch.setattr("advisor.lab.tuning.GAMES_EACH", 10)

    def lose_it(*_):
        worker.kill()
        worker.wait()

    result = tune(out=tmp_path / "t.yaml", games=10_000, scheduler=address, progress=lose_it)
    assert "no workers" in str(result.fault) and len(result.curve) == 1
    assert (tmp_path / "t.yaml").exists() and Path(f"{tmp_path}/t.yaml.checkpoint").exists()


def test_the_wait_for_a_worker_is_told(machines, run, monkeypatch):
    monkeypatch.setattr("advisor.lab.cluster.time", ticking())
    done = run("bench", "--scheduler", machines[0])
    assert done.code == 2 and "Waiting up to" in done.err and f"dask worker {machines[0]}" in done.err


def test_workers_of_another_version_are_refused(cluster, monkeypatch):
    monkeypatch.setattr("advisor.__version__", "9.9")
    with pytest.raises(ClusterError, match=r"another version.*9\.9"):
        bench(games=10, scheduler=cluster.scheduler_address)


def test_a_worker_whose_version_changes_midway_adds_no_game(machines):
    address, _, start_worker = machines
    start_worker()
    with Client(address) as client:
        progress = after_some_games(lambda: client.run(exec, "import advisor; advisor.__version__ = '9.9'", {}))
        result = bench(games=100_000, scheduler=address, progress=progress)
    assert "another version" in str(result.fault) and 300 <= result.games < 100_000


def test_workers_play_with_the_callers_shipped_net(cluster, monkeypatch):
    usual, other = bench(Player("think"), games=12), replace(Net.for_rules(Rules(1)), draw=3)
    monkeypatch.setattr("advisor.engine.net.net._shipped", lambda draw, speciality: other)
    far = bench(Player("think"), games=12, scheduler=cluster.scheduler_address)
    assert far.cards_home == bench(Player("think"), games=12).cards_home != usual.cards_home
