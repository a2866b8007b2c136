"""A player at the page, with a finger or a mouse."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SIZES = {"phone": (390, 844), "desk": (1366, 657), "small": (320, 568)}
HOSTILE = "</script><script>window.hacked = 1</script><img src=x onerror='window.hacked = 1'> [red]"
TOO_SMALL = """() => [...document.querySelectorAll('button:not(.card, .slot), summary, select, input')]
    .filter((one) => one.checkVisibility())
    .filter((one) => Math.min(one.getBoundingClientRect().width, one.getBoundingClientRect().height) < 43.9)
    .map((one) => one.outerHTML.slice(0, 200))"""
TOO_WIDE = """() => [...document.querySelectorAll('html, main, #aside, dialog, header, nav')]
    .filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.id || one.tagName)"""


class Visitor:
    """Any error in the page, or any request to another host, is `trouble`."""

    def __init__(self, browser, address, size="phone", **options):
        (width, height), self.has_finger, self.trouble = SIZES[size], size != "desk", []
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=self.has_finger, is_mobile=self.has_finger, **options
        )
        own = address.partition("#")[0], "blob:"
        self.context.set_default_timeout(20_000)
        self.context.on("weberror", lambda error: self.trouble.append(error.error))
        self.context.on("request", lambda request: request.url.startswith(own) or self.trouble.append(request.url))
        self.page = self.context.new_page()
        self.page.on("console", lambda message: "Security Policy" in message.text and self.trouble.append(message.text))
        self.page.goto(address)

    def leave(self):
        self.context.close()
        assert not self.trouble

    def tap(self, target, **where):
        (target.tap if self.has_finger else target.click)(**where)

    def button(self, name, exact=True):
        scope = self.page.locator("dialog[open]") if self.page.locator("dialog[open]").count() else self.page
        return scope.get_by_role("button", name=name, exact=exact).first

    def press(self, *names, exact=True):
        for name in names:
            self.tap(self.button(name, exact))

    def card(self, name):
        return self.page.locator(f"#board [data-name='{name}']:not(.small)")

    def tap_card(self, name):
        self.tap(self.card(name), position={"x": 12, "y": 9})

    def pick(self, *names):
        for name in names:
            self.tap(self.page.locator(f"[data-pick='{name}']").last)

    def give_file(self, button, name, content):
        with self.page.expect_file_chooser() as choosing:
            self.press(button, exact=False)
        choosing.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def drag(self, name, onto):
        self.card(name).hover(position={"x": 12, "y": 9})  # This waits until the cards have come to rest.
        start, end = (self.card(one).bounding_box() for one in (name, onto))
        path = [{axis: start[axis] + 12 + (end[axis] - start[axis]) * part / 4 for axis in "xy"} for part in range(5)]
        if self.has_finger:
            tools = self.context.new_cdp_session(self.page)
            for kind, points in [("Start", path[:1]), *(("Move", [point]) for point in path[1:]), ("End", [])]:
                self.page.wait_for_timeout(120 * (kind == "End"))  # Or it is a fling, and the next tap only stops that.
                tools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            return
        self.page.mouse.down()
        for point in path[1:]:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text)

    def finds(self, card, pile):
        expect(self.page.locator(f"[data-pile='{pile}'] .up[data-name='{card}']")).to_have_count(1)

    def check_the_screen(self):
        """No sideways scroll, no small control, and nothing that axe calls serious."""
        assert self.page.evaluate(TOO_WIDE) == []
        assert self.page.evaluate(TOO_SMALL) == []
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8") + "; null")
        found = self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], node["html"][:200]) for one in serious for node in one["nodes"][:3]] == []
