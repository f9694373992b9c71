"""The adapters on the real libraries: the examples of docs/cpp-adapters.md, and the programs in cpp/."""

import shutil
import signal

import pytest
from toolchains import HERE, ROOT, code_blocks, conda_prefix, findings, line_of, records, report, run

LIBRARIES = ["entt", "sigc", "boost"]
EXAMPLES = dict(zip(LIBRARIES, code_blocks("cpp-adapters.md", "cpp"), strict=True))
COMPILER = ["c++", "-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror",
            f"-I{ROOT}/core/bus/include"]


def library_flags(library, adapted=True):
    if library == "entt":
        return ["-isystem", conda_prefix("entt") / "include", *["-include", "waydown/entt.hpp"] * adapted]
    if library == "sigc":
        return run("pkg-config", "--cflags", "--libs", "sigc++-3.0").stdout.replace("-I", "-isystem").split()
    return ["-pthread"]


@pytest.fixture
def build(program, tmp_path):
    def compile_and_link(source, *flags):
        (tmp_path / "game.cpp").write_text(source)
        bus = program.parent / "core/bus/libwaydown_bus.a"
        run(*COMPILER, "game.cpp", bus, *flags, "-o", "game", cwd=tmp_path)
        return tmp_path / "game"

    return compile_and_link


@pytest.mark.parametrize("library", LIBRARIES)
def test_an_example_finds_its_leak_until_it_is_fixed(build, program, tmp_path, library):
    source = EXAMPLES[library].replace("int main()", "int main(int fixed, char**)")
    game = build(source.replace("// Fix:", "if (fixed > 1)"), *library_flags(library))
    run(game, cwd=tmp_path)
    leak = f"game.cpp:{line_of(source, ' the leak')}"
    assert findings(program, tmp_path / "trace.jsonl") == [(leak, "confirmed", 3)]
    assert report(program, tmp_path / "trace.jsonl")["findings"][0]["deliveries"] == 3
    run(game, "fixed", cwd=tmp_path)
    assert findings(program, tmp_path / "trace.jsonl") == []


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_correct_game_does_the_same_with_the_adapter_and_has_no_finding(build, program, tmp_path, library):
    source = (HERE / "cpp" / f"{library}_game.cpp").read_text()
    bare = run(build(source, *library_flags(library, adapted=False)), cwd=tmp_path).stdout
    game = build(source, "-DADAPTED", "-fsanitize=address", *library_flags(library))
    assert run(game, cwd=tmp_path).stdout == bare
    assert len(records(tmp_path / "trace.jsonl", "deliver")) == bare.count("heard") > 10
    assert findings(program, tmp_path / "trace.jsonl") == []


def test_a_ghost_that_crashes_the_game_is_named(build, program, tmp_path):
    source = EXAMPLES["entt"].replace("total += event.points;", "if ((total += event.points) > 10) abort();")
    run(build(source, *library_flags("entt")), cwd=tmp_path, status=-signal.SIGABRT)
    leak = f"game.cpp:{line_of(source, ' the leak')}"
    assert findings(program, tmp_path / "trace.jsonl") == [(leak, "suspect", 1)]
    assert report(program, tmp_path / "trace.jsonl")["running"]["site"].endswith(leak)


def test_another_entt_is_refused_by_name(tmp_path):
    shutil.copytree(conda_prefix("entt") / "include/entt", tmp_path / "entt")
    version = tmp_path / "entt/config/version.h"
    version.write_text(version.read_text().replace("MINOR 16", "MINOR 15"))
    (tmp_path / "game.cpp").write_text("#include <waydown/entt.hpp>\n")
    refusal = run(*COMPILER, "-isystem.", "-fsyntax-only", "game.cpp", cwd=tmp_path, status=1)
    assert "EnTT 3.16, and this is EnTT 3.15." in refusal.stderr
