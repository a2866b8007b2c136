"""Full disks, short memory and two games at once. The limits are set on a process of the command's own."""

import os
import resource
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import advisor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and Linux's resource limits")
COMMAND = [sys.executable, "-m", "advisor"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}


def limited(folder, kind, most, *arguments, typed=""):
    with subprocess.Popen(
        [*COMMAND, *arguments], cwd=folder, preexec_fn=lambda: resource.setrlimit(kind, (most, most)), **PIPES
    ) as process:
        return " ".join(process.communicate(typed)[0].split()), process.returncode


def test_resuming_keeps_a_comment_and_the_files_mode(run):
    path = Path("game.txt")
    path.write_bytes("deal:1\nmoves:\nAS-F # don’t\n".encode())
    path.chmod(0o600)
    run("play", path, stdin="draw\nquit\n")
    record = advisor.load_record(path)
    assert [entry.comment for entry in record.moves] == ["don’t", ""]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("comment", "encoding"), [("хороший ход", "cp1251"), ("déjà vu", "mac_roman"), ("x", "utf-16")]
)
@pytest.mark.parametrize("options", [[], ["--save", "game.txt", "--force"]])
def test_a_file_that_is_not_utf8_is_never_written_over(run, comment, encoding, options):
    Path("game.txt").write_bytes(data := f"deal:1\nmoves:\nAS-F # {comment}\n".encode(encoding))
    assert "goes on in a new file" in run("play", "game.txt", *options, stdin="draw\nquit\nn\n").words
    assert Path("game.txt").read_bytes() == data
    assert len(advisor.load_record("game-1.txt").moves) == 2


def test_two_games_started_together_keep_a_file_each(tmp_path):
    unbuffered = {**os.environ, "PYTHONUNBUFFERED": "1"}
    games = [subprocess.Popen([*COMMAND, "play", f"deal:{n}"], cwd=tmp_path, env=unbuffered, **PIPES) for n in (1, 2)]
    for game in games:
        assert any("Saving to" in line for line in game.stdout)
    for game in games:
        game.communicate("draw\nquit\n")
    assert {advisor.load_record(path).start for path in tmp_path.iterdir()} == {advisor.deal(1), advisor.deal(2)}


def test_a_disk_that_fills_is_told_and_the_game_is_printed(tmp_path):
    room = len(advisor.record_text(advisor.Record(advisor.deal(1)))) + 20
    said, code = limited(tmp_path, resource.RLIMIT_FSIZE, room, "play", "deal:1", typed="draw\n" * 8 + "quit\n")
    assert code == 2 and "Saved as" not in said and "Free some space" in said
    assert said.partition("moves:")[2].split().count("draw") == 8
    assert advisor.load_record(tmp_path / "game-1.txt").start == advisor.deal(1)


def test_output_that_cannot_be_written_is_called_so():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "hint", "deal:7"], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 2 and "cannot write the output: No space left" in done.stderr


@pytest.mark.parametrize(
    ("megabytes", "status", "words"),
    [(100, 2, "not enough memory"), (300, 2, "not enough memory"), (2000, 0, "Winnable")],
)
def test_short_memory_is_named(tmp_path, megabytes, status, words):
    said, code = limited(tmp_path, resource.RLIMIT_AS, megabytes << 20, "solve", "deal:1")
    assert (code, words in said, "Traceback" in said) == (status, True, False)


def test_a_net_that_unpacks_past_the_limit_is_not_called_damaged(run):
    with zipfile.ZipFile("net.npz", "w", zipfile.ZIP_DEFLATED) as archive, archive.open("about.npy", "w") as member:
        for _ in range(600):
            member.write(bytes(1 << 20))
    assert "unpacks to over" in run("hint", "deal:1", "--net", "net.npz").err
