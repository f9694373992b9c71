import json
import re


def test_version_and_help(waydown):
    assert re.fullmatch(r"waydown \d+\.\d+\.\d+\n", waydown("--version").stdout)
    listed = waydown("--help").stdout
    for command in "play replay check fmt render import export ghosts debug probe".split():
        assert re.search(rf"^  {command} ", listed, re.MULTILINE)
        own = waydown(command, "--help")
        assert own.returncode == 0 and f"waydown {command}" in own.stdout


def test_with_no_display_the_editor_lists_what_works(waydown):
    result = waydown()
    assert result.returncode == 2
    assert "needs a display" in result.stderr
    assert "waydown play" in result.stderr and "waydown debug" not in result.stderr


def test_a_mistyped_command_is_named(waydown):
    result = waydown("paly", "a.level.json")
    assert result.returncode == 2
    assert "did you mean 'play'" in result.stderr


def test_bad_usage_is_json_when_json_was_asked_for(waydown):
    result = waydown("play", "--json", "--no-such-flag")
    assert result.returncode == 2
    assert json.loads(result.stdout)["error"]["kind"] == "usage"
