"""Machine code: that it agrees with plain Python, and how it is kept."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from advisor.engine import Planner
from advisor.engine.native import compiler
from advisor.engine.native.cache import BUILDS_KEPT, MARK, Cache
from advisor.engine.native.runtime import NATIVE, PLAIN
from tests.helpers import HOUSE_RULES, mid_game, small_position

# Loads one small entry, and reports what had to be compiled.
ONE_ENTRY = """
import logging
from advisor.engine.native import compiler
from advisor.engine.solver.depth_first import move_table
compiler.FOR_PLAY = ()
for function, kind in list(compiler.KERNELS.items()):
    if kind == "entry" and function is not move_table:
        del compiler.KERNELS[function]
logging.basicConfig(level="INFO", format="%(message)s")
from advisor.engine.native.runtime import NATIVE as run
run(move_table)(run.row([0, 1]), larger := run.zeros(4))
print(larger.sum())
"""


@settings(max_examples=100)
@given(
    seed=st.integers(0, 10**6),
    rules=st.sampled_from(HOUSE_RULES),
    stock=st.sampled_from(["known", "learned", "forgotten", None]),
)
def test_plain_python_and_machine_code_agree(seed, rules, stock):
    position = mid_game(seed, rules, stock) if stock else small_position(seed, rules, 8 + seed % 16)
    plain, native = (Planner(advisor.load_weights(None, rules), 150, runtime) for runtime in (PLAIN, NATIVE))
    plan = plain.plan(position, 3)
    assert plan == native.plan(position, 3)
    for line in plan.lines:
        assert plain.reasons(position, line) == native.reasons(position, line)


def compiles(cache, before=""):
    """Whether a new process with this cache has to compile. Either way it must give the right answer."""
    environment = {**os.environ, "ADVISOR_CACHE": str(cache)}
    done = subprocess.run([sys.executable, "-c", before + ONE_ENTRY], capture_output=True, text=True, env=environment)
    assert done.stdout == "1\n", done.stderr
    return "compiled 0 of" in done.stderr


@pytest.fixture(scope="module")
def first_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    assert compiles(folder)
    return folder


@pytest.fixture
def warm(first_cache, tmp_path):
    return shutil.copytree(first_cache, tmp_path / "cache")


def test_a_warm_cache_is_used_where_nothing_may_be_written(warm):
    # File modes do not stop root, so each attempt to write is refused instead.
    refuse_writes = f"""
import os, sys
def refuse(event, args):
    writes = event in ("os.mkdir", "os.utime", "os.rename") or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR))
    if writes and str(args[0]).startswith({str(warm)!r}):
        raise PermissionError(13, "read-only")
sys.addaudithook(refuse)
"""
    assert not compiles(warm, refuse_writes)


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi"])
def test_a_damaged_cache_is_rebuilt(warm, pattern):
    (path,) = warm.rglob(pattern)
    whole = path.read_bytes()
    path.write_bytes(whole[:300] + bytes(1000) + whole[1300:])
    assert [compiles(warm), compiles(warm)] == [True, False]


def test_the_engine_runs_where_no_cache_can_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert compiles(tmp_path / "file" / "cache")


def test_only_our_own_oldest_builds_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_CACHE", str(tmp_path))
    theirs = {"engine-notes", "engine-0123456789abcdef"}
    for name in theirs:
        (tmp_path / name).mkdir()
    builds = [Cache(str(age) * 64) for age in range(BUILDS_KEPT + 2)]
    for age, cache in enumerate(builds):
        assert cache.open_for_writing()
        os.utime(cache.folder / MARK, (age, age))
    assert {path.name for path in tmp_path.iterdir()} == theirs | {cache.folder.name for cache in builds[2:]}


def test_a_kernel_is_compiled_for_one_set_of_types_only():
    advisor.hint(advisor.deal(1), think=True)
    signatures = [len(code.signatures) for code in compiler._compiled.values() if hasattr(code, "signatures")]
    assert set(signatures) == {1}


@pytest.mark.parametrize("source", ["game/stock_memory.py", "board/bits.py", "tips/tip.py", "engine/net/facts.py"])
def test_an_edit_to_anything_that_is_compiled_makes_a_new_build(source, tmp_path, monkeypatch):
    package = shutil.copytree(compiler.PACKAGE, tmp_path / "advisor", ignore=shutil.ignore_patterns("*.npz", "*.pyc"))
    monkeypatch.setattr(compiler, "PACKAGE", package)
    before = compiler._cache.__wrapped__().folder
    (package / source).write_text("EDITED = 1")
    assert compiler._cache.__wrapped__().folder != before
