"""Small Tiled maps and LDtk projects, drawn as rows of text."""

import json

TILESET = {"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "columns": 4, "tilecount": 8}
KINDS = {bool: "bool", int: "int", float: "float", str: "string"}


def properties(values):
    """A value may be (type, value), or (type, value, custom type)."""
    typed = {name: value if isinstance(value, tuple) else (KINDS[type(value)], value)
             for name, value in values.items()}
    return [{"name": name, **dict(zip(["type", "value", "propertytype"], parts))}
            for name, parts in typed.items()]


def thing(kind, name="", **values):
    return {"type": kind, "name": name, "properties": properties(values)}


def layer(name, rows, tiles=None, **fields):
    """`tiles` gives each character's tile; by default # is tile 1."""
    return {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows),
            "data": [(tiles or {"#": 1}).get(mark, 0) for mark in "".join(rows)], **fields}


def cells(rows):
    return [(x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row)]


def tiled(file, rows, *layers, tiles=(), walls="Collisions", fields=None, **things):
    """S is the start and X the exit. An object's id is its letter's code, plus 1000 for each repeat."""
    things = {"S": thing("Start"), "X": thing("Exit"), **things}
    objects = []
    for x, y, mark in cells(rows):
        if mark in things:
            repeats = sum(other["id"] % 1000 == ord(mark) for other in objects)
            objects.append({"id": ord(mark) + 1000 * repeats, "x": 16 * x, "y": 16 * y, "width": 16,
                            "height": 16, **things[mark]})
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({
        "width": len(rows[0]), "height": len(rows), "tilewidth": 16, "tileheight": 16,
        "tilesets": [{**TILESET, "tiles": list(tiles)}],
        "layers": [*([layer(walls, rows)] if walls else []), *layers,
                   {"type": "objectgroup", "name": "Things", "objects": objects}], **(fields or {})}))
    return file


def entity(kind, **values):
    return {"__identifier": kind,
            "fieldInstances": [{"__identifier": name, "__value": value} for name, value in values.items()]}


def ldtk_level(name, rows, at=(0, 0), depth=0, **things):
    """An entity's iid is its letter, and a digit is that value of the integer grid."""
    things = {"S": entity("Player"), "X": entity("Exit"), **things}
    return {
        "identifier": name, "pxWid": 16 * len(rows[0]), "pxHei": 16 * len(rows), "worldX": 16 * at[0],
        "worldY": 16 * at[1], "worldDepth": depth, "layerInstances": [
            {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": [
                {"iid": mark, "px": [16 * x, 16 * y], "width": 16, "height": 16, **things[mark]}
                for x, y, mark in cells(rows) if mark in things]},
            {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": len(rows[0]),
             "__cHei": len(rows),
             "intGridCsv": [int(mark) if mark.isdigit() else int(mark == "#") for mark in "".join(rows)]}]}


def ldtk(file, layout, *levels, defs=None):
    file.write_text(json.dumps({"jsonVersion": "1.5.3", "worldLayout": layout, "defs": defs or {},
                                "levels": levels}))
    return file


def side(file, **sections):
    file.with_suffix(".waydown.json").write_text(json.dumps(sections))
    return file


def reports(waydown, file, *options):
    result = waydown("check", file, "--json", *options)
    assert result.returncode in (0, 1), result.stdout + result.stderr
    return json.loads(result.stdout)["levels"]


def report(waydown, file, *options):
    [only] = reports(waydown, file, *options)
    return only


def verdict(waydown, file, *options):
    """The shortest win, or None; and the kinds of assumption."""
    only = report(waydown, file, *options)
    assert only["complete"], only
    return only["solution"], sorted({assumption["kind"] for assumption in only["assumptions"]})


def findings(only):
    return [(finding["kind"], finding["object"]) for finding in only["findings"]]
