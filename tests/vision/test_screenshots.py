"""Pictures of made-up programs, drawn here from Pillow's own font, as a SOURCE."""

import io
import os
import struct
import zlib
from dataclasses import replace
from pathlib import Path
from random import Random

import pexpect
import pytest
from PIL import Image, ImageDraw, ImageGrab

import advisor
from advisor.formats import files
from advisor.formats.doubt_answers import settled
from advisor.game.assumptions import Doubt
from advisor.session import AskDraw, SetDraw
from advisor.session.in_progress import Game
from advisor.vision.pictures import open_picture
from screens import mishaps, paint
from screens.art import Art
from screens.programs import Program
from tests.cli.test_play import spawn
from tests.helpers import FIXTURES, names
from tests.vision.apps import plain_app, played

MIDDLE = played(5, 60)


def saved(picture, name="shot.png"):
    picture.save(name)
    return name


def table_of(position):
    return position.hide_face_down().columns, position.foundations, position.waste_top, bool(position.stock)


@pytest.mark.parametrize("name", ["shot.png", "shot.jpg", "shot.webp", "shot.avif", "shot.bmp"])
def test_each_kind_of_picture_is_a_source(run, name):
    reply = run("show", saved(plain_app().screenshot(MIDDLE), name), "--json").json
    assert table_of(advisor.parse_position(reply["position"])) == table_of(MIDDLE)
    assert (reply["format"], reply["doubts"], reply["draw_assumed"], reply["depth_assumed"]) == (
        "picture",
        [],
        True,
        True,
    )
    assert run("show", "-", "--json", stdin=Path(name).read_bytes()).json == reply


def test_every_command_shows_the_board_and_what_was_assumed(run, monkeypatch):
    name = saved(plain_app().screenshot(MIDDLE))
    for command in ("show", "hint", "play", "replay"):
        words = run(command, name).words
        assert "Assumed: draw 3 (or add --draw 1), no limit on redeals" in words and MIDDLE.waste_top.symbol in words
        assert "costs nothing" not in words
    monkeypatch.setattr("advisor.advice.solve.partly_known.SAMPLE", 3)
    assert "random sample of 3 ways" in run("solve", name, "--time", 600).words
    assert table_of(advisor.hint(name).position) == table_of(MIDDLE)


def test_random_programs_are_mostly_read_and_seldom_misread_in_silence(run):
    exact = silent = 0
    # Fixed positions, so that the pictures do not change with the tips' weights.
    for seed, text in enumerate(Path(__file__).with_name("positions.txt").read_text().splitlines()):
        truth = advisor.parse_position(text)
        done = run("show", saved(Program(Random(seed), Art(), scale=0.8).screenshot(truth, seed)), "--json")
        if done.code == 0:
            read, doubted = (
                advisor.parse_position(done.json["position"]),
                {doubt.get("card") for doubt in done.json["doubts"]},
            )
            ours, theirs = (str(table_of(position)) for position in (read, truth))
            for card in map(advisor.parse_card, filter(None, doubted)):
                ours, theirs = (text.replace(str(card.twin), str(card)) for text in (ours, theirs))
            exact += ours == theirs
            silent += ours != theirs and not done.json["doubts"]
    assert exact >= 14 and silent <= 1


def test_a_left_handed_layout(run):
    mirrored = replace(MIDDLE, columns=MIDDLE.columns[::-1])
    reply = run("show", saved(plain_app(stock_is_right=True).screenshot(mirrored)), "--json").json
    assert table_of(advisor.parse_position(reply["position"])) == table_of(MIDDLE) and reply["mirrored"]


@pytest.mark.parametrize(("homes", "stock"), [(-1.3, 7.3), (7.1, -1.1)])
def test_piles_beside_the_columns(run, homes, stock):
    app, picture, left = plain_app(), Image.new("RGB", (1100, 650), "darkgreen"), 220
    for place, (down, up) in enumerate(MIDDLE.columns):
        app.put_column(picture, [None] * len(down) + list(up), left + place * app.pitch, 30)
    for place in range(4):
        app.put_slot(picture, left + homes * app.pitch, 30 + 175 * place)
    for place, card in enumerate(MIDDLE.foundation_tops):
        app.put(picture, card, left + homes * app.pitch, 30 + 175 * place)
    app.put(picture, None, left + stock * app.pitch, 30)
    app.put_column(picture, MIDDLE.waste[-3:], left + stock * app.pitch, 220)
    assert table_of(advisor.load_position(saved(picture))) == table_of(MIDDLE)


