"""Makes the README's pictures: the page, a screenshot with its hint, and a review. It needs Chromium on PATH."""

import base64
import html
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import advisor
from tests.vision.apps import plain_app, played
from tests.web.browsing import Visitor
from tests.web.serving import Server

PAGE = """<body style="margin:0;display:flex;align-items:center;gap:24px;background:#1e2228;color:#e8e8e8">
<img src="data:image/png;base64,{picture}" width="480"><pre style="font:14px 'DejaVu Sans Mono'">{text}</pre>"""

BOTH_SIZES = """<body style="margin:0;padding:20px;display:flex;gap:24px;background:#2b302d">
<style>img {{ height: 520px; border-radius: 14px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">"""


def page_at(browser, server, size):
    position = played(9, 28).hide_face_down()
    game = server.add(f"# My game\n{position}")
    visitor = Visitor(browser, f"{server.address}&game={game['name']}", size)
    visitor.page.locator("#hint").wait_for()
    return base64.b64encode(visitor.page.screenshot()).decode()


with tempfile.TemporaryDirectory() as folder:
    shot = Path(folder) / "shot.png"
    plain_app().screenshot(played(5, 60)).crop((0, 38, 801, 640)).save(shot)
    command = [sys.executable, "-m", "advisor", "hint", shot, "--top", "1", "--lang", "en"]
    text = "$ advisor hint shot.png --top 1\n"
    text += subprocess.run(command, capture_output=True, text=True, check=True).stdout
    beside_its_hint = PAGE.format(picture=base64.b64encode(shot.read_bytes()).decode(), text=html.escape(text))

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 1100, "height": 760})
    page.set_content(advisor.review_page(advisor.review(advisor.load_record("one-blunder"))))
    page.keyboard.press("m")
    page.screenshot(path=Path(__file__).with_name("review.png"))
    page = browser.new_page(viewport={"width": 1200, "height": 360})
    page.set_content(beside_its_hint)
    page.screenshot(path=Path(__file__).with_name("screenshot.png"))
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server.wait_for_engine()
        page = browser.new_page(viewport={"width": 1385, "height": 560})
        page.set_content(BOTH_SIZES.format(*(page_at(browser, server, size) for size in ("desk", "phone"))))
        page.screenshot(path=Path(__file__).with_name("page.png"))
