"""The page, as a player uses it."""

import base64
import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import advisor
from advisor.practice import course
from tests.helpers import OPENING
from tests.vision.apps import good_game
from tests.web.browsing import HOSTILE, Visitor
from tests.web.serving import screenshot

# A headless browser has no windows to share, so it is given a canvas that the test paints.
SHARED_CANVAS = """navigator.mediaDevices.getDisplayMedia = async () => {
    window.shared = document.createElement('canvas');
    shared.getContext('2d');
    setInterval(() => window.picture && shared.getContext('2d').drawImage(picture, 0, 0), 50);
    return shared.captureStream(20);
}"""
AS_A_FILE = "new File([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))], 'shot.png', {type: 'image/png'})"


@pytest.fixture
def visit(browser, server):
    visitors = []

    def visit(size="phone", game=None, **options):
        visitors.append(Visitor(browser, server.address + (f"&game={game['name']}" if game else ""), size, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.leave()


both_sizes = pytest.mark.parametrize("size", ["phone", "desk"])


def encoded(position):
    return base64.b64encode(screenshot(position)).decode()


@both_sizes
def test_following_by_screenshots(visit, size):
    player, deal = visit(size), advisor.deal(7)
    player.sees("Follow my game")
    player.check_the_screen()
    player.give_file("Follow my game", "shot.png", screenshot(deal))
    player.sees("A♠ up", "#hint")
    expect(player.page.locator(".arrow[data-start='AS'][data-end='S']")).to_have_count(1)
    player.check_the_screen()
    player.press("1")
    expect(player.page.locator("header .titles p")).to_have_text("Draw 1")
    player.press("3")
    player.sees("A♠ up", "#hint")
    player.press("I played that")
    player.sees("The card turned up in column 6")
    assert player.page.locator("[data-pick]").count() == 45
    player.check_the_screen()
    turned = deal.play("AS-F").columns[5].up[0]
    player.pick(turned) if size == "phone" else player.page.keyboard.type(str(turned).lower())
    player.finds(turned, 6)
    address = player.page.url
    for event, field, moves in [("drop", "dataTransfer", 2), ("paste", "clipboardData", 3)]:
        player.page.evaluate(
            f"""(png) => {{ const data = new DataTransfer(); data.items.add({AS_A_FILE});
                dispatchEvent(Object.assign(new Event('{event}'), {{{field}: data}})); }}""",
            encoded(deal.after(["AS-F", "draw", "draw"][:moves])),
        )
        player.sees(f"moves: {moves}", "header")
    assert player.page.url == address
    player.give_file("Next screenshot", "shot.png", screenshot(advisor.deal(8)))
    player.sees("A new deal.")
    assert player.page.url != address


@both_sizes
def test_doubts_and_wrong_cards_are_put_right_by_taps(visit, server, size):
    doubts = advisor.Assumptions(doubts=(advisor.Doubt("2", advisor.Card(8, "C"), advisor.Card(8, "S")),))
    text = advisor.record_text(advisor.Record(advisor.parse_position(OPENING).assuming(doubts)))
    player = visit(size, server.add(text), color_scheme="dark")
    player.sees("8♣ or 8♠?")
    player.check_the_screen()
    player.press("8♠")
    player.finds("8S", 2)
    player.tap_card("JH")
    player.check_the_screen()
    player.pick("QH")
    player.finds("QH", 6)
    player.press("More", "Correct the table", "Erase")
    player.pick("KH")
    player.press("Done")
    player.button("I played that").wait_for()  # Until then, the board is still the one being corrected.
    player.finds("KH", 1)
    player.drag("7D", "8S")
    player.sees("The card turned up in column 4")


@both_sizes
def test_real_cards_are_tapped_in(visit, size):
    player = visit(size)
    player.press("Real cards")
    player.pick("KC", "8C", "5S", "7D", "KD", "JH", "3S")
    assert player.page.locator("[data-pick]").count() == 45
    player.check_the_screen()
    player.page.reload()
    player.press("Done")
    player.sees("Look through the stock", "#hint")
    player.page.wait_for_timeout(600)  # It lies where "Done" did, and the second tap of a double one is ignored.
    player.press("I played that")
    player.press("Cannot see it")
    player.pick("2D", "9H")
    player.finds("9H", "waste")


@both_sizes
def test_playing_here(visit, size):
    player = visit(size)
    player.press("Play here", exact=False)
    player.tap(player.page.get_by_text("House rules"))
    player.page.get_by_label("Deal number").fill("7")
    player.check_the_screen()
    player.press("Deal", "Nudge")
    player.sees("Look at column 6")
    player.drag("AS", "1")
    player.drag("AS", "C")
    player.finds("AS", "S")
    player.press("Undo")
    player.finds("AS", 6)
    assert player.page.locator(".back[data-name]").count() == 1
    player.tap_card("AS")
    player.finds("AS", "S")
    for _ in range(3):
        player.tap_card("stock")
    player.sees("moves: 4", "header")
    player.press("More", "On")
    player.check_the_screen()
    player.press("Close", "Hint")
    expect(player.page.locator("#odds")).to_have_text(re.compile(r"Wins \d+%"))
    player.sees("wins", "#hint")
    player.check_the_screen()
    player.press("Play it", "Restart")
    player.sees("attempt 2", "header")
    player.page.reload()
    player.sees("attempt 2", "header")
    player.press("New deal", "Easy", "Deal")
    player.sees("(easy)", "h1")


def test_a_game_is_finished_by_keyboard_and_reviewed(visit, server):
    game = server.deal(4)
    while not server.advice(after := server.do(game, "move", moves=server.next_moves(game)), "nothing")["ending"]:
        game = after
    player = visit("desk", server.do(after, "undo"), reduced_motion="reduce")
    player.button("Hint").wait_for()
    player.page.keyboard.press("h")
    player.button("Play it").wait_for()
    player.page.keyboard.press("p")
    player.sees("The game is won.")
    player.check_the_screen()
    player.press("Review the game")
    player.sees("Won in", "#summary")
    player.check_the_screen()


def test_cards_are_played_by_keyboard_and_named_for_a_screen_reader(visit, server):
    player = visit("desk", server.deal(7))
    player.card("stock").focus()
    column = player.page.get_by_role("group", name="Column 6, 5 face down")
    expect(column.get_by_role("button", name="ace of spades")).to_have_count(1)
    for key in ("ArrowDown", *["ArrowRight"] * 5, "Enter"):
        player.page.keyboard.press(key)
    player.finds("AS", "S")
    expect(player.card("AS")).to_be_focused()
    player.sees("A♠ up", ".unseen")


def test_a_lost_try_offers_the_way_back(visit, server):
    game = server.deal(8)
    while moves := server.next_moves(game):
        game = server.do(game, "move", moves=moves)
    player = visit("phone", game)
    player.tap(player.page.locator("#aside .primary"))
    expect(player.page.locator(".back[data-name]").first).to_be_visible()


@both_sizes
def test_my_games(visit, size):
    player = visit(size)
    player.press("My games", exact=False)
    record = advisor.record_text(
        advisor.Record(advisor.deal(7), (advisor.RecordedMove(advisor.DRAW, comment=HOSTILE),))
    )
    player.give_file("Add a record", "<img src=x onerror=window.hacked=1>.txt", record.encode("utf-16"))
    player.sees("<img src=x", "h1")
    player.press("Home")
    player.press("My games", exact=False)
    player.sees("<img src=x", ".entry:first-child")
    player.check_the_screen()
    with player.page.expect_download() as saving:
        player.press("Download")
    assert advisor.load_record(Path(saving.value.path())).moves[0].comment == HOSTILE
    player.press("Review")
    player.sees(HOSTILE, "#now")
    player.page.go_back()
    player.press("Delete", "Delete")
    expect(player.page.locator(".entries")).not_to_contain_text("<img")
    assert player.page.evaluate("window.hacked") is None


def test_a_shared_window_is_watched(visit):
    player = visit("desk")
    player.page.evaluate(SHARED_CANVAS + "; null")
    player.press("Watch a window", exact=False)
    player.sees("Looking for a game")
    for moves, position in enumerate(good_game(5)[:3]):
        player.page.evaluate(
            f"""async (png) => {{ const picture = await createImageBitmap({AS_A_FILE});
                Object.assign(shared, {{width: picture.width, height: picture.height}});
                window.picture = picture; }}""",
            encoded(position),
        )
        player.sees(f"moves: {moves}" if moves else "Draw 3", "header")
    player.sees("wins", "#hint")
    player.check_the_screen()
    player.press("Stop watching")
    player.button("Next screenshot").wait_for()


def test_a_second_tab_a_lost_connection_and_a_wrong_key_each_get_a_sentence(visit, server):
    player = visit("phone", game := server.deal(7))
    player.card("AS").wait_for()
    server.do(game, "click")
    player.tap_card("AS")
    player.sees("moves: 1", "header")
    player.finds("AS", 6)
    player.context.set_offline(True)
    player.tap_card("AS")
    player.sees("Check that 'advisor serve' is still running", "#problem")
    player.check_the_screen()
    player.context.set_offline(False)
    player.page.goto(f"{server.root}/#key=wrong")
    player.sees("Open the address that 'advisor serve' prints")


def test_it_speaks_japanese_in_the_dark_on_the_smallest_phone(visit, server):
    player = visit("small", server.add(OPENING), locale="ja-JP", color_scheme="dark")
    player.sees("山札", "#hint")
    player.check_the_screen()
    assert not re.search("[a-z]{3}", player.page.inner_text("body"))
    player.tap(player.page.locator(".bar .primary"))
    player.page.locator(".picker").wait_for()
    player.check_the_screen()
    player.tap(player.page.locator("header button").first)
    player.button("English").wait_for()
    player.check_the_screen()
    player.press("English")
    player.sees("Follow my game")


@both_sizes
def test_the_course_and_the_drill(visit, size):
    player, lesson = visit(size), course.lesson(7)
    player.press("Learn the nine tips", exact=False)
    player.sees("Tip 9")
    player.check_the_screen()
    player.press(lesson.title, exact=False)
    player.sees(lesson.words)
    player.press("Show the answer")
    player.sees("The best line wins")
    player.press("Next")
    player.sees("Puzzle 1 of 2")
    for move in lesson.puzzles[0].answer_line:
        player.drag(move.card, move.column)
    player.sees("Right.", "#verdict")
    player.check_the_screen()
    player.press("Home")
    player.press("Puzzles", exact=False)
    player.sees("Find the best way")
    player.check_the_screen()
    player.press("Show the answer", "Next")
    player.sees("Find the best way")


def test_the_tutor_speaks_and_the_mistake_reaches_the_players_progress(visit, server):
    game = advisor.load_record("one-blunder")
    player = visit("phone", server.add(advisor.record_text(replace(game, moves=game.moves[:21]))))
    player.press("More")
    player.tap(player.page.get_by_role("group", name="Tutor").get_by_role("button", name="On"))
    player.press("Close")
    player.tap_card("QS")
    player.sees("that is a blunder", "#tutor")
    player.press("Why?")
    player.sees("Q♣", "#tutor")
    player.check_the_screen()
    player.press("Take it back")
    player.page.locator("#tutor").wait_for(state="detached")
    player.tap_card("QS")
    player.press("Play on")
    player.sees("moves: 22", "header")
    player.press("More", "Review")
    player.sees("will come back as puzzles")
    player.press("Home")
    player.press("My progress", exact=False)
    player.sees("With hints")
    player.check_the_screen()
    player.press("Puzzles")
    player.sees("From one of your games")
