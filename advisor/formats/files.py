"""Reading text with a limit on its size, and writing files whole or not at all."""

from __future__ import annotations

import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

from advisor.game.errors import FileError, Message

LARGEST_INPUT = 1_000_000
ENCODINGS = ["utf-8", "cp932", "cp1252", "latin-1"]  # The first that fits, unless a byte-order mark says.


def too_large() -> FileError:
    return FileError(Message("the input is over 1 MB, far more than any game needs. Check that it is the right one."))


def decode(data: bytes) -> str:
    if len(data) > LARGEST_INPUT:
        raise too_large()
    from bs4 import UnicodeDammit  # Slow to import, and a deal typed in place does not need it.

    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise FileError(Message("this is not text. Save it as plain text, in UTF-8."))
    return text


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for "-"."""
    try:
        if path == "-":
            return decode(sys.stdin.buffer.read(LARGEST_INPUT + 1))
        with Path(path).open("rb") as file:
            return decode(file.read(LARGEST_INPUT + 1))
    except OSError as error:
        raise cannot_read(path, error) from None
    except FileError as error:
        raise error.at(str(path)) from None


def cannot_read(path: str | Path, error: OSError) -> FileError:
    return FileError(
        Message("cannot read {path}: {reason}. Check the name and the folder.", path=path, reason=error.strerror)
    )


def damaged(path: Path) -> FileError:
    return FileError(
        Message(
            "{path} is damaged, or is not this kind of file. Restore it, reinstall, or make it again.",
            path=path,
        )
    )


def another_run(path: Path) -> FileError:
    return FileError(
        Message("{path} is the checkpoint of a run with other settings. Repeat those, or delete it.", path=path)
    )


def _cannot_write(path: Path, reason: object) -> FileError:
    return FileError(Message("cannot write {path}: {reason}. Choose another name.", path=path, reason=reason))


def _scratch(path: Path) -> Path:
    return path.parent / f".advisor-{secrets.token_hex(6)}.tmp"


def check_writable(path: Path, overwrite: bool = False) -> None:
    """Refuse now what `write_file` would refuse after the work is done."""
    try:
        if path.exists() and not path.is_file():
            raise _cannot_write(path, Message("it is not an ordinary file"))
        if path.exists() and not overwrite:
            raise FileError(Message("{path} already exists. Choose another name, or add --force.", path=path))
        scratch = _scratch(path)
        scratch.touch()
        scratch.unlink()
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None


def write_file(path: Path, content: str | bytes | Iterator[str], overwrite: bool = False) -> None:
    check_writable(path, overwrite)
    path = path.resolve()
    scratch = _scratch(path)
    try:
        with scratch.open("wb") as file:
            for part in [content] if isinstance(content, str | bytes) else content:
                file.write(part.encode(errors="replace") if isinstance(part, str) else part)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None
    finally:
        scratch.unlink(missing_ok=True)
