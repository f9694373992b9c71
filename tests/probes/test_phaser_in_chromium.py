"""Real Phaser in a real browser. Each game is a frame of one page, and sends to a listener of its own."""

import contextlib
import shutil

import pytest
from browsers import browsing, serving
from doc_examples import PHASER
from listening import Listener
from probing import GAMES, HERE, confirmed, javascript_probes, need_npm_packages, site

PLAYS = {"leak": "phaser-4", "fixed": "phaser-4", "bind": "phaser-3.90", "sweep": "phaser-3.90",
         "text": "phaser-3.55"}
DEFAULT_URL = "http://127.0.0.1:7420/trace"
# One game never says that it is over: it leaves the page once the batch with its last event has been taken.
LEAVE = """{
    const send = fetch;
    window.fetch = async (url, options) => {
        const answer = await send(url, options);
        if (answer.ok && options.body?.includes('farewell')) setTimeout(() => location = 'about:blank');
        return answer;
    };
    new Phaser.Events.EventEmitter().emit('farewell');
}"""


def write_page(folder, name, url):
    folder.mkdir()
    shutil.copy(javascript_probes() / "waydown-phaser.js", folder)
    package = HERE / "node_modules" / PLAYS.get(name, "phaser-3.90")
    imported = name == "leak"
    (folder / "phaser.js").symlink_to(package / "dist" / ("phaser.esm.js" if imported else "phaser.js"))
    page = folder / "index.html"
    if name not in PLAYS:
        PHASER.write(folder, fixed=name == "docs-fixed")
        assert DEFAULT_URL in page.read_text()
        page.write_text(page.read_text().replace(DEFAULT_URL, url))
        return
    shutil.copy(GAMES / "phaser_game.js", folder)
    ending = LEAVE if name == "bind" else "probe.end()"
    loading = ("""<script type="module">import * as Phaser from './phaser.js'; import './waydown-phaser.js';
               window.Phaser = Phaser;""" if imported else
               '<script src="phaser.js"></script><script src="waydown-phaser.js"></script><script>')
    page.write_text(f"""<script src="phaser_game.js"></script><body>{loading}
        const probe = waydown.attach(Phaser, {{url: '{url}'}});
        play('{name}', Phaser.CANVAS).then(() => {ending});</script>""")


@pytest.fixture(scope="module")
def reports(program, tmp_path_factory):
    need_npm_packages()
    folder, names = tmp_path_factory.mktemp("site"), [*PLAYS, "docs-leak", "docs-fixed"]
    with contextlib.ExitStack() as stack:
        listeners = {name: stack.enter_context(Listener(program)) for name in names}
        for name, listener in listeners.items():
            write_page(folder / name, name, listener.url)
        frames = [f'<iframe width="50" height="50" src="{name}/index.html"></iframe>' for name in names]
        (folder / "index.html").write_text("".join(frames))
        with serving(folder) as url, browsing(url, tmp_path_factory.mktemp("profile")):
            return {name: listener.report() for name, listener in listeners.items()}


@pytest.mark.parametrize("name, expected", [
    ("leak", [("ghost", "leak", 5), ("ghost", "closure", 5)]), ("fixed", []),
    ("bind", [("ghost", "bind", 5)]), ("sweep", [("lost-listener", "hud", 1)])])
def test_a_game_gets_its_findings(reports, name, expected):
    placed = [(kind, site("phaser_game.js", mark), count) for kind, mark, count in expected]
    assert confirmed(reports[name]) == sorted(placed)
    assert reports[name]["records"] > 500 and not reports[name]["partial"]


def test_the_engines_own_leak_of_text_objects(reports):
    [finding] = reports["text"]["findings"]
    assert (finding["confidence"], finding["library"]) == ("confirmed", True)
    assert finding["topics"] == ["contextrestored"]


def test_the_example_in_the_docs(reports):
    assert PHASER.commands == [["waydown", "probe", "phaser"], ["waydown", "ghosts", "--listen", "7420"]]
    assert confirmed(reports["docs-leak"]) == PHASER.findings(fixed=False)
    assert confirmed(reports["docs-fixed"]) == PHASER.findings(fixed=True)
