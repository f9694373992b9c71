"""The CMake package, as a game uses it: the example game, and every example in docs/bus.md."""

import json
import re
import signal
from pathlib import Path

import pytest
from building import HEADER, build, configure, run, without

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "bus.md").read_text(encoding="utf-8")
FIND_PACKAGE, ADD_SUBDIRECTORY, FIND_TESTING = re.findall(r"```cmake\n(.*?)```", PAGE, re.S)
EXAMPLES = re.findall(r"```cpp\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.S)
PROGRAMS = [pair for pair in EXAMPLES if "#include" in pair[0]]
(GAME, GAME_OUTPUT), (CRASH, _), (GAME_TEST, _), (OWN_BUS, _) = PROGRAMS
SNIPPETS = [pair for pair in EXAMPLES if "#include" not in pair[0]]
OTHER_LIBRARIES = ("fmt", "simdjson", "tl-expected", "PkgConfig", "glfw3")


def project(folder, cmake, **programs):
    for name, source in programs.items():
        (folder / f"{name}.cpp").write_text(source)
    targets = "".join(f"add_executable({name} {name}.cpp)\n" for name in programs)
    (folder / "CMakeLists.txt").write_text(HEADER + targets + cmake)
    return folder, folder / "build"


def line_of(text, words):
    return text[:text.index(words)].count("\n") + 1


def findings(prefix, trace, status):
    report = run(prefix / "bin/waydown", "ghosts", trace, "--strict", "--json", status=status)
    return json.loads(report.stdout)["findings"]


@pytest.fixture(scope="module")
def page(prefix, tmp_path_factory):
    """The page's programs, built with no other library in sight."""
    cases = "".join(f"if (which == {i}) {{\n{code}}}\n" for i, (code, _) in enumerate(SNIPPETS))
    snippets = ("#include <iostream>\n#include <waydown/bus.hpp>\nusing namespace waydown;\n"
                "int main(int, char** words) {\nconst int which = std::stoi(words[1]);\n"
                f"Bus bus;\n{cases}}}\n")
    programs = {"game": GAME, "snippets": snippets, "crash": CRASH, "own_bus": OWN_BUS}
    cmake = "".join(FIND_PACKAGE.replace("game", name) for name in programs)
    folders = project(tmp_path_factory.mktemp("page"), cmake, **programs)
    return build(*folders, f"-DCMAKE_PREFIX_PATH={prefix}", *without(*OTHER_LIBRARIES))


@pytest.fixture(scope="module")
def coin_hunt(prefix, tmp_path_factory):
    source = prefix / "share/doc/waydown/examples/coin-hunt"
    return build(source, tmp_path_factory.mktemp("coin-hunt"), f"-DCMAKE_PREFIX_PATH={prefix}")


@pytest.fixture(scope="module")
def leak_site(root):
    return "game.hpp:%d" % line_of((root / "examples/coin-hunt/game.hpp").read_text(), "[banker]")


def test_one_line_records_a_clean_trace(page, prefix, tmp_path):
    assert run(page / "game", cwd=tmp_path).stdout == GAME_OUTPUT
    assert (tmp_path / "game.jsonl").read_text().endswith('{"t":"end"}\n')
    assert findings(prefix, tmp_path / "game.jsonl", status=0) == []


@pytest.mark.parametrize("which", range(len(SNIPPETS)))
def test_a_snippet_prints_what_the_page_says(page, which):
    assert run(page / "snippets", which).stdout == SNIPPETS[which][1] != ""


def test_a_game_with_its_own_bus_gets_the_finding(page, prefix, tmp_path):
    run(page / "own_bus", cwd=tmp_path)
    [finding] = findings(prefix, tmp_path / "own.jsonl", status=1)
    assert (finding["kind"], finding["confidence"], finding["deliveries"]) == ("ghost", "confirmed", 3)
    assert finding["site"].endswith("own_bus.cpp:%d" % line_of(OWN_BUS, "Never disconnected"))


def test_a_crash_leaves_a_trace_that_names_its_ghost(page, prefix, tmp_path):
    run(page / "crash", cwd=tmp_path, status=-signal.SIGABRT)
    [finding] = findings(prefix, tmp_path / "crash.jsonl", status=1)
    assert (finding["kind"], finding["confidence"], finding["deliveries"]) == ("ghost", "confirmed", 1)
    assert finding["site"].endswith("crash.cpp:%d" % line_of(CRASH, "names this line"))


def test_a_stored_payload_warns_when_it_is_used(prefix, tmp_path):
    source = """#include <waydown/bus.hpp>
        int main() { waydown::Bus bus; waydown::Payload p = {{"points", 10}}; bus.publish("score", p); }"""
    folders = project(tmp_path, FIND_PACKAGE + "target_compile_options(game PRIVATE -w)", game=source)
    assert "dangles" in run(build(*folders, f"-DCMAKE_PREFIX_PATH={prefix}") / "game").stderr


def test_the_pages_test_passes_and_fails_as_it_says(prefix, tmp_path):
    leaky = GAME_TEST[GAME_TEST.index("TEST("):].replace("Levels", "Leaky").replace("hud.reset();", "")
    lenient = leaky.replace("Leaky", "Lenient")
    lenient = lenient.replace("(check)", "(check, waydown::GhostCheck::Report::confirmed)")
    folders = project(tmp_path, FIND_TESTING, game_test=GAME_TEST + leaky + lenient)
    test = build(*folders, f"-DCMAKE_PREFIX_PATH={prefix}") / "game_test"
    assert "[  PASSED  ] 2 tests" in run(test, "--gtest_filter=Levels.*:Lenient.*").stdout
    line = GAME_TEST.count("\n") + line_of(leaky, "bus.subscribe")
    assert f"game_test.cpp:{line}" in run(test, "--gtest_filter=Leaky.*", status=1).stdout


def test_add_subdirectory_builds_the_bus_alone_and_without_exceptions(root, tmp_path):
    (tmp_path / "waydown").symlink_to(root)
    options = ["-DCMAKE_UNITY_BUILD=ON", *without(*OTHER_LIBRARIES)]
    cmake = "add_compile_options(-fno-exceptions -fno-rtti)\n" + ADD_SUBDIRECTORY
    for name in ("game", "typo"):
        cmake += f"target_compile_options({name} PRIVATE -fno-exceptions -fno-rtti)\n"
    cmake += "target_link_libraries(typo PRIVATE waydown::bus)\n"
    typo = GAME.replace('<int>("points")', '<int>("pints")')
    folder = build(*project(tmp_path, cmake, game=GAME, typo=typo), *options)
    assert '"pints" is missing' in run(folder / "typo", cwd=tmp_path, status=-signal.SIGABRT).stderr
    assert run(folder / "game", cwd=tmp_path).stdout == GAME_OUTPUT
    assert [library.name for library in folder.rglob("*.a")] == ["libwaydown_bus.a"]


def test_the_testing_component_names_what_it_lacks(prefix, tmp_path):
    folders = project(tmp_path, FIND_TESTING, game_test=GAME_TEST)
    refusal = configure(*folders, f"-DCMAKE_PREFIX_PATH={prefix}", *without("simdjson"), status=1)
    assert "It needs the library simdjson." in " ".join(refusal.stderr.split())


def test_the_example_game_is_clean(coin_hunt, prefix, tmp_path):
    assert run(coin_hunt / "coin_hunt", cwd=tmp_path).stdout == "3 coins, 30 points\n"
    assert findings(prefix, tmp_path / "coin-hunt.jsonl", status=0) == []
    assert "[  PASSED  ] 1 test" in run(coin_hunt / "coin_hunt_test").stdout


def test_its_leak_pays_twice_and_is_found(coin_hunt, prefix, leak_site, tmp_path):
    assert run(coin_hunt / "coin_hunt", "--leak", cwd=tmp_path).stdout == "3 coins, 60 points\n"
    [finding] = findings(prefix, tmp_path / "coin-hunt.jsonl", status=1)
    assert (finding["kind"], finding["confidence"], finding["subscriptions"]) == ("ghost", "confirmed", 2)
    assert finding["site"].endswith(leak_site)


def test_its_leak_fails_a_test_with_the_finding(coin_hunt, leak_site):
    output = run(coin_hunt / "coin_hunt_test", "--gtest_also_run_disabled_tests", status=1).stdout
    assert leak_site in output and "coin.found" in output and "1 FAILED TEST" in output


def test_only_the_promised_headers_are_installed(prefix):
    headers = sorted(header.stem for header in (prefix / "include").glob("*/*.*"))
    assert headers == ["boost_signals2", "bus", "entt", "event", "ghost_check", "gtest", "payload", "probe",
                       "recorder", "sigc"]
