import subprocess
import sys
from itertools import permutations

import pytest

import advisor
from advisor.advice.hint.adviser import Adviser
from advisor.game.checks import check
from advisor.practice import course, making
from advisor.practice.disguises import Disguise
from advisor.practice.drilling import for_the_drill
from advisor.practice.line_ends import end_name, every_end
from advisor.practice.making import FOR_OWN_MISTAKES, FOR_THE_SET, PuzzleMaker, as_a_puzzle_shows
from advisor.practice.puzzles import shipped_puzzles
from advisor.practice.trying import PuzzleTry
from tests.advice.claims import is_true
from tests.helpers import OPENING


def judged(puzzle, line, seed=0):
    attempt = PuzzleTry(puzzle, seed)
    attempt.play(attempt.disguise.line(line))
    assert attempt.is_over
    return attempt.judgement()


def test_every_answer_is_accepted_and_no_tempting_line_is_in_any_disguise():
    assert len({puzzle.name for puzzle in shipped_puzzles()}) == len(shipped_puzzles()) > len(for_the_drill()) >= 500
    for number, puzzle in enumerate(shipped_puzzles()):
        assert not puzzle.start.named_face_down and all(puzzle.start.talon)
        for seed in (0, number + 1):
            assert judged(puzzle, puzzle.answer_line, seed).is_right, puzzle.position
            assert puzzle.is_plain or not judged(puzzle, puzzle.tempting_line, seed).is_right, puzzle.position


def test_every_cause_is_true_of_the_position_as_it_is_shown():
    for number, puzzle in enumerate(for_the_drill()):
        attempt = PuzzleTry(puzzle, number)
        cause = attempt.disguise.cause(puzzle.reason)
        assert is_true(check(attempt.start), attempt.answer, attempt.tempting, cause), puzzle.position


def test_a_disguise_keeps_colours_paired_and_can_be_undone():
    start = advisor.parse_position(OPENING)
    disguises = {Disguise.for_position(start, seed) for seed in range(1, 100)}
    assert {disguise.suits for disguise in disguises} == {
        "CDHS",
        "CHDS",
        "SDHC",
        "SHDC",
        "DCSH",
        "DSCH",
        "HCSD",
        "HSCD",
    }
    assert {disguise.places for disguise in disguises} == {tuple(range(7))}, "a new deal leaves no room"
    for puzzle in for_the_drill()[:20]:
        disguise = Disguise.for_position(puzzle.start, 5)
        assert disguise.undone().position(disguise.position(puzzle.start)) == puzzle.start


def in_order(start, moves):
    """These card moves, with whatever draws they need. None if they cannot be made."""
    line = ()
    for move in moves:
        now = start.after(line)
        clicks = now.in_reach().get(move.card, ())
        if now.after(clicks).objection(move):
            return None
        line += (*clicks, move)
    return line


def test_the_same_moves_in_another_order_are_accepted():
    others = 0
    for puzzle in for_the_drill():
        *first, last = (move for move in puzzle.answer_line if isinstance(move, advisor.CardMove))
        for order in set(permutations(first)) - {tuple(first)}:
            line = in_order(puzzle.start, (*order, last))
            if line and puzzle.start.after(line).outcome() == puzzle.start.after(puzzle.answer_line).outcome():
                others += 1
                assert judged(puzzle, line).is_right
    assert others > 5


def test_what_the_engine_advises_is_accepted():
    for puzzle in for_the_drill()[::20]:
        assert judged(puzzle, advisor.hint(puzzle.start, think=True, top=1).suggestions[0].line).is_right


def test_no_way_to_turn_a_card_that_is_nearly_the_best_is_rejected():
    adviser, good = Adviser(), 0
    for puzzle in for_the_drill()[::12]:
        chances = adviser.think(puzzle.start)
        for end, line in (every_end(puzzle.start, 200) or {}).items():
            if chances.of_line(line).worth > chances.of_line(puzzle.answer_line).worth - 0.02:
                good += 1
                assert end in puzzle.accepted, (puzzle.position, line)
    assert good > 50


