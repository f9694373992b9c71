# Watches pyglet's event dispatchers: their stacks of handlers, and handlers set by assignment.

from __future__ import annotations

import importlib
import weakref
from typing import Any, Callable, Iterator

from .places import _call_site
from .recorder import _patch, _Recorder, _Sub


class _Frame(dict):  # type: ignore[type-arg]
    """One frame of a handler stack. pyglet calls get() just before it calls the handler."""

    def __init__(self, recorder: _Recorder, handlers: Any) -> None:
        super().__init__(handlers)
        self.recorder = recorder
        self.subs: dict[str, _Sub | None] = {}

    def get(self, name: Any, default: Any = None) -> Any:
        if name in self and self[name]:
            self.recorder.deliver(self.recorder.running.sending, None, sub=self.subs.get(name))
        return super().get(name, default)

    def __reduce__(self) -> Any:
        return dict, (dict(self),)


class _StackWithEnd:
    """Stands for a dispatcher's stack until pyglet copies it, which is before any code of the game's runs.
    It adds itself as a last frame, to learn that the event has got as far as the dispatcher's own handler."""

    def __init__(self, dispatcher: Any, reached: Callable[[], None]) -> None:
        self.fields, self.reached = vars(dispatcher), reached
        self.stack = self.fields.get("_event_stack")
        self.fields["_event_stack"] = self

    def restore(self) -> None:
        if self.fields.get("_event_stack") is self:
            self.fields["_event_stack"] = self.stack
            if self.stack is None:
                del self.fields["_event_stack"]

    def __iter__(self) -> Iterator[Any]:
        self.restore()
        return iter([*(self.stack or ()), self])

    def get(self, *_: object) -> None:
        self.reached()


def _watch_dispatchers(recorder: _Recorder) -> None:
    dispatchers: Any = importlib.import_module("pyglet.event").EventDispatcher
    set_handler, dispatch_event = dispatchers.set_handler, dispatchers.dispatch_event
    assigned: weakref.WeakValueDictionary[tuple[int, str], _Sub] = weakref.WeakValueDictionary()

    def frames(dispatcher: Any) -> list[_Frame]:
        return [frame for frame in dispatcher._event_stack if isinstance(frame, _Frame)]

    def setting(dispatcher: Any, name: str, handler: Any) -> None:
        stack = dispatcher._event_stack
        if stack and isinstance(stack[0], _Frame):
            # Before the old handler is let go, or it would seem to have been collected.
            recorder.end_subs([stack[0].subs.get(name)], "explicit", _call_site())
        set_handler(dispatcher, name, handler)
        stack = dispatcher._event_stack
        stack[0] = frame = stack[0] if isinstance(stack[0], _Frame) else _Frame(recorder, stack[0])
        strong = handler() if isinstance(handler, weakref.WeakMethod) else handler
        frame.subs[name] = recorder.subscribe(dispatcher, name, strong, "pyglet")

    def removing(remove: Callable[..., Any], names: Callable[..., list[str]]) -> Callable[..., Any]:
        def patched(dispatcher: Any, /, *arguments: Any, **options: Any) -> Any:
            before = frames(dispatcher)
            result = remove(dispatcher, *arguments, **options)
            left = set(map(id, frames(dispatcher)))
            gone = [frame.subs.pop(name) for frame in before for name in list(frame.subs)
                    if id(frame) not in left or name not in frame]
            recorder.end_subs(gone, "explicit", _call_site())
            for name in [] if gone else names(dispatcher, *arguments, **options):
                recorder.unsubscribe(dispatcher, name, None, list, "pyglet")
            return result
        return patched

    def assigned_sub(dispatcher: Any, name: str) -> _Sub | None:
        # The address may have been another dispatcher's, whose subscriptions ended with it.
        sub = assigned.get((id(dispatcher), name))
        return sub if sub and sub in sub.peers else None

    def unassign(dispatcher: Any, name: str) -> None:
        recorder.end_subs([recorder.do(assigned_sub, dispatcher, name)], "explicit", _call_site())

    def assigning(dispatcher: Any, name: str, value: Any) -> None:
        is_handler = name in getattr(type(dispatcher), "event_types", ())
        if is_handler:
            unassign(dispatcher, name)
        super(dispatchers, dispatcher).__setattr__(name, value)
        if is_handler and callable(value) and (sub := recorder.subscribe(dispatcher, name, value, "pyglet")):
            assigned[id(dispatcher), name] = sub

    def deleting(dispatcher: Any, name: str) -> None:
        if name in getattr(type(dispatcher), "event_types", ()):
            unassign(dispatcher, name)
        super(dispatchers, dispatcher).__delattr__(name)

    def dispatching(dispatcher: Any, event_type: str, *payload: Any) -> Any:
        event = recorder.publish(dispatcher, event_type, payload or None, "pyglet")
        scope = recorder.running.scope

        def reached() -> None:
            sub = assigned_sub(dispatcher, event_type)
            recorder.deliver(event, None, sub=sub)
            if not sub or sub.scope not in recorder.scopes.open:
                recorder.running.scope = scope  # a window's own handler serves whichever level is on

        stand_in = _StackWithEnd(dispatcher, reached)
        try:
            return recorder.dispatch(event, lambda: dispatch_event(dispatcher, event_type, *payload))
        finally:
            stand_in.restore()

    _patch(dispatchers, set_handler=setting, dispatch_event=dispatching,
           pop_handlers=removing(dispatchers.pop_handlers, lambda _: []),
           remove_handler=removing(dispatchers.remove_handler, lambda _, name, handler: [name]),
           remove_handlers=removing(dispatchers.remove_handlers, lambda dispatcher, *given, **named: [
               name for name, _ in dispatcher._get_handlers(given, named)]))
    dispatchers.__setattr__, dispatchers.__delattr__ = assigning, deleting
    recorder.do(recorder.file.write, "source", name="pyglet's event handlers")
