"""The player says where the app really is, and the game is brought into step."""

from __future__ import annotations

from advisor.cli.output import show
from advisor.cli.prompts.prompt import Prompt
from advisor.cli.views.game_view import mending_words
from advisor.game.catching_up import Mending, by_jumping, by_moves, by_renaming
from advisor.game.in_progress import Game
from advisor.game.moves import moves_a_card
from advisor.game.sightings import Sighting
from advisor.words.language import say
from advisor.words.move_words import paragraph


def mend(game: Game, sighting: Sighting, prompt: Prompt) -> Game:
    moved, renamed = by_moves(game, sighting), by_renaming(game, sighting)
    mending = moved or renamed
    if moved and moved.line and renamed and _is_likely_slip(renamed, moved):
        mending = prompt.choose({paragraph(mending_words(way)): way for way in (renamed, moved)})
        if not mending:
            return game
    mending = mending or by_jumping(game, sighting)
    if mending.changes_little and mending.game.position == game.position and mending.game.app == game.app:
        show(say("That is how the game stands here too."))
        return game
    show(paragraph([*(mending_words(mending) or [say("Noted.")]), say("If that is wrong, type undo.")]))
    return mending.game


def _is_likely_slip(renamed: Mending, moved: Mending) -> bool:
    """A missed draw is far likelier than a wrong card, unless only the suit differs. A missed card move is not."""
    moves_card = moves_a_card(moved.line) or moved.taken_back
    return bool(moves_card) or all(wrong.rank == right.rank for wrong, right in renamed.renamed)
