"""Small levels, campaigns and runs."""

import json
import re


def level(objects, rows=("." * 8,), **more):
    start = {"id": "start", "type": "start", "x": 0, "y": 0}
    return {"format": "waydown-level", "version": 2, "width": len(rows[0]), "height": len(rows),
            "tiles": list(rows), "objects": [start, *objects], **more}


def thing(kind, x, y=0, **fields):
    return {"id": f"{kind}{x}", "type": kind, "x": x, "y": y, **fields}


def write_campaign(folder, levels, name="Test"):
    files = [f"{number}.level.json" for number in range(len(levels))]
    for file, each in zip(files, levels):
        (folder / file).write_text(json.dumps(each))
    campaign = {"format": "waydown-campaign", "version": 1, "name": name, "levels": files}
    (folder / "test.campaign.json").write_text(json.dumps(campaign))
    return folder / "test.campaign.json"


def publish(waydown, source, page, *options):
    done = waydown("publish", source, "-o", page, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return page


def published_levels(page):
    return json.loads(re.search('id="published">(.*?)</script>', page.read_text("utf-8"))[1])["levels"]


def run_of(page, tester, *attempts):
    """Each attempt is (level, moves, end), and then perhaps more fields."""
    levels = published_levels(page)
    return {"format": "waydown-run", "version": 1, "source": "test.campaign.json", "id": tester,
            "tester": tester,
            "attempts": [{"level": index, "name": levels[index]["name"],
                          "fingerprint": levels[index]["fingerprint"],
                          "moves": moves, "end": end, **(more[0] if more else {})}
                         for index, moves, end, *more in attempts]}


# The lesson lies off the straight way, and the ledge of the second level leads away from its key.
SCHOOL = [
    level([thing("announcer", 1, 1, messages=["Spikes hurt, and too many of them will be the end of you."],
                 teaches=["spikes"]), thing("waydown", 3)], ["....", "#.##"], name="Lesson"),
    level([thing("key", 0, 1), thing("ledge", 2, way="R"), thing("spikes", 3),
           thing("spikes", 4, 1, damage=3),
           thing("waydown", 5, key="gold")], ["......", ".###.#"], name="Test"),
]
