"""`waydown playtests` on 1,000 runs of the built-in campaign, against 100.

Each run wins some levels, and then stops twice part of the way through the next: it restarts, and gives up.
"""

import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

from measure import ROOT, WAYDOWN, median_costs, report, run

CAMPAIGN = ROOT / "levels/learning.campaign.json"


def output(*arguments: object) -> str:
    return subprocess.run([WAYDOWN, *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def write_runs(folder: Path, count: int, levels: list[dict[str, str]], wins: list[str]) -> Path:
    folder.mkdir()
    dice = random.Random(1)
    for number in range(count):
        last = dice.randrange(len(levels))
        plays = [(level, wins[level], "won") for level in range(last)]
        plays += [(last, wins[last][:dice.randrange(1, len(wins[last]))], end)
                  for end in ["restarted", "unfinished"]]
        attempts = [{"level": level, "name": levels[level]["name"],
                     "fingerprint": levels[level]["fingerprint"],
                     "moves": moves, "end": end, "seconds": 30, "pauses": [[dice.randrange(len(moves)), 20]]}
                    for level, moves, end in plays]
        document = {"format": "waydown-run", "version": 1, "id": str(number), "attempts": attempts}
        (folder / f"{number}.run.json").write_text(json.dumps(document))
    return folder


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        output("publish", CAMPAIGN, "-o", folder / "page.html")
        page = (folder / "page.html").read_text("utf-8")
        report("The published built-in campaign", len(page.encode()) / 1e6, target=1, unit="MB")
        levels = json.loads(re.findall('id="published">(.*?)</script>', page)[0])["levels"]
        wins = [level["solution"] for level in json.loads(output("check", CAMPAIGN, "--json"))["levels"]]
        many, few = (write_runs(folder / str(count), count, levels, wins) for count in [1000, 100])
        more, fewer = median_costs(lambda: run([WAYDOWN, "playtests", CAMPAIGN, many, "--json"]),
                                   lambda: run([WAYDOWN, "playtests", CAMPAIGN, few, "--json"]))
        report("`playtests` on 1,000 runs", more.nanoseconds, "100 runs", fewer.nanoseconds, 12)


if __name__ == "__main__":
    main()
