"""`waydown publish`, and its page in Chromium."""

import io
import json

import pytest
from browser import DESKTOP, PHONE
from courses import SCHOOL, level, publish, thing, write_campaign
from jsonschema import Draft202012Validator
from PIL import Image, ImageChops
from random_rules import random_case

PLAY_ALL = """arguments[0].map(([index, moves]) => {
  const game = new Game([page.published.levels[index]]);
  for (const letter of moves) game.move(letter);
  return game.level.looping ? 'event-loop' : game.outcome();
})"""


def start(browser, page, size=DESKTOP):
    browser.open(page, size)
    browser.ask("localStorage.clear()")
    browser.reload()
    browser.find("#play").click()
    browser.wait_for_dialog(None)


def played(waydown, file, moves):
    result = json.loads(waydown("play", file, "--moves", moves, "--json").stdout)
    return result["error"]["kind"] if "error" in result else result


def test_every_case_plays_as_it_should(browser, waydown, root, tmp_path):
    cases = [json.loads(line) for name in ["cases.jsonl", "cases-2.jsonl"]
             for line in (root / "tests/data/levels" / name).read_text().splitlines()]
    campaign = write_campaign(tmp_path, [case["level"] for case in cases])
    browser.open(publish(waydown, campaign, tmp_path / "a.html"))
    plays = [(index, play) for index, case in enumerate(cases) for play in case["plays"]]
    results = browser.ask(PLAY_ALL, [(index, play["moves"]) for index, play in plays])
    assert len(results) == len(plays) > 500
    for (index, play), result in zip(plays, results):
        result["crawl"] = [line for line in result["crawl"] if line["source"]]
        assert {field: result[field] for field in play["result"]} == play["result"], cases[index]["name"]

    # The cases leave out the game's own lines, History and Query, so there the program is the judge.
    asking = [(index, "".join(move + "Q" for move in case["plays"][0]["moves"]) + "H")
              for index, case in enumerate(cases) if case["plays"]]
    for (index, moves), result in zip(asking, browser.ask(PLAY_ALL, asking)):
        assert result == played(waydown, f"{index}.level.json", moves), cases[index]["name"]


def test_random_types_play_as_in_the_program(browser, waydown, root, tmp_path):
    cases = [random_case(seed) for seed in range(150)]
    cases.append((json.loads((root / "levels/broken/event-loop.level.json").read_text()), "URRR"))
    browser.open(publish(waydown, write_campaign(tmp_path, [case[0] for case in cases]), tmp_path / "a.html"))
    results = browser.ask(PLAY_ALL, [(index, case[1]) for index, case in enumerate(cases)])
    for index, result in enumerate(results):
        assert result == played(waydown, f"{index}.level.json", cases[index][1]), f"seed {index}"
    assert results[-1] == "event-loop"


def test_the_campaign_is_one_small_file_that_asks_for_nothing(browser, waydown, root, tmp_path):
    campaign = root / "levels/learning.campaign.json"
    page = publish(waydown, campaign, tmp_path / "a.html")
    assert page.stat().st_size < 1_000_000 and str(root) not in page.read_text("utf-8")
    browser.requests()
    start(browser, page)
    moves = json.loads((root / "levels/replays/learning.replay.json").read_text())["moves"]
    browser.keys(moves)
    assert browser.outcome() == played(waydown, campaign, moves)
    assert browser.find("#won").is_displayed()
    assert len(browser.copy_code()) < 2000
    assert set(browser.requests()) == {page.as_uri()} and browser.errors() == []


@pytest.mark.parametrize("art", [None, {"sheet": "sheet.png", "floor": [0, 1], "types": {"gap": 2}}])
def test_the_map_is_the_editors_picture(browser, waydown, tmp_path, art):
    Image.effect_mandelbrot((48, 16), (-2, -1, 1, 1), 20).convert("RGB").save(tmp_path / "sheet.png")
    Image.new("RGBA", (8, 16), (250, 10, 200, 255)).save(tmp_path / "own.png")
    objects = [thing("door", 1, key="red"), thing("key", 2, color="#3080ff"), thing("counter", 3, count=12),
               thing("decor", 4, sprite="own.png"), thing("gap", 5, w=2), thing("announcer", 1, 1, w=3, h=2)]
    write_campaign(tmp_path, [level(objects, ["........"] * 3, art=art)])
    start(browser, publish(waydown, "0.level.json", tmp_path / "a.html"))
    ours = Image.open(io.BytesIO(browser.map_png())).convert("RGB")
    player = browser.ask("page.view.playerOnScreen")
    size = int(player["size"])
    left, top = int(player["x"] - size / 2), int(player["y"] - size / 2)
    assert waydown("render", "0.level.json", "-o", "a.png", "--tile-size", size, "--no-wires").returncode == 0
    theirs = Image.open(tmp_path / "a.png").convert("RGB").crop((size, 0, 8 * size, 3 * size))
    difference = ImageChops.difference(ours.crop((left + size, top, left + 8 * size, top + 3 * size)), theirs)
    assert max(most for _, most in difference.getextrema()) <= 4
    assert (250, 10, 200) in theirs.getdata()

    browser.keys("n")
    dark = Image.open(io.BytesIO(browser.map_png())).convert("RGB")
    assert dark.getpixel((left + 7 * size, top)) == (7, 8, 13) != dark.getpixel((left, top))


