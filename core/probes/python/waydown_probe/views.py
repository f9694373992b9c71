# Takes level changes from the game's own class of views or scenes.

from __future__ import annotations

import dataclasses
import functools
import types
from typing import Any, Callable

from .places import _callers
from .recorder import _Recorder

_KNOWN_METHODS = (("on_show_view", "on_hide_view"), ("on_enter", "on_exit"), ("on_enter", "on_leave"),
                  ("enter", "exit"), ("enter", "leave"))


@dataclasses.dataclass
class _View:
    kind: type
    name: str
    scope: str | None = None
    entered: bool = False  # in this scope, which may have opened earlier, when the view was made
    watcher: object = None


class _Views:
    def __init__(self, recorder: _Recorder, base: type, enter: str | None, leave: str | None) -> None:
        if enter is None and leave is None:
            known = [pair for pair in _KNOWN_METHODS if all(hasattr(base, name) for name in pair)]
            enter, leave = known[0] if known else (None, None)
        for name in filter(None, (enter, leave)):
            if not hasattr(base, name):
                raise AttributeError(f"waydown: {base.__name__} has no method {name} to follow")
        self.recorder, self.scopes, self.base = recorder, recorder.scopes, base
        self.enter, self.leave = enter or "__init__", leave
        self.views: dict[int, _View] = {}
        self.classes: dict[types.CodeType, type] = {}  # by the code of their methods
        self.inside: dict[str, set[int]] = {}  # by method: the views for which it is running
        self.adopt(base)
        self.adopt_future_classes()
        recorder.scope_for = self.scope_for

    def adopt(self, kind: type) -> None:
        for name, method in list(vars(kind).items()):
            if isinstance(method, types.FunctionType) and not hasattr(method, "waydown_follows"):
                self.classes[method.__code__] = kind
                if name in ("__init__", self.enter, self.leave):
                    setattr(kind, name, self.wrapped(name, method))
        # One that comes from a mixin, or from above the base, has no wrapper yet.
        for name in filter(None, (self.enter, self.leave)):
            inherited = getattr(kind, name, None)
            if isinstance(inherited, types.FunctionType) and not hasattr(inherited, "waydown_follows"):
                setattr(kind, name, self.wrapped(name, None, kind))
        for child in type.__subclasses__(kind):
            self.adopt(child)

    def adopt_future_classes(self) -> None:
        base: Any = self.base
        own = vars(base).get("__init_subclass__")

        def subclassed(kind: Any, /, **options: Any) -> None:
            (own.__get__(None, kind) if own else super(base, kind).__init_subclass__)(**options)
            self.adopt(kind)
        base.__init_subclass__ = classmethod(subclassed)

    def wrapped(self, name: str, method: Callable[..., Any] | None, kind: Any = None) -> Callable[..., Any]:
        """With no `method`, it calls the one that `kind` inherits."""
        inside = self.inside.setdefault(name, set())

        @functools.wraps(method or getattr(kind, name))
        def follow(view: Any, /, *arguments: Any, **options: Any) -> Any:
            call = functools.partial(method, view) if method else getattr(super(kind, view), name)
            if id(view) in inside:  # by way of super()
                return call(*arguments, **options)
            running = self.recorder.running
            scope = self.recorder.do(self.begin, view, name)
            before, running.scope = running.scope, scope
            inside.add(id(view))
            try:
                return call(*arguments, **options)
            finally:
                inside.discard(id(view))
                # What the old view's handler does after the change is for the new view.
                running.scope = before if before == "" or before in self.scopes.open else None
                if name == self.leave:
                    self.recorder.do(self.scopes.end, scope)
        setattr(follow, "waydown_follows", True)
        return follow

    def known(self, view: object) -> _View:
        key = id(view)
        if key not in self.views:
            # Views that are built before any of them is shown are levels of their own, and not runs of one.
            alike = [other for other in self.views.values() if other.kind is type(view)]
            waits = any(not other.entered and other.scope in self.scopes.open for other in alike)
            name = type(view).__name__ + (f" {len(alike) + 1}" if waits else "")
            self.views[key] = _View(type(view), name, watcher=self.recorder.on_death(
                view, lambda: self.scopes.end(self.views.pop(key).scope), order=2))
        return self.views[key]

    def opened(self, known: _View) -> str | None:
        if known.scope not in self.scopes.open:
            known.scope, known.entered = self.scopes.begin(known.name, kept=True), False
        return known.scope

    def begin(self, view: object, method: str) -> str | None:
        known = self.known(view)
        if method == self.leave:
            return known.scope
        if method == self.enter:
            for other in self.views.values():
                if other.entered and (other is known or self.leave is None):
                    self.scopes.end(other.scope)
            scope, known.entered = self.opened(known), True
            for owner in self.recorder.owners_for(id(view)):
                self.recorder.id_in(scope, owner)  # which shows that it is still in use
        return self.opened(known)

    def scope_for(self, owner: object) -> tuple[str | None, bool]:
        running = self.recorder.running.scope
        if issubclass(type(owner), self.base):
            known = self.known(owner)
            # A ghost that subscribes anew does not bring its view back. The game's own code does.
            return known.scope if running and running == known.scope else self.opened(known), False
        if running:
            return running, False
        kind = next(filter(None, (self.classes.get(frame.f_code) for frame in _callers())), None)
        shown = [known.scope for known in self.views.values() if kind and issubclass(known.kind, kind)
                 and known.entered and known.scope in self.scopes.open]
        # Code outside all views, such as the main loop's, is the whole game's.
        return shown[-1] if shown else None, len(shown) > 1
