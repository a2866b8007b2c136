"""The requests for puzzles, the course and the player's progress."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from advisor.formats.json_results import Json
from advisor.game.errors import AdvisorError, Message
from advisor.game.moves import move_named
from advisor.practice import course, drilling, intake, standing
from advisor.practice.shelf import NAME
from advisor.practice.store import StoreError, exported
from advisor.practice.trying import PuzzleTry
from advisor.web.bodies import LONGEST_LINE, Body, MoveName
from advisor.web.guard import RefusalError
from advisor.web.routing import GameName, Here
from advisor.web.scenes import Choice, Frame, Scene, arrow_of, choices_in, frames_of, scene_of
from advisor.words.language import say
from advisor.words.move_words import move_words, sentence

Tip = Annotated[int | None, Query(ge=1, le=9)]
router = APIRouter()


class TryAsked(Body):
    """The player's whole line so far. A try that ends is kept in their progress if it `counts`."""

    seed: int = Field(0, ge=0, le=drilling.MOST_DISGUISES)
    moves: list[MoveName] = Field([], max_length=LONGEST_LINE)
    gives_up: bool = False
    counts: bool = True


@dataclass(frozen=True)
class LineJudged:
    """Its last frame is where it leads."""

    title: str
    frames: list[Frame]


@dataclass(frozen=True)
class TryJudged:
    is_right: bool
    words: str
    cause: str
    tip: str
    lines: list[LineJudged]


@dataclass(frozen=True)
class TryState:
    task: str
    scene: Scene
    choices: list[Choice]
    judged: TryJudged | None


@dataclass(frozen=True)
class PuzzleChosen:
    """With no `name` there is none, and `words` say why."""

    name: str | None
    words: str
    seed: int = 0


@dataclass(frozen=True)
class LessonShown:
    tip: int
    title: str
    words: str
    example: str
    puzzles: list[str]
    is_done: bool


@dataclass(frozen=True)
class ProgressShown:
    """So many games are `waiting` to be taken in."""

    progress: standing.Progress
    waiting: int


@dataclass(frozen=True)
class TakenIn:
    """So many of the game's mistakes have become new `puzzles`."""

    puzzles: int
    waiting: int


@router.get("/puzzles/next")
def choose_a_puzzle(tip: Tip = None, after: Annotated[str, Query(max_length=20)] = "") -> PuzzleChosen:
    if chosen := drilling.next_puzzle(Random(), tip, [after]):
        return PuzzleChosen(chosen.puzzle.name, chosen.words, chosen.seed)
    return PuzzleChosen(None, drilling.no_puzzles_words(tip or 0))


@router.post("/puzzles/{name}")
def try_a_puzzle(name: GameName, asked: TryAsked) -> TryState:
    """It is judged once the line turns a card, or the player gives up. A shipped puzzle never waits for the engine."""
    if not (puzzle := drilling.puzzle_named(name)):
        raise RefusalError(404, Message("that puzzle is no longer here. Go on to the next."))
    attempt = PuzzleTry(puzzle, asked.seed)
    attempt.play(tuple(map(move_named, asked.moves)))
    position = attempt.session.view().position
    if not (attempt.is_over or asked.gives_up):
        from_the_stock = [
            Choice(list(map(str, (*clicks, move))), sentence(move_words(position, move)), arrow_of((move,)))
            for card, clicks in position.in_reach().items()
            for move in (position.places_for(card) if clicks else ())
        ]
        return TryState(attempt.task, scene_of(position), choices_in(position) + from_the_stock, None)
    told = attempt.judgement()
    if asked.counts:
        drilling.note_answer(puzzle, told.is_right)
    ends = say("That is the end of the line.")
    lines = [
        LineJudged(line.title, [*frames_of(attempt.start, line.steps), Frame(ends, [], scene_of(line.end), None)])
        for line in told.lines
    ]
    return TryState(
        attempt.task, scene_of(position), [], TryJudged(told.is_right, told.words, told.cause, told.tip, lines)
    )


@router.get("/course")
def list_the_lessons() -> list[LessonShown]:
    solved, shown = drilling.solved_names(), []
    for tip, title, words, example, puzzles in map(course.lesson, course.TIPS):
        names = [puzzle.name for puzzle in puzzles]
        shown.append(LessonShown(tip, title, words, example.name, names, solved.issuperset(names)))
    return shown


@router.get("/progress")
def show_progress() -> ProgressShown:
    return ProgressShown(standing.progress(), len(intake.waiting_games()))


@router.post("/progress/games")
def take_in_a_game(here: Here, game: Annotated[str | None, Query(pattern=f"^{NAME}$")] = None) -> TakenIn:
    """That `game`, or else the oldest that waits. It waits for the engine."""
    waiting, kept = intake.waiting_games(), 0
    path = here.tables.shelf.find(game).path if game else next(iter(waiting), None)
    if path and path in waiting:
        here.warming.wait()
        waiting.remove(path)
        try:
            kept = intake.keep_mistakes(intake.take_in(path))
        except StoreError:
            raise
        except AdvisorError:  # The list of games tells what is wrong with it.
            intake.pass_over(path)
    return TakenIn(kept, len(waiting))


@router.get("/progress/export")
def export_progress() -> Json:
    return exported()


@router.delete("/progress", status_code=204)
def erase_progress() -> None:
    intake.erase()
