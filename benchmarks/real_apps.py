"""The advisor beside a real program, under Xvfb, while this script plays the advice with the mouse.

    python -m benchmarks.real_apps aisleriot|kpat|penguins|penguins-1 [GAMES] [--tries N] [--by watch|share|shots]

By default `play --watch` follows, and in each game the script also undoes a move, moves the window, and covers it. KPat
sends cards up by itself in every other game. With `--by`, the page follows instead: from a shared window, or from a
screenshot after each line. With `--tries`, a lost game of AisleRiot is restarted there.
docs/screens.md lists the packages that this needs.
"""

import argparse
import json
import os
import queue
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import advisor
from advisor.game.places import card_at, places_in

SCREEN, WINDOW = "1700x1000x24", ("1100", "860")
LONGEST_WAIT, MOST_TURNS, IDLE_SECONDS = 12, 500, 10
SETTINGS = {
    "aisleriot": {".config/gnome-games/aisleriot": "[klondike.scm]\nOptions=1\n"},
    "kpat": {
        ".config/kpatrc": "[General Settings]\nKlondikeEasy=false\nSolver=false\nRememberStateOnExit=false\n"
        "Autodrop={autodrop}\n"
    },
}
COMMANDS = {
    "aisleriot": ["/usr/games/sol", "-v", "klondike"],
    "kpat": ["/usr/games/kpat", "--gametype", "klondike"],
    "penguins": ["/usr/games/ace-solitaire", "-flip3s"],
    "penguins-1": ["/usr/games/ace-solitaire"],
}


class Desk:
    """A display, a new home folder and one program."""

    def __init__(self, stack, app, number):
        self.stack, self.home = (
            stack,
            Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))),
        )
        self.environment = {**os.environ, "LANGUAGE": "en"}
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, stdout=subprocess.PIPE)
        self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        self.advisors_environment = self.environment | {"ADVISOR_DATA": str(self.home / "data")}
        self.environment |= {"HOME": str(self.home), "GSETTINGS_BACKEND": "memory", "NO_AT_BRIDGE": "1"}
        for name, text in SETTINGS.get(app, {}).items():
            (self.home / name).parent.mkdir(parents=True)
            (self.home / name).write_text(text.format(autodrop=str(number % 2 == 0).lower()))
        self.start("openbox")
        self.start("dbus-run-session", *COMMANDS[app])
        title = "Penguins" if "penguins" in app else "Klondike"
        self.window = self.do("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        size = () if "penguins" in app else ("windowsize", self.window, *WINDOW)
        self.do("sleep", 2, *size, "windowmove", self.window, 40, 30, "sleep", 2)
        self.is_penguins = "penguins" in app
        if self.is_penguins:  # A click clears its title away.
            self.do("mousemove", 500, 450, "click", 1, "sleep", 2)
        if app == "kpat":
            self.do("key", "ctrl+d", "sleep", 1.5, "key", "ctrl+a", "type", number)
            self.do("key", "Return", "sleep", 4)

    def start(self, *command, stdout=subprocess.DEVNULL, environment=None):
        process = subprocess.Popen(
            command,
            env=environment or self.environment,
            cwd=self.home,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self.stack.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGTERM))
        return process

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True, timeout=60
        ).stdout

    def drag(self, start, end):
        middle = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
        self.do("mousemove", *start, "mousedown", 1, "sleep", 0.03, "mousemove", start[0] + 12, start[1] + 12)
        self.do("mousemove", *middle, "sleep", 0.03, "mousemove", *end, "sleep", 0.05, "mouseup", 1)


class Terminal:
    """`play --watch`, given no option but for a rule that no screen shows."""

    def __init__(self, desk, app):
        rules = ["--no-takeback"] * (app == "kpat")  # With draw 3, it lets no card leave a foundation.
        command = [sys.executable, "-m", "advisor", "play", "--watch", "--json", *rules]
        self.watcher = desk.start(*command, stdout=subprocess.PIPE, environment=desk.advisors_environment)
        self.events, self.told = queue.Queue(), []
        threading.Thread(
            target=lambda: [self.events.put(json.loads(line)) for line in self.watcher.stdout], daemon=True
        ).start()

    def next_hint(self, wanted=lambda hint: True, seconds=LONGEST_WAIT):
        while True:
            event = self.events.get(timeout=seconds)
            self.told.append(event)
            if event["event"] == "hint" and wanted(event) and self.events.empty():
                return event

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.watcher.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def play_on(desk, hint):
    """Makes the line's first card move, or all the clicks before it. Returns a test for the hint that should follow."""
    position, screen = advisor.parse_position(hint["position"]), hint["screen"]
    line = hint["suggestions"][0]["line"]
    clicks = line[: next((at for at, move in enumerate(line) if "-" in move), len(line))]
    if clicks := clicks[:1] if desk.is_penguins else clicks:
        x, y = screen["stock"]
        for click in range(len(clicks)):  # On two spots, so that no two make a double click.
            desk.do("sleep", 0.25 * bool(click), "mousemove", x - 10 + click % 2 * 20, y + 30, "click", 1)
        after = position.after(clicks)
        if desk.is_penguins:  # Its redeal also draws, and the advisor may yet change its mind about the draw.
            return lambda new: new["position"] != hint["position"]
        return lambda new: (
            (seen := advisor.parse_position(new["position"])) != position
            and (len(seen.stock) == len(after.stock) or seen.foundations != after.foundations)
        )
    move = advisor.parse_move(line[0], position)

    def spot(card):  # A suit that cannot be seen may have been placed as its twin.
        return screen["cards"].get(str(card)) or screen["cards"][str(card.twin)]

    def spot_in(column, card):
        x = screen["columns"][column - 1][0]
        return next(point for name in (card, card.twin) if (point := screen["cards"].get(str(name))) and point[0] == x)

    source = position.column_of(move.card)
    start = spot_in(source, move.card) if source else spot(move.card)
    if move.column:
        up = position.columns[move.column - 1].up
        end = spot_in(move.column, up[-1]) if up else screen["columns"][move.column - 1]
    elif move.card.rank > 1:
        end = spot(advisor.Card(move.card.rank - 1, move.card.suit))
    else:
        taken = {screen["cards"][str(card)][0] for card in position.foundation_tops}
        end = next(point for point in screen["foundations"] if point[0] not in taken)
    desk.drag((start[0], start[1] + 8), (end[0], end[1] + 25))
    before = position.hide_face_down()
    return lambda new: (
        advisor.parse_position(new["position"]).columns != before.columns
        or (advisor.parse_position(new["position"]).foundations != before.foundations)
    )


