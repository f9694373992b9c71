"""The window of the Windows program, under Wine."""

import json
import shutil
import subprocess

import pytest
from designer import Designer

pytestmark = pytest.mark.windows


@pytest.fixture
def set_dpi():
    def set_to(dpi):
        subprocess.run(["wine", "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels",
                        "/t", "REG_DWORD", "/d", str(dpi), "/f"], check=True, stdout=subprocess.DEVNULL)
    yield set_to
    set_to(96)


def quit_editor(editor):
    editor.xdotool("key", "ctrl+q")
    assert editor.process.wait(60) == 0


def test_the_scale_follows_the_monitor(open_editor, set_dpi):
    heights = []
    for dpi in 96, 192, 96:
        set_dpi(dpi)
        editor = open_editor()
        _, top, _, bottom = editor.rect("menu/File")
        heights.append(bottom - top)
        quit_editor(editor)
    assert heights[1] == pytest.approx(2 * heights[0], abs=2) and heights[2] == heights[0]


def test_a_file_is_opened_by_the_systems_dialog_and_its_edits_survive_a_kill(open_editor, root, tmp_path):
    shutil.copy(root / "levels/tour/crypt.level.json", tmp_path / "a.level.json")
    editor = open_editor()
    editor.choose_file(tmp_path / "a.level.json", key="ctrl+o")
    designer = Designer(editor)
    editor.wait(lambda: designer.level() == json.loads((tmp_path / "a.level.json").read_text()), "the level")
    editor.key("ctrl+a", "Delete")
    edited = designer.level()
    editor.wait(lambda: list(tmp_path.glob(".state/waydown/recovery/*.json")), "the autosave")
    editor.kill()

    editor = open_editor()
    editor.click("Recover")
    assert editor.fact("level") == edited != json.loads((tmp_path / "a.level.json").read_text())
    editor.key("ctrl+s")
    quit_editor(editor)
    assert json.loads((tmp_path / "a.level.json").read_text()) == edited
    assert list(tmp_path.glob(".state/waydown/recovery/*")) == []
    assert json.loads((tmp_path / ".config/waydown/settings.json").read_text())["recent"] == [
        f"Z:{tmp_path}/a.level.json"]
