"""Damaged input may raise only our own errors. For a long run: pytest --hypothesis-profile=fuzz."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import advisor
from advisor.formats.files import decode
from advisor.formats.move_text import entry_meanings
from advisor.formats.reading import parse_source
from advisor.game.checks import check
from tests.helpers import FIXTURES, OPENING, names

START = advisor.deal(1)
DIGITS = advisor.export(START, "digits")
BOARD = "Foundations: H-10 C-T D-J S-K\nTalon: QD KD ==> JH JC <==\n:\n: <QH> KH\n: <QC> KC\n:\n:\n:\n:\n"
SPLINTERS = st.text(max_size=4) | st.sampled_from(
    [*"?[]<>{}\"':;,#-.@=&*!|\n\t 019²٣AKTx♥の", "?x9", "moves:", "draw", "redeals: ", "null", "- ", "9" * 40, "\0"]
)


def position(text):
    check(parse_source(text).position)


def record(text):
    parsed = advisor.parse_record(text)
    assert advisor.parse_record(advisor.record_text(parsed)).start == parsed.start


def solution(text):
    advisor.parse_solution(text, advisor.Record(START))


def correction(text):
    session = advisor.Session(OPENING)
    session.apply(advisor.session.TellPiles(text))
    record(advisor.record_text(session.record()))


SEEDS = {
    "record 3": (
        lambda text: advisor.Session(advisor.parse_record(text)).view(),
        (FIXTURES / "record-3.txt").read_text(),
    ),
    "position": (position, (FIXTURES / "position-1.txt").read_text()),
    "json": (position, advisor.export(START, "lonelybot")),
    "digits": (position, DIGITS),
    "board": (position, BOARD),
    "ksolve": (
        position,
        "naloT: " + names(START.stock) + "".join(f"\n{names(up + down)}" for down, up in START.columns),
    ),
    "command": (position, f"Klondike.exe -D 3 -S 500 {DIGITS}"),
    "printout": (record, f"Deal: {DIGITS}\nMoves: LD @AF"),
    "kpat": (record, (FIXTURES / "kpat-save.xml").read_text()),
    "titles": (position, f"[18:41] me: Klondike, turn 1, no redeals\nDate: 3 May\n{OPENING}"),
    "number": (position, "pysol:ms24"),
    "address": (position, "https://greenfelt.net/klondike?game=815"),
    "record": (record, (FIXTURES / "record-1.txt").read_text()),
    "weights": (
        advisor.parse_weights,
        "version: 1\nbase: textbook\ntips_off: [4]\nknown_stock:\n  tip1:\n    redeal: -1",
    ),
    "solver moves": (solution, "7S F7 DR1 W1 DR7 NEW DR1 62-1"),
    "letter moves": (solution, "LD @AF @@@@@@@@KG"),
    "parts": (record, (FIXTURES / "record-2.txt").read_text()),
    "correction": (correction, "2: ? 8C 7D; column 4 shows 9S; waste: ? 3D 6S; stock 21; foundations: empty"),
    "clicks": (lambda text: entry_meanings(text, START), "draw 3 times"),
    "move": (lambda text: advisor.parse_move(text, START), "9D-TC"),
}


@pytest.mark.parametrize("kind", SEEDS)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), SPLINTERS), min_size=1, max_size=4))
def test_only_our_errors_come_out(kind, edits):
    parse, text = SEEDS[kind]
    for share, cut, splinter in edits:
        at = int(share * len(text))
        text = text[:at] + splinter + text[at + cut :]
    try:
        parse(text)
    except advisor.AdvisorError as error:
        assert not re.search("[\0-\x1f\x7f-\x9f]", str(error))


@given(st.binary(max_size=200))
def test_any_bytes(data):
    with pytest.raises(advisor.AdvisorError):
        parse_source(decode(data + b"\n?\n"))