COVERED = advisor.parse_position("1: 8C 7D 6S; 2: ? 2C; 3: ?x2 5S; 4: ?x3 JD; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S")


def covered_suits():
    return plain_app({"sign_place": "below", "middle": "sign"}, up_step=27).screenshot(COVERED)


def test_a_suit_that_cannot_be_seen_is_a_doubt(run):
    doubts = run("show", saved(covered_suits()), "--json").json["doubts"]
    assert [(doubt["pile"], {doubt["card"], doubt["or"]}) for doubt in doubts] == [
        ("1", {"8C", "8S"}),
        ("1", {"7D", "7H"}),
    ]
    assert run("show", "shot.png").out.count("]?") == 2


def test_doubts_are_settled_with_a_key_each(tmp_path):
    terminal = spawn(tmp_path, "show", str(saved(covered_suits(), tmp_path / "shot.png")), "--as", "line")
    for key in "sh":
        terminal.expect("Type [a-z] or [a-z]:")
        terminal.send(key + "\r")
        terminal.expect_exact("\x1b[?2004l")
    terminal.expect_exact("Type 1 or 3")
    terminal.send("1\r")
    terminal.expect_exact("draw: 1; foundations:; 1: 8S 7H 6S;")
    terminal.expect(pexpect.EOF)


@pytest.mark.parametrize(
    ("doubt", "answer", "pile", "result"),
    [
        (Doubt("3", face_down=1), "1", "3", "? 5S"),
        (Doubt("3"), "? 6H 5S", "3", "? 6H 5S"),
        (Doubt("2", advisor.parse_card("2C"), advisor.parse_card("3C")), "3c", "2", "? 3C"),
        (Doubt("foundations"), "AH", "foundations", "AH"),
    ],
)
def test_other_answers(doubt, answer, pile, result):
    assert dict(settled(COVERED, doubt, answer).fields())[pile] == result


def test_a_picture_corrects_a_game(run):
    start = advisor.deal(7)
    later = start.after(["AS-F", "draw"])
    app = plain_app({"stroke": 0})  # A bold 5 this small would be asked about.
    saved(app.screenshot(start), "start.png")
    saved(app.screenshot(later), "my shot.png")
    assert run("play", "start.png", "--tips", stdin="n\n'my shot.png'\n").code == 0
    game = Game.of(advisor.load_record("game-1.txt"))
    assert sorted(names(game.moves).split()) == ["AS-F", "draw"]
    assert table_of(game.position) == table_of(later)


def test_no_game_is_called_dead_on_a_guess(run):
    # With draw 1, another waste card would come on top.
    position = advisor.parse_position(
        "foundations: 8C 9D QH 3S; 1:; 2: 5S; 3: TS; 4: ? ? QC; 5: ? ? JC; 6: ? ? ? QS; 7: ? ? ? ? TC; waste: KH 9C 6S"
    )
    assert advisor.hint(position).status == "dead"
    name = saved(plain_app().screenshot(position))
    assert [run("hint", name, *rule, "--json").json["status"] for rule in ([], ["--draw", 3])] == ["stuck", "dead"]


def test_the_clipboard(run, monkeypatch):
    picture = plain_app().screenshot(MIDDLE)
    for held in (picture.convert("RGBA"), [os.fspath(saved(picture))]):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda held=held: held)
        assert table_of(advisor.parse_position(run("show", "clipboard", "--json").json["position"])) == table_of(MIDDLE)


def test_a_heic_picture(run):
    reply = run("show", FIXTURES / "shot.heic", "--json").json
    assert table_of(advisor.parse_position(reply["position"])) == table_of(advisor.deal(7))


def test_a_phones_largest_jpeg_is_decoded_at_half_size():
    assert open_picture(packed(Image.new("L", (8064, 6048)), "JPEG")).size == (4032, 3024)


