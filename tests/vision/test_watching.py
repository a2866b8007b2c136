"""Following a made-up program from picture to picture, with no display."""

import json
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import mss
import pytest
from PIL import Image

import advisor
from advisor import Column, Rules
from advisor.cli.prompts import watching
from advisor.vision.tracker import Tracker
from screens import paint
from screens.art import Art
from tests.game.test_catching_up import assert_agrees
from tests.vision.apps import good_game, plain_app

APP = plain_app()
WON = good_game(80)


def screen(position, at=(30, 20)):
    desktop = Image.new("RGB", (1100, 950), (60, 70, 90))
    desktop.paste(APP.screenshot(position), at)
    return desktop


def following(positions):
    tracker = Tracker(Rules(), assumes_draw=True)
    assert [tracker.see(screen(position)).kind for position in positions] == ["found"] + ["moved"] * (
        len(positions) - 1
    )
    return tracker


def test_a_whole_game_with_quick_moves_and_an_end_that_is_not_seen():
    tracker = following([WON[0], *(WON[at] for at in range(1, len(WON) - 6) if at % 3 == 0 or at < 60)])
    assert tracker.see(Image.new("RGB", (1100, 950), "green")) is None
    assert tracker.give_up_waiting().kind == "finished"
    *_, last = tracker.game.record().stages()
    assert (last.position.won, last.start, tracker.game.earlier) == (True, WON[0], ())


def test_undo_a_moved_window_a_covered_one_and_a_new_deal():
    tracker = following(WON[:8])
    assert tracker.see(screen(WON[4])).mending.taken_back == 3
    assert tracker.see(screen(WON[5], at=(180, 60))).kind == "moved"
    covered = screen(WON[5], at=(180, 60))
    covered.paste(paint.window(Random(1), Art(), (400, 500), 14), (400, 200))
    assert tracker.see(covered) is None and tracker.give_up_waiting().kind == "unseen"
    assert tracker.see(screen(WON[6])).kind == "moved"
    assert_agrees(tracker.game, WON[6])
    assert tracker.see(screen(advisor.deal(2))).kind == "dealt" and not tracker.game.moves


def test_a_card_held_in_the_hand_for_long_leaves_no_trace():
    at = next(at for at, position in enumerate(WON) if at > 12 and any(up[1:] for _, up in position.columns))
    tracker = following(WON[: at + 1])
    before, number = tracker.game.record(), next(n for n, (_, up) in enumerate(WON[at].columns) if up[1:])
    columns = [Column(down, up[: -1 if n == number else None]) for n, (down, up) in enumerate(WON[at].columns)]
    tracker.see(screen(replace(WON[at], columns=tuple(columns))))
    tracker.give_up_waiting()
    tracker.see(screen(WON[at]))
    assert tracker.game.record() == before


def test_a_lost_thread_is_told_and_picked_up():
    tracker = following(WON[:3])
    late = next(at for at, position in enumerate(WON) if position.face_down < 8)
    assert tracker.see(screen(WON[late])) is None and tracker.give_up_waiting().kind == "lost"
    assert tracker.see(screen(WON[late + 1])).kind == "moved"
    assert [len(part.moves) for part in tracker.game.record().parts] == [2, 1]


def test_draw_one_is_noticed():
    start = advisor.deal(3, Rules(1))
    tracker = following([start, start.after(["draw"]), start.after(["draw"] * 2)])
    assert tracker.game.position.rules.draw == 1 and tracker.game.position.waste == start.stock[:2]


def test_and_taken_back_if_the_app_draws_three_but_shows_one():
    tracker = Tracker(Rules(), assumes_draw=True)
    for draws in range(9):
        tracker.see(screen(replace(WON[0].after(["draw"] * draws), rules=Rules(1))))
    assert tracker.game.position.rules.draw == 3
    assert_agrees(tracker.game, WON[0].after(["draw"] * 8))


class Screens:
    """Stands in for mss: shows each picture until the advisor has hinted, and then presses Ctrl-C."""

    monitors = ({},)

    def __init__(self, pictures):
        self.pictures = pictures

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def grab(self, _):
        picture = self.pictures[0]
        return SimpleNamespace(raw=picture.tobytes("raw", "BGRX"), width=picture.width, height=picture.height)


@pytest.mark.parametrize("options", [["--json"], []])
def test_the_command_hints_after_each_move_and_saves_each_game(run, monkeypatch, tmp_path, options):
    pictures, advise = [*map(screen, WON[:3]), screen(advisor.deal(2))], watching.Watch._advise

    def advise_and_move(watch, game):
        advise(watch, game)
        if len(pictures) == 1:
            raise KeyboardInterrupt
        pictures.pop(0)

    monkeypatch.setattr(mss, "MSS", lambda: Screens(pictures))
    monkeypatch.setattr(watching.Watch, "_advise", advise_and_move)
    done = run("play", "--watch", "--tips", *options)
    assert done.code == 0 and sorted(path.name for path in tmp_path.iterdir()) == ["game-1.txt", "game-2.txt"]
    assert len(advisor.load_record("game-1.txt").moves) == 2
    if options:
        events = [json.loads(line)["event"] for line in done.out.splitlines()]
        assert events == ["found", "hint", "moved", "hint", "moved", "hint", "dealt", "hint"]
    else:
        assert done.out.count("Next:") == 4 and "A new deal." in done.out


@pytest.mark.parametrize(("wayland", "advice"), [("", "DISPLAY must name it"), ("wayland-0", "Log in with X11")])
def test_a_screen_that_cannot_be_captured_says_what_to_do(run, monkeypatch, wayland, advice):
    def refuse():
        raise mss.ScreenShotError("no")

    monkeypatch.setattr(mss, "MSS", refuse)
    monkeypatch.setenv("WAYLAND_DISPLAY", wayland)
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    done = run("play", "--watch")
    assert done.code == 2 and advice in done.err
