"""python_game.py LIBRARY VARIANT: small games on "blinker", "pyglet" or a "home-made" bus."""

import asyncio
import contextlib
import gc
import json
import os
import random
import sys
import threading
import weakref

import waydown_probe

library, variant = sys.argv[1:]
probe = None


class HomeMade:
    def __init__(self):
        self.handlers = []

    def on(self, handler):
        probe.subscribed(self, "score", handler)
        self.handlers.append(handler)

    def off(self, handler):
        probe.unsubscribed(self, "score", handler)
        if handler in self.handlers:
            self.handlers.remove(handler)

    def clear(self):
        probe.cleared(self)
        self.handlers.clear()

    def emit(self, payload):
        event = probe.published(self, "score", payload)
        return [probe.call(event, handler, payload) for handler in self.handlers[:]]


if library == "blinker":
    from blinker import Signal as Bus
elif library == "pyglet":
    from pyglet.event import EventDispatcher

    class Bus(EventDispatcher):
        event_types = ["on_score", "on_bonus"]
else:
    Bus = HomeMade


def on(bus, handler):
    if library == "blinker":
        bus.connect(handler, weak=False)  # site: blinker
    elif library == "pyglet":
        bus.push_handlers()
        bus.set_handler("on_score", handler)  # site: pyglet
    else:
        bus.on(handler)  # site: home-made


def off(bus, handler):
    if library == "blinker":
        bus.disconnect(handler)  # site: blinker miss
    elif library == "pyglet":
        bus.remove_handler("on_score", handler)  # site: pyglet miss
    else:
        bus.off(handler)  # site: home-made miss


def emit(bus, payload):
    if library == "blinker":
        return [answer for _, answer in bus.send(None, payload=payload)]
    return bus.dispatch_event("on_score", payload) if library == "pyglet" else bus.emit(payload)


def start(*arguments, **options):
    global probe
    probe = waydown_probe.Probe(*arguments, **options)
    if library != "home-made":
        getattr(probe, f"watch_{library}")()


class Level:
    def on_score(self, *_, **__):
        pass


class Hud(Level):
    pass


def play(enter, leave=lambda bus, level: None, **options):
    start(**options)
    with probe.scope("Hud"), contextlib.ExitStack() as teardown:
        hud = Hud()
        on(bus, hud.on_score)
        teardown.callback(off, bus, hud.on_score)
        for run in range(3):
            with probe.scope("Level"):
                level = Level()
                enter(bus, level)
                emit(bus, run)
                leave(bus, level)


def subscribe(bus, level):
    on(bus, level.on_score)


def unsubscribe(bus, level):
    off(bus, level.on_score)


def subscribe_weakly(bus, level):
    bus.connect(level.on_score) if library == "blinker" else bus.push_handlers(level)


def subscribe_for_hud(bus, level):
    with probe.within("Hud"):
        subscribe(bus, level)


def churn():
    """Seeded random calls, many from inside handlers. Prints all that the game could see."""
    chance, log, calls = random.Random(7), [], []

    def make_handler(number):
        def handler(*_, **__):
            calls.append(number)
            # blinker calls in no set order, so its handlers must not take part in the random sequence.
            if library != "blinker" and chance.random() < 0.1:
                act()
                raise KeyError(number)
            return number == 3
        return handler

    def act():
        action = chance.choice([on, off, off, emit])
        try:
            result = action(bus, chance.choice(handlers))
            log.append(sorted(result) if isinstance(result, list) else result)
        except KeyError as error:
            log.append(str(error))

    handlers = [make_handler(number) for number in range(4)]
    for _ in range(2000):
        act()
    if library == "pyglet":
        listeners = sum(map(len, bus._event_stack))
    else:
        listeners = len(bus.receivers if library == "blinker" else bus.handlers)
    print(json.dumps({"log": log, "calls": len(calls), "listeners": listeners}))


def payloads():
    class Trap(dict):
        def __getattribute__(self, _):
            os._exit(9)

    cycle = {"name": "loop"}
    cycle["self"] = cycle
    start()
    emit(bus, [cycle, [0] * 10**6, "\ud800" + "x" * 500, 10**5000, float("nan"), Trap(), {(1, 2): b""}])


def garbage():
    start()
    gc.disable()
    local, level, payload = Bus(), Level(), Level()
    for each in local, bus:
        subscribe(each, level)
        emit(each, payload)
    unsubscribe(bus, level)
    references = [weakref.ref(value) for value in (local, level, payload)]
    del local, level, payload
    assert [reference() for reference in references] == [None] * 3


def crowd():
    """Weak listeners die all at once, and one of them shares a pyglet frame with a listener that lives on."""
    start()
    with probe.scope("Level"):
        levels = [Level() for _ in range(1500)]
        for level in levels:
            subscribe_weakly(bus, level)
        if library == "pyglet":
            bus.set_handler("on_bonus", print)
        del level, levels
        emit(bus, 0)
        if library == "pyglet":
            bus.remove_handler("on_bonus", print)


def threads():
    def work(name):
        local, level = Bus(), Level()
        for _ in range(200):
            with probe.scope(name), probe.within(name):
                subscribe(local, level)
                emit(local, name)
                unsubscribe(local, level)

    start()
    sys.setswitchinterval(1e-5)
    for number in range(4):
        threading.Thread(target=work, args=[f"Level{number}"]).start()


def as_a_set():
    def twice(bus, level):
        for _ in "12":
            subscribe(bus, level)
        bus.handlers = list(dict.fromkeys(bus.handlers))

    play(twice, unsubscribe)


async def sessions():
    async def session(turns):
        with probe.scope("Session"):
            await asyncio.sleep(0)
            level = Level()
            subscribe(bus, level)
            for _ in range(turns):
                await asyncio.sleep(0)
                emit(bus, 0)
            unsubscribe(bus, level)

    start()
    await asyncio.gather(session(5), session(1))


def flood():
    def enter(bus, level):
        for number in range(2000):
            emit(bus, number)
        subscribe(bus, level)

    pipe = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    play(enter, unsubscribe, file="pipe", buffer=20000)
    with open("trace.jsonl", "wb") as trace:
        trace.write(os.read(pipe, 1 << 20))
        probe.end()
        trace.write(os.read(pipe, 1 << 20))


bus = Bus()
{
    "leak": lambda: play(subscribe),
    "fixed": lambda: play(subscribe, unsubscribe),
    "miss": lambda: play(subscribe, lambda bus, level: off(bus, lambda: level.on_score())),
    "popped": lambda: play(subscribe, lambda bus, level: bus.pop_handlers()),
    "sweep": lambda: play(subscribe, lambda bus, level: bus.clear()),
    "twice": lambda: play(lambda *both: [subscribe(*both) for _ in "12"],
                          lambda *both: [unsubscribe(*both) for _ in "12"]),
    "weak": lambda: play(subscribe_weakly),
    "local-bus": lambda: play(lambda _, level: setattr(level, "bus", Bus()) or subscribe(level.bus, level)),
    "within": lambda: play(subscribe_for_hud),
    "unwritable": lambda: play(subscribe, file="no/such/folder"),
    "full": lambda: play(subscribe, file="/dev/full"),
    "bare-churn": churn,
    "churn": lambda: start() or churn(),
    "payloads": payloads,
    "garbage": garbage,
    "crowd": crowd,
    "threads": threads,
    "flood": flood,
    "set": as_a_set,
    "sessions": lambda: asyncio.run(sessions()),
}[variant]()