@pytest.mark.parametrize("draws", [1, 4, 14])
def test_the_stocks_counter_gives_the_depth_and_may_give_the_draw(run, draws):
    position = advisor.deal(7, advisor.Rules(1)).after(["draw"] * draws)
    reply = run("show", saved(plain_app(counts_stock=True).screenshot(position)), "--json").json
    read = advisor.parse_position(reply["position"])
    assert (len(read.waste), read.rules.draw, reply["depth_assumed"]) == (draws, 1, False)
    assert "fits only draw 1" in run("show", "shot.png").words
    assert run("show", "shot.png", "--draw", 3, "--json").json["depth_assumed"]


def test_a_counter_that_fits_either_draw_leaves_it_assumed(run):
    position = advisor.deal(7, advisor.Rules(1)).after(["draw"] * 6)
    session = advisor.Session(saved(plain_app(counts_stock=True).screenshot(position)))
    assert len(session.view().position.stock) == 18 and isinstance(session.question, AskDraw)
    session.apply(SetDraw(1))
    assert (session.view().position.rules.draw, session.view().assumptions.draw) == (1, False)


@pytest.mark.parametrize("kind", ["sixteen_bit_grey", "crossed_backs"])
def test_pictures_that_were_easy_to_misread(run, kind):
    picture = mishaps.KINDS[kind](Random(1), plain_app(), MIDDLE)
    assert table_of(advisor.load_position(saved(picture))) == table_of(MIDDLE)


def mishap(kind):
    return packed(mishaps.KINDS[kind](Random(1), plain_app(), MIDDLE))


def eight_columns():
    app, picture = plain_app(), Image.new("RGB", (1000, 500), "green")
    for place in range(8):
        app.put_slot(picture, 20 + place * app.pitch, 20)
        app.put_column(picture, advisor.deal(1).stock[place::8], 20 + place * app.pitch, 220)
    return picture


def no_runs():
    stock = advisor.deal(1).stock
    return plain_app().screenshot(
        replace(MIDDLE, columns=tuple(advisor.Column((), stock[n::6]) for n in (*range(6), 0)))
    )


def behind_a_window(top):
    picture = plain_app().screenshot(MIDDLE)
    picture.paste(paint.window(Random(1), Art(), (260, 500), 14), (340, top))
    return picture


def photographed():
    askew = plain_app().screenshot(MIDDLE).rotate(1.5, Image.Resampling.BICUBIC)
    return Image.blend(askew, Image.effect_noise(askew.size, 30).convert("RGB"), 0.1)


def letter():
    picture = Image.new("RGB", (900, 700), "white")
    ImageDraw.Draw(picture).multiline_text((40, 40), "Dear all, A K Q J 10\n" * 20, "black", font_size=24)
    return picture


def packed(picture, kind="PNG"):
    picture.save(data := io.BytesIO(), kind)
    return data.getvalue()


def claiming(width, height):
    data, header = packed(letter()), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: packed(eight_columns()), "another game"),
        (lambda: packed(no_runs()), "another game"),
        (lambda: packed(letter()), "no Klondike table"),
        (lambda: mishap("dragging"), "on its way"),
        (lambda: mishap("two_games"), "two games"),
        (lambda: mishap("cropped"), "cut off"),
        (lambda: packed(photographed()), "photo"),
        (lambda: packed(behind_a_window(205)), "covered by a window"),
        (lambda: packed(behind_a_window(250)), "covered by a window"),
        (lambda: packed(letter())[:900], "damaged"),
        (lambda: packed(letter(), "JPEG")[:40], "damaged"),
        (lambda: packed(letter(), "WEBP")[:200], "damaged"),
        (lambda: packed(letter(), "GIF"), "Save it as PNG"),
        (lambda: packed(Image.new("RGB", (3000, 2))), "too small"),
        (lambda: claiming(7000, 7000), "36 megapixels"),
        (lambda: claiming(90_000, 90_000), "36 megapixels"),
        (lambda: packed(letter()) + bytes(files.LARGEST_PICTURE), "over 50 MB"),
    ],
)
def test_refusals_name_the_cause(run, data, cause):
    Path("shot.png").write_bytes(data())
    done = run("hint", "shot.png")
    assert done.code == 2 and cause in done.err and done.err.count("shot.png") == 1
