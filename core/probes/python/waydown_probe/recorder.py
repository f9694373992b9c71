# Turns what buses do into records. It holds only numbers and weak references.

from __future__ import annotations

import collections
import dataclasses
import functools
import itertools
import threading
import types
import weakref
from typing import Any, Callable, Hashable, Sequence, TypeVar, cast

from .places import _call_site, _captured_self, _held_by_the_game, _key_of, _library_called, _owner_of
from .places import _subscribing_place
from .scopes import _Scopes
from .trace_file import _summarise, _TraceFile

_Function = TypeVar("_Function", bound=Callable[..., Any])
_MOST_HELD_COPIES = 100


@dataclasses.dataclass(eq=False)
class _Sub:
    id: int
    peers: list[_Sub]  # the subscriptions of the same handler to the same topic, this one among them
    address: tuple[str, Hashable]
    bus: _Bus
    scope: str | None
    once: bool
    sender: Hashable = None
    last_event: int = 0
    holder: int | None = None  # the id() of its owner
    kind: Hashable = None  # alike for the copies that one line makes
    held: dict[str, Any] | None = None  # its record, until the bus shows that it took this second copy
    watchers: list[object] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(eq=False)
class _Bus:
    id: int
    api: str | None
    first_scope: str | None
    subs: dict[tuple[str, Hashable], list[_Sub]] = dataclasses.field(default_factory=dict)
    keeps_copies: bool = False
    watcher: object = None


@dataclasses.dataclass
class _Owner:
    """An object has an id for each scope in which it subscribes, so that a ghost is not a duplicate too."""

    label: dict[str, str]
    scope: str | None
    ids: list[int]
    watcher: object
    destroyed: bool = False


def _guarded(method: _Function) -> _Function:
    """One thread records at a time, and the game never sees the probe fail."""
    @functools.wraps(method)
    def guarded(self: _Recorder, *arguments: Any, **options: Any) -> Any:
        with self.lock:
            try:
                if self.deaths:
                    self.bury()
                return method(self, *arguments, **options)
            except Exception:
                self.file.dropped += 1
                return None
    return cast(_Function, guarded)


