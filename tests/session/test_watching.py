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
from advisor.session.watcher import Watcher
from advisor.sources.camera import Camera
from screens import paint
from screens.art import Art
from tests.session.test_catching_up import assert_agrees
from tests.vision.apps import good_game, plain_app

APP = plain_app()
WON = good_game(80)


def screen(position, at=(30, 20)):
    desktop = Image.new("RGB", (1100, 950), (60, 70, 90))
    desktop.paste(APP.screenshot(position), at)
    return desktop


def kinds(events):
    return " ".join(event.kind for event in events)


def following(positions):
    watcher = Watcher()
    assert [kinds(watcher.see(screen(position))) for position in positions] == ["found"] + ["moved"] * (
        len(positions) - 1
    )
    return watcher


def test_a_whole_game_with_quick_moves_and_an_end_that_is_not_seen():
    watcher = following([WON[0], *(WON[at] for at in range(1, len(WON) - 6) if at % 3 == 0 or at < 60)])
    assert not watcher.see(Image.new("RGB", (1100, 950), "green"))
    assert kinds(watcher.give_up_waiting()) == "finished"
    *_, last = watcher.session.record().stages()
    assert (last.position.won, last.start, watcher.session.game.record.earlier) == (True, WON[0], ())


def test_undo_a_moved_window_a_covered_one_and_a_new_deal():
    watcher = following(WON[:8])
    assert watcher.see(screen(WON[4]))[0].undone == 3
    assert kinds(watcher.see(screen(WON[5], at=(180, 60)))) == "moved"
    covered = screen(WON[5], at=(180, 60))
    covered.paste(paint.window(Random(1), Art(), (400, 500), 14), (400, 200))
    assert not watcher.see(covered) and kinds(watcher.give_up_waiting()) == "unseen"
    assert kinds(watcher.see(screen(WON[6]))) == "moved"
    assert_agrees(watcher.session.game, WON[6])
    assert kinds(watcher.see(screen(advisor.deal(2)))) == "dealt" and not watcher.session.game.moves


def test_a_card_held_in_the_hand_for_long_leaves_no_trace():
    at = next(at for at, position in enumerate(WON) if at > 12 and any(up[1:] for _, up in position.columns))
    watcher = following(WON[: at + 1])
    before, number = watcher.session.record(), next(n for n, (_, up) in enumerate(WON[at].columns) if up[1:])
    columns = [Column(down, up[: -1 if n == number else None]) for n, (down, up) in enumerate(WON[at].columns)]
    watcher.see(screen(replace(WON[at], columns=tuple(columns))))
    watcher.give_up_waiting()
    watcher.see(screen(WON[at]))
    assert watcher.session.record() == before


def test_a_lost_thread_is_told_and_picked_up():
    watcher = following(WON[:3])
    late = next(at for at, position in enumerate(WON) if position.face_down < 8)
    assert not watcher.see(screen(WON[late])) and kinds(watcher.give_up_waiting()) == "lost"
    assert kinds(watcher.see(screen(WON[late + 1]))) == "moved"
    assert [len(part.moves) for part in watcher.session.record().parts] == [2, 1]


def with_no_fan(position):
    return screen(replace(position, rules=Rules(1)))


def draw_of(watcher):
    game = watcher.session.game
    return game.position.rules.draw, game.assumptions.draw


@pytest.mark.parametrize(("draw", "clicks"), [(3, 8), (1, 9)])
def test_with_no_fan_the_clicks_in_a_pass_tell_the_draw(draw, clicks):
    watcher, start = Watcher(), advisor.deal(3, Rules(draw))
    for made in range(clicks + 1):
        watcher.see(with_no_fan(start.after(["draw"] * made)))
        assert draw_of(watcher) == ((3, True) if made < clicks else (draw, False))
    assert watcher.session.game.moves == (advisor.DRAW,) * clicks and not watcher.session.record().earlier
    assert watcher.session.game.position.waste[draw - 1 :: draw] == start.stock[draw - 1 :: draw][:clicks]


@pytest.mark.parametrize("draw", [3, 1])
def test_and_so_does_the_card_under_one_that_is_played(draw):
    positions = [
        stage.position for stage in advisor.play_deal(80, conditions=advisor.Conditions(Rules(draw))).stages()
    ][:45]
    watcher = Watcher()
    for position in positions:
        assert "lost" not in kinds(watcher.see(with_no_fan(position)) + watcher.give_up_waiting())
    assert draw_of(watcher) == (draw, False)
    assert_agrees(watcher.session.game, positions[-1])


def test_two_quick_draws_leave_no_card_in_a_wrong_place():
    watcher = Watcher()
    for made in (0, 1, 2, 4, 5, 6, 7, 8):
        *_, last = watcher.see(screen(WON[0].after(["draw"] * made)))
    assert "did not add up" in last.words[-1]
    assert_agrees(watcher.session.game, WON[0].after(["draw"] * 8))
    assert watcher.session.game.position.waste == (None,) * 21 + WON[0].stock[21:]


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

    def advise_and_move(watch, guide):
        advise(watch, guide)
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


@pytest.mark.parametrize(("wayland", "advice"), [("", "DISPLAY must name it"), ("wayland-0", "type: paste")])
def test_a_screen_that_cannot_be_captured_says_what_to_do(run, monkeypatch, wayland, advice):
    def refuse():
        raise mss.ScreenShotError("no")

    monkeypatch.setattr(mss, "MSS", refuse)
    monkeypatch.setenv("WAYLAND_DISPLAY", wayland)
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    done = run("play", "--watch")
    assert done.code == 2 and advice in done.err


def test_a_grab_that_fails_is_tried_again(monkeypatch):
    class Flaky(Screens):
        grabs = 0

        def grab(self, monitor):
            Flaky.grabs += 1
            if Flaky.grabs == 2:
                raise mss.ScreenShotError("locked")
            return super().grab(monitor)

    monkeypatch.setattr(mss, "MSS", lambda: Flaky([screen(WON[0])]))
    with Camera() as camera:
        assert camera.next_picture(600) and Flaky.grabs > 2


@pytest.mark.parametrize("joined_at", [0, 14])
def test_a_restart_in_the_app_keeps_the_attempt(joined_at):
    watcher = following(WON[joined_at:34])
    before = watcher.session.record()
    assert kinds(watcher.see(screen(WON[0]))) == "restarted moved"
    assert any(map(any, watcher.session.view().remembered))
    assert kinds(watcher.see(screen(WON[1]))) == "moved"
    assert watcher.session.record().earlier_attempts == (before,)
    assert (watcher.session.view().attempt, len(watcher.session.view().moves)) == (2, 1)
    assert_agrees(watcher.session.game, WON[1])
