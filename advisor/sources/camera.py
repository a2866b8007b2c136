"""Looking at the screen, and passing on each picture in which the table has changed and come to rest.

Pictures stay in memory only until they have been read.
"""

from __future__ import annotations

import os
import queue
import sys
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

import mss
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from advisor.game.errors import Message, PictureError

Box = tuple[int, int, int, int]  # Left, top, right and bottom, in a picture's pixels.

# Seconds between looks: while play goes on, after a pause in it, and with no table in sight.
BRISK, IDLE, SEARCHING = 0.05, 0.2, 0.5
PAUSE = 2.0
RESTLESS = 1.5  # Some tables never rest, so a picture is passed on after this long anyway.
MOST_WAITING = 8
COARSE, LEAST_CHANGE = 8, 0.002  # With no table in sight, a clock or a cursor is not worth a new search.


def cannot_capture() -> PictureError:
    if sys.platform == "darwin":
        return PictureError(mac_permission())
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return PictureError(
            Message(
                "Wayland does not let a terminal watch the screen. Run 'advisor play' instead, copy a screenshot "
                "when you want advice, and type: paste"
            )
        )
    return PictureError(
        Message(
            "the screen cannot be captured. Run this on the desktop where the game is (on Linux, DISPLAY must name "
            "it), or give 'advisor play' a screenshot."
        )
    )


def mac_permission() -> Message:
    return Message(
        "A Mac shows other windows only with permission. Allow your terminal under System Settings, Privacy & "
        "Security, Screen Recording, and start it again."
    )


class Camera:
    """It looks from a thread of its own, so that no move is missed while a picture is read or a hint is found."""

    def __init__(self) -> None:
        self.boxes: Sequence[Box] = ()  # Where a change matters. With none, it is the whole screen.
        self._pictures = queue.Queue[Image.Image | Exception](MOST_WAITING)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.is_moving = False
        self.is_blind = False  # While the screen is locked, or changes its size.

    def __enter__(self) -> Camera:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(1)

    @property
    def is_behind(self) -> bool:
        return not self._pictures.empty()

    def next_picture(self, seconds: float) -> Image.Image | None:
        try:
            picture = self._pictures.get(timeout=seconds)
        except queue.Empty:
            return None
        if isinstance(picture, Exception):
            raise picture
        return picture

    def _run(self) -> None:
        try:
            with closing(self._frames()) as frames:
                self._look(frames)
        except Exception as error:
            self._pictures.put(error)

    def _frames(self) -> Generator[NDArray[np.uint32]]:
        """A grab that fails ends the watch only if none has worked."""
        has_worked = False
        while not self._stop.is_set():
            try:
                # A connection remembers the screen's size. With no table in sight, that may have changed.
                with mss.MSS() as screens:
                    while True:
                        shot = screens.grab(screens.monitors[0])
                        has_worked, self.is_blind = True, False
                        yield np.frombuffer(shot.raw, np.uint32).reshape(shot.height, shot.width)
                        if not self.boxes:
                            break
            except (mss.ScreenShotError, OSError):
                if not has_worked:
                    raise cannot_capture() from None
                self.is_blind = True
                self._stop.wait(SEARCHING)

    def _look(self, frames: Iterator[NDArray[np.uint32]]) -> None:
        if (last := next(frames, None)) is None:
            return
        if not (last & 0xFFFFFF).any() and os.environ.get("WAYLAND_DISPLAY"):
            raise cannot_capture()  # Its X server shows only black.
        passed_on, passed_at = None, time.monotonic()
        wait, stirred_at = BRISK, passed_at
        while not self._stop.wait(wait) and (frame := next(frames, None)) is not None:
            now = time.monotonic()
            self.is_moving = self._differ(frame, last)
            if passed_on is not None and not self._differ(frame, passed_on):
                passed_at = now
            elif (not self.is_moving or now - passed_at > RESTLESS) and not self._pictures.full():
                self._pictures.put(Image.frombytes("RGB", frame.shape[::-1], frame.data, "raw", "BGRX"))
                passed_on, passed_at = frame, now
            last, stirred_at = frame, now if self.is_moving else stirred_at
            wait = SEARCHING if not self.boxes else BRISK if now - stirred_at < PAUSE else IDLE

    def _differ(self, frame: NDArray[np.uint32], other: NDArray[np.uint32]) -> bool:
        if frame.shape != other.shape:
            return True
        if not (boxes := self.boxes):
            return bool(np.mean(frame[::COARSE, ::COARSE] != other[::COARSE, ::COARSE]) > LEAST_CHANGE)
        parts = (np.s_[top:bottom:2, left:right:2] for left, top, right, bottom in boxes)
        return not all(np.array_equal(frame[part], other[part]) for part in parts)
