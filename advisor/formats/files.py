"""Reading text with a limit on its size, and writing files whole or not at all."""

from __future__ import annotations

import errno
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from advisor.game.errors import FileError, Message

LARGEST_INPUT = 1_000_000
LARGEST_PICTURE = 50_000_000
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM....\0\0\0\0|....ftyp(?:hei|hev|mif|msf|avi)", re.DOTALL)
_OTHER_PICTURE = re.compile(rb"GIF8[79]a|II\*\0|MM\0\*")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932", "cp1252"]
_NO_ROOM = errno.ENOSPC, errno.EFBIG, errno.EDQUOT


def shipped_folder(installed: str, in_checkout: str) -> Path:
    """Data that lies at the top of a checkout, and inside the package once that is installed."""
    package = Path(__file__).parent.parent
    return package / installed if (package / installed).is_dir() else package.parent / in_checkout


def too_large() -> FileError:
    return FileError(Message("the input is over 1 MB, far more than any game needs. Check that it is the right one."))


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def decode(data: bytes) -> str:
    if _OTHER_PICTURE.match(data):
        raise FileError(Message("this kind of picture cannot be read. Save it as PNG or JPEG."))
    if len(data) > LARGEST_INPUT:
        raise too_large()
    import chardet  # Slow to import, and a deal typed in place does not need it.

    found = chardet.detect(data, include_encodings=ENCODINGS, no_match_encoding="cp932", max_bytes=LARGEST_INPUT)
    # chardet names no encoding for a short file with a control character in it. Only a zero byte rules out text.
    if "\0" in (text := data.decode(found["encoding"] or "utf-8", errors="replace")):
        raise FileError(Message("this is not text. Save it as plain text, in UTF-8."))
    return text


def read_bytes(path: str | Path) -> bytes:
    """A file, or standard input for "-". Of text, no more is read than shows that it is too large."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(LARGEST_INPUT + 1)
            data += file.read(LARGEST_PICTURE - LARGEST_INPUT) if is_picture(data) else b""
    except OSError as error:
        raise cannot_read(path, error) from None
    if len(data) > LARGEST_PICTURE:
        raise FileError(Message("this picture is over 50 MB. Crop it to the game, or save it as JPEG.")).at(str(path))
    return data


def read_text(path: str | Path) -> str:
    data = read_bytes(path)
    try:
        return decode(data)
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


def cannot_write(path: Path | Message, error: OSError) -> FileError:
    if error.errno in _NO_ROOM:
        problem = Message(
            "cannot write {path}: {reason}. Free some space, or choose another disk.", path=path, reason=error.strerror
        )
    else:
        problem = Message("cannot write {path}: {reason}. Choose another name.", path=path, reason=error.strerror)
    return FileError(problem)


def _in_the_way(path: Path) -> FileError:
    return FileError(Message("{path} already exists. Choose another name, or add --force.", path=path))


def _scratch(path: Path) -> Path:
    return path.parent / f".advisor-{secrets.token_hex(6)}.tmp"


def check_writable(path: Path, overwrite: bool = False) -> None:
    """Refuse now what `write_file` would refuse after the work is done."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(Message("cannot write {path}: it is not an ordinary file. Choose another name.", path=path))
        if path.exists() and not overwrite:
            raise _in_the_way(path)
        scratch = _scratch(path)
        scratch.touch()
        scratch.unlink()
    except OSError as error:
        raise cannot_write(path, error) from None


def write_file(
    path: Path, content: str | bytes | Iterator[str], overwrite: bool = False, is_secret: bool = False
) -> None:
    """A file that is replaced keeps its mode. A secret is for its owner alone."""
    check_writable(path, overwrite)
    target = path.resolve()
    scratch = _scratch(target)
    try:
        scratch.touch(0o600 if is_secret else 0o666)
        with scratch.open("wb") as file:
            if overwrite and target.exists() and not is_secret:
                shutil.copymode(target, scratch)
            for part in [content] if isinstance(content, str | bytes) else content:
                file.write(part.encode(errors="replace") if isinstance(part, str) else part)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            target.touch(exist_ok=False)  # Of two writers that both found the name free, only one gets it.
        scratch.replace(target)
    except FileExistsError:
        raise _in_the_way(path) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        scratch.unlink(missing_ok=True)


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """It changes whenever the file does. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
