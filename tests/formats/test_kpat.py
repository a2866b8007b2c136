"""The fixture was written by KPat 22.12, after some moves were undone. The position is the one that it showed."""

import pytest

from advisor import PositionError, Rules, load_position, load_record
from tests.helpers import FIXTURES, names

SAVE = (FIXTURES / "kpat-save.xml").read_text()


def test_a_save_gives_the_position_on_the_screen():
    position = load_position(SAVE)
    columns = [(len(down), names(up)) for down, up in position.columns]
    assert columns == [(0, "2S"), (0, "9S"), (0, "2H"), (3, "7D 6S 5D"), (4, "TS 9D 8C"), (5, "8D 7C"), (5, "QD JS")]
    assert (names(position.foundation_tops), position.waste, len(position.stock)) == ("AC", (), 21)


def test_a_save_replays_from_its_numbered_deal():
    record = load_record(FIXTURES / "kpat-save.xml")
    assert record.start == load_position("kpat:658417456") and record.start.rules == Rules(3, takeback=False)
    assert record.start.after(entry.move for entry in record.moves) == load_position(SAVE)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"klondike"', '"spider"', "saved game of 'spider'"),
        ("<kpat-game", '<!DOCTYPE a [<!ENTITY b "c">]><kpat-game', "entities"),
        ("</kpat-game>", "", "not valid XML"),
        ('current="true"', "", "no state as the current"),
        ('pile="play6"', 'pile="play7"', "no place"),
    ],
)
def test_other_xml_is_refused_by_name(old, new, cause):
    with pytest.raises(PositionError, match=cause):
        load_position(SAVE.replace(old, new))
