"""What the tests of import and export share."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent.parent
FIXTURES = ROOT / "tests/data/import"


def sample(name):
    """One of other people's maps, which lie beside the checkout."""
    file = ROOT.parent / "shared/data/import" / name
    if not file.exists():
        pytest.skip(f"the sample {file} is absent")
    return file


class Imported:
    def __init__(self, waydown, file, folder, *options):
        result = waydown("import", file, "-o", folder, "--json", *options)
        assert result.returncode == 0, result.stdout + result.stderr
        self.report = json.loads(result.stdout)
        self.files = [Path(name) for name in self.report["levels"]]
        self.levels = [json.loads(name.read_text("utf-8")) for name in self.files]
        self.level = self.levels[0]
        self.objects = [thing for level in self.levels for thing in level["objects"]]
        self.by_id = {thing["id"]: thing for thing in self.level["objects"]}

    def of_type(self, name):
        return [thing for thing in self.objects if thing["type"] == name]

    def subjects(self, words):
        """What the report's notes that hold `words` are about."""
        return [name for note in self.report["notes"] if words in note["text"] for name in note["subjects"]]

    def places(self):
        return {name: (thing["type"], thing.get("x"), thing.get("y")) for name, thing in self.by_id.items()}


def play(waydown, level, moves):
    result = waydown("play", level, "--moves", moves, "--json")
    assert result.returncode == 0, result.stdout
    return json.loads(result.stdout)
