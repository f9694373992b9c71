"""`waydown watch` and the Phaser probe in a real Chromium, on a TypeScript game under real bundlers."""

import contextlib
import json
import shutil
import subprocess

import pytest
from browsers import browsing, confined_browser, serving
from listening import Listener
from probing import GAMES, HERE, confirmed, environment, need_npm_packages, records, run, site

LEAK = [("ghost", site("bundled/main.ts", "leak"), 3)]


@pytest.fixture
def watch(waydown, tmp_path):
    need_npm_packages()
    shutil.copy(GAMES / "bundled/main.ts", tmp_path)

    def report(url):
        done = waydown("watch", url, "--headless", "--json", "--trace", "trace.jsonl",
                       "--browser", confined_browser(tmp_path))
        assert (done.returncode, done.stderr) == (1, "")
        assert json.loads(done.stdout) == json.loads(waydown("ghosts", "trace.jsonl", "--json").stdout)
        return json.loads(done.stdout)

    return report


@pytest.fixture
def watch_build(watch, tmp_path):
    def report(*arguments):
        run("node", GAMES / "bundle.cjs", *arguments, cwd=tmp_path)
        with serving(tmp_path / "dist") as url:
            return watch(url)

    return report


@contextlib.contextmanager
def vite(folder, engine):
    with subprocess.Popen(["node", GAMES / "bundle.cjs", "vite", engine], cwd=folder, env=environment(folder),
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()


def assert_only_the_games_line_is_the_games(trace):
    subs = records(trace, "sub")
    assert len(subs) > 100
    emitters = {record["bus"] for record in records(trace, "bus") if record["api"] == "emitter"}
    assert {sub["topic"] for sub in subs if sub["bus"] in emitters and not sub.get("library")} == {"coin"}


def test_vite(watch, waydown, tmp_path):
    with vite(tmp_path, "phaser-4") as url:
        report = watch(url)
    assert confirmed(report) == LEAK and len(report["findings"]) == 1
    assert "| " + "  .on('coin', this.onCoin, this);" in waydown("ghosts", "trace.jsonl").stdout
    assert_only_the_games_line_is_the_games(tmp_path / "trace.jsonl")


def test_vite_with_a_probe_file(program, waydown, tmp_path):
    need_npm_packages()
    source = (HERE / "../data/listeners/javascript/vite/main.ts").read_text()
    waydown("probe", "phaser")
    with Listener(program) as listener:
        (tmp_path / "main.ts").write_text(source.replace("Phaser, {}", f"Phaser, {{url: '{listener.url}'}}"))
        with vite(tmp_path, "phaser-3.90") as url, browsing(url, tmp_path / "node_modules/profile"):
            assert confirmed(listener.report()) == [("ghost", "main.ts:19", 3)]
    (tmp_path / "node_modules/phaser").symlink_to(HERE / "node_modules/phaser-3.90")
    run(HERE / "node_modules/.bin/tsc", "--strict", "--skipLibCheck", "--noEmit", "--target", "es2022",
        "--module", "preserve", "main.ts", cwd=tmp_path)


@pytest.mark.parametrize("devtool", ["source-map", "eval-source-map"])
def test_webpack(watch_build, tmp_path, devtool):
    report = watch_build("webpack", "phaser-3.90", devtool)
    assert [finding["site"] for finding in report["findings"]] == [LEAK[0][1]] and confirmed(report) == LEAK
    assert_only_the_games_line_is_the_games(tmp_path / "trace.jsonl")


def test_webpacks_default_has_no_map_and_no_source_is_quoted(watch_build, waydown):
    [(_, place, _)] = confirmed(watch_build("webpack", "phaser-3.90"))
    cards = waydown("ghosts", "trace.jsonl").stdout
    assert place.startswith("main.ts:") and "devtool: 'source-map'" in cards and " | " not in cards


def test_the_engines_leak_in_a_minified_bundle_names_the_games_line(watch_build, waydown, tmp_path):
    report = watch_build("esbuild", "phaser-3.55", "map")
    [engines] = [finding for finding in report["findings"] if finding["library"]]
    assert (engines["topics"], engines["site"]) == (["contextrestored"], "main.ts:16")
    assert LEAK[0] in confirmed(report) and len(report["findings"]) == 2


def test_the_engine_is_told_from_the_game_in_a_minified_bundle_with_no_map(watch_build, waydown, tmp_path):
    [finding] = watch_build("esbuild", "phaser-3.90")["findings"]
    assert (finding["topics"], finding["library"]) == (["coin"], False)
    assert "has no source map" in waydown("ghosts", "trace.jsonl").stdout
    assert_only_the_games_line_is_the_games(tmp_path / "trace.jsonl")
