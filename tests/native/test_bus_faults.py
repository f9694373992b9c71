"""The cases of tests/data/listeners/bus_faults.cpp whose answer is in what `waydown ghosts` says."""

import pytest
from toolchains import ROOT, findings, report, run

SOURCE = (ROOT / "tests/data/listeners/bus_faults.cpp").read_text()


def site_of(code):
    return f"game.cpp:{SOURCE[:SOURCE.index(code)].count(chr(10)) + 1}"


@pytest.fixture(scope="module")
def game(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bus_faults")
    (folder / "game.cpp").write_text(SOURCE.replace('".jsonl")', '".jsonl", {.survive_crash = true})'))
    run("c++", "-std=c++20", "-fsanitize=address", f"-I{ROOT}/core/bus/include", "game.cpp",
        program.parent / "core/bus/libwaydown_bus.a", "-o", "game", cwd=folder)
    return lambda case, cwd, status=0: run(folder / "game", case, cwd=cwd, status=status,
                                           env={"ASAN_OPTIONS": "detect_leaks=0"})


def test_a_forgotten_scope_is_a_pile_up_at_its_line(game, program, tmp_path):
    game("forgot", tmp_path)
    assert findings(program, tmp_path / "forgot.jsonl") == [(site_of('std::cout << "paid "'), "suspect", 3)]


def test_a_stale_scope_is_a_refused_listener(game, program, tmp_path):
    game("stale", tmp_path)
    [finding] = report(program, tmp_path / "stale.jsonl")["findings"]
    assert finding["kind"] == "lost-listener" and "refused" in finding["message"]


def test_the_ghost_that_crashed_the_game_is_named(game, program, tmp_path):
    assert "use-after-free" in game("crash", tmp_path, status=1).stderr
    said = report(program, tmp_path / "crash.jsonl")
    [finding] = said["findings"]
    assert (finding["confidence"], said["ended"]) == ("confirmed", False)
    assert said["running"] == {"subscriber": "hud", "topic": "score", "site": finding["site"], "ghost": True}
