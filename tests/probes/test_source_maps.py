"""The probes share their reader of source maps, so Node's stands for all of them here."""

import base64
import json
import shutil
import subprocess
import urllib.parse

import pytest
from probing import GAMES, HERE, confirmed, javascript_probes, judge, need_npm_packages, records, run

TSC = [HERE / "node_modules/.bin/tsc", "--strict", "--skipLibCheck", "--target", "es2022"]
GAME = """import {EventEmitter} from 'node:events';
import {start} from './waydown-node.cjs';

interface Purse {
  coins: number;
}

const bus = new EventEmitter(), probe = start().watch(bus), purse: Purse = {coins: 0};
for (const name of ['één', 'two']) {
  probe.open(name);
  bus.on('coin', () => purse.coins++);
  probe.close(name);
}
"""
LEAK = [("ghost", "game.ts:11", 2)]


@pytest.fixture(scope="module")
def compiled(program, tmp_path_factory):
    """The game's script, without the comment that names its map, and that map."""
    need_npm_packages()
    folder = tmp_path_factory.mktemp("compiled")
    subprocess.run([program, "probe", "node"], cwd=folder, check=True, capture_output=True)
    (folder / "game.ts").write_text(GAME)
    run(*TSC, "--module", "node16", "--sourceMap", "--inlineSources", "--types", "node", "--typeRoots",
        HERE / "node_modules/@types", "game.ts", cwd=folder)
    script = (folder / "game.js").read_text().rpartition("//#")[0]
    return script, json.loads((folder / "game.js.map").read_text())


@pytest.fixture
def play(waydown, tmp_path):
    def run_with(script, address, linked=None, *options):
        shutil.copy(javascript_probes() / "waydown-node.cjs", tmp_path)
        (tmp_path / "game.ts").write_text(GAME)
        (tmp_path / "game.js").write_text(f"{script}//# sourceMappingURL={address}\r\n")
        if linked is not None:
            (tmp_path / address).parent.mkdir(exist_ok=True)
            (tmp_path / address).write_text(linked)
        run("node", *options, "game.js", cwd=tmp_path)
        return judge(waydown)

    return run_with


@pytest.mark.parametrize("prefix", ["", "\ufeff", ")]}'\n"])
def test_a_linked_map(compiled, play, waydown, prefix):
    script, plain = compiled
    assert confirmed(play(script, "game.js.map", prefix + json.dumps(plain))) == LEAK
    assert "bus.on('coin'" in waydown("ghosts", "trace.jsonl").stdout


def test_a_map_that_node_has_applied_is_not_applied_twice(compiled, play):
    script, plain = compiled
    assert confirmed(play(script, "game.js.map", json.dumps(plain), "--enable-source-maps")) == LEAK


@pytest.mark.parametrize("encode", [lambda text: ";base64," + base64.b64encode(text.encode()).decode(),
                                    lambda text: "," + urllib.parse.quote(text)])
def test_an_inline_map(compiled, play, encode):
    script, plain = compiled
    address = "data:application/json;charset=utf-8" + encode(json.dumps(plain, ensure_ascii=False))
    assert confirmed(play(script, address)) == LEAK


def test_an_index_map_in_another_folder(compiled, play):
    script, plain = compiled
    other = {"version": 3, "sources": ["other.ts"], "mappings": "AAAA;AACA;AACA"}
    sections = [{"offset": {"line": 0, "column": 0}, "map": other},
                {"offset": {"line": 2, "column": 3}, "map": {**plain, "sourceRoot": ".."}},
                {"offset": {"line": 900, "column": 0}, "map": other}]
    report = play("0;\n0;\n0; " + script, "maps/all.map", json.dumps({"version": 3, "sections": sections}))
    assert [finding["site"] for finding in report["findings"]] == ["game.ts:11"]


def test_code_that_a_map_ignores_is_a_librarys(compiled, play):
    script, plain = compiled
    [finding] = play(script, "game.js.map", json.dumps({**plain, "ignoreList": [0]}))["findings"]
    assert finding["library"]


@pytest.mark.parametrize("linked", [None, "", "<html>", "{}", '{"sources": [], "mappings": "!"}'])
def test_a_missing_or_broken_map_is_admitted(compiled, play, waydown, linked):
    [(_, place, _)] = confirmed(play(compiled[0], "game.js.map", linked))
    cards = waydown("ghosts", "trace.jsonl").stdout
    assert place.startswith("game.js:") and "cannot be read" in cards and " | " not in cards


def test_random_and_damaged_maps_and_stacks(tmp_path):
    need_npm_packages()
    counts = json.loads(run("node", GAMES / "fuzz_places.cjs", "1", "2000", cwd=tmp_path))
    assert 500 < counts["refused"] < 1500


def test_a_map_of_the_compilers_output_is_not_trusted(compiled, play, tmp_path):
    script, plain = compiled
    play(script, "game.js.map", json.dumps({**plain, "sourcesContent": [script]}))
    assert {record["moved"] for record in records(tmp_path / "trace.jsonl", "sub")} == {True}


@pytest.mark.parametrize("probe, lines", [
    ("phaser", "const probe = waydown.attach({}, {frames: true}); probe.end().then(() => {});"),
    ("web", "const probe = waydown.start().watch({}); probe.open('A'); probe.within(null, () => 1) + 1;")])
def test_the_documented_lines_have_types(waydown, tmp_path, probe, lines):
    need_npm_packages()
    waydown("probe", probe)
    wrong = "// @ts-expect-error\nprobe.nothing();"
    (tmp_path / "game.ts").write_text(f"import './waydown-{probe}.js';\n{lines}\n{wrong}")
    assert run(*TSC, "--module", "preserve", "--noEmit", "game.ts", cwd=tmp_path) == ""
