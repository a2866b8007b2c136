"""The review that is saved as one file."""

from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

import advisor
from advisor.web.review_stops import stops_of
from tests.web.browsing import HOSTILE, Visitor
from tests.web.second_tries import faults_in


@pytest.fixture(scope="module")
def review():
    record = advisor.load_record("one-blunder")
    moves = (replace(record.moves[0], comment=HOSTILE), *record.moves[1:])
    return advisor.review(replace(record, moves=moves, comment=HOSTILE))


@pytest.fixture(scope="module")
def weak_review():
    return advisor.review(advisor.play_deal(777501, advisor.Player("greedy")), with_hindsight=False)


@pytest.fixture(scope="module")
def weak_page(weak_review):
    return advisor.review_page(weak_review)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a review with no network."""
    readers = []

    def open_review(html, size="desk", move=1, **options):
        (path := tmp_path / "review.html").write_text(html, "utf-8")
        options |= {"offline": True, "permissions": ["clipboard-read", "clipboard-write"]}
        readers.append(Visitor(browser, f"{path.as_uri()}#{move}", size, **options))
        return readers[-1]

    yield open_review
    for reader in readers:
        reader.leave()


@pytest.fixture
def page(opened, review):
    return opened(advisor.review_page(review)).page


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(one => one.getBoundingClientRect().toJSON())")


def overlap(one, other):
    return all(
        one[low] < other[high] and other[low] < one[high] for low, high in [("left", "right"), ("top", "bottom")]
    )


def current(page):
    return int(page.get_attribute("#moves [aria-current]", "data-go"))


def test_comments_stay_text(page):
    assert HOSTILE in page.inner_text("#now")
    assert page.evaluate("window.hacked") is None


def test_the_keyboard_and_the_chart_step_and_the_address_follows(page, review):
    for key, index in [("ArrowRight", 1), ("ArrowLeft", 0), ("End", len(review.moves)), ("Home", 0), ("m", 21)]:
        page.keyboard.press(key)
        assert current(page) == index
    assert "?? blunder" in page.inner_text("#now") and page.url.endswith("#22")
    page.reload()
    assert current(page) == 21
    box = page.locator("#chart").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 4, box["y"] + 3)
    assert current(page) == pytest.approx(len(review.moves) / 4, abs=1)


def test_it_names_the_game_its_rules_and_the_signs(page):
    assert (page.inner_text("h1"), page.inner_text("#rules")) == ("one-blunder", "Draw 3")
    assert "?? blunder" in page.inner_text("#key")
    assert "✗" in page.inner_text("#signs") and "✗" in page.inner_text("#moves .poor .grade")
    assert "--quiz" not in page.content()


def test_the_better_line_plays_by_itself_and_turns_its_card_up(opened, review):
    reader, move = opened(advisor.review_page(review), move=22), review.moves[21]
    reader.press("Better line")
    reader.sees(move.better.purpose, "#now")
    column = move.before.turns_card(move.better.line[-1])
    card = review.record.start.columns[column - 1].down[len(move.before.columns[column - 1].down) - 1]
    reader.sees(f"{card.symbol} would have turned up", "#now [aria-current]")
    reader.finds(card, column)


def test_a_poor_move_can_be_tried_again_and_its_position_copied(opened, review):
    reader = opened(advisor.review_page(review), move=22)
    reader.press("Try again")
    assert "Q♣ on to K♥. A card" not in reader.page.inner_text("body"), "the answer is hidden"
    reader.tap_card(review.moves[21].before.waste_top)
    reader.sees("from 84% to 63%", "#now")
    reader.press("Q♣ on to K♥")
    reader.sees("Yes: that keeps a chance of 84%", "#now")
    expect(reader.page.locator("#answers [aria-pressed=true]")).to_be_focused()
    reader.press("Try again", "Copy position")
    reader.sees("Copied.")
    assert advisor.parse_position(reader.page.evaluate("navigator.clipboard.readText()")) == review.moves[21].before


def test_every_second_try_takes_the_better_line_and_refuses_the_move_played(weak_review):
    assert any(move.before.is_hop(move.better.line[0]) for move in weak_review.moves if move.better)
    assert faults_in(weak_review, stops_of(weak_review)) == []


def test_a_second_try_goes_on_after_a_hop_and_shows_the_stock(opened, weak_review, weak_page):
    move = next(move for move in weak_review.moves if move.better and move.before.is_hop(move.better.line[0]))
    reader = opened(weak_page, "phone", move.number)
    reader.press("Try again")
    assert reader.page.locator("[data-pile=order] .up").count() == len(move.before.talon)
    reader.tap_card(move.better.line[0].card)
    reader.sees("And then?", "#now")
    reader.check_the_screen()


@pytest.mark.parametrize(("size", "scheme"), [("desk", "dark"), ("phone", "light"), ("small", "dark")])
def test_a_weak_game_reads_well_on_any_screen(opened, weak_page, size, scheme):
    reader = opened(weak_page, size, color_scheme=scheme)
    signs = boxes(reader.page, ".sign")
    assert len(signs) > 5 and not any(overlap(*pair) for pair in combinations(signs, 2))
    reader.page.locator("#moves").scroll_into_view_if_needed()
    reader.press("Next mistake", "Next mistake")
    reader.check_the_screen()
    for part in ("#board", "#controls", *["#now"] * (size != "small")):
        expect(reader.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_it_speaks_japanese(opened):
    reader = opened(advisor.review_page(advisor.review("one-blunder", lang="ja")), "small", 22)
    assert reader.page.get_attribute("html", "lang") == "ja"
    assert reader.page.inner_text("#controls").strip() and not reader.page.inner_text("#controls").isascii()
    reader.check_the_screen()
