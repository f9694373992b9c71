"""The published JSON Schemas, against the shipped files and against the program."""

import json
import re

import pytest
from jsonschema import Draft202012Validator


@pytest.fixture(scope="module")
def schemas(root):
    loaded = [json.loads(file.read_text()) for file in (root / "schemas").glob("*.schema.json")]
    for schema in loaded:
        Draft202012Validator.check_schema(schema)
    return {schema["properties"]["format"]["const"]: Draft202012Validator(schema) for schema in loaded}


def test_shipped_and_frozen_files_match(root, schemas):
    files = [file for folder in ["levels", "tests/data/frozen", "tests/data/hard", "assets"]
             for file in (root / folder).rglob("*.json")]
    documents = [json.loads(file.read_text("utf-8")) for file in files]
    documents = [document for document in documents if document.get("format") in schemas]
    assert {document["format"] for document in documents} == set(schemas)
    for document in documents:
        schemas[document["format"]].validate(document)


@pytest.mark.parametrize("faulty", [
    {"type": "dragon", "x": 1, "y": 0},
    {"type": "key"},
    {"type": "trigger", "x": 1},
    {"type": "counter", "count": 0},
    {"type": "counter", "publishes": "game.tick"},
    {"type": "counter", "on": [{"topic": "t", "do": "open"}]},
    {"type": "monster", "x": 1, "y": 0, "route": "X"},
    {"type": "crate", "x": 1, "y": 0},
    {"type": "ledge", "x": 1, "y": 0, "version": 2},
    {"type": "stairs", "x": 1, "y": 0, "version": 2},
    {"type": "monster", "x": 1, "y": 0, "damage": -1, "version": 2},
])
def test_the_schema_and_the_program_refuse_the_same(waydown, tmp_path, schemas, faulty):
    start = {"id": "s", "type": "start", "x": 0, "y": 0}
    level = {"format": "waydown-level", "version": faulty.pop("version", 1), "width": 2, "height": 1,
             "tiles": [".."]}
    for objects, sound in [([start], True), ([start, {"id": "a", **faulty}], False)]:
        (tmp_path / "a.json").write_text(json.dumps({**level, "objects": objects}))
        assert schemas["waydown-level"].is_valid({**level, "objects": objects}) == sound
        assert (waydown("play", "a.json", "--moves", "W").returncode == 0) == sound


def test_the_shipped_level_schema_is_the_one_that_the_types_give(waydown, root):
    shipped = (root / "schemas" / "level.schema.json").read_text()
    assert waydown("schema").stdout == shipped, "run: waydown schema > schemas/level.schema.json"


def test_a_schema_knows_the_users_types(waydown, root):
    examples = root / "levels" / "examples"
    schema = Draft202012Validator(json.loads(waydown("schema", examples / "examples.types.json").stdout))
    level = json.loads((examples / "shop.level.json").read_text())
    assert schema.is_valid(level)
    for wrong in {"type": "shop", "price": "dear"}, {"type": "shpo"}, {"type": "timed_door", "turns": 100}:
        assert not schema.is_valid({**level, "objects": [{"id": "a", "x": 1, "y": 1, **wrong}]})


def test_the_types_schema_has_the_keys_that_the_reader_knows(root, schemas):
    header = (root / "core" / "level" / "types" / "definition_keys.hpp").read_text()
    for name in "type", "field", "variable", "action", "look", "tool":
        keys = re.findall(r'"(\w+)"', re.search(rf"auto {name}_keys\b(.*?);", header, re.S)[1])
        assert set(schemas["waydown-types"].schema["$defs"][name]["properties"]) == {*keys, "props"}
