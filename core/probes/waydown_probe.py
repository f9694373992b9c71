"""Waydown's probe for blinker, pyglet and home-made buses. MIT licence.

    probe = waydown_probe.Probe().watch_blinker()  # or .watch_pyglet(); writes trace.jsonl
    with probe.scope("Level"):
        ...                                        # a level, and its teardown
"""

from __future__ import annotations

import atexit
import collections
import contextlib
import dataclasses
import functools
import gc
import importlib
import itertools
import json
import os
import sys
import threading
import time
import types
import weakref
from typing import Any, Callable, Hashable, Iterator, TypeVar, cast

__all__ = ["Probe"]
_Function = TypeVar("_Function", bound=Callable[..., Any])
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


def _owner_of(handler: Any) -> object:
    return handler.__self__ if type(handler) in (types.MethodType, types.BuiltinMethodType) else None


def _key_of(handler: Any) -> Hashable:
    """Equal for equal handlers, without holding them: each look-up of a method makes a new object."""
    owner = _owner_of(handler)
    if owner is None:
        return id(handler)
    return id(owner), id(handler.__func__) if isinstance(handler, types.MethodType) else handler.__name__


def _call_site(skip: int) -> str | None:
    """The "file:line" that called the library, or `skip` calls above it."""
    frame: types.FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_globals.get("__name__") not in (__name__, "blinker.base", "pyglet.event", "contextlib"):
            if not skip:
                return f"{frame.f_code.co_filename.removeprefix(os.getcwd() + os.sep)}:{frame.f_lineno}"
            skip -= 1
        frame = frame.f_back
    return None


@dataclasses.dataclass(eq=False)
class _Sub:
    id: int
    peers: list[_Sub]  # the subscriptions of the same handler to the same topic, this one among them
    address: tuple[str, Hashable]
    bus: _Bus
    scope: str | None
    once: bool
    sender: int | None = None
    last_event: int = 0
    watchers: list[object] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class _Bus:
    id: int
    subs: dict[tuple[str, Hashable], list[_Sub]] = dataclasses.field(default_factory=dict)
    watcher: object = None


class _Running(threading.local):
    """Whose code runs now. An empty scope is the whole game's; with none, it is the scope opened last."""

    scope: str | None = None
    event: int | None = None
    sub: int | None = None
    sending: Any = None  # the event whose handlers the library is about to call


def _guarded(method: _Function) -> _Function:
    """One thread records at a time, and the game never sees the probe fail."""
    @functools.wraps(method)
    def guarded(self: Probe, *arguments: Any, **options: Any) -> Any:
        with self._lock:
            try:
                for react in [self._deaths.popleft() for _ in range(len(self._deaths))]:
                    react()
                return method(self, *arguments, **options)
            except Exception:
                self._file.dropped += 1
                return None
    return cast(_Function, guarded)


