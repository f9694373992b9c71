"""Random levels of random types, which between them use every operation of the rules."""

import random

from courses import level

FIELDS = [{"name": "n", "kind": "number", "default": 2}, {"name": "item", "kind": "item", "default": "red"},
          {"name": "way", "kind": "direction", "default": "R"},
          {"name": "path", "kind": "route", "default": "RDLWU"},
          {"name": "also", "kind": "topic"}, {"name": "to", "kind": "object"},
          {"name": "words", "kind": "lines", "default": ["One", "Two"]}]
STILL = ["a", "b", "n", "0", "1", "2", "3", "2147483647", "length(path)", "letter(path, a)"]
LIVE = STILL + ["x", "y", "player_x", "player_y", "player_here", "player_health", "treasure", "holds(item)",
                "count(item)"]
TOPICS = ["t0", "t1", "t2", "t3"]


def value(dice, names, depth=2):
    if depth == 0 or dice.random() < 0.3:
        return dice.choice(names)
    a, b, c = (value(dice, names, depth - 1) for _ in range(3))
    sign = dice.choice(["+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "and", "or"])
    return dice.choice([f"({a} {sign} {b})"] * 5 + [f"(not {a})", f"abs({a} - {b})", f"min({a}, {b})",
                                                    f"max({a}, {b})", f"pick({a}, {b}, {c})"])


def rules(dice, moves, stepping=False, publishes=True):
    names = LIVE + ["step"] * stepping + ["moved", "crate_here", "can_move(way)"] * moves

    def effect():
        number, way = value(dice, names), dice.choice(["way", "letter(path, a)", f"{value(dice, names)} % 6"])
        common = [f"a = {number}", f"b += {number}", "a += 1", "give(item)", "give(item, 1)", "spend(item)",
                  f"give_treasure({number})", "spend_treasure(1)", "heal(1)", "say(words)", "remember(words)",
                  "say('{a} and {b}, {item} {way}')", "tell('Now {a} of {n}')"]
        rare = ["hurt(1)", "vanish", "win", "send(to)", f"carry({way})", "done"]
        moving = [f"move({way})", f"shove({way})", "go_home", "swallow"]
        return dice.choice(common * 2 + rare + moving * 3 * moves + ["fire", "publish(also)"] * 3 * publishes)

    lines = [f"let seen = {value(dice, names)}"]
    names = names + ["seen"]
    for _ in range(dice.randint(1, 3)):
        test = f"if {value(dice, names)}: " if dice.random() < 0.6 else ""
        lines.append(test + "; ".join(effect() for _ in range(dice.randint(1, 3))) +
                     ("; stop" if test and dice.random() < 0.2 else ""))
    return lines


def random_type(dice, name):
    small = dice.random() < 0.6
    made = {"name": name, "fields": FIELDS,
            "variables": [{"name": "a", "max": 4}, {"name": "b", "max": "n * 50"}],
            "wide": not small, "heavy": small and dice.random() < 0.5, "greets": dice.random() < 0.3,
            "describe": [f"if {value(dice, STILL)}: one at {{a}}", "another of {n}"],
            # An action that published could make an event loop, which takes long to play.
            "actions": [{"name": "trigger", "rules": rules(dice, small, publishes=False)}],
            "stepped": rules(dice, small, stepping=True) + ["fire"]}
    chances = {"refuses": value(dice, LIVE + ["step"]), "obstacle": value(dice, STILL + ["pushed"]),
               "bumped": rules(dice, small, stepping=True), "left": rules(dice, small, stepping=True),
               "ticked": rules(dice, small)}
    made |= {key: rule for key, rule in chances.items() if dice.random() < 0.4}
    if small and dice.random() < 0.3:
        made |= {"pressed_when": dice.choice(["player_here", "crate_here",
                                              "player_here and not down and a < 2"]),
                 "pressed": ["a += 1; say('Down'); fire", "swallow"], "released": "say('Up'); publish(also)"}
    return made


def random_case(seed):
    dice = random.Random(seed)
    types = [random_type(dice, f"kind{number}") for number in range(3)]
    places = dice.sample([(x, y) for x in range(5) for y in range(4) if (x, y) not in [(0, 0), (2, 2)]], 7)
    objects = []
    for number, (x, y) in enumerate(places):
        made = {"id": f"o{number}", "x": x, "y": y, "publishes": dice.choice(TOPICS)}
        if number >= 5:
            objects.append(made | {"type": dice.choice(["crate", "plate", "treasure", "key", "spikes"])})
            continue
        kind = dice.choice(types)
        objects.append(made | {
            "type": kind["name"], "n": dice.randint(0, 3), "way": dice.choice("UDLR"),
            "also": dice.choice(TOPICS),
            "to": f"o{(number + 1) % 7}", "hidden": dice.random() < 0.1, "name": dice.choice(["", "Bob"]),
            **({"w": 2} if kind["wide"] and x < 4 and dice.random() < 0.5 else {}),
            "on": [{"topic": dice.choice(TOPICS + ["game.tick", "game.level_started"]),
                    "once": dice.random() < 0.3,
                    "do": dice.choice(["trigger", "trigger", "trigger", "show", "hide"]),
                    "say": dice.choice(["", "", "Heard"])} for _ in range(dice.randint(0, 2))]})
    moves = "".join(dice.choice("UDLRRDUDLRRDWHQ") for _ in range(60))
    return level(objects, [".....", ".....", "..#..", "....."], types=types, health=9), moves
