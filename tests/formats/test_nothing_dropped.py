"""What is typed either counts, is shown as set aside, or is refused."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from advisor import AdvisorError, PositionError, Rules, export, load_record, parse_position
from advisor.formats.files import decode
from advisor.formats.reading import parse_source
from advisor.game.cards import DECK
from tests.helpers import OPENING, STOCKS, mid_game

BACKS = ["?", "*", "-", "[]", "x", "X", "_", "##", "🂠", "■"]
RULES = ["draw 1", "draw=1", "Turn 1", "draw: 1", "No redeals", "redeals: 2", "takeback: no", "spaces: any card"]


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Klondike Turn 1", Rules(1)),
        ("Klondike, draw one", Rules(1)),
        ("draw=1", Rules(1)),
        ("[18:41] me: draw: 1", Rules(1)),
        ("1枚めくり", Rules(1)),
        ("No redeals", Rules(redeals=0)),
        ("Draw 1, two redeals, no take-back", Rules(1, 2, False)),
        ("Turn 12", Rules()),
    ],
)
@pytest.mark.parametrize("joint", ["\n", "; "])
def test_a_rule_in_a_title_is_obeyed(title, rules, joint):
    assert parse_position(title + joint + OPENING).rules == rules


@pytest.mark.parametrize(
    ("title", "word"),
    [("spaces: any card", "spaces"), ("3 passes", "passes"), ("Gaps take any card", "Gaps"), ("not draw 1", "not")],
)
def test_a_rule_that_we_lack_is_refused_by_name(title, word):
    with pytest.raises(PositionError, match=f"line 1: .*\\('{word}'\\)"):
        parse_position(f"{title}\n{OPENING}")


@pytest.mark.parametrize("command", ["hint", "show"])
def test_a_title_is_echoed(run, command):
    assert "Date: 3 May" in run(command, f"Date: 3 May\n{OPENING}").words
    assert run(command, f"Date: 3 May\n{OPENING}", "--json").json["set_aside"] == ["Date: 3 May"]


@pytest.mark.parametrize("back", BACKS)
def test_marks_for_face_down_cards_count_or_are_refused(back):
    try:
        position = parse_position(OPENING.replace("?x2", f"{back} {back}"))
    except PositionError as error:
        assert "?" in str(error)
    else:
        assert position == parse_position(OPENING)


def test_a_position_fenced_on_one_line():
    assert parse_position(f"```{OPENING}```") == parse_position(f"`{OPENING}`") == parse_position(OPENING)


@settings(max_examples=10 * settings().max_examples)
@given(
    seed=st.integers(0, 300),
    stock=st.sampled_from(STOCKS),
    form=st.sampled_from(["text", "line"]),
    leaves_out_stock=st.booleans(),
    extra=st.sampled_from([*map(str, DECK)]) | st.sampled_from([back for back in BACKS if back != "##"] + RULES),
    share=st.floats(0, 1),
    joint=st.sampled_from([" ", "\n", "; "]),
)
def test_nothing_put_into_a_position_vanishes(seed, stock, form, leaves_out_stock, extra, share, joint):
    text = export(mid_game(seed, Rules(), stock).hide_face_down(), form).partition("3")[2].lstrip("; \n")
    text = re.sub("stock:.*", "", text) if leaves_out_stock else text
    gaps = [0, *(gap.start() for gap in re.finditer(r"[\s;]", text)), len(text)]
    at = gaps[int(share * (len(gaps) - 1))]
    clean = parse_source(text).position
    is_alone = re.search(r":\s*$", text[:at]) and text[at:].lstrip(" ")[:1] in ";\n"
    assume(not (is_alone and extra in ("-", "[]")))  # Those say that the pile is empty.
    assume(extra not in map(str, clean.home))  # A foundation may be listed in full.
    try:
        loaded = parse_source(f"{text[:at]}{joint}{extra}{joint}{text[at:]}")
    except AdvisorError:
        return
    assert loaded.position != clean or extra in " ".join(loaded.origin.set_aside)


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        *((comment, "cp1252") for comment in ("don’t", "café", "“a good move” – or not…", "Müller’s game", "£5 a go")),
        *((comment, "cp932") for comment in ("ここで迷った", "悪手だった", "キングを先に動かす")),
        *(("don’t ♠ 迷った", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("\x1b[2J", "utf-8"),
    ],
)
def test_a_comment_survives_its_encoding(tmp_path, comment, encoding):
    text = f"deal:1\r\nmoves:\r\nAS-F # {comment}\r\n"
    (tmp_path / "game.txt").write_bytes(text.encode(encoding))
    assert decode(text.encode(encoding)) == text
    assert load_record(tmp_path / "game.txt").moves[0].comment == comment
