"""The owner of a game in progress. It prints, asks and saves nothing: a front end does that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, assert_never, get_args

from advisor.advice.hint.narrative import steps_words
from advisor.advice.limits import within
from advisor.formats.card_text import is_nothing, parse_card, parse_pile
from advisor.formats.move_text import entry_meanings
from advisor.formats.sighting_text import parse_sighting
from advisor.game.arguments import as_annotated, checked
from advisor.game.assumptions import Assumptions, Doubt
from advisor.game.cards import Card, Pile
from advisor.game.checks import check
from advisor.game.errors import AdvisorError, Message, OptionError, PositionError, one_of
from advisor.game.goals import Goal
from advisor.game.moves import DRAW, REDEAL, Line, move_named, moves_a_card
from advisor.game.places import card_at
from advisor.game.position import Position, Rules
from advisor.game.records import Record
from advisor.game.sending_up import BY_HAND, SendingUp, Which
from advisor.game.sightings import Sighting
from advisor.game.what_if import with_least_depth
from advisor.session import commands, events
from advisor.session.attempts import restarted
from advisor.session.catching_up import Mending, by_moves, likely_mendings
from advisor.session.events import Event
from advisor.session.history import History
from advisor.session.in_progress import Game
from advisor.session.other_draw import other_draw, under_draw, with_draw_known
from advisor.session.questions import (
    AskDoubt,
    AskDraw,
    AskLook,
    AskWhich,
    Question,
    cards_wanted,
    name_it_first,
)
from advisor.session.renaming import with_doubt_settled, with_swaps
from advisor.session.turns import Turn
from advisor.session.tutoring import Tutor
from advisor.session.waste_depth import may_hide_cards, with_cards_beneath, with_short_draw
from advisor.sources.loading import load_record, load_view
from advisor.words.doubt_words import doubt_words
from advisor.words.language import Language, phrase, say, speaking
from advisor.words.move_words import line_words, listed


@dataclass(frozen=True, slots=True)
class View:
    """What to draw. `position` has only what the player can see or has seen in the stock.

    `remembered` has each column's face-down cards, with None for those never seen. `moves` are those of this attempt,
    since any correction that no moves explained.
    """

    position: Position
    assumptions: Assumptions
    remembered: tuple[Pile, ...]
    moves: Line
    attempt: int
    goal: Goal
    auto: SendingUp
    dealt_here: bool
    question: Question | None
    can_redo: bool

    @property
    def board(self) -> Position:
        """The position with the remembered cards in their places."""
        columns = zip(self.remembered, self.position.columns, strict=True)
        return replace(self.position, columns=tuple(column._replace(down=down) for down, column in columns))


class Reply(NamedTuple):
    """What a command led to, and the question that is now open."""

    events: tuple[Event, ...]
    question: Question | None


class Session:
    """A game from any source, or from a position or a record. Its words are in `lang`. Each thread needs its own.

    A command that is refused raises an `AdvisorError`, and changes nothing.
    """

    @checked
    def __init__(self, source: Record | Position | str | Path, *, lang: Language | None = None) -> None:
        if isinstance(source, Position):
            source = Record(with_least_depth(check(source)))
        with speaking(lang):
            record = source if isinstance(source, Record) else load_record(source)
        if (assumed := record.start.assumptions).waste == "as typed" and not record.moves:
            # The few waste cards that a player gives are those that show, not the whole waste.
            record = replace(record, start=replace(record.start, assumptions=replace(assumed, waste="unknown")))
        self.lang = lang
        self.entries = 0  # Goes up whenever the game changes, other than by going on with the line that is under way.
        self._turn, self._history = Turn(Game.of(record)), History()
        self._meanings: dict[str, Callable[[], list[Event]]] = {}
        self._doubts_to_ask = list(self.game.assumptions.doubts) if record.format == "picture" else []
        self._asks_draw = record.format == "picture" and record.start.assumptions.draw and not record.origin.draw_sign
        self._offers_look = True
        self._tutor: Tutor | None = None
        self._held: tuple[Tutor, Line] | None = None  # The moves that wait on the tutor's word.
        self.was_advised = record.hinted  # The record says so from the next change on.

    @property
    def game(self) -> Game:
        """For the rest of this package. It may name cards that the player has not seen."""
        return self._turn.game

    def record(self) -> Record:
        """Every attempt so far. Saved and opened again, it gives the same view."""
        return self.game.record

    def view(self) -> View:
        game, record = self.game, self.game.record
        remembered = tuple(down for down, _ in game.remembering.columns)
        return View(
            position=game.view,
            assumptions=game.assumptions,
            remembered=remembered,
            moves=game.moves,
            attempt=len(record.attempts),
            goal=record.goal,
            auto=record.sends_up,
            dealt_here=game.dealt_here,
            question=self.question,
            can_redo=bool(self._history.undone),
        )

    @property
    def question(self) -> Question | None:
        with speaking(self.lang):
            if self._meanings:
                return AskWhich(say("That could mean:"), tuple(self._meanings))
            if self._held:
                return self._held[0].objection(self.game.remembering, self._held[1])
            if doubts := self._doubts_to_ask:
                return AskDoubt(doubt_words(doubts[0], self.game.position), doubts[0])
            if self._asks_draw:
                return AskDraw(say("How many cards does your game draw at a time?"))
            if self._offers_look and self._free_look():
                return AskLook(say("One look through the stock costs nothing, and makes the advice much stronger."))
            return cards_wanted(self._turn)

    def apply(self, command: commands.Command) -> Reply:
        """Any question but `AskCards` lapses once the game changes."""
        with speaking(self.lang):
            happened = self._obey(as_annotated("apply(): command", command, commands.Command))
        return Reply(tuple(happened), self.question)

    def _obey(self, command: commands.Command) -> list[Event]:
        match command:
            case commands.MakeMoves(str(text)):
                view = self.game.view
                return self._one_of(
                    {line_words(view, way): partial(self._try, way) for way in entry_meanings(text, view)}
                )
            case commands.MakeMoves(moves):
                return self._try(tuple(move_named(move) if isinstance(move, str) else move for move in moves))
            case commands.NameCards(str(text)):
                return self._name(() if is_nothing(text) else parse_pile(text))
            case commands.NameCards(cards):
                return self._name(tuple(map(_as_card, cards)))
            case commands.TellPiles(text):
                return self.catch_up(parse_sighting(text, self.game.position))
            case commands.ShowPicture(picture):
                seen = load_view(picture, self.game.assumptions.is_mirrored or None)
                return self.catch_up(
                    parse_sighting(seen, self.game.position) if isinstance(seen, str) else seen.sighting
                )
            case commands.Choose(index):
                return self._choose(index)
            case commands.Confirm(yes):
                return self._play_on(yes) if self._held else self._look(yes)
            case commands.SettleDoubt(answer, doubt):
                return self._settle(answer, doubt)
            case commands.FixCard(wrong, right):
                return self._fix(parse_card(str(wrong)), parse_card(str(right)))
            case commands.SetAuto(which, from_waste):
                one_of("auto", which, get_args(Which))
                return self._set_auto(SendingUp(which, from_waste or which == "off"))
            case commands.SetDraw(draw):
                return self._set_draw(draw)
            case commands.SetTutor(is_on):
                return self._set_tutor(is_on)
            case commands.Undo(moves):
                return self._undo() if moves is None else self._undo_moves(moves)
            case commands.Redo():
                return self._redo()
            case commands.Restart():
                return self._restart()
        assert_never(command)

    def _change_to(self, turn: Turn) -> None:
        if self.was_advised and not turn.game.record.hinted:
            turn = replace(turn, game=Game(replace(turn.game.record, hinted=True), turn.game.stages))
        self._turn, self._meanings, self._doubts_to_ask, self._offers_look = turn, {}, [], False
        self._asks_draw, self._held = False, None
        self.entries += 1

    def _one_of(self, meanings: dict[str, Callable[[], list[Event]]]) -> list[Event]:
        if len(meanings) == 1:
            return meanings.popitem()[1]()
        self._meanings = meanings
        return []

    def _choose(self, index: int | None) -> list[Event]:
        if not self._meanings or index not in (None, *range(len(self._meanings))):
            raise _not_asked()
        meanings, self._meanings = list(self._meanings.values()), {}
        return [] if index is None else meanings[index]()

    def _free_look(self) -> Line:
        """At the start, the pass through an unknown stock that costs nothing. Otherwise no moves."""
        position = self.game.position
        if self.game.last_move or position.waste or not (position.look_is_free and position.can_draw_new_card):
            return ()
        return () if cards_wanted(self._turn) else (DRAW,) * -(-len(position.stock) // position.rules.draw) + (REDEAL,)

    def _look(self, yes: bool) -> list[Event]:
        if not isinstance(self.question, AskLook):
            raise _not_asked()
        look, self._offers_look = self._free_look(), False
        return self._play(look) if yes else []

    def _settle(self, answer: str | None, doubt: Doubt | None) -> list[Event]:
        if not (doubt := doubt or next(iter(self._doubts_to_ask), None)) or doubt not in self.game.assumptions.doubts:
            raise _not_asked()
        if answer and self.game.record.move_count:
            self._correct_to(with_doubt_settled(self.game, doubt, answer))
        elif answer:
            self._turn = Turn(with_doubt_settled(self.game, doubt, answer))
        waiting = (one for one in self._doubts_to_ask if one != doubt and one in self.game.assumptions.doubts)
        self._doubts_to_ask = [] if answer is None else list(waiting)
        return [Event("named")] * bool(answer)

    def _set_tutor(self, is_on: bool) -> list[Event]:
        if is_on and not self.game.dealt_here:
            raise OptionError(Message("the tutor is for a game dealt here. Give a deal, such as deal:7."))
        self._tutor = (self._tutor or Tutor(self.game.record.goal)) if is_on else None
        return []

    def _try(self, line: Line) -> list[Event]:
        if self._tutor and self._tutor.objection(self.game.remembering, line):
            self._held, self.was_advised = (self._tutor, line), True
            return []
        return self._play(line)

    def _play_on(self, yes: bool) -> list[Event]:
        held, self._held = self._held, None
        return self._play(held[1]) if held and yes else []

    def _play(self, line: Line) -> list[Event]:
        if cards_wanted(self._turn):
            raise name_it_first()
        made = len(self.game.moves)
        turn, sent = self._turn.following(line)
        if not (moves := turn.game.moves[made:]):
            return []
        self._history.note_moves(made)
        self._change_to(turn)
        recalled = (card for card in self._remembered_card() if card not in turn.to_confirm)
        words = (say("{card} turns up, as you saw before.", card=card.symbol) for card in recalled)
        return [Event("played", tuple(words), moves), *events.sent_up(sent)]

    def _remembered_card(self) -> list[Card]:
        """The one that the last move turned up, if the player has to take it on trust."""
        game = self.game
        cards = (card_at(game.position, place) for place in game.places_shown() if place.column and not game.dealt_here)
        return [card for card in cards if card and card in game.stages[-2].seen]

    def _name(self, cards: Pile) -> list[Event]:
        turn = self._turn
        if places := turn.places_to_name():
            if ended := with_short_draw(turn.game, cards, len(places)):
                dropped = [say("The clicks after that one were not made here.")] * bool(turn.queued)
                self._correct_to(ended)
                return [Event("ran_out", (say("So the stock has run out."), *dropped)), *self._go_on()]
            self._turn, self._meanings = turn.naming(cards), {}
            self._history.undone.clear()
        elif may_hide_cards(turn.game):
            self._correct_to(with_cards_beneath(turn.game, cards))
        else:
            return self._retype(cards)
        return [Event("named", moves=self.game.moves[len(turn.game.moves) :]), *self._go_on()]

    def _go_on(self) -> list[Event]:
        """With the line under way, and the cards that were typed ahead for it."""
        happened: list[Event] = []
        while True:
            turn = self._turn
            if (places := turn.places_to_name()) and len(turn.typed_ahead) >= len(places):
                try:
                    self._turn = turn.naming(turn.typed_ahead)
                except AdvisorError as error:
                    self._turn = replace(turn, typed_ahead=())
                    happened.append(Event("refused", (phrase(error.message),)))
                continue
            if cards_wanted(turn):
                return happened
            self._turn, sent = turn.following(turn.queued, is_resumed=True)
            if not (moves := self.game.moves[len(turn.game.moves) :]):
                return happened
            is_news = moves_a_card(moves) and turn.game.record.sends_up == BY_HAND
            words = [say("Then: {line}", line=steps_words(turn.game.view, moves))] if is_news else []
            happened += [Event("played", tuple(words), moves), *events.sent_up(sent)]

    @property
    def can_retype(self) -> bool:
        """Whether `NameCards` would now correct the entry that was undone, or a remembered card that turned up."""
        return self._to_retype() is not None or bool(self._remembered_card())

    def _to_retype(self) -> Turn | None:
        if not self._history.undone or self._history.undone[-1][0].before or not self._turn.to_confirm:
            return None
        change, after = self._history.undone[-1]
        after = Game(replace(after.record, sends_up=self.game.record.sends_up), after.stages)
        return Turn(after, to_confirm=self._turn.to_confirm).rewound(change.made + 1, len(after.moves))

    def _retype(self, cards: Pile) -> list[Event]:
        if not (turn := self._to_retype()) and (remembered := self._remembered_card()):
            self._change_to(Turn(self.game, to_confirm=frozenset(remembered), has_moved=True).naming(cards))
            self._history.undone.clear()
            return [Event("named")]
        if not turn:
            raise OptionError(Message("no card is being asked for. Use fix to correct one that was named wrongly."))
        if (count := len(turn.places_to_name())) != len(cards) or not cards[-1]:
            problem = Message("to correct the move that was undone, type its {count} card(s) again.", count=count)
            raise PositionError(problem)
        made, turn = len(self.game.moves), turn.naming(cards)
        self._history.note_moves(made)
        self._change_to(turn)
        words = say("The move is made again, and shows {cards}.", cards=listed([card.symbol for card in cards if card]))
        return [Event("played", (words,), turn.game.moves[made:]), *self._go_on()]

    def catch_up(self, sighting: Sighting) -> list[Event]:
        """`TellPiles` and `ShowPicture`, for a front end of ours that has read the table already."""
        game = self.game
        if game.assumptions.draw and sighting.is_whole and not game.dealt_here:
            # Between two pictures any number of draws may have passed, so only one that cannot fit is ruled out.
            other = None if by_moves(game, sighting) else by_moves(other_draw(game), sighting)
            if other and DRAW in other.line:
                return [events.draw_set(other.game.position.rules.draw), *self.adopt(other)]
        ways = likely_mendings(game, sighting)
        return self._one_of({events.words_of(events.mended(way)): partial(self.adopt, way) for way in ways})

    def adopt(self, mending: Mending) -> list[Event]:
        """For the rest of this package: go on with a game that has been brought into step with its app."""
        game = self.game
        if mending.changes_little and (mending.game.position, mending.game.assumptions) == (
            game.position,
            game.assumptions,
        ):
            return [Event("unchanged", (say("That is how the game stands here too."),))]
        self._correct_to(mending.game)
        return events.mended(mending)

    def _correct_to(self, game: Game) -> None:
        self._history.note_correction(self.game, game)
        self._change_to(Turn(game))

    def _fix(self, wrong: Card, right: Card) -> list[Event]:
        game = with_swaps(self.game, [(wrong, right)])
        words = [say("{wrong} is now {right}.", wrong=wrong.symbol, right=right.symbol)]
        earlier = zip(self.game.record.all_parts[:-1], game.record.all_parts, strict=False)
        if any(old == new and wrong not in Game.of(old).position.unknown_cards for old, new in earlier):
            words.append(say("Earlier moves that need {wrong} are kept as they were played.", wrong=wrong.symbol))
        if lost := len(self.game.moves) - len(game.moves):
            self._correct_to(game)
            back = say("Took back {count} move(s) that cannot be made with that card.", count=lost)
            return [Event("fixed", (*words, back), undone=lost)]
        self._history.rename([(wrong, right)])
        self._change_to(replace(self._turn, game=game, to_confirm=self._turn.to_confirm - {wrong, right}))
        return [Event("fixed", tuple(words))]

    def _set_auto(self, habit: SendingUp) -> list[Event]:
        self._turn = replace(self._turn, game=Game(replace(self.game.record, sends_up=habit), self.game.stages))
        return [events.auto_set(habit), *([] if cards_wanted(self._turn) else self._play(()))]

    def _set_draw(self, draw: int | None) -> list[Event]:
        if draw is None:
            self._asks_draw = False
            return []
        if (game := self.game).dealt_here and game.record.move_count and draw != game.position.rules.draw:
            raise OptionError(Message("this game was dealt here, so its draw cannot change. Start a new one."))
        game, self._asks_draw = with_draw_known(under_draw(game, Rules(draw).draw)), False
        if self.game.record.move_count:
            self._correct_to(game)
        else:
            self._turn = Turn(game)
        return [events.draw_set(draw)]

    def _undo(self) -> list[Event]:
        turn, game, change = self._turn, self.game, self._history.last(self.game)
        # In the middle of a line, it goes back to the last cards that were named.
        if turn.has_moved and cards_wanted(turn) and (again := turn.rewound(change.made + 1, len(game.moves) - 1)):
            self._turn = again
            return [Event("undone", undone=len(game.moves) - len(again.game.moves))]
        if not (back := self._history.undo(game)):
            return [Event("unchanged", (say("There is no move to undo."),))]
        shown = () if change.before else map(game.first_shown, range(change.made + 1, len(game.stages)))
        is_same_part = back.record.start == game.record.start
        self._change_to(Turn(back, to_confirm=turn.to_confirm.union(*shown) if is_same_part else frozenset()))
        return [Event("undone", undone=max(len(game.moves) - len(back.moves), 0))]

    def _undo_moves(self, count: int) -> list[Event]:
        within("moves", count, 1, max(len(self.game.moves), 1))
        if not self.game.moves:
            return self._undo()
        self._change_to(Turn(self._history.back_to(self.game, len(self.game.moves) - count)))
        return [Event("undone", undone=count)]

    def _redo(self) -> list[Event]:
        made = len(self.game.moves)
        if not (game := self._history.redo(self.game)):
            return [Event("unchanged", (say("There is no move to redo."),))]
        shown = map(game.first_shown, range(made + 1, len(game.stages)))
        self._change_to(Turn(game, to_confirm=self._turn.to_confirm.difference(*shown)))
        return [Event("redone", moves=game.moves[made:])]

    def _restart(self) -> list[Event]:
        if (game := restarted(self.game)) is self.game:
            return [Event("unchanged", (say("This attempt has no move yet."),))]
        self._history.note_moves(0)
        self._change_to(Turn(game))
        return [events.new_attempt(len(game.record.attempts))]


def _as_card(card: object) -> Card | None:
    return None if card is None else parse_card(str(card))


def _not_asked() -> OptionError:
    return OptionError(Message("that answers no open question."))
