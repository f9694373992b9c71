"""`waydown ghosts --listen`, on ports that these tests open themselves."""

import gzip
import json
import signal
import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from listening import Listener

END = '{"t":"end"}\n'
SUBSCRIBE = "".join(json.dumps(record) + "\n" for record in [
    {"t": "trace", "version": 1},
    {"t": "open", "scope": "L"},
    {"t": "object", "object": 1, "scope": "L"},
    {"t": "sub", "sub": 1, "topic": "score", "owner": 1, "site": "game.js:7"}])
UNSUBSCRIBE = '{"t":"unsub","sub":1}\n'
CLOSE = '{"t":"close","scope":"L"}\n'
MIB = 1 << 20


@pytest.fixture
def listener(program):
    with Listener(program) as started:
        yield started


def assert_nothing_was_taken(listener):
    assert listener.send(END).status == 204
    assert listener.report()["records"] == 1


def test_batches_give_the_report_that_the_file_does(listener, waydown, root):
    trace = root / "tests/data/traces/phaser3-leak.jsonl"
    lines = [line for line in trace.read_text().splitlines() if json.loads(line)["t"] != "end"] + [END]
    for first in range(0, len(lines), 300):
        # As curl sends it: called a form, and with no newline at the end.
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        assert listener.send("\n".join(lines[first:first + 300]), headers=form).status == 204
    assert listener.report()["findings"] == json.loads(waydown("ghosts", trace, "--json").stdout)["findings"]
    assert listener.process.returncode == 1


def test_batches_are_put_in_order_and_taken_once(listener):
    batches = [SUBSCRIBE, UNSUBSCRIBE, CLOSE, END]
    for number in 3, 0, 0, 2, 1:
        assert listener.send(batches[number], f"?run=a&batch={number}").status == 204
    assert listener.report().items() >= {"records": 7, "partial": False, "findings": []}.items()
    assert listener.process.returncode == 0


