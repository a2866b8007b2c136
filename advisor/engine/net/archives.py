"""Nets and training checkpoints on disk: NumPy archives of plain numbers, with a version. Nothing is unpickled."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from advisor.engine.native.structs import Array
from advisor.formats.files import cannot_read, damaged
from advisor.game.errors import FileError, Message

LARGEST_ARCHIVE = 64 << 20


def archive_bytes(arrays: Mapping[str, Array], version: int) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, version=np.array(version), **arrays)
    return buffer.getvalue()


def read_archive(path: Path, latest: int) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_ARCHIVE:
                problem = Message(
                    "{path} unpacks to over {most} MB, far more than any net or checkpoint. Check that it is the right "
                    "file.",
                    path=path,
                    most=LARGEST_ARCHIVE >> 20,
                )
                raise FileError(problem)
        with np.load(path, allow_pickle=False) as contents:
            arrays = {name: np.asarray(contents[name]) for name in contents}
        version = int(arrays["version"])
    except FileError:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise cannot_read(path, error) from None
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ):
        raise damaged(path) from None
    if not 1 <= version <= latest:
        problem = Message("this advisor reads version {version} of the format. Upgrade it.", version=latest)
        raise FileError(problem).at(str(path))
    return arrays
