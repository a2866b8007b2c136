"""`advisor play` and `replay --step`, through a pipe and through a real pseudo-terminal."""

import os
import signal
import sys
from pathlib import Path

import pexpect

import advisor
from advisor.game.places import card_at
from advisor.session.in_progress import Game
from advisor.session.turns import Turn
from tests.helpers import names

CODE = "from advisor.cli.main import main; main()"
WON_DEAL = 80


def spawn(folder, *arguments):
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    return pexpect.spawn(
        sys.executable, ["-c", CODE, *arguments], cwd=folder, env=environment, encoding="utf-8", timeout=120
    )


class Follower:
    """Plays a real deal as advised, and types each card that it is asked for."""

    def __init__(self, deal, path):
        self.deal, self.path, self.keystrokes = deal, path, 0

    def type(self, terminal, text):
        self.keystrokes += len(text) + 1
        terminal.send(text + "\r")
        terminal.expect_exact("\x1b[?2004l")  # The prompt has let go of the terminal.

    def follow(self, terminal, turns):
        questions = ["left to right:", "it now?", "turned up in", "of this draw", "Enter:", "Review the game?"]
        while turns and (asked := terminal.expect_exact(questions)) != 5:
            if asked == 4:
                terminal.expect_exact(">")
                turns -= 1
            cards = [column.up[0] for column in self.deal.columns] if asked == 0 else []
            if asked in (2, 3):
                game = Game.of(advisor.load_record(self.path))
                cards = [card_at(self.deal, game.stage.origin(place)) for place in Turn(game).places_to_name()]
            self.type(terminal, names(cards).lower())


def test_a_whole_game_followed_killed_and_resumed(tmp_path):
    follower = Follower(advisor.deal(WON_DEAL), tmp_path / "game-1.txt")
    terminal = spawn(tmp_path, "play")
    follower.follow(terminal, turns=6)
    terminal.expect_exact(["turned up in", "Enter:"])
    terminal.kill(signal.SIGKILL)
    before = advisor.load_record(follower.path).moves
    assert len(before) >= 9 + 6

    terminal = spawn(tmp_path, "play", "game-1.txt")
    follower.follow(terminal, turns=200)
    follower.type(terminal, "n")
    terminal.expect(pexpect.EOF)
    record = advisor.load_record(follower.path)
    *_, last = record.stages()
    assert [entry.move for entry in record.moves[: len(before)]] == [entry.move for entry in before]
    assert (last.position.won, last.start) == (True, follower.deal)
    print(f"{len(record.moves)} moves took {follower.keystrokes} keystrokes")


def test_stepping_through_a_review(tmp_path):
    terminal = spawn(tmp_path, "replay", "one-blunder", "--step")
    terminal.expect_exact("Move 1 of")
    terminal.send("m")
    terminal.expect_exact("Better:")
    terminal.send("\x1b[F")
    terminal.expect_exact("view")
    terminal.send("q")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0


def test_a_typing_mistake_never_ends_a_dealt_game(run):
    typed = [
        "zz",
        "kc",
        "think soon",
        "fix",
        "why 4d",
        "as",
        "hint",
        "d",
        "undo",
        "redo",
        "solve",
        "save no/way",
        "q",
        "y",
    ]
    done = run("play", "deal:1", "--save", "mine.txt", stdin="\n".join(typed))
    assert (done.code, done.err.count("Error:")) == (0, 6)
    assert names(entry.move for entry in advisor.load_record("mine.txt").moves) == "AS-F draw"
    assert "Winnable" in done.out and "Unfinished" in done.out
    assert run("play", "deal:2", "--save", "mine.txt").code == 2


def test_a_dead_game_is_called_dead(run):
    position = "foundations: TC TD TH TS; 1:; 2:; 3:; 4:; 5:; 6:; 7: ?x5 QH; stock: JS JH QS JD JC QC"
    assert "The game is dead" in run("play", position).out
    assert Path("game-1.txt").exists()


def test_the_quiz_takes_a_folder_and_draws_and_explains_each_answer(run):
    Path("games").mkdir()
    Path("games/mine.txt").write_text(advisor.record_text(advisor.load_record("one-blunder")), "utf-8")
    done = run("replay", "games", "--quiz", stdin="QS-5\nd\nzz\nq\n")
    assert "Blunder: the chance falls" in done.words and "where Q♣ could go to turn a card" in done.words
    assert "You found 0 of 0" in done.words and done.err.count("Error:") == 1
    assert "Yes: that keeps a chance" in (words := run("replay", "games", "--quiz", stdin="QC-5\n").words)
    assert "You found 1 of 1" in words
