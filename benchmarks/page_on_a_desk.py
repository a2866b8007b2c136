"""The page in a real Chromium beside a real program, for `real_apps`. It gives hints as the terminal's watcher does."""

import queue
import shutil
import subprocess
import time
from itertools import groupby
from urllib.parse import parse_qs

from playwright.sync_api import sync_playwright

import advisor
from advisor.game.moves import move_named
from advisor.sources.loading import load_picture
from tests.web.serving import Server

# It also keeps the page from setting its title, which would be taken for the game's.
LISTENER = """Object.defineProperty(document, 'title', {set() {}});
const plainFetch = fetch;
window.told = {};
window.fetch = async (address, ...rest) => {
    const reply = await plainFetch(address, ...rest);
    reply.clone().json().then((said) => (told[address.split('?')[0].split('/').pop()] = said), () => {});
    return reply;
}"""


class Page:
    def __init__(self, stack, desk, by):
        self.desk, self.is_shared, self.told = desk, by == "share", []
        self.rest = None  # The position, and the steps of its line that are still to be made before a screenshot.
        self.server = stack.enter_context(Server(desk.home / "data"))
        self.server.wait_for_engine()
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium"),
            headless=False,
            env=desk.environment,
            args=[
                "--disable-background-networking",
                "--auto-select-window-capture-source-by-title=Klondike",
                "--window-position=1150,0",
                "--window-size=450,950",
            ],
        )
        self.page = browser.new_context(no_viewport=True).new_page()
        self.page.add_init_script(LISTENER)
        self.page.goto(self.server.address)
        self.page.evaluate("document.querySelector('title').remove()")
        if self.is_shared:
            self.page.get_by_role("button", name="Watch a window").click()

    def screenshot(self):
        command = ["import", "-silent", "-window", "root", "-crop", "1150x1000+0+0", "-quality", "10", "png:-"]
        return subprocess.run(command, env=self.desk.environment, capture_output=True, check=True).stdout

    def places(self):
        for _ in range(5):
            try:
                return load_picture(self.screenshot()).places_json()
            except advisor.AdvisorError:
                time.sleep(0.3)
        raise queue.Empty

    def next_hint(self, wanted=lambda hint: True, seconds=12):
        if not self.is_shared:
            time.sleep(0.4)
            if self.rest and self.rest[1]:
                return self.next_step()
            with self.page.expect_file_chooser() as choosing:
                self.page.get_by_role("button", name="screenshot").click()
            with self.page.expect_response("**/pictures*"):
                choosing.value.set_files({"name": "shot.png", "mimeType": "image/png", "buffer": self.screenshot()})
            self.page.wait_for_timeout(50)
            self.told.append(self.page.evaluate("told.pictures?.error ?? told.pictures?.news"))
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.page.wait_for_timeout(40)
            if (hint := self.on_show()) and (not self.is_shared or wanted(hint)):
                if hint["status"] != "playable":
                    return hint
                line = hint["suggestions"][0]["line"]
                steps = [list(moves) for _, moves in groupby(enumerate(line), lambda at: "-" in at[1] and at[0] + 1)]
                self.hint, self.rest = hint, (advisor.parse_position(hint["position"]), steps)
                return self.next_step()
        raise queue.Empty

    def next_step(self):
        position, (step, *later) = self.rest
        moves = [move for _, move in step]
        self.rest = position.after(moves), later
        return self.hint | {"position": str(position), "suggestions": [{"line": moves}], "screen": self.places()}

    def on_show(self):
        if not (name := parse_qs(self.page.url.partition("#")[2]).get("game")):
            return None
        path, game = self.server.data / "games" / f"{name[0]}.txt", self.server.ask("GET", f"games/{name[0]}")
        advice = self.page.evaluate("told.advice ?? {}")
        if not (game["won"] or advice.get("revision") == game["revision"]):
            return None
        position, lines = advisor.Session(path).view().position, [] if game["won"] else advice["lines"]
        line = position.up_to_new_card(tuple(map(move_named, lines[0]["moves"]))) if lines else ()
        return {
            "position": str(position),
            "record": path,
            "status": "won" if game["won"] else "playable" if lines else "over",
            "suggestions": [{"line": list(map(str, line))}],
            "way_back": advice.get("way_back") or {},
        }
