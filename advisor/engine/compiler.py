"""How the engine is compiled, and where the machine code is kept."""

from __future__ import annotations

import hashlib
import logging
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event, types
from numba.core.types.misc import unliteral
from numba.core.typing.templates import infer_global
from platformdirs import user_cache_path

P = ParamSpec("P")
R = TypeVar("R")

BUILDS_KEPT = 4  # A few installs may share one user's cache.
log = logging.getLogger("advisor.compiling")

# Kernels never allocate, so reference counting is off. Callers pass in all working memory.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_KERNELS: list[object] = []  # Numba itself holds them only weakly.


def _cache_folder() -> Path | None:
    """A folder named for the engine's sources, since Numba's own cache misses edits to other files."""
    engine = Path(__file__).parent
    digest = hashlib.sha256(f"{numba.__version__} {engine}".encode())
    for source in sorted([*engine.glob("*.py"), engine.parent / "strategy" / "tips.py"]):
        digest.update(source.read_bytes())
    root = Path(os.environ.get("ADVISOR_CACHE") or user_cache_path("klondike-advisor"))
    folder = root / f"engine-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
        for old in sorted(root.glob("engine-*"), key=lambda path: path.stat().st_mtime)[:-BUILDS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    except OSError:
        return None
    return folder


CACHE = _cache_folder()


def _register(function: Callable[P, R], **options: Any) -> Callable[P, R]:
    compiled = numba.njit(function, no_cpython_wrapper=True, **_OPTIONS, **options)
    template = compiled.get_call_template
    # Otherwise Numba compiles a fresh copy for every constant that a caller passes.
    compiled.get_call_template = lambda args, kwargs: template(tuple(map(unliteral, args)), kwargs)
    _KERNELS.append(compiled)
    infer_global(function, types.Dispatcher(compiled))
    return function


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compiled when compiled code calls it. Called from Python, it stays plain Python."""
    return _register(function, fastmath=False)


def small_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is always copied into its caller, where constants and unused values fall away."""
    return _register(function, fastmath=False, forceinline=True)


def vector_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel whose sums may be reordered, so that they run on vector units."""
    return _register(function, fastmath=True)


def _load_quickly(cache: Any, signature: Any, context: Any) -> Any:
    """Numba's own loader first imports all that compiling could need, which takes a third of a warm start."""
    try:
        return cache._load_overload(signature, context)
    except (OSError, EOFError, pickle.UnpicklingError):
        cache.flush()  # A damaged cache only costs another compilation.
        return None


def entry(function: Callable[P, R]) -> Callable[P, R]:
    """A way into compiled code from Python. It is cached on disk and releases the interpreter lock."""
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    if CACHE:
        # Numba reads the folder once, here. The host program's own setting is put back.
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
        compiled.enable_caching()
        numba.config.CACHE_DIR = before
        compiled._cache.load_overload = partial(_load_quickly, compiled._cache)
    return cast("Callable[P, R]", compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs once, when the cache has missed and the caller is in for a wait."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("advisor."):
            self.given = True
            log.info("compiling the engine")

    def on_end(self, ended: Any) -> None:
        """Numba requires this; the wait's end needs no notice."""


event.register("numba:compile", _CompileNotice())
