"""The debugger's window follows a running game, with no input to wake it."""

import json
import re

from listening import send


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


HEADER = lines({"t": "trace", "version": 1})


def leaking_level(number):
    return lines({"t": "open", "scope": number, "name": "Level"},
                 {"t": "sub", "sub": number, "topic": "score", "scope": number, "site": "game.js:7"},
                 {"t": "close", "scope": number})


def wait_for(editor, **facts):
    editor.wait(lambda: facts.items() <= (editor.fact("debugger") or {}).items(), str(facts))


def test_a_growing_file_shows_up_live_and_a_truncated_one_starts_over(open_editor, tmp_path):
    with open(tmp_path / "live.jsonl", "wb", buffering=0) as game:
        game.write((HEADER + leaking_level(1) + leaking_level(2)[:10]).encode())
        editor = open_editor("debug", "live.jsonl")
        wait_for(editor, records=4, ghosts=1)
        game.write(leaking_level(2)[10:].encode())
        wait_for(editor, records=7, ghosts=2)
        editor.wait_for_text("Confirmed ghost")
    (tmp_path / "live.jsonl").write_text(HEADER)
    wait_for(editor, records=1, ghosts=0, findings=0)


def test_batches_show_up_live_and_a_refusal_is_explained(open_editor, capfd):
    editor = open_editor("debug", "--listen", "0")
    port = int(re.search(r"Listening on http://127\.0\.0\.1:(\d+)/trace", capfd.readouterr().err)[1])
    send(port, HEADER + leaking_level(1) + leaking_level(2), "?run=a&batch=0")
    wait_for(editor, records=7, ghosts=2)
    send(port, HEADER + leaking_level(1), "?run=b&batch=0")
    wait_for(editor, ghosts=1)
    assert send(port, HEADER, headers={"Origin": "https://game.example"}).status == 403
    editor.wait_for_text("--allow https://game.example")
