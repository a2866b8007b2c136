import ast
import doctest
import re
import shlex
from pathlib import Path

import pytest

import advisor

ROOT = Path(__file__).parent.parent
LAYERS = ["cli", "report", "lab", "advice", "engine", "formats", "words", "strategy", "game"]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(code, {}, page, page, 0)
    )
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", ["README.md", "README.ja.md"])
def test_the_readmes_hint_is_real(run, page):
    command, shown = re.search(
        r"```console\n\$ advisor (.*?)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL
    ).groups()
    assert run(*shlex.split(command)).out == shown


def test_every_public_name_exists():
    assert all(getattr(advisor, name) for name in advisor.__all__)
    assert sorted(advisor.__all__) == sorted(" ".join(advisor._HOMES.values()).split())


def test_imports_run_one_way():
    for depth, layer in enumerate(LAYERS):
        for source in (ROOT / "advisor" / layer).glob("*.py"):
            nodes = [
                node for node in ast.walk(ast.parse(source.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)
            ]
            imported = {node.module.split(".")[1] for node in nodes if node.module.startswith("advisor.")}
            assert not imported & set(LAYERS[:depth]), source


@pytest.mark.parametrize(
    "path", sorted((ROOT / "sample_games" / "positions").glob("*.txt")), ids=lambda path: path.name
)
def test_the_sample_positions_get_the_advice_that_they_promise(path):
    advice = advisor.hint(advisor.load_position(path))
    answer = str(advice.suggestions[0].first_card_move) if advice.suggestions else advice.status
    assert f"# Answer: {answer}\n" in path.read_text("utf-8")
