import ast
import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import advisor
import advisor.engine
from tests.helpers import FIXTURES

ROOT = Path(__file__).parent.parent
LAYERS = [
    "cli",
    "web",
    "practice",
    "lab",
    "api.py",
    "session",
    "sources",
    "advice",
    "vision",
    "engine",
    "formats",
    "words",
    "tips",
    "board",
    "game",
]
SOURCES = sorted(path for path in (ROOT / "advisor").rglob("*.py") if not path.name.startswith("__"))


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/session.md"])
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


@pytest.mark.parametrize("package", [advisor, advisor.session], ids=lambda package: package.__name__)
def test_every_public_name_is_in_the_manual(package):
    manual = " ".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [name for name in package.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []
    assert all(getattr(package, name) for name in package.__all__)


def nodes(source, kind):
    return [node for node in ast.walk(ast.parse(source.read_text("utf-8"))) if isinstance(node, kind)]


def imports(source):
    """The modules of ours that a file imports, each as its parts below `advisor`."""
    names = [f"{node.module}.{alias.name}" for node in nodes(source, ast.ImportFrom) for alias in node.names]
    names += [alias.name for node in nodes(source, ast.Import) for alias in node.names]
    return [name.split(".")[1:] for name in names if name.startswith("advisor.")]


def layer(source):
    return source.relative_to(ROOT / "advisor").parts[0]


def test_imports_run_one_way():
    for source in SOURCES:
        above = [name.removesuffix(".py") for name in LAYERS[: LAYERS.index(layer(source))]]
        assert not [parts for parts in imports(source) if parts[0] in above], source


def test_the_engine_is_reached_only_through_its_doors():
    for source in SOURCES:
        for parts in imports(source) if layer(source) not in ("engine", "tips", "board") else ():
            assert parts[0] != "board", source
            assert parts[0] != "engine" or set(parts[1:]) <= set(advisor.engine.__all__), source


def test_one_name_means_one_thing():
    names = [source.name for source in SOURCES]
    names += [node.name for source in SOURCES for node in nodes(source, ast.ClassDef)]
    assert [name for name, uses in Counter(names).items() if uses > 1] == []


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    assert {".".join(source.parent.relative_to(ROOT).parts) for source in SOURCES} <= set(listed)


def test_a_plain_copy_of_the_folder_runs_without_being_installed(tmp_path):
    for folder in ("advisor", "rules", "sample_games"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    # Without `site`, the libraries are found but the editable install is not.
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    for arguments in (["hint", "deal:7"], ["replay", "--help"]):
        subprocess.run([sys.executable, "-S", "-m", "advisor", *arguments], cwd=tmp_path, env=environment, check=True)


def test_the_manuals_tenth_tip_works_as_one_new_file(tmp_path):
    name, code = re.search(
        r"```python\n# (\S+)\n(.*?)```", (ROOT / "docs/tips.md").read_text("utf-8"), re.DOTALL
    ).groups()
    for folder in ("advisor", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / name).write_text(code, "utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "advisor", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stdout

    assert "may be one of" in run(
        "hint", "1: 8C; 2: ? 7D 6S; 3: ?x2 KS; 4: ?x3 KC; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S", "--json"
    )
    assert "low_unseen" in run("rules", "--weights", FIXTURES / "weights-1.yaml")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "sample_games" / "positions").glob("*.txt")), ids=lambda path: path.name
)
def test_the_sample_positions_get_the_advice_that_they_promise(path):
    advice = advisor.hint(advisor.load_position(path))
    answer = str(advice.suggestions[0].first_card_move) if advice.suggestions else advice.status
    assert f"# Answer: {answer}\n" in path.read_text("utf-8")
