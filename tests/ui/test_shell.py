import json
import signal
import time

import pytest


def level_file(path, name):
    path.write_text(json.dumps({"format": "waydown-level", "version": 1, "name": name,
                                "width": 8, "height": 6,
                                "rooms": [{"id": "hall", "x": 1, "y": 1, "w": 4, "h": 3}],
                                "objects": [{"id": "start", "type": "start", "x": 2, "y": 2}]}))
    return path


def nudge_the_start(editor):
    editor.key("ctrl+a", "Right")
    assert editor.fact("level")["objects"][0]["x"] == 3


def test_opens_on_the_learning_campaign_with_no_shortcut_clash(open_editor):
    editor = open_editor()
    assert len(editor.fact("levels")) >= 8
    assert editor.fact("action_clashes") == []
    editor.key("F1")
    assert editor.shows("Ctrl+S")


def test_an_idle_editor_draws_nothing(open_editor):
    editor = open_editor()

    def rests():
        before = editor.frame()["frame"]
        time.sleep(1.5)
        return editor.frame()["frame"] == before

    assert editor.wait(rests, "the editor to stop drawing")


def test_work_is_recovered_after_a_kill(open_editor, tmp_path):
    file = level_file(tmp_path / "a.level.json", "Cellar")
    editor = open_editor(file)
    nudge_the_start(editor)
    editor.wait(lambda: list(tmp_path.glob(".state/waydown/recovery/*.json")), "the autosave")
    editor.kill()
    assert json.loads(file.read_text())["objects"][0]["x"] == 2

    editor = open_editor()
    editor.click("Recover")
    assert editor.fact("unsaved")
    editor.key("ctrl+s")
    assert json.loads(file.read_text())["objects"][0]["x"] == 3
    assert not list(tmp_path.glob(".state/waydown/recovery/*"))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_request_to_stop_writes_a_last_autosave(open_editor, tmp_path, stop):
    # The editor leaves a signal alone if it starts with it ignored, as it may be for the tests.
    before = signal.signal(stop, signal.SIG_DFL)
    editor = open_editor(level_file(tmp_path / "a.level.json", "Cellar"))
    signal.signal(stop, before)
    nudge_the_start(editor)
    editor.process.send_signal(stop)
    assert editor.process.wait(60) == -stop
    for folder in ".state", ".state/waydown", ".state/waydown/recovery", ".config", ".config/waydown":
        assert (tmp_path / folder).stat().st_mode & 0o777 == 0o700

    editor = open_editor()
    editor.click("Recover")
    assert editor.fact("level")["objects"][0]["x"] == 3


def test_a_new_campaign_is_saved_and_reopened_at_its_level(open_editor):
    editor = open_editor()
    editor.menu("File", "file.new_campaign")
    editor.key("ctrl+shift+n", "ctrl+s")
    editor.choose_file("mine")
    editor.xdotool("key", "ctrl+q")
    assert editor.process.wait(60) == 0

    editor = open_editor()
    assert editor.fact("levels") == ["untitled.level.json", "untitled-2.level.json"]
    assert editor.fact("current_level") == 1


@pytest.mark.parametrize("target, item", [("level/2", "Duplicate level"), ((640, 360), "Play from")])
def test_escape_closes_a_context_menu(open_editor, target, item):
    editor = open_editor()
    editor.click(target, button=3)
    assert editor.shows(item)
    editor.key("Escape")
    assert not editor.shows(item)


def test_quitting_asks_about_unsaved_work(open_editor, tmp_path):
    file = level_file(tmp_path / "a.level.json", "Cellar")
    editor = open_editor(file)
    nudge_the_start(editor)
    editor.key("ctrl+q")
    editor.click("Cancel")
    editor.key("ctrl+q")
    editor.xdotool("key", "Return")
    assert editor.process.wait(60) == 0
    assert json.loads(file.read_text())["objects"][0]["x"] == 3
    assert not list(tmp_path.glob(".state/waydown/recovery/*"))


def test_a_file_changed_on_disk_reloads_and_undoes(open_editor, tmp_path):
    editor = open_editor(level_file(tmp_path / "a.level.json", "Before"))
    level_file(tmp_path / "a.level.json", "Changed elsewhere")
    editor.wait(lambda: editor.fact("levels") == ["Changed elsewhere"], "the reload")
    editor.key("ctrl+z")
    assert editor.fact("levels") == ["Before"]


def test_a_campaign_is_reordered_and_saved_with_any_text(open_editor, tmp_path):
    editor = open_editor()
    first, second, *_ = editor.fact("levels")
    editor.drag("level/1", "level/2")
    assert editor.fact("levels")[:2] == [second, first]
    editor.fill("campaign name", "é Ключ 鍵 😀 100%s ##x")
    editor.click("campaign name")
    editor.key("End")
    editor.type("!")
    editor.key("ctrl+s")
    editor.choose_file("уровни")
    saved = json.loads((tmp_path / "уровни.campaign.json").read_text(encoding="utf-8"))
    assert saved["name"] == "é Ключ 鍵 😀 100%s ##x!"
    assert json.loads((tmp_path / saved["levels"][0]).read_text())["name"] == second


def test_scale_and_recent_files_are_remembered(open_editor, tmp_path):
    editor = open_editor(level_file(tmp_path / "a.level.json", "Cellar"))
    _, top, _, bottom = editor.rect("menu/File")
    editor.command("scale 200")
    editor.xdotool("key", "ctrl+q")
    assert editor.process.wait(60) == 0

    editor = open_editor()
    _, large_top, _, large_bottom = editor.rect("menu/File")
    assert large_bottom - large_top == pytest.approx(2 * (bottom - top), abs=2)
    editor.menu("File", "Open recent", "a.level.json")
    assert editor.fact("levels") == ["Cellar"]


def test_settings_of_a_newer_release_are_left_alone(open_editor, tmp_path):
    file = tmp_path / ".config/waydown/settings.json"
    file.parent.mkdir(parents=True)
    file.write_text('{"format": "waydown-settings", "version": 99}')
    editor = open_editor()
    editor.xdotool("key", "ctrl+q")
    assert editor.process.wait(60) == 0
    assert json.loads(file.read_text())["version"] == 99
