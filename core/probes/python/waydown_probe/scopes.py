# Which level's code is running.

from __future__ import annotations

import collections
import contextvars
import sys
import threading
from typing import Any, Callable

from .trace_file import _TraceFile


class _Running(threading.local):
    """Whose code runs now. An empty scope is the whole game's; with none, `_Scopes.current` works it out."""

    scope: str | None = None
    event: int | None = None
    sub: int | None = None
    sending: Any = None  # the event whose handlers the library is about to call


def _runs_beside_others() -> bool:
    asyncio = sys.modules.get("asyncio")
    in_task = asyncio is not None and asyncio._get_running_loop() is not None
    return in_task or threading.current_thread() is not threading.main_thread()


class _Scopes:
    def __init__(self, file: _TraceFile, closing: Callable[[str], None]) -> None:
        self.file, self.closing = file, closing
        self.running = _Running()
        self.open: dict[str, str] = {}  # names by id, oldest first
        self.runs: collections.Counter[str] = collections.Counter()
        # A `with` block is known to hold its code, also across `await`.
        self.block: contextvars.ContextVar[str | None] = contextvars.ContextVar("waydown", default=None)
        self.blocks: set[str] = set()

    def begin(self, name: str, kept: bool = False) -> str:
        self.runs[name] += 1
        scope = f"{name}#{self.runs[name]}"
        self.open[scope] = name
        self.file.write("open", scope=scope, name=str(name), kept=kept or None)
        return scope

    def end(self, scope: str | None) -> None:
        if scope in self.open:
            self.closing(scope)
            del self.open[scope]
            self.blocks.discard(scope)
            if self.running.scope == scope:
                self.running.scope = None
            self.file.write("close", scope=scope)

    def named(self, name: str | None) -> str | None:
        return next((scope for scope in reversed(self.open) if self.open[scope] == name), None)

    def current(self) -> tuple[str | None, bool]:
        """The scope of the running code, and whether that is only a guess."""
        if self.running.scope is not None:
            return self.running.scope or None, False
        newest, block = next(reversed(self.open), None), self.block.get()
        if block in self.open and newest in self.blocks:
            return block, False
        return newest, len(self.open) > 1 and _runs_beside_others()
