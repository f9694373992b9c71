import pytest

FILES = {"phaser": "waydown-phaser.js", "node": "waydown-node.cjs", "python": "waydown_probe.py",
         "web": "waydown-web.js", "lua": "waydown_probe.lua"}
TYPES = {"phaser": ["waydown-phaser.d.ts"], "web": ["waydown-web.d.ts"], "node": ["waydown-node.d.cts"]}


@pytest.mark.parametrize("name, file", FILES.items())
def test_it_writes_the_probe_and_says_how_to_use_it(waydown, tmp_path, name, file):
    done = waydown("probe", name)
    assert done.returncode == 0 and f"Wrote {file}" in done.stdout and "run: waydown" in done.stdout
    assert {path.name for path in tmp_path.iterdir()} == {file, *TYPES.get(name, [])}
    assert "MIT licence" in (tmp_path / file).read_text().splitlines()[0]
    again = waydown("probe", name)
    assert again.returncode == 0 and "up to date" in again.stdout


def test_it_replaces_a_changed_file_only_when_forced(waydown, tmp_path):
    file = tmp_path / FILES["lua"]
    file.write_text("-- mine")
    refused = waydown("probe", "lua")
    assert (refused.returncode, file.read_text()) == (2, "-- mine") and "--force" in refused.stderr
    assert waydown("probe", "lua", "--force").returncode == 0 and "Probe" in file.read_text()


@pytest.mark.posix
def test_it_does_not_write_through_a_dangling_link(waydown, tmp_path):
    (tmp_path / FILES["lua"]).symlink_to("elsewhere")
    assert waydown("probe", "lua").returncode == 2 and not (tmp_path / "elsewhere").exists()


def test_an_unknown_name_gets_the_list(waydown):
    done = waydown("probe", "godot")
    assert done.returncode == 2 and all(name in done.stderr for name in FILES)
