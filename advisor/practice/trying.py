"""One try at a puzzle. It is played in a session, and judged from what the puzzle holds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from advisor.advice.hint.endings import Ending
from advisor.advice.hint.narrative import steps_of
from advisor.advice.hint.results import Step
from advisor.formats.card_text import parse_card
from advisor.game.errors import Message, MoveError
from advisor.game.moves import Line, move_named
from advisor.game.position import Position
from advisor.practice.disguises import Disguise
from advisor.practice.line_ends import end_name
from advisor.practice.puzzles import AS_GOOD, Puzzle
from advisor.session import MakeMoves, Session
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.tip2_aces_and_twos_go_up import STOCK_ORDER
from advisor.words.cause_words import cause_words
from advisor.words.language import phrase, say
from advisor.words.move_words import card_moves_words, paragraph, sentence
from advisor.words.reason_words import tip_name

_WHAT_IT_SHOWS = {
    1: Message("The columns alone get {card} off its face-down card, so no draw is needed."),
    3: Message("{card} is safe to send up: both cards that could lie on it are home."),
    6: Message("No card could be turned at once, but a little work gets {card} off its face-down card."),
    9: Message("{card} could leave its column empty, but no king is ready for it. So it stays, as a place to build."),
}


@dataclass(frozen=True)
class LineTold:
    """A line, and where it leads."""

    title: str
    steps: tuple[Step, ...]
    end: Position


@dataclass(frozen=True)
class Judgement:
    """`lines` has the player's own, if there was one, the best, and the tempting one. None comes twice."""

    is_right: bool
    words: str
    lines: list[LineTold]
    cause: str
    tip: str


class PuzzleTry:
    """With a `seed` other than 0, the puzzle is in disguise."""

    def __init__(self, puzzle: Puzzle, seed: int = 0) -> None:
        self.puzzle, self.seed, self.disguise = puzzle, seed, Disguise.for_position(puzzle.start, seed)
        self.start = self.disguise.position(puzzle.start)
        self.answer, self.tempting = map(self.disguise.line, (puzzle.answer_line, puzzle.tempting_line))
        self.session = Session(self.start)

    @property
    def task(self) -> str:
        return say("Find the best way to turn a card.")

    @property
    def is_over(self) -> bool:
        """Whether the player's line has turned a card."""
        return any(down and not up for down, up in self.session.view().position.columns)

    def play(self, moves: Line) -> None:
        if self.is_over:
            raise MoveError(Message("a card has been turned, so this puzzle is over."))
        self.session.apply(MakeMoves(moves))

    def _end_of(self, line: Line) -> str:
        return end_name(self.disguise.undone().position(self.start.after(line)))

    def _chance_after(self, line: Line) -> int | None:
        if (end := self._end_of(line)) in self.puzzle.ends or not self.puzzle.is_open:
            return self.puzzle.ends.get(end)
        from advisor.practice.making import percent_after

        return percent_after(self.puzzle.start, self.disguise.undone().line(line))

    def _is_good(self, line: Line) -> bool:
        if (end := self._end_of(line)) in self.puzzle.ends:
            return end in self.puzzle.accepted
        return (self._chance_after(line) or 0) > self.puzzle.ends[self._end_of(self.answer)] - 100 * AS_GOOD

    def judgement(self) -> Judgement:
        """Before a card is turned, it is that of a player who gives up."""
        puzzle, own = self.puzzle, self.session.view().moves if self.is_over else ()
        end = self._end_of(own)
        fell_for_it, is_right = bool(own) and end == self._end_of(self.tempting), bool(own) and self._is_good(own)
        found_it = end == self._end_of(self.answer)
        yours, best, tempting = say("your line"), say("the best line"), say("the tempting line")
        named = {yours: own, best: () if found_it else self.answer, tempting: () if fell_for_it else self.tempting}
        if puzzle.is_plain:
            cause = say(_WHAT_IT_SHOWS[puzzle.tip].template, card=self.disguise.card(puzzle.reason.cards[0]).symbol)
        else:
            names = yours if found_it else best, yours if fell_for_it else tempting
            cause = sentence(say("{clause}.", clause=cause_words(self.disguise.cause(puzzle.reason), *names)))
            cause = paragraph([cause, *self._sequel_words(*names)])
        lines = [self._told(name, line) for name, line in named.items() if line]
        return Judgement(is_right, self._verdict(own, is_right, found_it), lines, cause, self._tip_words())

    def _sequel_words(self, better: str, other: str) -> Iterator[str]:
        if sequel := self.disguise.line(tuple(map(move_named, self.puzzle.sequel.split()))):
            moves, stuck = card_moves_words(self.start.after(self.answer), sequel), parse_card(self.puzzle.stuck)
            last = Ending(self.start.after(self.answer), sequel).moved[-1].symbol
            yield say(
                "After {better}, the card under {card} can be turned too: {moves}.",
                better=better,
                card=last,
                moves=moves,
            )
            yield say(
                "After {other}, the card under {card} cannot be turned next, unless the new card helps.",
                other=other,
                card=self.disguise.card(stuck).symbol,
            )

    def _verdict(self, own: Line, is_right: bool, found_it: bool) -> str:
        if not own:
            return ""
        if is_right:
            return say("Right.") if found_it else paragraph([say("Right."), say("Your line is as good as the best.")])
        if self.puzzle.is_plain and self._end_of(own) in self.puzzle.ends:
            return say("That turns a card, but it is not this tip's way.")
        return say("Not this time.")

    def _told(self, name: str, line: Line) -> LineTold:
        chance = self._chance_after(line)
        if chance is None:
            title = say("{line} is not among the good ones", line=name)
        else:
            title = say("{line} wins {percent}%", line=name, percent=chance)
        return LineTold(sentence(title), steps_of(self.start, line), self.start.after(line))

    def _tip_words(self) -> str:
        puzzle = self.puzzle
        lesson = next((phrase(weight.lesson) for weight in WEIGHTS if weight.name == puzzle.weight), None)
        lesson = lesson or (phrase(STOCK_ORDER) if puzzle.tip == 2 else None)  # No puzzle turns on an ace or a two.
        if lesson or puzzle.is_plain:
            return say("Tip {number}: {lesson}.", number=puzzle.tip, lesson=lesson or tip_name(puzzle.tip))
        return say("This goes a step beyond tip {number}, {name}.", number=puzzle.tip, name=tip_name(puzzle.tip))
