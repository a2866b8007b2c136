"""Following a game by screenshots, between which any number of moves, or a new deal, may have passed."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from advisor.formats.reading import Reading
from advisor.formats.record_text import record_of
from advisor.game.cards import Card
from advisor.game.places import Place
from advisor.game.sightings import Sighting
from advisor.session.catching_up import by_dealing_again, by_moves
from advisor.session.events import Event
from advisor.session.in_progress import Game
from advisor.session.session import Session
from advisor.sources.loading import from_snapshot
from advisor.words.language import say

if TYPE_CHECKING:
    from advisor.vision.table import Snapshot


def _signs(game: Game, sighting: Sighting) -> tuple[int, int]:
    """How many columns speak for the game's deal, and how many against.

    A card that lies straight on face-down ones was dealt there, whatever has been played or undone.
    """
    starts = [Game.of(part).stage.start for part in game.record.all_parts]
    first, dealt = max(starts, key=lambda start: start.face_down), dict[Place, Card]()
    for start in starts:
        for number, (down, up) in enumerate(start.columns, 1):
            dealt |= {Place(number, depth): card for depth, card in enumerate((*down, *up[: bool(down)])) if card}
    in_play = {*first.home, *(card for _, up in first.columns for card in up)}
    elsewhere = {*dealt.values(), *in_play, *game.stage.start.talon}
    same = other = 0
    for number, column in enumerate(sighting.columns, 1):
        if not (column and column.down and column.up and (choices := column.up[0])):
            continue
        if known := dealt.get(Place(number, column.down)):
            same, other = same + (known in choices), other + (known not in choices)
        elif column.down > len(first.columns[number - 1].down):  # It was turned before the game was joined.
            other += in_play.isdisjoint(choices)
        else:
            other += elsewhere.issuperset(choices)
    return same, other


def is_another_deal(game: Game, sighting: Sighting) -> bool:
    """One card alone may have been misread."""
    same, other = _signs(game, sighting)
    return other > max(same, 1)


def _goes_on(game: Game, sighting: Sighting) -> bool:
    """Where no moves explain a picture, something in it must speak for the same deal."""
    same, other = _signs(game, sighting)
    if game.position.won or other > max(same, 1):
        return False
    if same > other:
        return True
    return bool(by_moves(game, sighting) or (not other and by_dealing_again(game, sighting)))


def followed(session: Session | None, snapshot: Snapshot, reading: Reading) -> tuple[Session, list[Event]]:
    """The same session if the picture goes on with its game, and otherwise a new one, with that game's draw."""
    if not session or session.game.dealt_here:
        return Session(record_of(from_snapshot(snapshot, reading))), []
    if _goes_on(session.game, snapshot.sighting):
        return session, session.catch_up(snapshot.sighting)
    start, assumed = session.record().all_parts[0].start, session.game.assumptions
    if not (assumed.draw or reading.gives("draw")):
        reading = replace(reading, rules=replace(reading.rules, draw=start.rules.draw), given=reading.given | {"draw"})
    is_sure = session.game.position.won or is_another_deal(session.game, snapshot.sighting)
    words = say("A new deal.") if is_sure else say("Nothing shows that this is the last game, so it starts a new one.")
    return Session(record_of(from_snapshot(snapshot, reading))), [Event("dealt", (words,))]
