"""The page's words: those of its scripts, and its own in place of any that speak of options or a prompt."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path

from advisor.words.language import later, translate

STATIC = Path(__file__).parent / "static"

ON_THE_PAGE = {
    "the input is empty. Type a position such as '1: KC; 2: ? 8C; …', or try deal:7.": later(
        "that file is empty. Choose a saved game."
    ),
    "{card} cannot lie on {other}: a run goes down one rank at a time, in alternate colours. Check both cards, and put "
    "face-down cards in [brackets].": later(
        "{card} cannot lie on {other}: a run goes down one rank at a time, in alternate colours. To change several "
        "cards at once, correct the table."
    ),
    "that leaves {count} cards for the stock and waste, which hold 24 at most. Look for a missing ? in a column, or a "
    "missing foundation.": later(
        "that leaves {count} cards for the stock and waste, which hold 24 at most. Check the face-down cards and the "
        "foundations."
    ),
    "That is with draw 3, which was assumed. With draw 1 the game can be won: add --draw 1.": later(
        "That is with draw 3, which was assumed. With draw 1 the game can be won."
    ),
    "That is with draw 3, which was assumed. With draw 1 there is still a move: add --draw 1.": later(
        "That is with draw 3, which was assumed. With draw 1 there is still a move."
    ),
    "That is with draw 3, which was assumed. With draw 1 the game goes on: add --draw 1.": later(
        "That is with draw 3, which was assumed. With draw 1 the game goes on."
    ),
    "Draw 3 was assumed. With draw 1 the verdict is not the same: add --draw 1.": later(
        "Draw 3 was assumed. With draw 1 the verdict is not the same."
    ),
    "{problem} If the earlier one was wrong, type: fix WRONG RIGHT": later(
        "{problem} If the earlier one was wrong, tap it on the board."
    ),
    "this looks like a photo, and only screenshots can be read. For real cards, run 'advisor play' and type what you "
    "see.": later("this looks like a photo, and only screenshots can be read. For real cards, tap them in."),
    "the cards in this picture do not make a Klondike position. If this is not another game, take the picture again, "
    "larger, or type the position.": later(
        "the cards in this picture do not make a Klondike position. If this is not another game, take the picture "
        "again, larger, or tap the cards in."
    ),
    "the cards read from this picture make no Klondike position ({problem}) Take it again with the whole table in "
    "view, or type the position.": later(
        "the cards read from this picture make no Klondike position ({problem}) Take it again with the whole table in "
        "view, or tap the cards in."
    ),
    "cannot write {path}: {reason}. Free some space, or choose another disk.": later(
        "cannot write {path}: {reason}. Free some space on the computer that runs the advisor, and try again."
    ),
    "cannot write {path}: {reason}. Choose another name.": later(
        "cannot write {path}: {reason}. Put that right on the computer that runs the advisor, and try again."
    ),
}


def words_for(scripts: Iterable[Path]) -> dict[str, str]:
    """The translation of all that these scripts `say`."""
    said = (re.findall(r'\bsay\(\s*("(?:[^"\\]|\\.)*")', script.read_text("utf-8")) for script in scripts)
    templates = sorted({json.loads(text) for texts in said for text in texts})
    return {template: words for template in templates if (words := translate(template)) != template}
