# Records as lines of a file.

from __future__ import annotations

import contextlib
import itertools
import json
import os
import sys
import time
from typing import Any

_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


class _TraceFile:
    """Writes each record at once and never waits. What the file will not take is kept, up to a limit."""

    def __init__(self, path: str | os.PathLike[str], limit: int) -> None:
        self.limit, self.unwritten, self.dropped, self.began = limit, bytearray(), 0, time.monotonic()
        self.descriptor = -1
        try:
            flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_NONBLOCK", 0)
            self.descriptor = os.open(path, flags, 0o666)
        except OSError as error:
            print(f"waydown: nothing is recorded: {error}", file=sys.stderr)

    def write(self, kind: str, **fields: object) -> None:
        if self.descriptor < 0:
            return
        # Events may fill only half of the buffer, for findings need the other records more.
        if kind != "end" and len(self.unwritten) >= (self.limit // 2 if "event" in fields else self.limit):
            self.dropped += 1
        else:
            if self.dropped:
                self.unwritten += b'{"t":"dropped","count":%d}\n' % self.dropped
                self.dropped = 0
            fields = {key: value for key, value in fields.items() if value is not None}
            record = {"t": kind, **fields, "ms": int((time.monotonic() - self.began) * 1000)}
            self.unwritten += (_encode(record) + "\n").encode(errors="replace")
        try:
            del self.unwritten[:os.write(self.descriptor, self.unwritten)]
        except OSError:
            pass

    def close(self) -> None:
        descriptor, self.descriptor = self.descriptor, -1
        with contextlib.suppress(OSError):
            os.close(descriptor)


def _summarise(value: Any, depth: int = 3) -> object:
    """A small copy of a payload, made without running its code; the depth bounds cycles too."""
    kind = type(value)
    if value is None or kind is bool or (kind in (int, float) and abs(value) < 2**53):
        return value
    if kind in (str, float):
        return str(value)[:80]
    if depth and kind in (list, tuple):
        return [_summarise(part, depth - 1) for part in value[:8]]
    if depth and kind is dict:
        items = list(itertools.islice(value.items(), 8))
        return {str(_summarise(key, 0)): _summarise(part, depth - 1) for key, part in items}
    return f"[{kind.__name__}]"
