"""Where machine code is kept: a folder for each build of the engine, and in it one for each kernel kept.

A kernel's folder is filled under another name, sealed with a digest and then moved into place, and is never
written to again. So a cache may be shared or read-only, and damage is noticed before any code is run.
"""

from __future__ import annotations

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

BUILDS_KEPT = 4  # A few installs may share one user's cache.
MARK = "made-by-klondike-advisor"
SEAL = "sha256"


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def _contents(folder: Path) -> str:
    files = sorted(path for path in folder.iterdir() if path.name != SEAL)
    return digest(part for path in files for part in (path.name.encode(), path.read_bytes()))


class Cache:
    def __init__(self, build: str) -> None:
        self.root = Path(os.environ.get("ADVISOR_CACHE") or user_cache_path("klondike-advisor"))
        self.folder = self.root / f"engine-{build[:16]}"

    def find(self, name: str) -> Path | None:
        """The kernel's folder, if it is there and whole."""
        folder = self.folder / name
        with suppress(OSError):
            if (folder / SEAL).read_bytes() == _contents(folder).encode():
                with suppress(OSError):
                    os.utime(self.folder / MARK)  # Builds in use are the last to be removed.
                return folder
        return None

    def open_for_writing(self) -> bool:
        """Whether anything can be saved. Makes room by removing the builds of ours that were used longest ago."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / MARK).write_text("Compiled code. It is safe to delete this folder.\n")
        except OSError:
            return False
        with suppress(OSError):
            marks = sorted(self.root.glob(f"engine-{'[0-9a-f]' * 16}/{MARK}"), key=lambda mark: mark.stat().st_mtime)
            for mark in marks[:-BUILDS_KEPT]:
                if mark.parent != self.folder:
                    shutil.rmtree(mark.parent, ignore_errors=True)
        return True

    @contextmanager
    def filling(self, name: str) -> Iterator[Path]:
        """An empty folder, which becomes the kernel's if all goes well."""
        scratch = self.folder / f".{secrets.token_hex(6)}"
        scratch.mkdir()
        try:
            yield scratch
            (scratch / SEAL).write_text(_contents(scratch))
            if not self.find(name):
                shutil.rmtree(self.folder / name, ignore_errors=True)
                with suppress(OSError):  # Another process got there first.
                    scratch.rename(self.folder / name)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


class Locator:
    """Tells Numba where a kernel's files are, through its CACHE_LOCATOR_CLASSES setting.

    Numba's own locators refuse a read-only folder, and miss an edit to any file but the kernel's.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def from_function(cls, function: object, source: str) -> Locator | None:
        folder = getattr(function, "advisor_cache", None)
        return cls(folder) if folder else None

    def get_cache_path(self) -> str:
        return str(self.folder)

    def ensure_cache_path(self) -> None:
        """`Cache.filling` has made it."""

    def get_source_stamp(self) -> int:
        return 0  # The build's folder is named for all of the sources.

    def get_disambiguator(self) -> str:
        return "kernel"
