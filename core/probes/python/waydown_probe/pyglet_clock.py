# Watches pyglet's clocks. Each is a bus with the one topic "tick".

from __future__ import annotations

import importlib
import threading
from typing import Any, Callable

from .recorder import _patch, _Recorder, _Sub


class _Tick(threading.local):
    """The event of the tick that is under way. It is written only once something is due."""

    clock: object = None
    event: object = None


class _Timed:
    """What the clock holds in place of a function, to see its calls. It equals that function."""

    def __init__(self, function: Callable[..., Any], before_call: Callable[[_Sub | None], None],
                 recorder: _Recorder) -> None:
        self.__wrapped__, self.before_call, self.recorder = function, before_call, recorder
        self.sub: _Sub | None = None

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        def call() -> Any:
            self.before_call(self.sub)
            return self.__wrapped__(*arguments, **options)
        return self.recorder.dispatch(None, call)

    def __eq__(self, other: object) -> bool:
        return bool(self.__wrapped__ == other)

    def __hash__(self) -> int:
        return hash(self.__wrapped__)


def _watch_clocks(recorder: _Recorder) -> None:
    clocks = importlib.import_module("pyglet.clock").Clock
    unschedule, call_scheduled = clocks.unschedule, clocks.call_scheduled_functions
    tick = _Tick()

    def before_call(sub: _Sub | None) -> None:
        tick.event = tick.event or (tick.clock and recorder.publish(tick.clock, "tick", api="clock"))
        recorder.deliver(tick.event, None, sub=sub)
        # The game's main loop serves whichever level is on, also when a level now over began it.
        if not sub or not sub.scope or (not sub.once and sub.scope not in recorder.scopes.open):
            recorder.running.scope = None

    def scheduling(name: str) -> Callable[..., Any]:
        schedule, once = getattr(clocks, name), name == "schedule_once"

        def patched(clock: Any, func: Any, *arguments: Any, **options: Any) -> Any:
            timed = _Timed(func, before_call, recorder)
            result = schedule(clock, timed, *arguments, **options)
            given = [*arguments, *options.values()]
            interval = given.pop(0) if given and name != "schedule" else None
            # One function may well be scheduled twice, for other times or with other arguments.
            mark = str(next(recorder.ids) if once or given else interval or "")
            timed.sub = recorder.subscribe(clock, "tick", func, "clock", once=once or interval == 0,
                                           mark=mark, lasts_with=[timed])
            return result
        return patched

    def unscheduling(clock: Any, func: Any) -> Any:
        recorder.unsubscribe(clock, "tick", func, list, "clock")
        return unschedule(clock, func)

    def ticking(clock: Any, dt: float) -> Any:
        before, tick.clock, tick.event = (tick.clock, tick.event), clock, None
        try:
            return call_scheduled(clock, dt)
        finally:
            tick.clock, tick.event = before

    names = ("schedule", "schedule_once", "schedule_interval", "schedule_interval_soft")
    _patch(clocks, unschedule=unscheduling, call_scheduled_functions=ticking,
           **{name: scheduling(name) for name in names})
    recorder.do(recorder.file.write, "source", name="pyglet.clock")
