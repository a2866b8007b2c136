"""Makes review.png, the README's picture of a review. It needs Chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import advisor

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 1100, "height": 760})
    page.set_content(advisor.review_page(advisor.review(advisor.load_record("one-blunder"))))
    page.keyboard.press("m")
    page.screenshot(path=Path(__file__).with_name("review.png"))
