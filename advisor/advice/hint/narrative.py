"""What a line is for, and its moves as steps that a person can follow. All of it is read off the plain rules."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from advisor.advice.hint.results import Step, Suggestion
from advisor.game.cards import DECK, Card
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move
from advisor.game.position import Position
from advisor.words.language import say
from advisor.words.move_words import all_of, line_words, move_words, paragraph, sentence


class _Made(NamedTuple):
    """A move of the line, between its two positions."""

    before: Position
    move: Move
    after: Position

    @property
    def card(self) -> Card | None:
        return self.move.card if isinstance(self.move, CardMove) else None

    @property
    def target(self) -> int | None:
        return self.move.column if isinstance(self.move, CardMove) else None

    @property
    def goes_up(self) -> bool:
        return bool(self.card) and not self.target

    @property
    def lands_on(self) -> Card | None:
        return next(reversed(self.before.columns[self.target - 1].up), None) if self.target else None

    @property
    def from_waste(self) -> bool:
        return bool(self.card) and self.card == self.before.waste_top

    @property
    def source(self) -> int | None:
        return self.before.column_of(self.card) if self.card else None


def told(
    position: Position, suggestion: Suggestion, proved: bool = False, looking: bool = False, cashing: bool = False
) -> Suggestion:
    """The suggestion with its purpose and steps.

    `looking` is for a player who is noting the stock, and `cashing` for one who can only add to the score.
    """
    positions = list(accumulate(suggestion.line, Position.play, initial=position))
    line = list(map(_Made, positions, suggestion.line, positions[1:]))
    return replace(suggestion, purpose=_purpose(line, proved, looking, cashing), steps=_steps(line))


def steps_of(position: Position, line: Line) -> tuple[Step, ...]:
    return told(position, Suggestion(line, "", ())).steps


def steps_words(position: Position, line: Line) -> str:
    """A line's steps as one paragraph."""
    return paragraph(step.words for step in steps_of(position, line))


def _purpose(line: list[_Made], proved: bool, looking: bool, cashing: bool) -> str:
    last, cards = line[-1], [made for made in line if made.card]
    if last.after.won:
        return say("Win the game.")
    if last.before.turns_card(last.move):
        return _turning(last, cards[:-1])
    if proved:
        return say("Follow a proved win, as far as the next card.")
    if cashing and (gain := sum(last.after.foundations) - sum(line[0].before.foundations)) > 0:
        return say("Send one more card home.") if gain == 1 else say("Send {count} more cards home.", count=gain)
    if not cards:
        if not last.before.shows_new_card(last.move):
            if (top := last.after.waste_top) and last.after.rules.redeals is not None and last.after.places_for(top):
                return say("Draw until {card} shows, since it has a move.", card=top.symbol)
            return say("Go on through the stock.")
        if looking and line[0].before.look_is_free:
            return say("Look through the stock, which costs nothing.")
        return say("See a new card from the stock.")
    if waste := [made.card for made in cards if made.card and made.from_waste]:
        return say("Get {cards} out of the waste.", cards=all_of(waste))
    if up := [made.card for made in cards if made.card and made.goes_up]:
        return say("Build up the foundations with {cards}.", cards=all_of(up))
    if (source := cards[-1].source) and not cards[-1].after.columns[source - 1].up:
        return say("Empty column {column}.", column=source)
    if down := [made.card for made in cards if made.card and made.before.is_home(made.card)]:
        return say("Bring {cards} back into play.", cards=all_of(down))
    return say("Rearrange the columns.")


def _turning(last: _Made, earlier: list[_Made]) -> str:
    assert last.card
    column, card, start = last.source, last.card.symbol, (earlier or [last])[0].before
    if last.goes_up:
        return say("Turn a card in column {column}, by sending {card} up.", column=column, card=card)
    if any(move.column for move in start.places_for(last.card)):
        return say("Turn a card in column {column}.", column=column)
    if not last.lands_on:
        return say("Turn a card in column {column}, by emptying a column for {card}.", column=column, card=card)
    return say("Turn a card in column {column}, by making a place for {card}.", column=column, card=card)


