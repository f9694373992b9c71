"""Small programs, each with a fault or its correct twin. The answers in expected.json are model-labelled."""

import json
import shutil

import pytest
from probing import HERE, javascript_probes, need_npm_packages, run

CASES = HERE.parent / "data" / "listeners" / "javascript"
ANSWERS = json.loads((CASES / "expected.json").read_text())
# Correct, but nothing in a trace tells a listener that is kept on purpose from one that is forgotten.
MAY_BE_SUSPECTED = ["ok-guard-in-base-class.js", "ok-game-mounted-twice.js", "ok-off-then-on.js"]


@pytest.mark.parametrize("case", ANSWERS)
def test_a_program_gets_its_answer(waydown, tmp_path, case):
    need_npm_packages()
    shutil.copytree(javascript_probes(), tmp_path, dirs_exist_ok=True)
    shutil.copy(CASES / case, tmp_path)
    runner = [CASES / "run_phaser.cjs", HERE / "node_modules/phaser-3.90/dist/phaser.js"]
    run("node", *(runner if case.endswith(".js") else []), case, cwd=tmp_path)
    done = waydown("ghosts", "trace.jsonl", "--json")
    findings, answer = json.loads(done.stdout)["findings"], ANSWERS[case]
    if case in MAY_BE_SUSPECTED:
        findings = [finding for finding in findings if finding["confidence"] == "confirmed"]
    assert {finding["site"] for finding in findings} == {f"{case}:{line}" for line in answer["findings_at"]}
    assert answer["exit"] in (None, done.returncode)
