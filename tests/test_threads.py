"""The library in a server: several threads from a cold start. Each test has a new process."""

import json
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import advisor
from advisor.engine import one_blas_thread
from advisor.engine.net.lookahead import Lookahead
from advisor.tips.catalogue import WEIGHTS


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


# The first thread is held in the middle of loading the tips until the second has had time to read their list.
RACE = """
import json, sys, threading, advisor
from concurrent.futures import ThreadPoolExecutor
halfway, scored = threading.Event(), threading.Event()
def hold(event, arguments):
    if event == "exec" and "tip7_" in arguments[0].co_filename:
        halfway.set()
        scored.wait(1)
sys.addaudithook(hold)
def second():
    halfway.wait()
    import advisor.tips.scoring
    scored.set()
with ThreadPoolExecutor(2) as pool:
    other, hint = pool.submit(second), pool.submit(lambda: advisor.hint("deal:7"))
    other.result()
    print(json.dumps(hint.result().to_json()))
"""


def test_a_thread_never_scores_with_half_of_the_tips():
    assert python(RACE) == advisor.hint("deal:7").to_json()


@pytest.mark.parametrize("first", ["tip9_delay_emptying_a_column", "tip4_mobility", "scoring"])
def test_weights_have_the_same_numbers_whichever_file_is_imported_first(first):
    code = f"import json, advisor.tips.{first}; from advisor.tips.catalogue import WEIGHTS\n"
    assert python(code + "print(json.dumps([w.name for w in WEIGHTS]))") == [weight.name for weight in WEIGHTS]


# Some machine code is loaded, and the compiler is then kept busy for as long as the hint takes.
WHILE_COMPILING = """
import json, threading, advisor
from advisor.engine.native import compiler
from advisor.engine.native.runtime import NATIVE
from advisor.engine.solver.depth_first import move_table, solve_one_way
NATIVE(move_table)
compiler._compiled.pop(solve_one_way, None)
started = threading.Event()
compiler._build = lambda order: (started.set(), threading.Event().wait())
threading.Thread(target=NATIVE, args=[solve_one_way], daemon=True).start()
started.wait()
print(json.dumps(advisor.hint("deal:7").to_json()))
"""


def test_a_plain_hint_does_not_wait_for_the_compiler():
    assert python(WHILE_COMPILING) == advisor.hint("deal:7").to_json()


def test_each_call_has_its_own_language():
    def is_english(lang):
        return advisor.hint("deal:1", lang=lang).nudge.isascii()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(is_english, ["ja", "en", None] * 6)) == [False, True, True] * 6
    advisor.set_language("ja")
    assert (is_english(None), is_english("en")) == (False, True)
    assert "悪手" in advisor.annotated_record(advisor.review("one-blunder", lang="ja"), lang="ja")


@pytest.mark.parametrize(
    "search",
    [
        partial(advisor.solve, "deal:11", seconds=600),
        partial(advisor.solve, "deal:5", seconds=600, shortest=True),
        partial(advisor.solve_partly_known, advisor.deal(5).hide_face_down(), seconds=600),
        partial(advisor.review, "clean-win"),
    ],
    ids=["solve", "shortest", "partly known", "review"],
)
def test_a_long_search_stops_at_its_next_step_once_cancelled(search):
    cancel, reports = threading.Event(), []

    def progress(done):
        reports.append(done)
        cancel.set()

    with pytest.raises(CancelledError):
        search(progress=progress, cancel=cancel)
    assert len(reports) == 1


def test_so_does_a_long_thought(monkeypatch):
    cancel, refine = threading.Event(), Lookahead._refine
    monkeypatch.setattr(Lookahead, "_refine", lambda *arguments: (refine(*arguments), cancel.set()))
    with pytest.raises(CancelledError):
        advisor.hint("deal:12", seconds=3600, cancel=cancel)


def test_matrix_products_keep_to_one_thread_and_the_hosts_setting_comes_back():
    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2, "blas"):
        first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == {2}