def _steps(line: list[_Made]) -> tuple[Step, ...]:
    def kind(at: int) -> object:
        made = line[at]
        if not made.card:
            return "stock"
        if not made.goes_up or made.before.turns_card(made.move):
            return at
        return "the rest" if line[-1].after.won and not made.before.talon else "up"

    steps = []
    for _, group in groupby(range(len(line)), kind):
        places = list(group)
        made, later = line[places[0] : places[-1] + 1], line[places[-1] + 1 :]
        moves = tuple(one.move for one in made)
        words = _card_step(made, later) if made[0].card else _stock_step(made, moves, later)
        if REDEAL in moves and (left := made[-1].after.rules.redeals) is not None:
            passes = say("Redeals left: {count}.", count=left) if left else say("That starts the last pass.")
            words = paragraph([words, passes])
        steps.append(Step(moves, words))
    return tuple(steps)


def _stock_step(made: list[_Made], moves: Line, later: list[_Made]) -> str:
    if later and later[0].card and later[0].from_waste:
        card = later[0].card.symbol
    elif moves == (REDEAL, DRAW):
        return say("Redeal, and draw once.")
    elif moves[1:] and made[-1].before.shows_new_card(moves[-1]):
        card = say("a new card")
    elif moves[2:] and REDEAL in moves and not later and (top := made[-1].after.waste_top):
        card = top.symbol
    else:
        return say("{clause}.", clause=sentence(line_words(made[0].before, moves)))
    if moves == (DRAW,):
        return say("Draw once, and {card} shows.", card=card)
    if REDEAL in moves[1:]:
        return say("Draw and redeal until {card} is on top.", card=card)
    if REDEAL in moves:
        return say("Redeal, and draw until {card} is on top.", card=card)
    if len(moves) == 2:
        return say("Draw until {card} shows (twice).", card=card)
    return say("Draw until {card} shows ({count} times).", card=card, count=len(moves))


def _card_step(made: list[_Made], later: list[_Made]) -> str:
    last = made[-1]
    assert last.card
    if len(made) == 1:
        move = move_words(last.before, last.move)
    elif last.after.won and not any(one.from_waste for one in made):
        return say("Send the last {count} cards up.", count=len(made))
    else:
        move = say("{card} up", card=all_of([one.card for one in made if one.card], most=len(DECK)))
    if last.before.turns_card(last.move):
        return say("{move}. A card turns up.", move=move)
    return _with_its_use(move, made, later) or say("{clause}.", clause=move)


def _with_its_use(move: str, made: list[_Made], later: list[_Made]) -> str | None:
    """What the step does for a later one, if it does anything."""
    last = made[-1]
    left = last.after.columns[last.source - 1].up[-1:] if last.source else None
    below = last.card._replace(rank=last.card.rank - 1) if last.card and last.before.is_home(last.card) else None
    for step in later:
        if not step.card:
            continue
        card = step.card.symbol
        if last.target and not last.source and step.lands_on == last.card:  # In a column it was a place already.
            return say("{move}, to make a place for {card}.", move=move, card=card)
        if left == () and step.target == last.source and not step.lands_on:
            return say("{move}, to empty the column for {card}.", move=move, card=card)
        if step.card == below:
            return say("{move}, to free {card}.", move=move, card=card)
        if left and (step.lands_on == left[0] or (step.goes_up and step.card == left[0])):
            return say("{move}, to free {card}.", move=move, card=left[0].symbol)
        if step.goes_up and last.goes_up and last.card == (step.card.rank - 1, step.card.suit):
            return say("{move}, so that {card} can follow.", move=move, card=card)
    drawn = next((step for step in later if step.from_waste), None)
    if drawn and drawn.card and last.from_waste:
        if drawn.card == last.after.waste_top:
            return say("{move}, which uncovers {card}.", move=move, card=drawn.card.symbol)
        if drawn.card in last.after.in_reach().keys() - last.before.in_reach().keys():
            return say("{move}, so that drawing reaches {card}.", move=move, card=drawn.card.symbol)
    return None
