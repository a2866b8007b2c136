import shutil
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright

import advisor

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
HOSTILE = "</script><script>window.hacked = 1</script><img src=x onerror='window.hacked = 1'> [red]"

pytestmark = pytest.mark.skipif(not BROWSER, reason="no Chromium on PATH, so the review page was not tested")


@pytest.fixture(scope="module")
def review():
    record = advisor.load_record("one-blunder")
    moves = (replace(record.moves[0], comment=HOSTILE), *record.moves[1:])
    return advisor.review(replace(record, moves=moves, comment=HOSTILE))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def weak_game():
    return advisor.play_deal(2, advisor.Player("greedy"))


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a review with no network. Any error in the page, or request by it, fails the test."""
    context, trouble = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]), []
    context.on("weberror", trouble.append)
    context.on("request", lambda request: request.url.endswith("review.html") or trouble.append(request.url))

    def open_review(review, width=1100, scheme="light"):
        (tmp_path / "review.html").write_text(advisor.review_page(review), "utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        page.goto((tmp_path / "review.html").as_uri())
        return page

    yield open_review
    context.close()
    assert not trouble


@pytest.fixture
def page(opened, review):
    return opened(review)


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(one => one.getBoundingClientRect().toJSON())")


def overlap(one, other):
    return all(
        one[low] < other[high] and other[low] < one[high] for low, high in [("left", "right"), ("top", "bottom")]
    )


def cards_in(page, column):
    cards = page.locator("#board .column").nth(column - 1).locator("[data-name]").all()
    return [card.get_attribute("data-name") for card in cards]


def current(page):
    return int(page.get_attribute("[aria-current]", "data-go"))


def test_comments_stay_text(page):
    assert HOSTILE in page.inner_text("#now")
    assert page.evaluate("window.hacked") is None


def test_the_keyboard_steps_and_shows_the_better_line(page, review):
    assert page.locator("#board .column .card").count() == 28
    for key, index in [("ArrowRight", 1), ("ArrowLeft", 0), ("End", len(review.moves)), ("Home", 0)]:
        page.keyboard.press(key)
        assert current(page) == index
    page.keyboard.press("m")
    assert current(page) == review.costliest[0].number - 1
    assert "?? blunder" in page.inner_text("#now")
    page.keyboard.press("b")
    assert page.inner_text("#now").startswith("Better line 1/")


def test_the_chart_can_be_clicked(page, review):
    box = page.locator("#chart").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 4, box["y"] + box["height"] - 3)
    assert current(page) == pytest.approx(len(review.moves) / 4, abs=1)


def test_it_fits_a_phone_and_follows_dark_mode(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_it_names_the_game_its_rules_the_columns_and_the_signs(page):
    assert (page.inner_text("h1"), page.inner_text("#rules")) == ("one-blunder", "Draw 3")
    assert page.locator(".column-number").all_inner_texts() == list("1234567")
    assert "?? blunder" in page.inner_text("#key")
    assert "✗" in page.inner_text("#signs") and "✗" in page.inner_text("#moves .poor .grade")


def test_the_better_line_plays_to_its_end(page):
    for key in ["m", "b", "ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    assert cards_in(page, 5) == ["K♥", "Q♣"]
    assert "2/2" in page.inner_text("#now")


def test_a_poor_move_can_be_tried_again_and_its_position_copied(page, review):
    for key in "mt":
        page.keyboard.press(key)
    assert "Q♣ on to K♥. A card" not in page.inner_text("body"), "the answer is hidden"
    page.get_by_role("button", name="Q♠ on to K♥", exact=True).click()
    assert "from 84% to 63%" in page.inner_text("#now")
    page.click("[data-name='Q♣']")
    assert "Yes: that keeps a chance of 84%" in page.inner_text("#now")
    page.keyboard.press("t")
    page.click("#copy")
    page.get_by_text("Copied.").wait_for()
    assert advisor.parse_position(page.evaluate("navigator.clipboard.readText()")) == review.costliest[0].before


def test_the_address_follows_the_move_and_the_list_does_not_jump(page):
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert page.url.endswith("#4") and page.evaluate("moves.scrollTop + scrollY") == 0
    page.goto(page.url.replace("#4", "#22"))
    page.reload()
    assert current(page) == 21


def test_no_label_is_cut_or_covered(opened, review):
    page = opened(review, 390)
    page.keyboard.press("End")
    (board,), cards = boxes(page, "#board"), boxes(page, "#board [data-name].card")
    assert max(card["bottom"] for card in cards) <= board["bottom"]
    for at, label in enumerate(boxes(page, "#board .label")):
        assert label["right"] <= cards[at]["right"]
        assert not any(overlap(label, later) for later in cards[at + 1 :])


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (1200, "dark"), (390, "light"), (390, "dark")])
def test_a_weak_game_reads_well_on_any_screen(opened, weak_game, language, width, scheme):
    advisor.set_language(language)
    page = opened(advisor.review(weak_game, with_hindsight=False), width, scheme)
    signs = boxes(page, ".sign")
    assert len(signs) > 5 and not any(overlap(*pair) for pair in combinations(signs, 2))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.get_attribute("html", "lang") == language
    page.locator("#moves").scroll_into_view_if_needed()
    for key in "mmm":
        page.keyboard.press(key)
    (board,) = boxes(page, "#board")
    assert board["top"] >= 0 and board["bottom"] <= 800
