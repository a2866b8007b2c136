import shutil
from dataclasses import replace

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


@pytest.fixture
def page(browser, review, tmp_path):
    (tmp_path / "review.html").write_text(advisor.review_page(review), "utf-8")
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.endswith("review.html") or trouble.append(request.url))
    page.goto((tmp_path / "review.html").as_uri())
    yield page
    assert not trouble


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
