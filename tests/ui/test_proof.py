"""The proof in the edit screen."""

import json

import pytest
from designer import Designer
from PIL import ImageChops
from waiting import wait_for_item, wait_for_proof


@pytest.fixture
def editor(open_editor, root, tmp_path):
    """A red key for the vault's door and one for the pantry's, so the level is sound."""
    level = json.loads((root / "levels/broken/softlock.level.json").read_text())
    level["objects"] = [o for o in level["objects"] if o["id"] != "note"]
    level["objects"].append({"id": "spare", "type": "key", "x": 6, "y": 5, "color": "red"})
    (tmp_path / "cellar.level.json").write_text(json.dumps(level))
    editor = open_editor("cellar.level.json")
    wait_for_proof(editor, "proved")
    return editor


def delete(editor, tile):
    Designer(editor).click(tile)
    editor.key("Delete")


def changed_by(editor, action, tile):
    """Whether switching an overlay off changes the picture of that tile."""
    designer = Designer(editor)
    box = (*designer.at(tile[0] - 0.45, tile[1] - 0.45), *designer.at(tile[0] + 0.45, tile[1] + 0.45))
    editor.hover(action)
    before = editor.screenshot().crop(box)
    editor.click(action)
    editor.send()
    after = editor.screenshot().crop(box)
    editor.click(action)
    return ImageChops.difference(before, after).getbbox() is not None


def test_break_a_level_watch_the_softlock_and_undo(editor):
    assert editor.shows("Proved · 16 moves to win")

    delete(editor, (6, 5))
    wait_for_proof(editor, "broken")
    assert editor.shows("Broken · a player can get stuck")
    assert editor.shows("After the red key is spent on door 'pantry-door'")

    editor.click("offer/softlock")
    assert editor.fact("mode") == "play"
    editor.wait(lambda: editor.fact("play")["turns"] == 7, "the witness to end")
    result = editor.fact("play")
    assert (result["player"], result["keys"], result["won"]) == ([4, 6], {}, False)

    editor.key("Escape")
    editor.key("ctrl+z")
    wait_for_proof(editor, "proved")
    assert "problem/softlock" not in editor.items()


def test_each_overlay_marks_its_own_tiles(editor):
    delete(editor, (6, 5))
    wait_for_proof(editor, "broken")
    assert changed_by(editor, "proof.path", (10, 3))
    assert changed_by(editor, "proof.no_return", (4, 5))
    assert not changed_by(editor, "proof.unreached", (13, 1))

    delete(editor, (4, 2))
    wait_for_proof(editor, "broken")
    assert editor.shows("Broken · no way to win")
    assert changed_by(editor, "proof.unreached", (13, 1))


def test_the_shortest_win_can_be_watched(editor):
    editor.click("proof.watch")
    editor.wait(lambda: editor.fact("play")["won"], "the win")
    assert editor.fact("play")["turns"] == 16


def test_a_level_too_large_is_unknown_and_a_longer_search_can_be_stopped(open_editor, tmp_path):
    # Each tick adds one in all, by a way so long that no machine ends the search before the click.
    actions = ["trigger", "decrement"] * 100 + ["trigger"]
    (tmp_path / "clock.level.json").write_text(json.dumps({
        "format": "waydown-level", "version": 1, "width": 2, "height": 1, "tiles": [".."], "objects": [
            {"id": "start", "type": "start", "x": 0, "y": 0},
            {"id": "exit", "type": "waydown", "on": [{"topic": "end", "do": "trigger"}]},
            {"id": "clock", "type": "counter", "count": 2_000_000_000, "publishes": "end",
             "on": [{"topic": "game.tick", "do": action} for action in actions]}]}))
    editor = open_editor("clock.level.json")
    wait_for_proof(editor, "unknown")
    editor.hover("proof.badge")
    editor.wait_for_text("The search ran out of")
    editor.click("proof.further")
    wait_for_item(editor, "proof.stop")
    editor.click("proof.stop")
    wait_for_proof(editor, "unknown")
    editor.hover("proof.badge")
    editor.wait_for_text("The search was cancelled")


def test_the_badge_fits_a_small_window_at_double_size(editor):
    delete(editor, (6, 5))
    wait_for_proof(editor, "broken")
    editor.menu("View", "Interface scale", "view.scale_200")
    editor.send()
    assert editor.rect("proof.badge")[2] <= editor.display.size[0]
    assert editor.shows("Broken")