def test_text_stays_text(browser, waydown, tmp_path):
    odd = '</script><!--<script>window.broken = 1</script> &amp; {title} "שלום" 你好 \u2028'
    talker = thing("announcer", 0, messages=[odd], name="<b>") | {"id": "</script>"}
    campaign = write_campaign(tmp_path, [level([talker, thing("key", 1, color="<i>")], name=odd)], odd)
    start(browser, publish(waydown, campaign, tmp_path / "a.html"))
    browser.keys("R")
    texts = browser.ask("['#welcome-title', '#level-name', '[role=log] p', '#inventory']"
                        ".map((name) => document.querySelector(name).textContent)")
    assert texts == [odd, odd, "<b>: " + odd, "<i>"]
    assert browser.ask("window.broken") is None and browser.errors() == []


def test_touch_death_restart_and_a_reload(browser, waydown, root, tmp_path):
    page = publish(waydown, write_campaign(tmp_path, SCHOOL), tmp_path / "a.html")
    start(browser, page, PHONE)
    for button in browser.driver.find_elements("css selector", "nav button, header button"):
        box = button.rect
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= PHONE[0] and box["y"] + box["height"] <= PHONE[1]
    browser.swipe("R")
    browser.map_png()
    player, corner = browser.ask("page.view.playerOnScreen"), browser.find("#map").rect
    browser.touch((corner["x"] + player["x"], corner["y"] + player["y"] + 2 * player["size"]))
    for move in "URRRRRRD":
        browser.swipe(move)
    assert browser.find("#lost").is_displayed()
    assert browser.find("#inventory [role=img]").get_attribute("aria-label") == "Health 0 of 3"
    browser.tap("#lost button")
    browser.wait(lambda: browser.outcome()["health"] == 3, "the restart")
    browser.swipe("D")
    browser.tap("header [data-command=note]")
    browser.wait_for_dialog("note")
    browser.find("#note-text").send_keys("Where was it? wasd")
    browser.find("#note-add").click()
    browser.wait_for_dialog(None)
    browser.ask("page.stopwatch.counted += 9000")
    browser.keys("r")
    browser.keys("DUR")

    before = browser.outcome()
    browser.reload()
    assert browser.outcome() == before and before["keys"] == {"gold": 1}
    browser.wait_for_dialog(None)
    run = json.loads(browser.save_run("Ann").read_text())
    Draft202012Validator(json.loads((root / "schemas/run.schema.json").read_text())).validate(run)
    assert [(each["level"], each["moves"], each["end"]) for each in run["attempts"]] == [
        (0, "RDURR", "won"), (1, "RRRRD", "died"), (1, "D", "restarted"), (1, "DUR", "unfinished")]
    assert run["attempts"][2]["notes"] == [{"after": 1, "text": "Where was it? wasd"}]
    assert any(after == 1 and seconds >= 9 for after, seconds in run["attempts"][2]["pauses"])

    (tmp_path / "chat.txt").write_text(f"Ann: here you go {browser.copy_code()} thanks!")
    figures = json.loads(waydown("playtests", "chat.txt", "--json").stdout)
    assert [(each["tester"], each["moves"]) for each in figures["attempts"]] == [
        ("Ann", each["moves"]) for each in run["attempts"]]

    # The designer changes the level under the tester's feet.
    publish(waydown, write_campaign(tmp_path, [SCHOOL[0], SCHOOL[1] | {"health": 4}]), page)
    browser.reload()
    assert "has changed" in browser.find("#crawl").text
    assert [browser.outcome()[field] for field in ["level", "player", "health"]] == [1, [0, 0], 4]
    assert browser.ask("page.recording.run.attempts.length") == 5 and browser.errors() == []


@pytest.mark.parametrize("surface", ["#map", "#pad [data-command=R]"])
def test_the_tap_after_a_quick_swipe_is_not_lost(browser, waydown, tmp_path, surface):
    start(browser, publish(waydown, write_campaign(tmp_path, SCHOOL), tmp_path / "a.html"), PHONE)
    browser.swipe("R", surface)
    assert browser.outcome()["player"] == [1, 0]
    browser.tap("header [data-command=note]")
    browser.wait_for_dialog("note")


def test_it_plays_in_a_hosts_strictest_frame(browser, waydown, tmp_path):
    page = publish(waydown, write_campaign(tmp_path, SCHOOL), tmp_path / "a.html")
    frame = f'<iframe sandbox="allow-scripts" width="900" height="600" src="{page.name}"></iframe>'
    (tmp_path / "host.html").write_text(frame)
    browser.resize(DESKTOP)
    browser.driver.get((tmp_path / "host.html").as_uri())
    browser.driver.switch_to.frame(0)
    browser.ask("0")
    browser.find("#play").send_keys(" ")
    browser.wait_for_dialog(None)
    browser.keys("RR")
    assert browser.find("#unstored").is_displayed()
    code = browser.copy_code()
    assert json.loads(waydown("playtests", code, "--json").stdout)["attempts"][0]["moves"] == "RR"


@pytest.mark.parametrize("objects, page, status, words", [
    ([thing("door", 99)], "a.html", 1, "0.level.json"), ([], "0.level.json", 2, "would replace"),
    ([], "absent/a.html", 2, "absent/a.html")])
def test_what_cannot_be_published_is_named(waydown, tmp_path, objects, page, status, words):
    campaign = write_campaign(tmp_path, [level(objects)])
    done = waydown("publish", campaign, "-o", page)
    assert done.returncode == status and words in done.stderr
    assert json.loads((tmp_path / "0.level.json").read_text()) and not list(tmp_path.glob("*.html"))
