"""How `waydown watch` starts, stops and fails."""

import json
import os
import signal
import socket
import subprocess
import time

import pytest
from browsers import confined_browser, serving
from driver import Display, Editor
from probing import confirmed, records

LEVELS = """<script>
for (const name of ['Cave', 'Cave', 'Cave']) {
  waydown.open(name);
  addEventListener('resize', () => {});
  waydown.close(name);
}
debugger;
alert('Nobody is here to read this.');
</script>"""
LEAK = [("ghost", "game.html:4", 3)]


@pytest.fixture
def page(tmp_path):
    with serving(tmp_path) as url:
        yield lambda html, name="game.html": (tmp_path / name).write_text(html) and url + name


@pytest.fixture
def watch(waydown, tmp_path):
    browser = confined_browser(tmp_path)
    return lambda url, *more: waydown("watch", url, "--headless", "--browser", browser, *more)


def test_a_game_in_a_frame_with_levels_of_its_own(watch, page):
    page(LEVELS + "<script>waydown.end()</script>")
    done = watch(page('<iframe src="game.html"></iframe>', "index.html"), "--json")
    assert (done.returncode, confirmed(json.loads(done.stdout))) == (1, LEAK)


def test_a_pages_own_probe_gives_way(watch, waydown, page):
    waydown("probe", "web")
    html = f"<script src=waydown-web.js></script>{LEVELS}<script>waydown.start().end()</script>"
    done = watch(page(html, "index.html").removesuffix("index.html"), "--json")
    assert confirmed(json.loads(done.stdout)) == [("ghost", "index.html:4", 3)]


def test_it_stops_on_time(watch, page):
    done = watch(page("<script>setInterval(() => {}, 10);</script>"), "--seconds", "0.5", "--json")
    assert done.returncode == 0 and json.loads(done.stdout)["ended"]


def test_it_says_why_it_saw_nothing(watch, page):
    scripts = "<script src=gone.js></script><script>missing();</script><script>waydown.end();</script>"
    done = watch(page(scripts))
    assert "could not load" in done.stderr and "gone.js" in done.stderr
    assert done.returncode == 0 and "No findings" in done.stdout and "waydown.open(name)" in done.stdout
    assert "the page threw ReferenceError: missing is not defined" in done.stderr


def test_ctrl_c_gives_a_whole_trace_and_leaves_nothing_behind(program, page, tmp_path):
    trace, scratch = tmp_path / "trace.jsonl", tmp_path / "t"
    scratch.mkdir()
    command = [program, "watch", page(LEVELS), "--headless", "--json", "--trace", trace,
               "--browser", confined_browser(tmp_path)]
    # The browser's own socket in that folder needs a short path.
    environment = {**os.environ, "TMPDIR": "t"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path, env=environment) as watching:
        while watching.poll() is None and not (trace.exists() and "Cave#3" in trace.read_text()):
            time.sleep(0.05)
        assert list(scratch.glob("waydown-*"))
        watching.send_signal(signal.SIGINT)
        assert confirmed(json.load(watching.stdout)) == LEAK
    assert records(trace)[-1]["t"] == "end" and not list(scratch.glob("waydown-*"))


def test_a_missing_page_is_no_pass(watch, page):
    done = watch(page(LEVELS) + "x")
    assert done.returncode == 2 and "404" in done.stderr


def test_a_server_that_is_not_running(watch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        done = watch(f"http://127.0.0.1:{held.getsockname()[1]}/", "--json")
    assert done.returncode == 2 and "server running" in json.loads(done.stdout)["error"]["message"]


def test_a_browser_that_quits(waydown, page, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$@" >arguments; echo no libraries >&2\n')
    browser.chmod(0o755)
    done = waydown("watch", page(LEVELS), "--headless", "--browser", browser)
    assert done.returncode == 2 and "no libraries" in done.stderr
    arguments = (tmp_path / "arguments").read_text()
    assert "--remote-debugging-pipe" in arguments and "--remote-debugging-port" not in arguments


@pytest.mark.parametrize("arguments, message", [
    (["index.html", "--headless"], "is no address"),
    (["http://127.0.0.1/", "--headless", "--seconds", "soon", "--browser", "./none"], "above 0"),
    (["http://127.0.0.1/", "--browser", "./none"], "--headless"),
    (["http://127.0.0.1/", "--headless", "--browser", "./none"], "cannot start")])
def test_bad_usage(waydown, arguments, message):
    done = waydown("watch", *arguments)
    assert done.returncode == 2 and message in done.stderr


def test_the_debugger_shows_it_live_and_its_button_marks_levels(program, page, tmp_path):
    # The page leaks one listener whenever the test changes a file, and asks for that file again.
    url = page("""<script>(async () => { for (let seen = '0'; ; ) {
        const level = await (await fetch('level', {cache: 'no-store'})).text();
        if (level > seen) addEventListener('resize', () => {}), seen = level;
        await new Promise((resolve) => setTimeout(resolve, 100));
    }})()</script>""")
    page("0", "level")
    browser, trace = confined_browser(tmp_path), tmp_path / "trace.jsonl"
    browser.write_text(browser.read_text().replace("--disable-gpu", "--disable-gpu --headless"))

    def written(kind):
        return trace.read_text().count(f'"t":"{kind}"')

    with Display() as display, Editor(program, display, tmp_path, "watch", url, "--browser", browser,
                                      "--trace", trace, environment={"TMPDIR": "."}) as editor:
        editor.wait_for_text("live subscription")
        for level in range(1, 4):
            editor.click("debug.change_level")
            editor.wait(lambda: written("open") == level)
            page(str(level), "level")
            editor.wait(lambda: written("sub") == level)
        editor.wait_for_text("0 confirmed findings, 1 suspect")
