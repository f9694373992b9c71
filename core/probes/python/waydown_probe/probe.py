# The calls that a game makes.

from __future__ import annotations

import atexit
import contextlib
import gc
import os
import sys
import threading
import time
from typing import Any, Callable, Iterator

from .blinker_signals import _watch_blinker
from .places import _call_site
from .pyglet_clock import _watch_clocks
from .pyglet_events import _watch_dispatchers
from .recorder import _Recorder
from .trace_file import _TraceFile
from .views import _Views


class Probe:
    """Records a trace until the program ends. It holds only numbers and weak references."""

    def __init__(self, file: str | os.PathLike[str] = "trace.jsonl", buffer: int = 8 << 20) -> None:
        self._file = _TraceFile(file, buffer)
        self._recorder = _Recorder(self._file)
        self._scopes = self._recorder.scopes
        self._watched: set[Callable[[_Recorder], None]] = set()
        self._file.write("trace", version=1, app=os.path.basename(sys.argv[0]), run=str(time.time_ns()))
        atexit.register(self.end)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._leave_to_parent)

    def watch_blinker(self) -> Probe:
        return self._watch(_watch_blinker)

    def watch_pyglet(self) -> Probe:
        return self._watch(_watch_dispatchers)._watch(_watch_clocks)

    def follow(self, views: type, enter: str | None = None, leave: str | None = None) -> Probe:
        """Makes a level of each object of this class, from its method `enter` until `leave` has returned.

        With no `leave` it lasts until another is entered, and with no `enter` it begins when it is made.
        """
        _Views(self._recorder, views, enter, leave)
        return self

    def open(self, name: str) -> None:
        """Begins a run of a level, after closing the last run of that name."""
        self._recorder.do(self._open, name)

    def close(self, name: str) -> None:
        """Says that a level is over and that its teardown has run. It removes no listener."""
        self._recorder.do(lambda: self._scopes.end(self._scopes.named(name)))

    @contextlib.contextmanager
    def scope(self, name: str) -> Iterator[None]:
        scope, outer = self._recorder.do(self._open, name, block=True), self._scopes.block.get()
        self._scopes.block.set(scope)
        try:
            yield
        finally:
            self._scopes.block.set(outer)
            self._recorder.do(self._scopes.end, scope)

    @contextlib.contextmanager
    def within(self, name: str | None) -> Iterator[None]:
        """Runs a block as the code of an open level, or with None of the whole game."""
        running = self._scopes.running
        before, running.scope = running.scope, self._recorder.do(self._scopes.named, name) or ""
        try:
            yield
        finally:
            running.scope = before

    def destroyed(self, thing: object) -> None:
        """Says that an object is finished with, and that its clean-up has run. It removes no listener."""
        self._recorder.destroy(thing)

    def end(self) -> None:
        if self._file.descriptor >= 0:
            gc.collect()  # a listener that is garbage is no ghost
            self._recorder.do(self._file.write, "end")
            self._file.close()

    def subscribed(self, bus: object, topic: object, handler: object, once: bool = False) -> None:
        """For a home-made bus to call from its subscribe method."""
        self._recorder.subscribe(bus, topic, handler, once=once, skip=1)

    def unsubscribed(self, bus: object, topic: object, handler: object) -> None:
        """For a home-made bus to call from its unsubscribe method, whether or not the handler is there."""
        self._recorder.unsubscribe(bus, topic, handler, lambda subs: subs[:1], skip=1)

    def cleared(self, bus: object, topic: object = None) -> None:
        """For a home-made bus to call when it removes every handler, or every one of a topic."""
        recorder = self._recorder
        subs = recorder.do(lambda: recorder.subs_of(recorder.bus(bus), topic))
        recorder.end_subs(subs, "bulk", _call_site(1))

    def published(self, bus: object, topic: object, payload: object = None) -> object:
        """For a home-made bus to call from its publish method. The result is for call()."""
        return self._recorder.publish(bus, topic, payload)

    def call(self, event: object, handler: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """Calls a handler for an event, and returns its result."""
        def deliver() -> Any:
            self._recorder.deliver(event, handler)
            return handler(*arguments, **options)
        return self._recorder.dispatch(None, deliver)

    def _open(self, name: str, block: bool = False) -> str:
        # Tasks may each be inside a block of one name, and each block closes its own scope.
        last = self._scopes.named(name)
        if not block or last not in self._scopes.blocks or last == self._scopes.block.get():
            self._scopes.end(last)
        self._scopes.running.scope = None
        scope = self._scopes.begin(name)
        if block:
            self._scopes.blocks.add(scope)
        return scope

    def _watch(self, watch: Callable[[_Recorder], None]) -> Probe:
        if watch not in self._watched:
            watch(self._recorder)
        self._watched.add(watch)
        return self

    def _leave_to_parent(self) -> None:
        self._recorder.lock = threading.RLock()
        self._file.close()