def disturb(desk, adviser, turn, hint):
    if turn == 12:
        desk.do("key", "BackSpace" if desk.is_penguins else "ctrl+z")
    elif turn == 16:
        desk.do("windowmove", desk.window, 300, 70)
    elif turn == 20:
        cover = desk.start("xmessage", "-geometry", "600x500+500+250", "Another window")
        time.sleep(3.5)
        cover.terminate()
    else:
        return hint
    time.sleep(1)
    return adviser.next_hint()


def play_game(app, number, tries, by):
    with ExitStack() as stack:
        desk, waits, idle = Desk(stack, app, number), [], 0
        if by == "watch":
            adviser = Terminal(desk, app)
            hint = adviser.next_hint(seconds=90)
            time.sleep(3)
            used = adviser.cpu_seconds()
            time.sleep(IDLE_SECONDS)
            idle = (adviser.cpu_seconds() - used) / IDLE_SECONDS
        else:
            from benchmarks.page_on_a_desk import Page

            adviser = Page(stack, desk, by)
            hint = adviser.next_hint(seconds=90)
        try:
            for turn in range(MOST_TURNS * tries):
                hint = disturb(desk, adviser, turn, hint) if by == "watch" else hint
                if hint["status"] != "playable":
                    tries -= 1
                    if hint["status"] == "won" or not tries or hint.get("way_back", {}).get("kind") == "stop":
                        break
                    desk.do("windowactivate", "--sync", desk.window, "key", "alt+g", "Down", "Return", "sleep", 1)
                    hint = adviser.next_hint(lambda new: new["status"] == "playable")
                follows, made = play_on(desk, hint), time.monotonic()
                hint = adviser.next_hint(follows)
                waits.append(time.monotonic() - made)
        except queue.Empty:
            screen = Path(tempfile.gettempdir()) / f"{app}-{number}.png"
            subprocess.run(["import", "-window", "root", screen], env=desk.environment)
            last_events = (str(event)[:600] for event in adviser.told[-3:])
            print(f"No hint came in turn {turn} ({screen}) after:", *last_events, sep="\n", file=sys.stderr)
        record = advisor.load_record(desk.home / hint["record"])
    losses = sum(len(attempt.earlier) for attempt in record.attempts)
    *_, last = record.stages()
    truth = advisor.load_position(f"kpat:{number}") if app == "kpat" else last.start
    # KPat's deal is known, so every card that was read can be checked, unless aces went up before the first look.
    can_check = last.start.face_down == truth.face_down
    wrong = can_check and any(
        card_at(last.start, place) not in (None, card_at(truth, place)) for place in places_in(last.start)
    )
    has_its_draw = record.start.rules.draw == (1 if app == "penguins-1" else 3)
    followed = hint["status"] != "playable" and has_its_draw and not losses and not wrong
    review = advisor.review(record, with_hindsight=False)
    print(
        f"{app} {number}: {hint['status']} after {len(record.moves)} moves of attempt {len(record.attempts)}, draw "
        f"{record.start.rules.draw}, thread lost {losses} times, {'a wrong card, ' * wrong}{review.loss_points} points "
        f"lost in its review, median wait {statistics.median(waits or [0]):.2f} s, idle {idle:.3f} of a core",
        flush=True,
    )
    return followed, waits, idle


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", choices=COMMANDS)
    parser.add_argument("games", type=int, nargs="?", default=10)
    parser.add_argument("--tries", type=int, default=1)
    parser.add_argument("--by", choices=["watch", "share", "shots"], default="watch")
    asked = parser.parse_args()
    games = [play_game(asked.app, number, asked.tries, asked.by) for number in range(1, 1 + asked.games)]
    waits = sorted(wait for _, some, _ in games for wait in some)
    print(f"Followed to the end: {sum(followed for followed, *_ in games)} of {len(games)}")
    print(
        f"From letting go of the mouse to the hint: median {statistics.median(waits):.2f} s, "
        f"95% {waits[len(waits) * 95 // 100]:.2f} s"
    )
    print(f"CPU while nothing moves: {max(idle for *_, idle in games):.3f} of a core at most")