class Probe:
    """Records a trace until the program ends. It holds only numbers and weak references."""

    def __init__(self, file: str | os.PathLike[str] = "trace.jsonl", buffer: int = 8 << 20) -> None:
        self._file = _TraceFile(file, buffer)
        self._lock = threading.RLock()
        self._ids = itertools.count(1)
        self._running = _Running()
        self._scopes: dict[str, str] = {}
        self._runs: collections.Counter[str] = collections.Counter()
        self._buses: dict[Hashable, _Bus] = {}
        self._owners: dict[Hashable, tuple[int, str | None, object]] = {}
        self._deaths: collections.deque[Callable[[], object]] = collections.deque()
        self._watched: set[str] = set()
        self._file.write("trace", version=1, app=os.path.basename(sys.argv[0]), run=str(time.time_ns()))
        atexit.register(self.end)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._leave_to_parent)

    @_guarded
    def open(self, name: str) -> None:
        """Begins a run of a level, after closing the last run of that name."""
        self.close(name)
        self._runs[name] += 1
        self._scopes[name] = f"{name}#{self._runs[name]}"
        self._running.scope = None
        self._file.write("open", scope=self._scopes[name], name=str(name))

    @_guarded
    def close(self, name: str) -> None:
        """Says that a level is over and that its teardown has run. It removes no listener."""
        if name in self._scopes:
            if self._running.scope == self._scopes[name]:
                self._running.scope = None
            self._file.write("close", scope=self._scopes.pop(name))

    @contextlib.contextmanager
    def scope(self, name: str) -> Iterator[None]:
        self.open(name)
        try:
            yield
        finally:
            self.close(name)

    @contextlib.contextmanager
    def within(self, name: str | None) -> Iterator[None]:
        """Runs a block as the code of an open level, or with None of the whole game."""
        before, self._running.scope = self._running.scope, "" if name is None else self._scopes.get(name, "")
        try:
            yield
        finally:
            self._running.scope = before

    def end(self) -> None:
        if self._file.descriptor >= 0:
            gc.collect()  # a listener that is garbage is no ghost
            self._write("end")
            self._file.close()

    def subscribed(self, bus: object, topic: object, handler: object, once: bool = False) -> None:
        """For a home-made bus to call from its subscribe method."""
        self._subscribe(bus, topic, handler, once=once, skip=1)

    def unsubscribed(self, bus: object, topic: object, handler: object) -> None:
        """For a home-made bus to call from its unsubscribe method, whether or not the handler is there."""
        self._unsubscribe(bus, topic, handler, lambda subs: subs[:1], skip=1)

    @_guarded
    def cleared(self, bus: object, topic: object = None) -> None:
        """For a home-made bus to call when it removes every handler, or every one of a topic."""
        self._end_subs(self._subs_of(self._bus(bus), topic), "bulk", _call_site(1))

    @_guarded
    def published(self, bus: object, topic: object, payload: object = None) -> object:
        """For a home-made bus to call from its publish method. The result is for call()."""
        event, known, running = next(self._ids), self._bus(bus), self._running
        self._file.write("pub", event=event, bus=known.id, topic=str(topic), cause=running.event,
                         cause_sub=running.sub, data=_summarise(payload))
        return event, known, str(topic)

    def call(self, event: object, handler: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """Calls a handler for an event, and returns its result."""
        def deliver() -> Any:
            self._deliver(event, handler)
            return handler(*arguments, **options)
        return self._dispatch(None, deliver)

    def watch_blinker(self) -> Probe:
        signals = importlib.import_module("blinker").Signal
        connect, disconnect = signals.connect, signals.disconnect
        send, receivers_for = signals.send, signals.receivers_for

        def topic(signal: object) -> object:
            return vars(signal).get("name") or vars(signal).get("__doc__", "signal")

        def connecting(signal: Any, receiver: Any, sender: Any = signals.ANY, weak: bool = True) -> Any:
            result = connect(signal, receiver, sender, weak)
            senders = [] if sender is signals.ANY else [sender]
            self._subscribe(signal, topic(signal), receiver, senders=senders)
            return result

        def disconnecting(signal: Any, receiver: Any, sender: Any = signals.ANY) -> Any:
            self._unsubscribe(signal, topic(signal), receiver, lambda subs: [
                sub for sub in subs if sender is signals.ANY or sub.sender == _sender_key(sender)])
            return disconnect(signal, receiver, sender)

        def sending(signal: Any, /, *sender: Any, **payload: Any) -> Any:
            event = self.published(signal, topic(signal), payload or None)
            return self._dispatch(event, lambda: send(signal, *sender, **payload))

        def receiving(signal: Any, sender: Any) -> Iterator[Any]:
            event, self._running.sending = self._running.sending, None
            for receiver in receivers_for(signal, sender):
                self._deliver(event, receiver, _sender_key(sender))
                yield receiver

        return self._patch(signals, connect=connecting, disconnect=disconnecting, send=sending,
                           receivers_for=receiving)

    def watch_pyglet(self) -> Probe:
        dispatchers = importlib.import_module("pyglet.event").EventDispatcher
        set_handler, dispatch_event = dispatchers.set_handler, dispatchers.dispatch_event
        probe = self

        def strong(handler: Any) -> Any:
            return handler() if isinstance(handler, weakref.WeakMethod) else handler

        class Frame(dict):  # type: ignore[type-arg]
            """One frame of a handler stack. pyglet calls get() just before it calls the handler."""

            def __init__(self, handlers: Any) -> None:
                super().__init__(handlers)
                self.subs: dict[str, _Sub | None] = {}

            def get(self, name: Any, default: Any = None) -> Any:
                if name in self and self[name]:
                    probe._deliver(probe._running.sending, None, sub=self.subs.get(name))
                return super().get(name, default)

            def __reduce__(self) -> Any:
                return dict, (dict(self),)

        def frames(dispatcher: Any) -> list[Frame]:
            return [frame for frame in dispatcher._event_stack if isinstance(frame, Frame)]

        def setting(dispatcher: Any, name: str, handler: Any) -> None:
            set_handler(dispatcher, name, handler)
            stack = dispatcher._event_stack
            stack[0] = frame = stack[0] if isinstance(stack[0], Frame) else Frame(stack[0])
            self._end_subs([frame.subs.get(name)], "explicit", _call_site(0))
            frame.subs[name] = self._subscribe(dispatcher, name, strong(handler))

        def removing(remove: Callable[..., Any], names: Callable[..., list[str]]) -> Callable[..., Any]:
            def patched(dispatcher: Any, /, *arguments: Any, **options: Any) -> Any:
                before = frames(dispatcher)
                result = remove(dispatcher, *arguments, **options)
                left = set(map(id, frames(dispatcher)))
                gone = [frame.subs.pop(name) for frame in before for name in list(frame.subs)
                        if id(frame) not in left or name not in frame]
                self._end_subs(gone, "explicit", _call_site(0))
                for name in [] if gone else names(dispatcher, *arguments, **options):
                    self._unsubscribe(dispatcher, name, None, list)
                return result
            return patched

        def dispatching(dispatcher: Any, event_type: str, *payload: Any) -> Any:
            event = self.published(dispatcher, event_type, payload or None)
            return self._dispatch(event, lambda: dispatch_event(dispatcher, event_type, *payload))

        return self._patch(
            dispatchers, set_handler=setting, dispatch_event=dispatching,
            pop_handlers=removing(dispatchers.pop_handlers, lambda _: []),
            remove_handler=removing(dispatchers.remove_handler, lambda _, name, handler: [name]),
            remove_handlers=removing(dispatchers.remove_handlers, lambda dispatcher, *given, **named: [
                name for name, _ in dispatcher._get_handlers(given, named)]))

    def _patch(self, kind: type, **methods: Callable[..., Any]) -> Probe:
        for name, method in methods.items() if kind.__name__ not in self._watched else ():
            setattr(kind, name, functools.wraps(getattr(kind, name))(method))
        self._watched.add(kind.__name__)
        return self

    def _leave_to_parent(self) -> None:
        self._lock = threading.RLock()
        self._file.close()

    @_guarded
    def _write(self, kind: str) -> None:
        self._file.write(kind)

    def _scope(self) -> str | None:
        scope = self._running.scope
        return next(reversed(self._scopes.values()), None) if scope is None else scope or None

    def _on_death(self, target: object, react: Callable[[], object]) -> object:
        """The collector may run in the middle of a record, so the reaction waits for the next one."""
        try:
            return weakref.ref(target, lambda _: self._deaths.append(react))
        except TypeError:
            return None

    def _bus(self, bus: object) -> _Bus:
        key = bus if type(bus) is str else id(bus)
        if key not in self._buses:
            watcher = self._on_death(bus, lambda: self._end_subs(self._subs_of(self._buses.pop(key))))
            self._buses[key] = _Bus(next(self._ids), watcher=watcher)
            self._file.write("bus", bus=self._buses[key].id, name=key if key is bus else type(bus).__name__)
        return self._buses[key]

    def _owner(self, owner: object, scope: str | None) -> int:
        """A plain function is its level's own."""
        key = scope if owner is None else id(owner)
        if key not in self._owners or self._owners[key][1] != scope:
            watcher = self._on_death(owner, lambda: self._owners.pop(key, None))
            self._owners[key] = next(self._ids), scope, watcher
            level = scope.rpartition("#")[0] if scope else "The game"
            fields = {"name": level} if owner is None else {"class": type(owner).__name__}
            self._file.write("object", object=self._owners[key][0], **fields)
        return self._owners[key][0]

    @staticmethod
    def _subs_of(bus: _Bus, topic: object = None) -> list[_Sub]:
        subs = itertools.chain.from_iterable(bus.subs.values())
        return [sub for sub in subs if topic is None or sub.address[0] == str(topic)]

    @_guarded
    def _subscribe(self, bus: object, topic: object, handler: Any, once: bool = False, skip: int = 0,
                   senders: list[object] | None = None) -> _Sub | None:
        known, address, owner = self._bus(bus), (str(topic), _key_of(handler)), _owner_of(handler)
        peers, sender = known.subs.setdefault(address, []), _sender_key(senders[0]) if senders else None
        if senders is not None and any(peer.sender == sender for peer in peers):
            return None  # blinker connects a receiver once
        sub = _Sub(next(self._ids), peers, address, known, self._scope(), once, sender)
        peers.append(sub)
        for target in (handler if owner is None else owner, *(senders or ())):
            sub.watchers.append(self._on_death(target, lambda: self._end_subs([sub])))
        name, site = getattr(handler, "__qualname__", type(handler).__name__), _call_site(skip)
        if (owner is None and "<" in name) or type(handler) not in (types.FunctionType, types.MethodType):
            name += f"#{peers[0].id}"  # closures and callable objects share their names
        self._file.write("sub", sub=sub.id, bus=known.id, topic=address[0], scope=sub.scope, handler=name,
                         owner=self._owner(owner, sub.scope), site=site, once=once or None,
                         library="-packages" in (site or "") or None)
        return sub

    @_guarded
    def _unsubscribe(self, bus: object, topic: object, handler: object,
                     choose: Callable[[list[_Sub]], list[_Sub]], skip: int = 0) -> None:
        known, site = self._bus(bus), _call_site(skip)
        subs = choose(known.subs.get((str(topic), _key_of(handler)), []))
        self._end_subs(subs, "explicit", site)
        if not subs:
            self._file.write("unsub_miss", topic=str(topic), bus=known.id, by=self._scope(), site=site)

    @_guarded
    def _end_subs(self, subs: list[_Sub] | list[_Sub | None], why: str | None = None,
                  site: str | None = None) -> None:
        for sub in subs:
            if sub and sub in sub.peers:
                sub.peers.remove(sub)
                sub.watchers.clear()
                if not sub.peers:
                    del sub.bus.subs[sub.address]
                self._file.write("unsub", sub=sub.id, why=why, by=why and self._scope(), site=site)

    def _dispatch(self, event: object, send: Callable[[], Any]) -> Any:
        running = self._running
        before, running.sending = (running.scope, running.event, running.sub, running.sending), event
        try:
            return send()
        finally:
            running.scope, running.event, running.sub, running.sending = before

    @_guarded
    def _deliver(self, event: Any, handler: object, sender: int = 0, sub: _Sub | None = None) -> None:
        if not event:
            return
        number, bus, topic = event
        peers = [sub] if sub else bus.subs.get((topic, _key_of(handler)), [])
        sub = next((one for one in peers if one.last_event != number and one.sender in (None, sender)), None)
        running = self._running
        running.scope, running.event, running.sub = sub and sub.scope or "", number, sub.id if sub else None
        if sub:
            sub.last_event = number
            self._file.write("deliver", event=number, sub=sub.id)
            if sub.once:
                self._end_subs([sub], "once")


def _sender_key(sender: object) -> int:
    """blinker matches a string by value, and anything else by identity."""
    return hash(sender) if type(sender) is str else id(sender)
