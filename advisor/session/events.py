"""What has happened to a game, as data and in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from advisor.formats.json_results import Json, json_of
from advisor.game.cards import Card
from advisor.game.moves import CardMove, Line
from advisor.game.sending_up import SendingUp
from advisor.session.catching_up import Mending
from advisor.words.language import say
from advisor.words.move_words import all_of, listed, paragraph, run_words

EventKind = Literal[
    "played", "stepped", "sent_up", "named", "refused", "undone", "redone", "restarted", "fixed", "auto", "unchanged",
    "moved", "lost", "ran_out", "found", "dealt", "finished", "unseen", "draw",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Event:
    """`undone` moves were taken back, and then `moves` were made. There are `words` only if there is news to tell."""

    kind: EventKind
    words: tuple[str, ...] = ()
    moves: Line = ()
    undone: int = 0

    def to_json(self) -> Json:
        return json_of(self, "words moves undone", event=self.kind)


def sent_up(cards: Sequence[Card]) -> list[Event]:
    words = say("The app sends {cards} up.", cards=all_of(cards, len(cards)))
    return [Event("sent_up", (words,), tuple(map(CardMove, cards)))] * bool(cards)


def new_attempt(number: int) -> Event:
    return Event("restarted", (say("Attempt {number} at this deal. The record keeps each one.", number=number),))


def mended(mending: Mending) -> list[Event]:
    if mending.is_jump:
        return [
            Event("lost", (say("No moves explain that. The game goes on from there, and the record so far is kept."),))
        ]
    words = [say("{wrong} is now {right}.", wrong=wrong.symbol, right=right.symbol) for wrong, right in mending.renamed]
    if mending.taken_back and not mending.is_restart:
        words.append(say("Took back {count} move(s).", count=mending.taken_back))
    if mending.moves:
        words.append(say("Played: {moves}.", moves=listed(run_words(mending.moves))))
    again = [new_attempt(len(mending.game.record.attempts))] * mending.is_restart
    return [*again, Event("moved", tuple(words), mending.line, mending.taken_back)]


def draw_set(draw: int) -> Event:
    return Event("draw", (say("The game draws one card.") if draw == 1 else say("The game draws three cards."),))


def auto_set(habit: SendingUp) -> Event:
    which = {
        "off": say("No card goes up by itself now."),
        "aces": say("Aces go up by themselves now."),
        "safe": say("Aces, twos, and cards that no other could lie on go up by themselves now."),
        "all": say("Every card goes up as soon as it can now."),
    }
    return Event("auto", (which[habit.which], *[say("None goes up from the waste.")] * (not habit.from_waste)))


def words_of(events: Sequence[Event]) -> str:
    return paragraph(words for event in events for words in event.words)
