"""Following a game by screenshots, between which any number of moves, or a new deal, may have passed."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from advisor.formats.reading import Reading
from advisor.formats.record_text import record_of
from advisor.game.places import Place, card_at, places_in
from advisor.game.sightings import Sighting
from advisor.session.events import Event
from advisor.session.in_progress import Game
from advisor.session.session import Session
from advisor.sources.loading import from_snapshot
from advisor.words.language import say

if TYPE_CHECKING:
    from advisor.vision.table import Snapshot


def is_another_deal(game: Game, sighting: Sighting) -> bool:
    """A card that lies straight on face-down ones was dealt there, whatever has been played or undone.

    So each such card speaks for the deal or against it. One alone may have been misread.
    """
    dealt: dict[Place, object] = {}
    for start in (Game.of(part).stage.start for part in game.record.all_parts):
        for number, (down, up) in enumerate(start.columns, 1):
            dealt |= {Place(number, depth): card for depth, card in enumerate((*down, *up[: bool(down)])) if card}
    start = game.stage.start
    elsewhere = {*dealt.values(), *(card_at(start, place) for place in places_in(start) if not place.column)}
    elsewhere |= {*game.position.home, *(card for _, up in game.position.columns for card in up)}
    same = other = 0
    for number, column in enumerate(sighting.columns, 1):
        if column and column.down and column.up:
            known, choices = dealt.get(Place(number, column.down)), column.up[0]
            same += known in choices
            other += known not in choices if known else bool(choices) and elsewhere.issuperset(choices)
    return other > max(same, 1)


def followed(session: Session | None, snapshot: Snapshot, reading: Reading) -> tuple[Session, list[Event]]:
    """The same session if the picture goes on with its game, and otherwise a new one, with that game's draw."""
    if not session or session.game.dealt_here:
        return Session(record_of(from_snapshot(snapshot, reading))), []
    if not (session.game.position.won or is_another_deal(session.game, snapshot.sighting)):
        return session, session.catch_up(snapshot.sighting)
    start, assumed = session.record().all_parts[0].start, session.game.assumptions
    if not (assumed.draw or reading.gives("draw")):
        reading = replace(reading, rules=replace(reading.rules, draw=start.rules.draw), given=reading.given | {"draw"})
    return Session(record_of(from_snapshot(snapshot, reading))), [Event("dealt", (say("A new deal."),))]