class _Recorder:
    def __init__(self, file: _TraceFile) -> None:
        self.file = file
        self.lock = threading.RLock()
        self.ids = itertools.count(1)
        self.scopes = _Scopes(file, self.note_kept_owners)
        self.running = self.scopes.running
        self.buses: dict[Hashable, _Bus] = {}
        self.owners: dict[Hashable, _Owner] = {}
        self.examined: set[Hashable] = set()  # kinds of subscription
        self.deaths: collections.deque[tuple[int, Callable[[], object]]] = collections.deque()
        # The scope for a listener of this owner, and whether it is a guess.
        self.scope_for: Callable[[object], tuple[str | None, bool]] = lambda _: self.scopes.current()

    @_guarded
    def do(self, work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        return work(*arguments, **options)

    def on_death(self, target: object, react: Callable[[], object], order: int = 1) -> object:
        """The collector may run in the middle of a record, so the reaction waits for the next one."""
        try:
            return weakref.ref(target, lambda _: self.deaths.append((order, react)))
        except TypeError:
            return None

    def bury(self) -> None:
        deaths = [self.deaths.popleft() for _ in range(len(self.deaths))]
        for _, react in sorted(deaths, key=lambda death: death[0]):
            react()

    def bus(self, bus: object, api: str | None = None) -> _Bus:
        key = bus if type(bus) is str else id(bus)
        if key not in self.buses:
            known = self.buses[key] = _Bus(next(self.ids), api, next(reversed(self.scopes.open), None))
            known.keeps_copies = api is not None
            # First, for a handler that died together with its bus was not lost.
            known.watcher = self.on_death(bus, lambda: self.end_bus(self.buses.pop(key)), order=0)
            self.file.write("bus", bus=known.id, name=key if key is bus else type(bus).__name__, api=api)
        return self.buses[key]

    def end_bus(self, bus: _Bus) -> None:
        self.file.write("bus_end", bus=bus.id, why="collected")
        for sub in self.subs_of(bus):
            sub.peers.clear()
            sub.watchers.clear()

    def owner(self, handler: Any, scope: str | None) -> int:
        """A plain function is its level's own."""
        owner = _owner_of(handler)
        holder = _captured_self(handler) if owner is None else owner
        key = scope if holder is None else (id(holder), owner is None)
        if key not in self.owners:
            level = scope.rpartition("#")[0] if scope else "The game"
            # A class is part of a finding's id, and closures have none in the ids that users have accepted.
            label = {"name" if owner is None else "class": level if holder is None else type(holder).__name__}
            self.owners[key] = _Owner(label, scope, [], self.on_death(holder, lambda: self.owners.pop(key)))
        return self.id_in(scope, self.owners[key])

    def id_in(self, scope: str | None, owner: _Owner) -> int:
        if not owner.ids or owner.scope != scope or owner.destroyed:
            same = owner.ids[-1] if owner.ids else None
            owner.ids.append(next(self.ids))
            self.file.write("object", object=owner.ids[-1], same=same, **owner.label)
            owner.scope, owner.destroyed = scope, False
        return owner.ids[-1]

    def owners_for(self, holder: int) -> list[_Owner]:
        """An object, by its id(), is one owner for its methods, and another for the closures that hold it."""
        return [self.owners[key] for key in ((holder, False), (holder, True)) if key in self.owners]

    def note_kept_owners(self, closing: str) -> None:
        """Rooms that the game keeps look like a pile-up. So when a second level is about to leave a copy, the
        trace says if the game still holds the owners of the first."""
        left = [sub for bus in self.buses.values() for sub in self.subs_of(bus)
                if sub.scope == closing or (sub.scope and sub.scope not in self.scopes.open)]
        newest = {sub.kind: sub.holder for sub in left if sub.scope == closing}
        earlier: dict[Hashable, set[int]] = collections.defaultdict(set)
        for sub in left:
            if sub.holder and sub.scope != closing and newest.get(sub.kind) not in (None, sub.holder):
                earlier[sub.kind].add(sub.holder)
        groups = [holders for kind, holders in earlier.items() if kind not in self.examined]
        self.examined.update(earlier)
        if not groups:
            return
        held = _held_by_the_game(set().union(*groups), {sub.address[1] for sub in left},
                                 [bus.watcher for bus in self.buses.values()] +
                                 [owner.watcher for owner in self.owners.values()])
        for holder in set().union(*(holders for holders in groups if holders <= held)):
            for owner in self.owners_for(holder):
                if not owner.destroyed:
                    self.id_in(None, owner)

    @_guarded
    def destroy(self, thing: object) -> None:
        for known in self.owners_for(id(thing)):
            if not known.destroyed:
                for number in known.ids:
                    self.file.write("destroy", object=number)
                known.ids, known.destroyed = known.ids[-1:], True

    @staticmethod
    def subs_of(bus: _Bus, topic: object = None) -> list[_Sub]:
        subs = itertools.chain.from_iterable(bus.subs.values())
        return [sub for sub in subs if topic is None or sub.address[0] == str(topic)]

    @_guarded
    def subscribe(self, bus: object, topic: object, handler: Any, api: str | None = None, once: bool = False,
                  skip: int = 0, sender: Hashable = None, lasts_with: Sequence[object] = (),
                  mark: str = "") -> _Sub | None:
        """It ends by itself when the handler, or anything in `lasts_with`, is collected. Copies of a handler
        that differ in `mark` are no duplicates."""
        known, address, owner = self.bus(bus, api), (str(topic), _key_of(handler)), _owner_of(handler)
        peers = known.subs.setdefault(address, [])
        if api == "blinker" and any(peer.sender == sender for peer in peers):
            return None  # it connects a receiver once
        # A home-made bus may be a set. Until it calls one handler twice, a second copy is not known to exist.
        doubtful = not known.keeps_copies and any(not peer.held for peer in peers)
        if doubtful and len(peers) >= _MOST_HELD_COPIES:
            return None
        place = _subscribing_place(skip)
        holder = _captured_self(handler) if owner is None else owner
        scope, guessed = self.scope_for(holder)
        # Code that outlasts its level, as when a menu built the next one, may have gone on to other work.
        guessed = guessed or (scope is not None and scope not in self.scopes.open)
        if place.get("library") and self.is_engines_own(known, place):
            scope, guessed = None, False
        sub = _Sub(next(self.ids), peers, address, known, scope, once, sender)
        peers.append(sub)
        for target in (handler if owner is None else owner, *lasts_with):
            why = None if any(target is other for other in lasts_with) else "collected"
            sub.watchers.append(self.on_death(target, functools.partial(self.end_subs, [sub], why)))
        name = getattr(handler, "__qualname__", type(handler).__name__)
        if holder is not None:
            sub.holder, sub.kind = id(holder), (known.id, address[0], id(type(holder)), name)
        if (owner is None and "<" in name) or type(handler) not in (types.FunctionType, types.MethodType):
            name += f"#{peers[0].id}"  # closures and callable objects share their names
        sub.held = {"sub": sub.id, "bus": known.id, "topic": address[0], "scope": scope,
                    "handler": f"{name}#{mark}" if mark else name, "owner": self.owner(handler, scope),
                    "once": once or None, "guessed": guessed or None, **place}
        if not doubtful:
            self.admit(sub)
        return sub

    def is_engines_own(self, bus: _Bus, place: dict[str, Any]) -> bool:
        """The main loop's timers, and the links inside a label or a player, belong to no level."""
        private = bus.api == "pyglet" and bus.first_scope == next(reversed(self.scopes.open), None)
        return private or "pyglet/app/" in place["site"].replace("\\", "/")

    def admit(self, sub: _Sub) -> None:
        fields, sub.held = sub.held, None
        if fields:
            self.file.write("sub", **fields)

    @_guarded
    def unsubscribe(self, bus: object, topic: object, handler: object,
                    choose: Callable[[list[_Sub]], list[_Sub]], api: str | None = None,
                    skip: int = 0) -> None:
        known, site = self.bus(bus, api), _call_site(skip)
        peers = known.subs.get((str(topic), _key_of(handler)), [])
        subs = choose(sorted(peers, key=lambda sub: bool(sub.held)))
        self.end_subs(subs, "explicit", site)
        if not subs and not _library_called(skip):
            self.file.write("unsub_miss", topic=str(topic), bus=known.id, by=self.remover(), site=site)

    def remover(self) -> str | None:
        scope, guessed = self.scopes.current()
        return None if guessed else scope

    @_guarded
    def end_subs(self, subs: Sequence[_Sub | None], why: str | None = None, site: str | None = None) -> None:
        for sub in subs:
            if sub and sub in sub.peers:
                sub.peers.remove(sub)
                sub.watchers.clear()
                if not sub.peers:
                    del sub.bus.subs[sub.address]
                if not sub.held:
                    by = self.remover() if why in ("explicit", "bulk") else None
                    self.file.write("unsub", sub=sub.id, why=why, by=by, site=site)

    @_guarded
    def publish(self, bus: object, topic: object, payload: object = None, api: str | None = None) -> object:
        event, known, running = next(self.ids), self.bus(bus, api), self.running
        self.file.write("pub", event=event, bus=known.id, topic=str(topic), cause=running.event,
                        cause_sub=running.sub, data=_summarise(payload))
        return event, known, str(topic)

    def dispatch(self, event: object, send: Callable[[], Any]) -> Any:
        running = self.running
        before, running.sending = (running.scope, running.event, running.sub, running.sending), event
        try:
            return send()
        finally:
            running.scope, running.event, running.sub, running.sending = before

    @_guarded
    def deliver(self, event: Any, handler: object, sender: Hashable = None, sub: _Sub | None = None) -> None:
        if not event:
            return
        number, bus, topic = event
        peers = [sub] if sub else bus.subs.get((topic, _key_of(handler)), [])
        waiting = [one for one in peers if one.last_event != number and one.sender in (None, sender)]
        sub = next((one for one in waiting if not one.held), waiting[0] if waiting else None)
        running = self.running
        running.scope, running.event, running.sub = sub and sub.scope or "", number, sub.id if sub else None
        if not sub:
            return
        if sub.held:
            bus.keeps_copies = True
            for copy in self.subs_of(bus):
                self.admit(copy)
        sub.last_event = number
        self.file.write("deliver", event=number, sub=sub.id)
        if sub.once:
            self.end_subs([sub], "once")


def _patch(kind: type, **methods: Callable[..., Any]) -> None:
    for name, method in methods.items():
        setattr(kind, name, functools.wraps(getattr(kind, name))(method))
