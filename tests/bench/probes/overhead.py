"""overhead.py LIBRARY probe|bare: prints the nanoseconds that each kind of work takes."""

import importlib
import json
import sys
import time
import timeit

library, mode = sys.argv[1:]
if mode == "probe":
    getattr(importlib.import_module("waydown_probe").Probe(), f"watch_{library}")()


def handler(*_: object, **__: object) -> None:
    pass


if library == "blinker":
    score, bonus = map(importlib.import_module("blinker").signal, ["score", "bonus"])
    score.connect(handler)
    publish = "score.send(None, points=1, who='hero')"
    subscribe = "bonus.connect(handler); bonus.disconnect(handler)"
else:
    dispatcher = importlib.import_module("pyglet.event").EventDispatcher
    bus = type("Bus", (dispatcher,), {"event_types": ["on_score", "on_bonus"]})()
    bus.set_handler("on_score", handler)
    publish = "bus.dispatch_event('on_score', 1, 'hero')"
    subscribe = "bus.set_handler('on_bonus', handler); bus.remove_handler('on_bonus', handler)"

work = {"publish": publish, "subscribe and unsubscribe": subscribe}
RUNS = 5000
print(json.dumps({name: timeit.timeit(code, timer=time.process_time, globals=globals(),
                                      number=RUNS) * 1e9 / RUNS
                  for name, code in work.items()}))
