"""The Windows and the Linux program print and write the same bytes."""

import shutil
import subprocess

import pytest

CAMPAIGN = "уровни/learning.campaign.json"
COMMANDS = {
    "check": ["check", CAMPAIGN, "уровни/tour/chatty-key.level.json", "--json", "--curriculum"],
    "witnesses": ["check", "data/designer/cave-sequence-break.level.json", "data/import/cellar.tmx",
                  "--witnesses", "out/é"],
    "play": ["play", "уровни/tour/tour.campaign.json", "--moves", "R" * 14, "--teardown", "none",
             "--record", "out/a.replay.json", "--trace", "out/鍵.jsonl"],
    "fmt": ["fmt", "data/frozen/v1-played.level.json", "data/frozen/v2.campaign.json"],
    "render": ["render", "уровни/14-guardroom.level.json", "-o", "out/a.png"],
    "graph": ["render", "уровни/10-master-key.level.json", "--graph", "-o", "out/a.png"],
    "import": ["import", "data/import/cellar.tmx", "-o", "out/tiled"],
    "ldtk": ["import", "data/import/attic.ldtk", "-o", "out/ldtk"],
    "export": ["export", CAMPAIGN, "-o", "out/maps"],
    "publish": ["publish", CAMPAIGN, "-o", "out/a.html"],
    "playtests": ["playtests", "data/frozen/v1.run-code.txt", "data/frozen/v1-played.level.json", "--json"],
    "ghosts": ["ghosts", "data/frozen/v1.jsonl"],
    "probe": ["probe", "phaser"],
    "schema": ["schema", "уровни/examples/shop.level.json"],
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_gives_the_same_bytes(root, program, tmp_path, name):
    def run(which, folder):
        shutil.copytree(root / "levels", folder / "уровни")
        for part in "designer", "frozen", "import":
            shutil.copytree(root / "tests/data" / part, folder / "data" / part)
        (folder / "out").mkdir()
        done = subprocess.run([which, *COMMANDS[name]], cwd=folder, capture_output=True, timeout=300)
        assert done.returncode in (0, 1), done.stderr
        files = {str(file.relative_to(folder)): file.read_bytes()
                 for file in folder.rglob("*") if file.is_file()}
        return {"status": done.returncode, "output": done.stdout, **files}

    windows, linux = run(program, tmp_path / "windows"), run(root / "build/waydown", tmp_path / "linux")
    assert sorted(windows) == sorted(linux)
    assert [key for key in linux if windows[key] != linux[key]] == []
