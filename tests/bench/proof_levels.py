"""The levels that proof_bench.py makes for itself."""

import copy
from typing import Any

Level = dict[str, Any]
Objects = list[dict[str, Any]]


def hall(width: int, height: int, objects: Objects) -> Level:
    return {"format": "waydown-level", "version": 1, "width": width, "height": height,
            "rooms": [{"id": "hall", "x": 0, "y": 0, "w": width, "h": height}], "objects": objects}


def levers(count: int) -> Level:
    """Levers that each work a door, and a monster that moves, so that only the plain search can be used."""
    objects: Objects = [
        {"id": "start", "type": "start", "x": 0, "y": 1},
        {"id": "sign", "type": "announcer", "x": 15, "y": 0, "h": 6},
        {"id": "exit", "type": "waydown", "x": 16, "y": 2, "taught_by": "sign"},
        {"id": "guard", "type": "monster", "x": 16, "y": 0, "strategy": "patrol", "route": "U"}]
    for n in range(count):
        objects.append({"id": f"lever{n}", "type": "button", "mode": "toggle", "x": n, "y": 0,
                        "publishes": f"t{n}", "publishes_up": f"t{n}"})
        objects.append({"id": f"door{n}", "type": "door", "x": n, "y": 5,
                        "on": [{"topic": f"t{n}", "do": "toggle"}]})
    return hall(17, 6, objects)


def triggers(count: int) -> Level:
    """A floor of triggers, all of which hear the bell."""
    width, height = 100, count // 100 + 1
    objects: Objects = [
        {"id": "start", "type": "start", "x": 0, "y": 0},
        {"id": "bell", "type": "button", "x": 1, "y": 0, "publishes": "rung"},
        {"id": "exit", "type": "waydown", "x": width - 1, "y": 0}]
    objects += [{"id": f"t{n}", "type": "trigger", "x": n % width, "y": 1 + n // width,
                 "on": [{"topic": "rung", "do": "trigger"}]} for n in range(count)]
    return hall(width, height, objects)


def lessons(count: int) -> Level:
    """A winding corridor, with a sign before each button."""
    width = 100
    path: list[tuple[int, int]] = []
    while len(path) < 2 * count + 2:
        y = path[-1][1] + 1 if path else 0
        path += [(x if y % 4 == 0 else width - 1 - x, y) for x in range(width)]
        path.append((path[-1][0], y + 1))
    del path[2 * count + 2:]
    floor = set(path)
    height = path[-1][1] + 1
    kinds: Objects = [{"id": "start", "type": "start"}]
    for n in range(count):
        kinds += [{"id": f"sign{n}", "type": "announcer", "messages": ["Press it."]},
                  {"id": f"button{n}", "type": "button", "taught_by": f"sign{n}"}]
    kinds.append({"id": "exit", "type": "waydown"})
    return {"format": "waydown-level", "version": 1, "width": width, "height": height,
            "tiles": ["".join(".#"[(x, y) not in floor] for x in range(width)) for y in range(height)],
            "objects": [{**kind, "x": x, "y": y} for kind, (x, y) in zip(kinds, path)]}


def with_claims(dungeon: Level) -> Level:
    level = copy.deepcopy(dungeon)
    for o in level["objects"]:
        if o["type"] in ("key", "chest"):
            o.update(required=True, obtainable=True)
    return level


def with_crates(dungeon: Level, rooms: int) -> Level:
    """In that many kill rooms, the shutters open only once a crate is on a plate too."""
    level = copy.deepcopy(dungeon)
    taken = {(o.get("x"), o.get("y")) for o in level["objects"]}
    counters = {o["id"]: o for o in level["objects"] if o["type"] == "counter"}
    for room in level["rooms"]:
        counter = counters.get(f"{room['id']}-tally")
        crate, plate = (room["x"] + 5, room["y"] + 3), (room["x"] + 9, room["y"] + 2)
        if rooms == 0 or not counter or taken & {crate, plate}:
            continue
        rooms -= 1
        on, off = f"{room['id']}.on", f"{room['id']}.off"
        counter["count"] = counter.get("count", 1) + 1
        counter["on"] += [{"topic": on, "do": "trigger"}, {"topic": off, "do": "decrement"}]
        level["objects"] += [
            {"id": f"{room['id']}-crate", "type": "crate", "x": crate[0], "y": crate[1]},
            {"id": f"{room['id']}-plate", "type": "plate", "x": plate[0], "y": plate[1], "by": "crate",
             "publishes": on, "publishes_up": off}]
    if rooms > 0:
        raise RuntimeError("the dungeon has too few kill rooms")
    return level
