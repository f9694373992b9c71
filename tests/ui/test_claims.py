"""Claims, verdicts across a campaign, the last chance to win and the lock-and-key graph."""

import json
import shutil

from designer import Designer
from test_dungeon import reach
from test_first_level import take_picture, walk
from waiting import wait_for_item, wait_for_proof


def open_copy(open_editor, tmp_path, file):
    shutil.copy(file, tmp_path)
    return open_editor(file.name)


def test_a_sequence_break_is_claimed_watched_mended_and_proved(open_editor, root, tmp_path):
    editor = open_copy(open_editor, tmp_path, root / "tests/data/designer/cave-sequence-break.level.json")
    designer = Designer(editor)
    wait_for_proof(editor, "proved")
    designer.click(designer.tile("rocs"))
    editor.click(reach(editor, "Required"))
    wait_for_proof(editor, "broken")
    assert editor.shows("rocs can be skipped")

    editor.click("offer/skippable")
    left, top, right, bottom = editor.rect("replay/scrubber")
    editor.click((right - 2, (top + bottom) / 2))
    editor.wait(lambda: editor.fact("play")["won"], "the skip to win")
    assert "feather" not in editor.fact("play")["keys"]

    editor.key("Escape")
    designer.use("door", (26, 3))  # closes the way round the pit
    wait_for_proof(editor, "proved")
    assert designer.part("rocs")["required"]


def test_a_click_in_the_graph_goes_to_the_object(open_editor, root, tmp_path):
    editor = open_copy(open_editor, tmp_path, root / "tests/data/designer/cave-sequence-break.level.json")
    editor.click("proof.graph")
    wait_for_item(editor, "logic/lock1")
    take_picture(editor, "lock-graph")
    editor.click("logic/lock1")
    editor.wait(lambda: "logic/canvas" not in editor.items(), "the graph to close")
    editor.key("Delete")
    assert "lock1" not in [part["id"] for part in Designer(editor).level()["objects"]]


def test_the_level_list_has_each_verdict(open_editor, root, tmp_path):
    names = [str(root / "levels" / f"{name}.level.json") for name in ("examples/shop", "broken/softlock")]
    campaign = {"format": "waydown-campaign", "version": 1, "levels": names}
    (tmp_path / "two.campaign.json").write_text(json.dumps(campaign))
    editor = open_editor("two.campaign.json")
    editor.wait(lambda: [editor.fact(f"verdict/{n}") for n in (1, 2)] == ["proved", "broken"], "the verdicts")


def test_the_timeline_marks_the_move_that_lost_the_level(open_editor, waydown, root, tmp_path):
    file = root / "levels/broken/softlock.level.json"
    moves = json.loads(waydown("check", file, "--json").stdout)["levels"][0]["findings"][0]["moves"]
    editor = open_copy(open_editor, tmp_path, file)
    editor.key("F5")
    walk(editor, moves + "DD")
    editor.wait_for_text(f"No win since move {len(moves)}")
    assert "timeline/no win" in editor.items()
