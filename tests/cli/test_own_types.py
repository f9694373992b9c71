"""docs/types.md, followed as a reader would."""

import json
import re
import shlex

import pytest


@pytest.fixture
def page(root, tmp_path):
    text = (root / "docs" / "types.md").read_text("utf-8")
    for name, body in re.findall(r"```json title=(\S+)\n(.*?)```", text, re.S):
        (tmp_path / name).write_text(body)
    return text


def test_the_commands_print_what_the_page_shows(waydown, page):
    sessions = re.findall(r"```console\n\$ waydown (.*?)\n(.*?)```", page, re.S)
    assert len(sessions) == 3
    for command, shown in sessions:
        done = waydown(*shlex.split(command))
        assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), done.stdout,
                            re.S), done.stdout + done.stderr


def test_the_proof_follows_the_rules(waydown, page, tmp_path):
    def kinds():
        [level] = json.loads(waydown("check", "vault.level.json", "--json").stdout)["levels"]
        return [finding["kind"] for finding in level["findings"]]

    assert kinds() == ["softlock"]
    types = tmp_path / "my.types.json"
    types.write_text(types.read_text().replace('"refuses": "used == passes"', '"refuses": false'))
    assert kinds() == []


@pytest.mark.parametrize("command", ["check", "play", "fmt", "schema"])
def test_a_mistake_names_the_types_file_and_its_line(waydown, page, tmp_path, command):
    types = tmp_path / "my.types.json"
    types.write_text(types.read_text().replace("used += 1", "usd += 1"))
    done = waydown(command, "vault.level.json")
    assert done.returncode == 2
    assert re.search(r"my\.types\.json:11:.*did you mean 'used'", done.stderr + done.stdout)


def test_fmt_takes_a_folder_whose_types_come_from_the_campaign(waydown, page, tmp_path):
    level = tmp_path / "vault.level.json"
    level.write_text(level.read_text().replace('"types": ["my.types.json"],', ""))
    campaign = {"format": "waydown-campaign", "version": 2, "types": ["my.types.json"],
                "levels": [level.name]}
    (tmp_path / "all.campaign.json").write_text(json.dumps(campaign))
    rules = (tmp_path / "my.types.json").read_bytes()
    assert waydown("fmt", *sorted(tmp_path.glob("*.json"))).returncode == 0
    assert (tmp_path / "my.types.json").read_bytes() == rules
    assert json.loads(waydown("play", "all.campaign.json", "--moves", "RRRLLLL", "--json").stdout)["won"]


def test_the_manual_names_every_key_word_type_and_field(root, page):
    source = root / "core" / "level" / "types"
    words = re.findall(r'\{"(\w+)", Op::', (source / "primitives.cpp").read_text())
    keys = re.findall(r'"(\w+)"', (source / "definition_keys.hpp").read_text().split("/// A misspelt")[0])
    assert len(words) > 30 and len(keys) > 60
    assert [word for word in {*words, *keys} - {"format", "version", "since"} if f"`{word}" not in page] == []
    rows = (root / "docs" / "format.md").read_text("utf-8")
    for definition in json.loads((root / "assets" / "builtin.types.json").read_text())["types"]:
        row = re.search(rf"^\| `{definition['name']}`.*", rows, re.M)[0]
        assert all(f"`{field['name']}`" in row for field in definition.get("fields", [])), row


@pytest.mark.parametrize("quick", [[], ["--quick"]])
@pytest.mark.parametrize("rules, spikes_at, kinds", [
    ({"refuses": "player_health == 3"}, 2, []),
    ({"variables": [{"name": "armed"}], "actions": [{"name": "arm", "rules": "armed = true"}],
      "stepped": "if armed: hurt(player_health)"}, 0, ["softlock"])])
def test_a_rule_that_reads_health_gets_a_true_verdict(waydown, tmp_path, quick, rules, spikes_at, kinds):
    wires = [{"topic": "ouch", "do": "arm" if "actions" in rules else "show"}]
    (tmp_path / "a.json").write_text(json.dumps({
        "format": "waydown-level", "version": 2, "width": 5, "height": 1, "tiles": ["....."],
        "types": [{"name": "altar", **rules}],
        "objects": [{"id": "start", "type": "start", "x": 1, "y": 0},
                    {"id": "spikes", "type": "spikes", "x": spikes_at, "y": 0, "publishes": "ouch"},
                    {"id": "altar", "type": "altar", "x": 3, "y": 0, "on": wires},
                    {"id": "exit", "type": "waydown", "x": 4, "y": 0}]}))
    [level] = json.loads(waydown("check", "a.json", "--json", *quick).stdout)["levels"]
    assert level["winnable"] and [finding["kind"] for finding in level["findings"]] == kinds
