import json
import random
import textwrap

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from advisor import AdvisorError, Reading, Rules, deal, export, load_position, parse_position
from advisor.sources.loading import load_source
from tests.helpers import OPENING, names, play, random_game

DIGITS = export(deal(1), "digits").strip()
JSON = export(deal(1), "solvitaire")


def pysol_board(number, kind=RandomBase.DEALS_PYSOLFC):
    return Game("klondike_by_threes", number, kind).calc_layout_string(CardRenderer(True))


@pytest.mark.parametrize(
    ("prefix", "first", "last"),
    [("", 1, 31999), ("", 32001, 2**32), ("", 2**32, 10**20 - 1), ("ms", 1, 2**31 - 1), ("ms", 2**31, 2**33 - 1)],
)
def test_pysol_numbers_match_pysol_cards(prefix, first, last):
    generator = random.Random(first)
    for number in [first, last, *(generator.randint(first, last) for _ in range(198))]:
        board = pysol_board(number, RandomBase.DEALS_MS if prefix else RandomBase.DEALS_PYSOLFC)
        assert load_position(f"pysol:{prefix}{number}") == load_position(board)


def test_pysol_32000_is_the_first_of_the_long_numbers():
    assert load_position("pysol:#032000") != load_position(pysol_board(32000))


@pytest.mark.parametrize("source", ["greenfelt:1492773577", "https://greenfelt.net/klondike?game=1492773577"])
def test_green_felt(source):
    assert names(column.up[0] for column in load_position(source).columns) == "8C 8D 7S 4C KS TH 6C"


def test_export_then_import_gives_the_same_position():
    for seed in range(1000):
        start, *_, later = random_game(seed, Rules(), 2 + seed % 60)
        assert load_position(export(start, "digits")) == start
        for form in ("solvitaire", "lonelybot"):
            loaded = load_source(export(later, form))
            assert (loaded.position, loaded.format) == (later, form)


def test_the_exports_follow_each_programs_order():
    position = play(deal(1), "AS-F draw")
    written = json.loads(export(position, "lonelybot"))
    assert written["tableau piles"][1] == ["8s", "10C"]
    assert (written["stock"][-1], written["waste"][-1], written["foundation"]) == ("8D", "3C", [[], [], [], ["AS"]])
    assert DIGITS.startswith("042084011")


@pytest.mark.parametrize(
    "text",
    [
        f'"{DIGITS}"',
        textwrap.fill(DIGITS, 50),
        f'solver /DC 3 /D "{textwrap.fill(DIGITS, 70)}"',
        JSON.upper(),
        f"```json\n// mine\n{JSON.replace(']]', '],]')}```",
    ],
)
def test_decks_as_they_are_pasted(text):
    assert load_position(text) == deal(1)


@pytest.mark.parametrize(
    ("text", "draw"),
    [
        (f"KlondikeSolver /D {DIGITS}", 1),
        (f"KlondikeSolver /DC 3 /D {DIGITS}", 3),
        (f"./KSolve -dc 3 -d {DIGITS}", 3),
        (f"./KSolve --draw 1 --deck {DIGITS}", 1),
        (f"Klondike.exe -D 3 {DIGITS}", 3),
        (f"Klondike.exe {DIGITS}", 1),
        ("greenfelt.net/klondike?game=815", 1),
        ("greenfelt.net/klondike3?game=815", 3),
        (f"Deal: {DIGITS}\n\nMoves: LD @AF\n", 3),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_sources_own_draw_is_obeyed(text, draw):
    loaded = load_source(text)
    assert (loaded.position.rules.draw, loaded.position.assumptions.draw) == (draw, False)


@pytest.mark.parametrize("source", [DIGITS, JSON, "pysol:24", "greenfelt:815", "kpat:9"], ids=lambda value: value[:9])
def test_an_assumed_draw_is_said(run, source):
    assert "--draw 1" in run("show", source).words
    assert "assumed" not in run("show", source, "--draw", 3).words


def test_ksolves_boards_mark_no_card_as_face_down():
    start = deal(1)
    piles = [names(down + up) for down, up in start.columns]
    assert load_position("\n".join([f"Talon: {names(start.stock)}", *piles])) == start
    reversed_piles = [names((down + up)[::-1]) for down, up in start.columns]
    assert load_position("\n".join([f"naloT: {names(start.stock)}", *reversed_piles])) == start
    assert load_position("\n".join([f"Talon: {names(start.stock)}", *piles]).replace("8S", "?")).unknown_cards


def test_klondike_solvers_board_lists_the_playable_card_first():
    board = "Foundations: H-10 C-T D-J S-K\nTalon: QD KD ==> JH JC <==\n: <QH> KH\n".replace(": <", ":\n: <")
    position = load_position(board + ": <QC> KC\n" + ":\n" * 4)
    assert (names(position.waste), names(position.stock), position.foundations) == ("KD QD", "JH JC", (10, 11, 10, 13))


def test_one_deal_of_several_can_be_picked():
    text = f"# first\n{DIGITS}\nGame: 5\n{pysol_board(24)}"
    assert load_position(text, Reading(pick=3)) == load_position("pysol:24")
    with pytest.raises(AdvisorError, match="--pick 1 to 3"):
        load_position(text)
    with pytest.raises(AdvisorError, match="own shuffle"):
        load_position(text, Reading(pick=2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DIGITS[:93], "this has 93"),
        (DIGITS[:3] + DIGITS[:3] + DIGITS[6:], "4D appears twice.*missing: 8S"),
        ("145" + DIGITS[3:], "card 1 is 145"),
        ('{"tableau piles": [["AS"], ["2s", "AH"]], "stock": []}', "miniature"),
        (JSON.replace('"2H", ', ""), "short.*Missing: 2H"),
        (JSON.replace('"8s"', '"##"'), "Type the cards that you know"),
        (JSON.replace('"waste"', '"stock"'), "given twice"),
        (JSON[:-5], "not valid JSON"),
        ('{"a":' * 100_000, "nested"),
        ("pysol:0", "from 1 to"),
        ("deal:" + "9" * 30, "from 0 to"),
        ("Deal: " + "9" * 5000, "this has 5000"),
        (f"Klondike.exe {DIGITS[:93]}", "this has 93"),
        (f'Klondike.exe -D 3 -M "@@AB" {DIGITS}', "plays moves first"),
        (JSON.replace('"8s"', '"##"').replace('"waste": []', '"waste": ""'), "Type the cards that you know"),
        ("Seed #4", "whose deal"),
        ("greenfelt.net/freecell?game=4", "no Klondike deal"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_refused_with_their_cause(text, cause):
    with pytest.raises(AdvisorError, match=cause):
        load_position(text)


def test_a_format_says_what_it_cannot_hold():
    with pytest.raises(AdvisorError, match="45 are unknown"):
        export(parse_position(OPENING), "solvitaire")
    with pytest.raises(AdvisorError, match="only the start"):
        export(play(deal(1), "draw"), "digits")