def test_the_stored_names_of_ends_never_change():
    assert end_name(advisor.parse_position(OPENING).play("7D-2")) == "gnsaq53b"


def test_a_shipped_puzzle_is_made_again_from_its_position():
    puzzle = for_the_drill(7)[0]
    made = PuzzleMaker(FOR_THE_SET).make(puzzle.start)
    assert (made.answer, made.tempting, made.tip, made.level) == (puzzle.answer, puzzle.tempting, 7, puzzle.level)


def test_the_engine_judges_a_line_that_an_open_puzzle_does_not_list():
    blunder = advisor.review("one-blunder").parts[0].moves[21]
    puzzle = PuzzleMaker(FOR_OWN_MISTAKES).make(as_a_puzzle_shows(blunder.before), (blunder.entry.move,))
    assert puzzle.is_open and not any(one.is_open for one in shipped_puzzles())
    lines = [one.line for one in advisor.hint(puzzle.start, think=True, top=3).suggestions]
    unlisted = [line for line in lines if end_name(puzzle.start.after(line)) not in puzzle.ends]
    assert judged(puzzle, unlisted[0], seed=4).is_right and not judged(puzzle, puzzle.tempting_line).is_right


@pytest.mark.parametrize("tip", course.TIPS)
def test_each_lesson_has_its_example_and_puzzles(tip):
    lesson = course.lesson(tip)
    puzzles = [lesson.example, *lesson.puzzles]
    assert len({puzzle.name for puzzle in puzzles}) == 3 and {puzzle.tip for puzzle in puzzles} == {tip}
    assert ("seldom" in lesson.words) == (tip in (3, 6, 9))
    assert tip not in (3, 6, 9) or not [puzzle for puzzle in puzzles if puzzle in for_the_drill()]


def test_json_is_seeded_filtered_and_saves_nothing(run, data):
    puzzles = run("drill", "--json", "--count", 5, "--seed", 1, "--tip", 7).json["puzzles"]
    assert puzzles == run("drill", "--json", "--count", 5, "--seed", 1, "--tip", 7).json["puzzles"]
    assert len(puzzles) == 5 and all(one["tip"] == 7 and 0.1 <= one["gap"] < 1 for one in puzzles)
    assert advisor.parse_position(puzzles[0]["position"]).after(puzzles[0]["answer"])
    assert not list(data.iterdir())
    assert run("drill", "--tip", 10).code == 2 and "--course --tip 9" in run("drill", "--tip", 9).words


def test_a_lesson_is_taken_at_the_prompt_with_no_engine():
    lesson = course.lesson(7)
    right, wrong = lesson.puzzles[0].answer.split(), lesson.puzzles[1].tempting.split()
    typed = "\n".join(["", "", "KQ", "d", "u", *right, "", *wrong, "q", ""])
    code = "import sys, atexit; atexit.register(lambda: print('numba' in sys.modules)); import advisor.__main__"
    command = [sys.executable, "-c", code, "drill", "--course", "--tip", "7"]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)
    assert "Right." in done.stdout and "Not this time." in done.stdout and "is not a move" in done.stderr
    assert done.stdout.endswith("You solved 1 of 2.\nFalse\n")


def test_a_puzzle_whose_other_line_tempts_nobody_is_not_shipped(monkeypatch):
    position = (
        "foundations: 2C; 1: 7S; 2: ? 8S 7H; 3: ? 8D; 4: ?x3 5H; 5: ?x4 QS; 6: ?x5 9S; 7: ?x6 5C; "
        "waste: 4S KC TC 9D 9H TD 8C 3C TH JC JS; stock: AD 5D QD 2S 3D 8H 9C 3S 6C QC 7D"
    )
    view = as_a_puzzle_shows(advisor.parse_position(position))
    assert PuzzleMaker(FOR_THE_SET).make(view) is None
    for one in for_the_drill():
        assert making.teaches_well(one.start, (one.answer_line, one.tempting_line), one.reason, one.gap), one.position
    monkeypatch.setattr(making, "teaches_well", lambda *_: True)
    assert PuzzleMaker(FOR_THE_SET).make(view)
