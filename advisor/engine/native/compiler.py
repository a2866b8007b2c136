"""Compiles each kernel once, for the types that its annotations give.

The kernel itself is left alone. Numba is given a copy, in which the name of each kernel that it calls stands for
that kernel's compiled form.
"""

from __future__ import annotations

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CellType, FunctionType
from typing import Any, get_type_hints

import numba
from llvmlite import binding

from advisor.board.kernels import KERNELS
from advisor.engine.native.cache import Cache, Locator, digest
from advisor.engine.native.instructions import INSTRUCTIONS, call_by_address
from advisor.engine.native.structs import machine_type
from advisor.game.errors import has_room, out_of_memory

Function = Callable[..., Any]
PACKAGE = Path(__file__).parents[2]
SOURCES = ("game", "board", "tips", "engine")  # Kernels live in the last three, and take constants from all four.
# Between them, these import every entry that a player's commands use, so that there is one wait and no more.
FOR_PLAY = ("advisor.engine.planner.planner", "advisor.engine.net.remembering")
MEGABYTES_TO_COMPILE, MEGABYTES_TO_READ = 60, 20  # For one kernel.

# Kernels never allocate, so reference counting is off. Left on, it costs atomic operations in the inner loops, and
# Numba has no public switch for it. `_nrt` is the one that its own library code uses.
_ALWAYS = {"error_model": "numpy", "_nrt": False}
_OPTIONS: dict[str, dict[str, bool]] = {
    "kernel": {"no_cfunc_wrapper": True, "no_cpython_wrapper": True},
    "small": {"no_cfunc_wrapper": True, "no_cpython_wrapper": True, "forceinline": True},
    "large": {},
    "vector": {"fastmath": True},
    "entry": {"no_cfunc_wrapper": True, "nogil": True},
}
_BY_ADDRESS = ("large", "vector")
_KEPT = ("entry", *_BY_ADDRESS)

log = logging.getLogger("advisor.compiling")
_compiled: dict[Function, Any] = dict(INSTRUCTIONS)
_in_memory: list[object] = []  # Machine code is freed along with its Python object.
_lock = threading.Lock()


def compiled(entry: Function) -> Any:
    """The entry as machine code: from the cache, or else compiled now along with all that the cache lacks."""
    if entry in _compiled:
        return _compiled[entry]
    with _lock:
        if entry not in _compiled:
            order = _load_order([entry])
            if _to_compile(order):
                order = _load_order([entry, *_entries()])
            _build(order)
        return _compiled[entry]


def _entries() -> list[Function]:
    for module in FOR_PLAY:
        import_module(module)
    return [entry for entry, kind in list(KERNELS.items()) if kind == "entry"]


def fill_cache() -> None:
    with _lock:
        _build(_load_order(_entries()))


def fill_cache_apart() -> None:
    """By another process, which takes neither this one's lock on Python nor its memory."""
    with _lock:
        if not (_to_compile(_load_order(_entries())) and _cache().open_for_writing()):
            return
    command = [sys.executable, "-P", "-c", f"import {__name__} as compiler; compiler.fill_cache()"]
    paths = os.pathsep.join([str(PACKAGE.parent), *filter(None, sys.path)])
    # If it fails, the kernels are compiled here when they are needed.
    subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, stdin=subprocess.DEVNULL, capture_output=True)


@cache
def _cache() -> Cache:
    """Named for all that the machine code depends on."""
    settings = numba.config.CPU_NAME, numba.config.CPU_FEATURES, bool(numba.config.ENABLE_AVX)
    processor = binding.get_process_triple(), binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    sources = sorted(path for folder in SOURCES for path in (PACKAGE / folder).rglob("*.py"))
    setting = repr((sys.version, numba.__version__, settings, processor)).encode()
    return Cache(digest([setting, *map(Path.read_bytes, sources)]))


def _name(entry: Function) -> str:
    return f"{entry.__module__.rpartition('.')[2]}.{entry.__name__}"


def _load_order(entries: Iterable[Function]) -> dict[Function, Path | None]:
    """What these entries need and this process lacks, callees first. Each has its folder if it is in the cache."""
    order: dict[Function, Path | None] = {}

    @cache
    def visit(function: Function, is_linked: bool) -> None:
        if function not in KERNELS or function in _compiled or function in order:
            return
        is_kept = KERNELS[function] in _KEPT
        folder = _cache().find(_name(function)) if is_kept else None
        for callee in _callees(function):
            visit(callee, not folder if is_kept else is_linked)
        # The cached code of a caller already holds a copy of each kernel that it does not call by address.
        if is_linked or KERNELS[function] in _BY_ADDRESS:
            order[function] = folder

    for entry in entries:
        visit(entry, True)
    return order


def _to_compile(order: dict[Function, Path | None]) -> int:
    return sum(not folder for folder in order.values())


def _build(order: dict[Function, Path | None]) -> None:
    done, total = 0, _to_compile(order)
    saving = total > 0 and _cache().open_for_writing()
    try:
        # Ctrl-C must not land inside LLVM's callbacks, which would swallow it. Here it waits for one kernel.
        with ThreadPoolExecutor(1) as compiler:
            for function, folder in order.items():
                if not folder:
                    log.info("compiled %d of %d kernels", done, total, extra={"saving": saving})
                    done += 1
                compiler.submit(_compile, function, folder, saving).result()
    finally:
        if total:
            log.info("stopped compiling")


def _callees(function: Function) -> list[Function]:
    named = [function.__globals__.get(name) for name in function.__code__.co_names]
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    return [value for value in named + enclosed if isinstance(value, FunctionType)]


def _compile(function: Function, cached: Path | None, saving: bool) -> None:
    if not has_room(MEGABYTES_TO_READ if cached else MEGABYTES_TO_COMPILE):  # LLVM would end the process.
        raise out_of_memory()
    if KERNELS[function] in _KEPT and saving and not cached:
        with suppress(OSError), _cache().filling(_name(function)) as folder:
            _jit(function, folder)
    if function not in _compiled:  # Also when the disk was full: that only costs a wait next time.
        _jit(function, cached)


def _jit(function: Function, folder: Path | None) -> None:
    def linked(value: object) -> object:
        return _compiled.get(value, value) if isinstance(value, FunctionType) else value

    names = {name: linked(value) for name, value in function.__globals__.items()}
    cells = tuple(CellType(linked(cell.cell_contents)) for cell in function.__closure__ or ())
    copy = FunctionType(function.__code__, names, closure=cells)
    copy.__dict__["advisor_cache"] = folder
    *arguments, result = map(machine_type, get_type_hints(function, include_extras=True).values())
    # Numba reads this setting here, once. The host program's own is put back.
    before, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, f"{Locator.__module__}.Locator"
    kind = KERNELS[function]
    try:
        jit = numba.cfunc if kind in _BY_ADDRESS else numba.njit
        code = jit(result(*arguments), cache=bool(folder), **_ALWAYS, **_OPTIONS[kind])(copy)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = before
    if kind in _BY_ADDRESS:
        _in_memory.append(code)
        code = call_by_address(f"advisor.{_name(function)}", code.address, result, arguments)
    _compiled[function] = code
