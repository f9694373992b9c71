import json
import shutil

import pytest
from PIL import Image, ImageChops
from waiting import wait_for_proof

THROUGH_THE_CELLAR = "R" * 12
TO_THE_SLAB = "RRRDDRR"
KEYS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right", "W": "space", "H": "h", "Q": "q"}


@pytest.fixture
def editor(open_editor, root, tmp_path):
    """Playing a copy of the tour's campaign."""
    shutil.copytree(root / "levels/tour", tmp_path, dirs_exist_ok=True)
    editor = open_editor("tour.campaign.json")
    editor.key("F5")
    return editor


def walk(editor, moves):
    editor.key(*(KEYS[letter] for letter in moves))


def choose_teardown(editor, name):
    editor.click("teardown")
    editor.click("teardown/" + name)


def tile(editor, x, y):
    camera = editor.fact("play_camera")
    return camera["x"] + (x + 0.5) * camera["tile"], camera["y"] + (y + 0.5) * camera["tile"]


def said_by(editor, source):
    return [line["text"] for line in editor.fact("play")["crawl"] if line["source"] == source]


def rows(editor, state):
    return [name for name in editor.items() if name.startswith(f"row/{state}/")]


def test_a_campaign_with_no_teardown_has_ghost_rows_that_lead_to_the_map_and_back(editor):
    choose_teardown(editor, "none")
    editor.click("debugger/Subscribers")
    assert rows(editor, "live") and not rows(editor, "ghost")
    walk(editor, THROUGH_THE_CELLAR + TO_THE_SLAB)
    assert editor.fact("play")["level"] == 1
    assert {"statue", "rat", "plate"} <= set(editor.fact("play_ghosts"))
    editor.wait_for_text("ghost statue")

    editor.click(tile(editor, 5, 2))
    assert editor.fact("play_selected") == "statue"
    statue_row = "row/ghost/" + editor.fact("debugger")["selected"]
    editor.wait(lambda: statue_row in editor.items(), "the statue's row")
    left, top, right, bottom = editor.rect(statue_row)
    colours = editor.screenshot().convert("RGB").crop((left, top, right, bottom)).getdata()
    assert any(red > 220 and green < 130 and blue < 130 for red, green, blue in colours)

    editor.click(tile(editor, 0, 0))
    assert editor.fact("play_selected") is None
    editor.click(statue_row)
    assert editor.fact("play_selected") == "statue"

    choose_teardown(editor, "scoped")
    assert editor.fact("play")["turns"] == 19
    assert editor.fact("play_ghosts") == [] and editor.fact("debugger")["ghosts"] == 0


def test_the_buttons_play_the_game(editor):
    for _ in range(2):
        editor.click("play.right")
    assert editor.shows("A key appears in the store.")
    editor.click("play.history")
    assert len(said_by(editor, "hint")) == 2
    lines = len(editor.fact("play")["crawl"])
    editor.click("play.query")
    assert len(editor.fact("play")["crawl"]) > lines
    walk(editor, "R" * 8)
    assert "1 gold key" in editor.items()
    editor.click("play.restart")
    assert editor.fact("play")["player"] == [2, 4] and "1 gold key" not in editor.items()
    assert editor.fact("action_clashes") == []
    editor.key("Escape")
    assert editor.fact("mode") == "edit"


def test_scrubbing_rewinds_the_game_and_a_move_starts_a_branch(editor):
    walk(editor, THROUGH_THE_CELLAR + "DD")
    left, top, right, bottom = editor.rect("scrubber")
    editor.drag((right - 8, bottom - 8), (left + 1, bottom - 8))
    assert editor.fact("play")["turns"] == 0 and said_by(editor, "key") == []
    editor.key("bracketright", "bracketright")
    assert editor.fact("play")["player"] == [4, 4] and editor.shows("Rewound to turn 2")
    walk(editor, "U")
    assert editor.fact("play_moves") == "RRU"
    assert editor.fact("debugger")["cursor"] == editor.fact("debugger")["records"]


def test_a_breakpoint_on_ghosts_pauses_play(editor):
    choose_teardown(editor, "none")
    editor.key("F10")
    walk(editor, THROUGH_THE_CELLAR + "DD")
    assert editor.shows("Paused at a breakpoint")
    assert editor.fact("play_moves") == THROUGH_THE_CELLAR
    editor.key("F10")
    editor.click("play.continue")
    walk(editor, "D")
    assert editor.fact("play")["player"] == [3, 4]


def test_a_replay_is_saved_opened_scrubbed_and_judged(editor, waydown, tmp_path):
    walk(editor, THROUGH_THE_CELLAR + TO_THE_SLAB)
    editor.click("replay.save")
    editor.choose_file(tmp_path / "run.replay.json")
    assert json.loads((tmp_path / "run.replay.json").read_text())["moves"] == THROUGH_THE_CELLAR + TO_THE_SLAB
    assert waydown("replay", "run.replay.json").returncode == 0

    editor.click("replay.open")
    editor.choose_file(tmp_path / "run.replay.json")
    editor.click("replay/scrubber")
    assert editor.fact("play_position") in (9, 10) and not editor.fact("play_running")
    editor.click("speed")
    editor.click("speed/8×")
    editor.key("p")
    editor.wait_for_text("The replay passes")


def test_the_map_is_the_picture_that_render_draws_until_darkness_falls(editor, waydown, tmp_path):
    width = editor.rect("play/map")[2]
    editor.key("b")
    assert editor.rect("play/map")[2] > width and "scrubber" not in editor.items()
    while editor.fact("play_camera")["tile"] > 32:
        editor.scroll("play/map", -1)
    editor.hover("play.wait")
    waydown("render", "cellar.level.json", "-o", "cellar.png")
    camera = editor.fact("play_camera")
    far_wall = (13 * 32, 0, 17 * 32, 6 * 32)
    rendered = Image.open(tmp_path / "cellar.png").convert("RGB").crop(far_wall)

    def on_screen():
        x, y = camera["x"], camera["y"]
        return editor.screenshot().convert("RGB").crop((x, y, x + 17 * 32, y + 9 * 32)).crop(far_wall)

    assert max(most for _, most in ImageChops.difference(on_screen(), rendered).getextrema()) <= 2
    editor.key("n")
    assert len(on_screen().getcolors()) == 1


def test_the_tour_goes_through_the_faults_to_the_cure(open_editor):
    editor = open_editor()
    editor.menu("Help", "help.tour")

    def finish_run():
        editor.key(*["bracketright"] * len(editor.fact("play_moves")))

    editor.wait(lambda: len(said_by(editor, "key")) == 3, "the key to repeat itself")
    for sign in ("The cure: subscribe once", "ghost statue", "A new bus", "2 control pads", "Scopes cure"):
        editor.click("Next")
        finish_run()
        assert editor.shows(sign)
    assert editor.fact("debugger")["findings"] == 0
    editor.click("Finish")
    assert "Next" not in editor.items() and editor.fact("play_moves") == ""


def test_a_witness_gets_the_whole_window_and_ends_with_its_explanation(open_editor, root):
    editor = open_editor(root / "levels/broken/softlock.level.json")
    wait_for_proof(editor, "broken")
    editor.click("offer/softlock")
    assert "scrubber" not in editor.items()
    editor.key(*["bracketright"] * len(editor.fact("play_moves")))
    assert editor.shows("This is where it goes wrong") and editor.shows("can never")
    editor.click("play.stop")
    editor.key("F5")
    assert "scrubber" in editor.items()
