"""The library in a server: several threads from a cold start. Each test has a new process."""

import json
import subprocess
import sys

import pytest

import advisor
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
