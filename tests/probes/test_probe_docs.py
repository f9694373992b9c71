import os
import shutil
import subprocess
import sys

import pytest
from doc_examples import OTHERS
from probing import GAMES, confirmed, headless_love, judge, need, need_module


def run_copied(command, folder):
    """With no search path to the checkout, so that the file which `waydown probe` wrote must do."""
    done = subprocess.run(command, cwd=folder, env={**os.environ, **headless_love(folder)},
                          capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize("example", OTHERS, ids=lambda example: example.file)
def test_an_example_finds_its_leak_until_it_is_fixed(waydown, tmp_path, example, fixed):
    probe, game, ghosts = example.commands
    for module in "blinker", "pyglet":
        if f"import {module}" in example.source:
            need_module(module)
    example.write(tmp_path, fixed)
    assert waydown(*probe[1:]).returncode == 0
    run_copied([sys.executable if game[0] == "python3" else need(game[0]), *game[1:]], tmp_path)
    assert waydown(*ghosts[1:]).returncode == (0 if fixed else 1)
    assert confirmed(judge(waydown)) == example.findings(fixed)


def test_the_lua_example_works_in_love(waydown, tmp_path):
    [example] = [example for example in OTHERS if example.file == "game.lua"]
    example.write(tmp_path, fixed=False)
    shutil.copytree(GAMES / "love", tmp_path, dirs_exist_ok=True)
    waydown("probe", "lua")
    run_copied([need("love"), ".", "game.lua"], tmp_path)
    assert confirmed(judge(waydown)) == example.findings(fixed=False)


def test_an_es_module_can_import_the_probes(waydown, tmp_path):
    waydown("probe", "node")
    waydown("probe", "phaser")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "game.js").write_text("""import {start} from './waydown-node.cjs';
        import './waydown-phaser.js';
        import Emitter from 'node:events';
        const bus = new Emitter(), probe = start().watch(bus);
        for (const name of 'ab') { probe.open(name); bus.on('score', waydown.attach); probe.close(name); }""")
    run_copied([need("node"), "game.js"], tmp_path)
    assert [finding["site"] for finding in judge(waydown)["findings"]] == ["game.js:5"]
