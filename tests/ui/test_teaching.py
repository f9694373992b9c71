"""The Teach mode: the curriculum, publishing, and runs that come back."""

import csv
import json

from browser import PHONE, Browser
from waiting import wait_for_notice, wait_until

from teaching.courses import SCHOOL, level, publish, run_of, thing, write_campaign


def untaught(editor):
    mechanics = wait_until(editor, lambda: editor.fact("curriculum"), "the proofs")["mechanics"]
    return [(row["name"], cell["level"]) for row in mechanics for cell in row["levels"] if cell["untaught"]]


def test_a_published_campaign_comes_back_as_a_heat_map(open_editor, root, tmp_path):
    editor = open_editor()
    editor.menu("File", "file.publish")
    editor.choose_file(tmp_path / "game.html")
    wait_for_notice(editor, "Published game.html")

    moves = json.loads((root / "levels/replays/01-gatehouse.replay.json").read_text())["moves"]
    with Browser(tmp_path) as browser:
        browser.open(tmp_path / "game.html", PHONE)
        assert "Your moves are recorded" in browser.find("#welcome").text
        browser.tap("#play")
        browser.wait_for_dialog(None)
        stood = [browser.outcome()["player"]]
        for number, move in enumerate(moves[:6]):
            browser.keys(move) if number % 2 else browser.tap(f"#pad [data-command={move}]")
            stood.append(browser.outcome()["player"])
        run = browser.save_run("Ann")
        code = browser.copy_code()
    assert json.loads(run.read_text())["attempts"][0]["moves"] == moves[:6]

    editor.menu("File", "file.open")
    editor.choose_file(run)
    wait_until(editor, lambda: editor.fact("playtest_runs") == 1, "the run")
    heat = editor.fact("heat")
    assert {(x, y) for x, y, _ in heat} == {tuple(tile) for tile in stood}
    assert sum(visits for _, _, visits in heat) == len(stood)
    editor.paste(code)
    wait_until(editor, lambda: editor.shows("1 skipped") and editor.fact("playtest_runs") == 1, "the code")

    editor.click("playtest lists/Runs")
    editor.click("run/0")
    editor.wait_for_text("From a playtest")
    assert editor.fact("play")["player"] == stood[-1]


def test_the_curriculum_follows_a_reordering(open_editor, tmp_path):
    ring = thing("announcer", 1, messages=["Ouch"], teaches=["spikes"])
    spiky = level([thing("spikes", 1), thing("waydown", 2)], name="Spiky")
    editor = open_editor(write_campaign(tmp_path, [level([ring, thing("waydown", 2)]), spiky]))
    editor.click("mode.teach")
    assert untaught(editor) == [] and editor.shows("waydown is used, but no level teaches it")
    editor.click("earlier/1")
    editor.send()
    assert editor.fact("curriculum") and untaught(editor) == [("spikes", 0)]

    editor.click("watch/0")
    editor.wait_for_text("This is where it goes wrong")
    assert editor.fact("play")["player"] == [1, 0]
    editor.click("mode.teach")
    editor.click("lesson/spikes/1")
    editor.wait(lambda: editor.fact("selection") == ["announcer1"], "the selection")
    assert (editor.fact("mode"), editor.fact("current_level")) == ("edit", 1)


def test_moments_are_watched_and_exported(open_editor, waydown, tmp_path):
    campaign = write_campaign(tmp_path, SCHOOL)
    page = publish(waydown, campaign, tmp_path / "a.html")
    (tmp_path / "runs").mkdir()
    run = run_of(page, "Bob", (0, "RDURR", "won"), (1, "RRRR", "unfinished"))
    (tmp_path / "runs/bob.run.json").write_text(json.dumps(run))
    (tmp_path / "runs/cut.run.json").write_text(json.dumps(run)[:50])
    editor = open_editor(campaign)
    editor.command("Playtests")
    editor.click("playtests.open")
    editor.choose_file(tmp_path / "runs")
    wait_until(editor, lambda: editor.fact("playtest_runs") == 1, "the runs")
    editor.click("playtest lists/Files")
    editor.wait_for_text("Skipped cut.run.json")

    editor.click("CSV")
    editor.click("playtests.export_levels")
    editor.choose_file(tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").open()))
    assert [(row["wins"], row["shortest_win"], row["unwinnable"]) for row in rows] == [
        ("1", "3", "0"), ("0", "7", "1")]

    editor.click("playtest level/1")
    editor.click("playtest lists/Moments")
    editor.click("moment/0")
    editor.wait_for_text("From a playtest")
    assert editor.shows("Bob could no longer win") and editor.fact("play")["player"] == [3, 0]


def test_a_replay_that_ends_stuck_says_both_things(open_editor, waydown, tmp_path):
    write_campaign(tmp_path, SCHOOL)
    waydown("play", "1.level.json", "--moves", "RRR", "--record", "a.replay.json")
    editor = open_editor("a.replay.json")
    editor.wait_for_text("The replay passes, but the level cannot be won after move 3")


def test_the_tour_leaves_the_campaign_as_it_was(open_editor):
    editor = open_editor()
    levels = editor.fact("levels")
    editor.command("levels that teach")
    assert untaught(editor) == []
    editor.click("Next")
    editor.wait(lambda: untaught(editor), "a finding")
    editor.click("Next")
    editor.click("Next")
    wait_until(editor, lambda: editor.fact("playtest_runs") == 12, "the bots")
    assert editor.fact("heat") and "moment/0" in editor.items()
    editor.click("Finish")
    editor.wait_for_text("Drop runs here")
    assert (editor.fact("levels"), editor.fact("unsaved")) == (levels, False)
