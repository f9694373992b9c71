# Who a handler is, who holds its owner, and which line of the game subscribed it.

from __future__ import annotations

import collections
import contextlib
import gc
import os
import sys
import types
from typing import Any, Hashable, Iterator

_PROBE = __name__.removesuffix(".places")
_BUSES = ("blinker.base", "pyglet.event", "pyglet.clock", "contextlib")
_MOST_FRAMES = 8


def _owner_of(handler: Any) -> object:
    return handler.__self__ if type(handler) in (types.MethodType, types.BuiltinMethodType) else None


def _captured_self(handler: Any) -> object:
    """The `self` that a closure holds, which is its owner in all but name."""
    if issubclass(type(handler), types.FunctionType) and "self" in handler.__code__.co_freevars:
        cells = dict(zip(handler.__code__.co_freevars, handler.__closure__ or ()))
        with contextlib.suppress(ValueError):
            return cells["self"].cell_contents
    return None


def _key_of(handler: Any) -> Hashable:
    """Equal for equal handlers, without holding them: each look-up of a method makes a new object."""
    owner = _owner_of(handler)
    if owner is None:
        return id(handler)
    return id(owner), id(handler.__func__) if isinstance(handler, types.MethodType) else handler.__name__


def _roots_around(starts: list[object]) -> list[object]:
    """Of all that these reach, what has a reference from elsewhere too, such as a local variable.

    gc.get_objects() would be shorter, but holding a tuple that another thread is building breaks that thread.
    """
    starts.append([])  # the measure: nothing else holds it
    known = {id(thing): thing for thing in starts}
    inside: collections.Counter[int] = collections.Counter()
    starts[:] = known.values()
    measure = id(starts[-1])
    while starts:
        starts[:] = filter(gc.is_tracked, gc.get_referents(*starts))
        inside.update(map(id, starts))
        starts[:] = [known.setdefault(id(thing), thing) for thing in starts if id(thing) not in known]
    outside = {key: sys.getrefcount(known[key]) - inside[key] for key in known}
    return [known[key] for key, count in outside.items() if count > outside[measure]]


def _held_by_the_game(owners: set[int], handlers: set[Hashable], references: list[Any]) -> set[int]:
    """Which owners the game reaches other than through these handlers.

    `references` are weak ones, to the buses and the owners.
    """
    if gc.isenabled():
        gc.collect()  # or garbage would seem to hold them
    due = _roots_around([sys.modules, *(reference() for reference in references if reference)])
    seen: set[int] = set()
    held: set[int] = set()
    while due and held != owners:
        thing = due.pop()
        if id(thing) in seen or _key_of(thing) in handlers:
            continue
        seen.add(id(thing))
        held |= owners & {id(thing)}
        parts = [part for part in gc.get_referents(thing) if gc.is_tracked(part) or id(part) in owners]
        # A bus may keep an owner beside its handler.
        if not owners.isdisjoint(map(id, parts)) and not handlers.isdisjoint(map(_key_of, parts)):
            parts = [part for part in parts if id(part) not in owners]
        due += parts
    return held


def _callers(skip: int = 0) -> Iterator[types.FrameType]:
    """The calls that led here, from the one that called the bus, or `skip` calls above it."""
    frame: types.FrameType | None = sys._getframe(1)
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module != _PROBE and module not in _BUSES and not module.startswith(_PROBE + "."):
            if skip <= 0:
                yield frame
            skip -= 1
        frame = frame.f_back


def _place_of(frame: types.FrameType) -> str:
    return f"{frame.f_code.co_filename.removeprefix(os.getcwd() + os.sep)}:{frame.f_lineno}"


def _is_library(frame: types.FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package in ("pyglet", "blinker") or "-packages" in frame.f_code.co_filename


def _call_site(skip: int = 0) -> str | None:
    frame = next(_callers(skip), None)
    return _place_of(frame) if frame else None


def _library_called(skip: int) -> bool:
    frame = next(_callers(skip), None)
    return frame is not None and _is_library(frame)


def _subscribing_place(skip: int) -> dict[str, Any]:
    """The fields of a `sub` record that say where it was made."""
    callers = _callers(skip)
    first = next(callers, None)
    if not first:
        return {}
    code, library = first.f_code, _is_library(first)
    # Only a function that is handed something can be a wrapper. Reading its arguments would keep them alive.
    handed = set(code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]) - {"self", "cls"}
    frames = []
    if library or (code.co_name != "__init__" and (handed or code.co_flags & 0x0C)):  # *args or **kwargs
        for frame in callers:
            if not _is_library(frame):
                frames.append(_place_of(frame))
            if len(frames) == _MOST_FRAMES or (frames and _is_library(frame)):
                break
    return {"site": _place_of(first), "frames": frames or None, "library": library or None}