def test_a_batch_that_never_comes_makes_the_findings_partial(listener):
    listener.send(SUBSCRIBE, "?run=a&batch=0")
    listener.send(CLOSE + END, "?run=a&batch=2")
    report = listener.report()
    assert report["partial"] and [finding["site"] for finding in report["findings"]] == ["game.js:7"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.posix
def test_stopping_takes_the_batches_behind_a_gap(listener, stop):
    listener.send(SUBSCRIBE, "?run=a&batch=0")
    listener.send(CLOSE, "?run=a&batch=2")
    listener.process.send_signal(stop)
    report = listener.report()
    assert report["partial"] and [finding["site"] for finding in report["findings"]] == ["game.js:7"]


@contextmanager
def trickling(port, start):
    """A sender that begins a request, and then adds a byte now and then for ever."""
    done = threading.Event()
    with socket.create_connection(("127.0.0.1", port)) as sender:
        def trickle():
            with suppress(ConnectionError):
                while not done.wait(0.2):
                    sender.sendall(b"x")

        sender.sendall(b"POST /trace HTTP/1.1\r\nHost: localhost\r\n" + start)
        thread = threading.Thread(target=trickle)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


@pytest.mark.parametrize("start", [b"X-Slow: ", b"Content-Length: 100000\r\n\r\n"], ids=["header", "body"])
@pytest.mark.parametrize("interrupted", [False, pytest.param(True, marks=pytest.mark.posix)])
def test_a_slow_sender_does_not_keep_it_from_finishing(listener, start, interrupted):
    with trickling(listener.port, start):
        assert listener.send(SUBSCRIBE + CLOSE + ("" if interrupted else END)).status == 204
        if interrupted:
            listener.process.send_signal(signal.SIGINT)
        report = listener.report()
    assert report["partial"] == interrupted and len(report["findings"]) == 1


def test_the_trace_is_kept_in_order_and_gives_the_same_report(program, waydown, tmp_path):
    file = tmp_path / "kept.jsonl"
    with Listener(program, "--trace", file) as listener:
        for number, batch in (1, CLOSE), (0, SUBSCRIBE), (2, END):
            listener.send(batch, f"?run=a&batch={number}")
        report = listener.report()
    assert file.read_text() == SUBSCRIBE + CLOSE + END
    assert json.loads(waydown("ghosts", file, "--json").stdout) == report


def test_a_trace_that_cannot_be_kept_is_an_error_at_once(waydown, tmp_path):
    level = '{"format": "waydown-level"}'
    (tmp_path / "a.json").write_text(level)
    for words, cause in [(["--listen", 0, "--trace", "no/folder"], "no/folder: cannot write"),
                         (["--listen", 0, "--trace", "a.json"], "would replace"),
                         (["--trace", "out"], "needs --listen")]:
        done = waydown("ghosts", *words)
        assert done.returncode == 2 and cause in done.stderr
    assert (tmp_path / "a.json").read_text() == level


@pytest.mark.parametrize("second_run", [SUBSCRIBE, SUBSCRIBE.split("\n", 1)[1]], ids=["header", "no-header"])
def test_a_restarted_game_is_a_new_run(listener, second_run):
    listener.send(SUBSCRIBE + UNSUBSCRIBE + CLOSE, "?run=a&batch=0")
    listener.send(second_run, "?run=b&batch=0")
    assert listener.send(UNSUBSCRIBE + END, "?run=a&batch=1").status == 409
    listener.send(CLOSE + END, "?run=b&batch=1")
    report = listener.report()
    assert report["records"] == 12 and [finding["subscriptions"] for finding in report["findings"]] == [1]


@pytest.mark.parametrize("origin", ["http://localhost:5173", "http://127.0.0.1", "https://[::1]:8443",
                                    "http://game.localhost:80"])
def test_a_local_page_may_send(listener, origin):
    asked = listener.send(None, method="OPTIONS", headers={"Origin": origin})
    assert asked.status == 204 and asked.getheader("Access-Control-Allow-Methods") == "POST"
    sent = listener.send(END, headers={"Origin": origin, "Host": f"LOCALHOST:{listener.port}"})
    assert sent.status == 204
    assert {answer.getheader("Access-Control-Allow-Origin") for answer in (asked, sent)} == {origin}


def test_a_foreign_host_or_origin_is_refused(listener):
    strangers = ["game.example", "localhost.example", "127.0.0.1.example:80", "notlocalhost", ""]
    headers = [{"Host": name} for name in strangers] + [{"Origin": f"http://{name}"} for name in strangers]
    for header in [*headers, {"Origin": "null"}, {"Origin": "https://game.example"}]:
        for method in "POST", "OPTIONS":
            answer = listener.send(CLOSE, method=method, headers=header)
            assert (answer.status, answer.getheader("Access-Control-Allow-Origin")) == (403, None), header
    assert_nothing_was_taken(listener)
    assert "--allow https://game.example" in listener.errors


def test_the_user_can_allow_others(program):
    with Listener(program, "--allow", "https://Game.example/, devbox,null") as listener:
        for header, status in [({"Origin": "https://game.example"}, 204), ({"Origin": "null"}, 204),
                               ({"Host": "devbox:7420", "Origin": "http://devbox:3000"}, 204),
                               ({"Origin": "http://game.example"}, 403), ({"Host": "game.example"}, 403)]:
            assert listener.send(CLOSE, headers=header).status == status, header


@pytest.mark.parametrize("form", ["plain", "chunked", "gzip"])
def test_a_body_over_the_cap_is_refused(listener, form):
    body = b"\n" * (8 * MIB + 1 - len(CLOSE)) + CLOSE.encode()
    sent = {"plain": body, "chunked": iter([body]), "gzip": gzip.compress(body)}[form]
    headers = {"Content-Encoding": "gzip"} if form == "gzip" else {}
    try:
        assert listener.send(sent, headers=headers).status == 413
    except ConnectionError:
        pass  # it hung up before the last bytes were out
    assert_nothing_was_taken(listener)
    assert "at most 8 MiB" in listener.errors


def test_other_requests_are_refused(listener):
    assert listener.send(CLOSE, path="/").status == 404
    assert listener.send(None, method="GET").status == 405
    assert listener.send(CLOSE, headers={"Content-Type": "multipart/form-data; boundary=x"}).status == 415
    for query in "?run=a&batch=x", "?run=a&batch=-1", "?batch=0":
        assert listener.send(CLOSE, query).status == 400
    assert_nothing_was_taken(listener)


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux's table of sockets")
def test_it_binds_the_loopback_address_only(listener):
    tables = Path("/proc/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    bound = [row[1] for row in rows if row[1].endswith(f":{listener.port:04X}") and row[3] == "0A"]
    assert bound == [f"0100007F:{listener.port:04X}"]


def test_a_port_in_use_or_no_port_is_an_error(listener, waydown):
    for port, cause in (listener.port, "in use"), ("http", "not a number"), (65536, "not a number"):
        done = waydown("ghosts", "--listen", port)
        assert done.returncode == 2 and cause in done.stderr


def test_a_site_never_reaches_a_shell(program, tmp_path):
    mark = tmp_path / "mark"
    with Listener(program) as listener:
        listener.send(SUBSCRIBE.replace("game.js", f"$(touch {mark})") + CLOSE + END)
        assert listener.report()["findings"][0]["site"] == f"$(touch {mark}):7"
    assert not mark.exists()
