"""Makes the README's pictures: a screenshot with its hint, and a review. It needs Chromium on PATH."""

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

PAGE = """<body style="margin:0;display:flex;align-items:center;gap:24px;background:#1e2228;color:#e8e8e8">
<img src="data:image/png;base64,{picture}" width="480"><pre style="font:14px 'DejaVu Sans Mono'">{text}</pre>"""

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
