import io
import json
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

import advisor
from advisor.cli.main import main

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does, before NumPy is loaded.
settings.register_profile(
    "quick", deadline=None, derandomize=True, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("quick"), derandomize=False, max_examples=20_000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    advisor.set_language("en")


@pytest.fixture(autouse=True)
def data(monkeypatch, tmp_path_factory):
    """No test touches the player's own games."""
    monkeypatch.setenv("ADVISOR_DATA", str(folder := tmp_path_factory.mktemp("data")))
    return folder


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """The output without its line wrapping."""
        return " ".join(self.out.split())


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "argv", ["advisor", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Done(stopped.value.code, *capsys.readouterr())

    return run
