"""waydown fmt, hand-edited files and the limits."""

import json
import resource

import pytest

HEAD = '{"format": "waydown-level", "version": 1, "width": 4096, "height": 4096, '


@pytest.fixture
def canonical(root):
    return (root / "tests/data/frozen/v1.level.json").read_text("utf-8")


def capped(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_check_finds_what_fmt_then_mends(waydown, tmp_path, canonical, encoding):
    file = tmp_path / "é.json"
    typed = (canonical.replace("\n", "\r\n") if encoding == "utf-8" else canonical).encode(encoding)
    file.write_bytes(typed)
    assert waydown("fmt", "--check", file).returncode == 1
    assert file.read_bytes() == typed
    assert waydown("fmt", file).returncode == 0
    assert file.read_bytes() == canonical.encode()
    assert waydown("fmt", "--check", file).returncode == 0


def test_comments_are_kept_in_a_copy(waydown, tmp_path, canonical):
    file = tmp_path / "a.json"
    for comment in ["// first\n", "// second\n"]:
        file.write_text(comment + canonical, "utf-8")
        assert "drops its comments" in waydown("fmt", file).stderr
    assert file.read_text("utf-8") == canonical
    assert (tmp_path / "a.json.bak").read_text("utf-8").startswith("// first")
    assert (tmp_path / "a.json.bak2").read_text("utf-8").startswith("// second")


@pytest.mark.parametrize("typed, meant", [
    ({"format": "waydown-campaign", "levels": ["a\\b.json"]}, {"levels": ["a/b.json"]}),
    ({"format": "waydown-replay", "source": "a.json", "moves": "r r d"}, {"moves": "RRD"}),
])
def test_campaigns_and_replays_keep_unknown_fields(waydown, tmp_path, typed, meant):
    file = tmp_path / "a.json"
    file.write_text(json.dumps({**typed, "version": "1", "notes": [1]}))
    result = waydown("fmt", file)
    assert result.returncode == 0 and "unknown field 'notes'" in result.stderr
    assert json.loads(file.read_text()).items() >= {**meant, "version": 1, "notes": [1]}.items()
    assert waydown("fmt", "--check", file).returncode == 0


def test_a_newer_version_is_left_alone_and_the_other_files_are_formatted(waydown, tmp_path, canonical):
    newer = canonical.replace('"version": 1', '"version":99')
    (tmp_path / "new.json").write_text(newer, "utf-8")
    (tmp_path / "old.json").write_text(canonical + "\n", "utf-8")
    result = waydown("fmt", "new.json", "old.json")
    assert result.returncode == 2 and "new.json:3" in result.stderr and "version 99" in result.stderr
    assert (tmp_path / "new.json").read_text("utf-8") == newer
    assert (tmp_path / "old.json").read_text("utf-8") == canonical


def test_escape_codes_never_reach_the_terminal(waydown, tmp_path):
    (tmp_path / "a.json").write_text(HEAD + '"\\u001b[2J%s": 1}')
    assert "unknown field '\\x1b[2J%s'" in waydown("fmt", "a.json").stderr


def test_the_promised_size_loads(waydown, tmp_path):
    objects = [{"id": f"o{i}", "type": "decor", "x": i % 4096, "y": i // 4096} for i in range(200_000)]
    objects[0]["props"] = json.loads("[" * 100 + "]" * 100)
    rest = {"tiles": [".#" * 2048] * 4096, "objects": objects}
    (tmp_path / "a.json").write_text(HEAD + json.dumps(rest)[1:])
    assert waydown("fmt", "a.json", preexec_fn=capped(700)).returncode == 0
    assert json.loads((tmp_path / "a.json").read_text()).items() >= rest.items()


@pytest.mark.parametrize("rest", [
    lambda: '"props": ' + "[" * 1_000_000,
    lambda: '"objects": [' + "{}," * 600_000 + "]}",
    lambda: '"name": "' + "x" * (65 << 20) + '"}',
    lambda: '"rooms": [' + '{"id": "r", "x": 0, "y": 0, "w": 4096, "h": 4096},' * 100 + "]}",
    lambda: '"objects": [{"id": "a", "type": "announcer", "messages": [' + '"",' * 2_000_001 + "]}]}",
], ids=["nesting", "objects", "text", "rooms", "messages"])
def test_input_past_a_limit_is_refused_in_little_memory(waydown, tmp_path, rest):
    (tmp_path / "a.json").write_text(HEAD + rest())
    result = waydown("fmt", "a.json", preexec_fn=capped(400))
    assert result.returncode == 2 and "the limit of" in result.stderr


@pytest.mark.parametrize("start", ["\n", "// a comment\n"])
@pytest.mark.posix
def test_a_limit_on_file_size_is_an_error_that_leaves_nothing_behind(waydown, tmp_path, canonical, start):
    file = tmp_path / "a.json"
    file.write_text(start + canonical, "utf-8")
    result = waydown("fmt", file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert result.returncode == 2 and "a.json" in result.stderr and "File too large" in result.stderr
    assert list(tmp_path.iterdir()) == [file] and file.read_text("utf-8") == start + canonical
