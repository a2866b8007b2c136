"""The page's speed and endurance, with a real server and Chromium.

    python -m benchmarks.page [MEASURE ...]

A MEASURE is start, moves, kills, tries or hour. By default, all are made but the last.
"""

import shutil
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random

import httpx
from playwright.sync_api import sync_playwright

import advisor
from advisor.web.review_stops import stops_of
from tests.vision.apps import good_game, played
from tests.web.browsing import Visitor
from tests.web.second_tries import faults_in
from tests.web.serving import Server, screenshot

# From the tap on "I played that", or on the card that turned up, to the next hint on the page.
TIMER = """window.waits = [];
addEventListener('click', () => (window.tapped = performance.now()), true);
new MutationObserver(() => {
    const hint = document.querySelector('#hint');
    if (hint && window.tapped && !window.shown) { waits.push(performance.now() - tapped); window.tapped = 0; }
    window.shown = hint;
}).observe(document.body, {childList: true, subtree: true}); null"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


def start(data):
    picture = screenshot(played(5, 40))
    with chromium() as browser:
        for cache in ("empty", "full"):
            started = time.perf_counter()
            with Server(data, ADVISOR_CACHE=str(data / "cache")) as server:
                player = Visitor(browser, server.address)
                player.button("Follow my game", exact=False).wait_for()
                opened = time.perf_counter()
                player.give_file("Follow my game", "shot.png", picture)
                player.page.locator("#hint").wait_for()
                now = time.perf_counter()
                server.wait_for_engine()
                print(
                    f"Cache {cache}: a hint on a screenshot {now - started:.2f} s from the start, and "
                    f"{now - opened:.2f} s from the open page. Engine ready in {time.perf_counter() - started:.1f} s."
                )
                player.leave()


def moves(data):
    waits = []
    with chromium() as browser, Server(data) as server:
        server.wait_for_engine()
        for number in (3, 4, 9):
            truth = advisor.deal(number)
            game = server.add(str(truth.hide_face_down()))
            player = Visitor(browser, f"{server.address}&game={game['name']}", "desk")
            player.page.evaluate(TIMER)
            while player.page.locator("#hint, #won, .note:not(.faint)").first.wait_for() or (
                player.page.locator("#hint").count()
            ):
                with player.page.expect_response("**/commands*") as sent:
                    player.press("I played that")
                line = sent.value.request.post_data_json["command"]["moves"]
                truth, question = truth.after(line), server.ask("GET", f"games/{game['name']}")["question"]
                if question and question["kind"] == "cards":
                    with player.page.expect_response("**/commands*"):
                        player.pick(truth.columns[int(question["pile"]) - 1].up[0])
            waits += player.page.evaluate("waits")
            player.leave()
    waits.sort()
    print(f"{len(waits)} moves to their next hint: median {statistics.median(waits):.0f} ms, ", end="")
    print(f"95% {waits[len(waits) * 95 // 100]:.0f} ms")


def kills(data):
    random, game, lost = Random(1), None, []
    for _ in range(21):
        with Server(data) as server:
            found = server.ask("GET", f"games/{game['name']}") if game else server.deal(7)
            lost += [game["moves"] - found["moves"]] if game else []
            game = found
            threading.Timer(random.uniform(0.1, 0.5), server.process.kill).start()
            try:
                while True:
                    game = server.do(game, "click")
            except httpx.TransportError:
                pass
    print(f"{len(lost)} kills in {game['moves']} moves: {sum(max(n, 0) for n in lost)} answered moves were lost")


def tries(_):
    faults, poor, seconds = [], 0, []
    for number in range(777_501, 777_521):
        started = time.perf_counter()
        review = advisor.review(advisor.play_deal(number, advisor.Player("greedy")), with_hindsight=False)
        faults += [(number, *fault) for fault in faults_in(review, stops_of(review))]
        poor += sum(bool(move.better) for move in review.moves)
        seconds.append(time.perf_counter() - started)
    print(f"{poor} second tries in 20 reviews, of {statistics.median(seconds):.1f} s each. Faults: {faults}")


def hour(data):
    """A line a second or so. Games take turns: played here and restarted, followed by screenshots, and reviewed."""
    with Server(data) as server:
        started, memory = time.monotonic(), {}
        for number in count(1):
            game = server.deal(number, draw=1 if number % 4 == 0 else 3)
            for _ in range(2):
                while line := server.next_moves(game):
                    game = server.do(game, "move", moves=line)
                    time.sleep(1)
                game = game if game["won"] else server.do(game, "restart")
            server.ask("GET", f"games/{game['name']}/review")
            query = {}
            for position in good_game(number)[:40:5]:
                reply = server.client.post("pictures", content=screenshot(position), params=query)
                if reply.is_success and not (game := reply.json())["question"]:
                    query = {"game": game["name"]}
                    server.advice(game)
                time.sleep(3)
            status = dict(
                line.split(":", 1) for line in Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
            )
            minutes = (time.monotonic() - started) / 60
            memory[int(minutes // 10 * 10)] = int(status["VmRSS"].split()[0]) // 1024
            print(f"{2 * number} games, {minutes:.0f} minutes. MB by the ten minutes: {memory}", flush=True)
            if minutes >= 60:
                print(f"The peak was {int(status['VmHWM'].split()[0]) // 1024} MB.")
                break


if __name__ == "__main__":
    for name in sys.argv[1:] or ["start", "moves", "kills", "tries"]:
        with tempfile.TemporaryDirectory() as folder:
            {"start": start, "moves": moves, "kills": kills, "tries": tries, "hour": hour}[name](Path(folder))
