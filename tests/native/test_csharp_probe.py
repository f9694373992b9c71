"""The C# probe on .NET 8 and Mono, with the programs in csharp/ and the example of docs/csharp.md."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest
from dotnet import DotNet
from toolchains import (HERE, code_blocks, conda_prefix, debian_program, findings, line_of, records, report,
                        run)

SOURCES = HERE / "csharp"
GAME = [SOURCES / name for name in ("Program.cs", "Leaks.cs", "Correct.cs")]
RUNTIMES = ["dotnet", "dotnet-release", "mono"]


def dotnet():
    return DotNet(conda_prefix("dotnet"))


def marked(name, mark):
    lines = (SOURCES / name).read_text().splitlines()
    return [f"{name}:{number}" for number, line in enumerate(lines, 1) if line.endswith(f"// {mark}")]


@pytest.fixture(scope="module")
def probe(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    run(program, "probe", "csharp", cwd=folder)
    [file] = folder.iterdir()
    return file


@pytest.fixture(scope="module")
def game(probe, tmp_path_factory):
    @cache
    def built_for(runtime):
        out = tmp_path_factory.mktemp(runtime) / "Game.exe"
        if runtime == "mono":
            run(debian_program("mcs"), "-debug", "-warnaserror", f"-out:{out}", probe, *GAME)
            return ["mono", out]
        options = ["-optimize", "-debug:embedded"] if runtime == "dotnet-release" else ["-debug:portable"]
        return dotnet().compile(out, "-unsafe", *options, probe, *GAME)

    return built_for


@pytest.fixture
def play(tmp_path):
    def play(command, *words):
        done = run(*command, *words, cwd=tmp_path)
        assert done.stderr == ""
        return done.stdout

    return play


@pytest.fixture
def trace(tmp_path):
    return tmp_path / "trace.jsonl"


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_each_leak_is_confirmed_at_its_line_until_it_is_fixed(game, play, program, trace, runtime):
    play(game(runtime))
    found = report(program, trace)["findings"]
    assert {(each["kind"], each["confidence"], each["subscriptions"]) for each in found} == {
        ("ghost", "confirmed", 3)}
    [undecided] = [each for each in found if len(each.get("sites") or []) > 1]
    assert [Path(site).name for site in undecided["sites"]] == marked("Leaks.cs", "candidate")
    sites = [Path(each["site"]).name for each in found if each is not undecided]
    assert sorted(sites) == sorted([*marked("Leaks.cs", "leak"), "Compiled"])
    play(game(runtime), "fixed")
    assert findings(program, trace) == []


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_correct_game_is_not_changed_and_has_no_ghost(game, play, program, trace, runtime):
    bare = play(game(runtime), "correct", "bare")
    assert play(game(runtime), "correct") == bare
    assert "3 rooms collected" in bare
    assert findings(program, trace) == [(site, "suspect", 3) for site in marked("Correct.cs", "grows")]
    assert len(records(trace, "sub")) > 10
    skipped = [each["name"] for each in records(trace, "source") if each.get("watched") is False]
    # Only Mono can be asked about a generic.
    assert skipped == ([] if runtime == "mono" else ["the static fields of NeverUsed<Int32> in Game"])


@pytest.mark.parametrize("runtime", ["dotnet", "mono"])
def test_deliveries_are_recorded_only_when_asked_for(game, play, program, trace, runtime):
    output = play(game(runtime))
    assert records(trace, "deliver") == []
    assert play(game(runtime), "deliveries") == output
    calls = {Path(each["site"] or "").name: each["deliveries"] for each in report(program, trace)["findings"]}
    source = (SOURCES / "Leaks.cs").read_text()
    assert calls["Leaks.cs:%d" % line_of(source, "+= OnScored; // leak")] == 3
    assert calls["Leaks.cs:%d" % line_of(source, "+= OnMuted; // leak")] == 0


@pytest.mark.parametrize("fault", ["missing", "cut short", "of another build"])
def test_without_a_good_pdb_the_method_is_named(game, play, program, trace, tmp_path, fault):
    runner, built = game("dotnet")
    pdb = shutil.copytree(built.parent, tmp_path / "copy") / "Game.pdb"
    good = pdb.read_bytes()
    pdb.unlink()
    if fault != "missing":
        start = int.from_bytes(good[good.index(b"#Pdb") - 8:][:4], "little")
        pdb.write_bytes(good[:200] if fault == "cut short" else good[:start] + bytes(16) + good[start + 16:])
    play([runner, pdb.with_suffix(".exe")])
    sites = {site for site, _, _ in findings(program, trace)}
    assert sites == {"Hud.ctor", "Widget.ListenForPause", "Compiled"}


@pytest.mark.parametrize("runtime", ["dotnet", "mono"])
def test_damaged_il_and_symbols_are_read_as_far_as_they_go(probe, play, tmp_path, runtime):
    out, sources = tmp_path / "Fuzz.exe", [probe, SOURCES / "Fuzz.cs"]
    if runtime == "mono":
        run(debian_program("mcs"), "-debug", "-warnaserror", f"-out:{out}", *sources)
    command = ["mono", out] if runtime == "mono" else dotnet().compile(out, "-debug:portable", *sources)
    said = play(command, 1, 500, "System.Core" if runtime == "mono" else "System.Linq")
    assert min(map(int, re.findall(r"\d+", said))) >= 500


def test_a_trace_that_cannot_be_written_does_not_stop_the_game(game, tmp_path):
    done = run(*game("mono"), "nowhere", cwd=tmp_path)
    assert done.stderr.count("no such folder/trace.jsonl: cannot write the trace") == 1
    assert done.stdout.count("scored") == 6


@pytest.mark.parametrize("engine, library, symbols", [
    ("Unity", "UnityEngine", "UNITY_5_3_OR_NEWER"), ("Godot", "GodotSharp", "GODOT;TOOLS")])
def test_an_engines_game_needs_only_the_file(probe, play, program, trace, tmp_path, engine, library, symbols):
    mono = engine == "Unity" and bool(debian_program("mono"))
    folder = tmp_path / "ScriptAssemblies"
    folder.mkdir()
    stand_in = folder / f"{library}.dll"
    dotnet().compile(stand_in, "-t:library", SOURCES / f"{engine}StandIn.cs", mono=mono)
    command = dotnet().compile(folder / "Game.exe", "-debug:portable", f"-d:{symbols}", f"-r:{stand_in}",
                               probe, SOURCES / f"{engine}Game.cs", mono=mono)
    play(command)
    leaks = marked(f"{engine}Game.cs", "leak")
    assert findings(program, trace) == sorted((site, "confirmed", 1) for site in leaks)
    assert [each["scope"] for each in records(trace, "open")] == ["Cave#1", "Cave#2"]
    assert report(program, trace)["ended"]
    play(command, "fixed")
    assert findings(program, trace) == []


def test_the_manuals_example_works_in_a_new_project(program, trace, tmp_path):
    [source], [commands] = code_blocks("csharp.md", "csharp"), code_blocks("csharp.md", "sh")
    sdk = dotnet()
    programs = {"dotnet": sdk.program, "waydown": program}
    environment = {**sdk.environment, "DOTNET_CLI_HOME": str(tmp_path / ".home"),
                   "TreatWarningsAsErrors": "true"}
    offline = "<configuration><packageSources><clear/></packageSources></configuration>"
    (tmp_path / "nuget.config").write_text(offline)
    for name, *words in (line.split("#")[0].split() for line in commands.splitlines()):
        run(programs[name], *words, cwd=tmp_path, env=environment, status=int(words[0] == "ghosts"))
        (tmp_path / "Program.cs").write_text(source)
    assert findings(program, trace) == [(f"Program.cs:{line_of(source, ' the leak')}", "confirmed", 3)]
    (tmp_path / "Program.cs").write_text(source.replace("// Fix: ", ""))
    run(sdk.program, "run", cwd=tmp_path, env=environment)
    assert findings(program, trace) == []
