import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from waiting import wait_for_item, wait_for_notice, wait_until

TRACES = Path(__file__).resolve().parent.parent / "data" / "traces"


def state(editor):
    return editor.fact("debugger") or {}


def rows(editor, phase):
    return [name for name in editor.items() if name.startswith(f"row/{phase}/")]


@pytest.fixture
def leak(open_editor, tmp_path):
    """The debugger on a game that leaks two listeners in each of five levels, with its source beside it."""
    shutil.copy(TRACES / "phaser3-leak.jsonl", tmp_path / "leak.jsonl")
    (tmp_path / "game.js").write_text("".join(f"line {n} %s ##\n" for n in range(1, 30)))
    editor = open_editor("debug", "leak.jsonl")
    wait_until(editor, lambda: state(editor).get("records") == 1827, "the trace")
    return editor


def test_scrubbing_shows_each_moment(leak):
    assert (state(leak)["findings"], len(rows(leak, "ghost"))) == (2, 10)
    left, top, right, bottom = leak.rect("scrubber")
    y = (top + bottom) / 2
    leak.drag((right - 2, y), (left + (right - left) * 0.4, y))
    assert abs(state(leak)["cursor"] - 1827 * 0.4) < 5
    assert len(rows(leak, "ghost")) == 2 and leak.shows("Suspect ghost")
    leak.key("shift+F6", "shift+F6")
    assert state(leak)["cursor"] == 0 and leak.shows("No findings at this moment")
    leak.key("F6", "F6")
    assert len(rows(leak, "ghost")) == 4 and leak.shows("Confirmed ghost")
    leak.click("debugger/Levels")
    assert leak.shows("Level#2 closed") and len(rows(leak, "ghost")) == 2
    leak.click("debugger/Lifetimes")
    assert leak.shows("4 ghosts")


def test_a_breakpoint_stops_the_cursor_on_a_ghost(leak):
    leak.click("breakpoint menu")
    leak.click("debug.break_on_ghosts")
    leak.key("ctrl+Home", "F9")
    record = json.loads((TRACES / "phaser3-leak.jsonl").read_text().splitlines()[state(leak)["cursor"] - 1])
    assert record["t"] == "deliver" and leak.shows("Breakpoint: ghost")
    assert f"row/ghost/{record['sub']}" in leak.items() and state(leak)["selected"] == str(record["sub"])


def test_a_finding_leads_to_its_rows_and_its_line(leak, tmp_path):
    assert leak.shows("line 20 %s ##")
    leak.click("finding/game.js:21")
    leak.click("Show rows")
    assert leak.fact("subscriber_rows") == 6 and len(rows(leak, "ghost")) == 5
    assert f"row/ghost/{state(leak)['selected']}" in leak.items()
    leak.click("Copy, export and more")
    leak.click("debug.export_csv")
    leak.choose_file(tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text().count("game.js:21") == 6

    (tmp_path / "edit.py").write_text("import sys; open('opened', 'w').write(' '.join(sys.argv[1:]))")
    leak.command("source editor")
    leak.fill("editor command", sys.executable + " edit.py {file} {line}")
    leak.click("source")
    opened = tmp_path / "opened"
    leak.wait(lambda: opened.exists() and opened.read_text() == f"{tmp_path / 'game.js'} 21", "the editor")


def test_the_command_honours_what_the_window_accepts(leak, waydown):
    leak.click("Accept\u2026")
    leak.key("Return")
    leak.send()
    leak.type("It counts across levels")
    leak.key("Return")
    assert state(leak)["findings"] == 1
    report = json.loads(waydown("ghosts", "leak.jsonl", "--json").stdout)
    assert [(each["site"], each["reason"]) for each in report["accepted"]] == [
        ("game.js:20", "It counts across levels")]


def test_a_lost_listener_leads_to_the_event_that_it_missed(open_editor):
    editor = open_editor(TRACES / "phaser3-sweep.jsonl")
    records = len((TRACES / "phaser3-sweep.jsonl").read_text().splitlines())
    wait_until(editor, lambda: state(editor).get("records") == records, "the trace")
    assert editor.shows("Confirmed lost listener")
    editor.click("Missed event")
    assert "event/score" in editor.items() and editor.shows("event on trace line")
    editor.click("Mute this topic")
    assert "event/score" not in editor.items()
    editor.click("Show rows")
    assert editor.shows("was swept away in a remove-all by Level#1 at game.js:22")


def test_a_growing_file_is_followed_and_its_damage_named(open_editor, tmp_path):
    trace = tmp_path / "live.jsonl"
    trace.write_text('{"t":"sub","sub":1,"topic":"coin","scope":"A"}\noops\n{"t":"clo')
    editor = open_editor("debug", trace)
    editor.wait_for_text("is cut short")
    assert editor.shows("Line 2: not one whole JSON object")
    with trace.open("a") as file:
        file.write('se","scope":"A"}\n{"t":"pub","event":1,"topic":"coins"}')
    wait_until(editor, lambda: rows(editor, "ghost"), "the ghost")
    editor.click("debugger/Events")
    editor.click("event/coins")
    assert editor.shows('listens to "coin", which is nearly the same name')
    trace.write_text('{"t":"open","scope":"B"}\n')
    editor.wait(lambda: state(editor).get("records") == 1, "the new run")


def test_a_long_load_can_be_stopped_and_keeps_what_was_read(open_editor, tmp_path):
    trace = Path(shutil.copy(TRACES / "phaser3-leak.jsonl", tmp_path / "endless.jsonl"))
    try:
        os.truncate(trace, 1 << 40)  # A hole takes no room on disk, and far longer to read than any test.
        editor = open_editor("debug", trace)
        editor.wait_for_text("1,827 records so far")
        editor.click("Stop here")
        wait_for_item(editor, "only partly read")
        assert (state(editor)["records"], state(editor)["findings"]) == (1827, 2)
    finally:
        trace.unlink()


def test_a_peak_between_two_samples_of_the_plot_is_counted(open_editor, tmp_path):
    quiet = [{"t": "pub", "event": n, "topic": "tick"} for n in range(10_000)]
    burst = [{"t": "sub", "sub": n, "topic": "coin"} for n in range(3)]
    burst += [{"t": "unsub", "sub": n, "why": "explicit"} for n in range(3)]
    records = [*quiet[:5_020], *burst, *quiet[5_020:]]
    (tmp_path / "burst.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    editor = open_editor("debug", "burst.jsonl")
    wait_until(editor, lambda: state(editor).get("records") == len(records), "the trace")
    editor.click("debugger/Lifetimes")
    assert editor.shows("peak 3")


def test_the_tables_open_on_the_games_own_rows(leak):
    own = leak.fact("subscriber_rows")
    assert own < 20
    leak.click("engine listeners")
    leak.wait(lambda: leak.fact("subscriber_rows") > 3 * own, "the engine's rows")


def test_a_card_has_a_fix_to_copy(open_editor, tmp_path):
    shutil.copy(TRACES / "phaser3-leak.jsonl", tmp_path / "leak.jsonl")
    (tmp_path / "game.js").write_text("bus.on('coin', this.pay, this);\n" * 30)
    editor = open_editor("debug", "leak.jsonl")
    wait_until(editor, lambda: state(editor).get("records") == 1827, "the trace")
    assert editor.shows("bus.off('coin', this.pay, this)")
    editor.click("fix code")
    wait_for_notice(editor, "Copied the fix")
