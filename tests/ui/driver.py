"""Drives the real window with real mouse and key events, on an X server of its own.

The editor describes each frame in the file that WAYDOWN_UI_MAP names (editor/platform/ui_map.hpp):
`items` are named rectangles, `facts` are values, and `texts` is all the text that the widgets drew.
"""

import contextlib
import json
import os
import subprocess
import time
from pathlib import Path

from PIL import ImageGrab

PATIENCE = 60
DOUBLE_CLICK_TIME = 0.4


class Display:
    """An Xvfb server."""

    def __init__(self, size=(1280, 720)):
        self.size = size
        reader, writer = os.pipe()
        self.process = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", "%dx%dx24" % size, "-nolisten", "tcp",
             "-noreset", "-r"],
            pass_fds=[writer], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as announcement:
            self.name = ":" + announcement.readline().strip()

    def close(self):
        self.process.terminate()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Editor:
    """One run of the program. Each input method returns once the editor has handled that input.

    A `target` is an item's name or an (x, y) point.
    """

    def __init__(self, program, display, folder, *arguments, environment=None):
        self.display = display
        self.folder = Path(folder)
        self.map_file = self.folder / f".ui-map-{time.monotonic_ns()}"
        self.environment = {
            **os.environ, "DISPLAY": display.name, "WAYDOWN_UI_MAP": str(self.map_file), "HOME": str(folder),
            "XDG_CONFIG_HOME": str(self.folder / ".config"), "XDG_STATE_HOME": str(self.folder / ".state"),
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
            "LC_ALL": "C.UTF-8", "LP_NUM_THREADS": "0", **(environment or {})}
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.syncs = 0
        self.last_press = (None, 0)
        self.xdotool("mousemove", display.size[0] // 2, display.size[1] - 4)
        self.process = subprocess.Popen([program, *map(str, arguments)], cwd=folder, env=self.environment)
        try:
            self.wait(self.map_file.exists, "the first frame")
            self.window = self.windows()[-1]
            self.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, *display.size,
                         "windowfocus", self.window)
            self.send()
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    # Looking

    def windows(self, *options):
        """A search fails if a window closes under it, so it is tried until it finds some."""
        def search():
            with contextlib.suppress(subprocess.CalledProcessError):
                return self.xdotool("search", *options, "--pid", self.process.pid).split()

        return self.wait(search, "the list of its windows")

    def frame(self):
        return json.loads(self.map_file.read_text(encoding="utf-8"))

    def items(self):
        return self.frame()["items"]

    def fact(self, name):
        return self.frame()["facts"].get(name)

    def texts(self):
        return self.frame()["texts"]

    def shows(self, text):
        return any(text in shown for shown in self.texts())

    def wait(self, condition, what="a condition"):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert self.process.poll() is None, f"the editor ended ({self.process.returncode}) before {what}"
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.03)
        return value

    def wait_for_text(self, text):
        self.wait(lambda: self.shows(text), f"the text {text!r}")

    def rect(self, name):
        items = self.items()
        if name not in items:
            self.send()
            items = self.items()
        assert name in items, f"no item {name!r} among {sorted(items)}"
        return items[name]

    def point(self, target):
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        left, top, right, bottom = self.rect(target)
        return int((left + right) / 2), int((top + bottom) / 2)

    def screenshot(self, file=None):
        image = ImageGrab.grab(xdisplay=self.display.name)
        if file:
            image.save(file, optimize=True)
        return image

    # Acting

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True,
                              capture_output=True, text=True).stdout

    def send(self, *words):
        """Runs an xdotool chain, then presses Pause and waits until the editor has counted that."""
        self.xdotool(*words, "key", "--delay", 0, "Pause")
        self.syncs += 1
        self.wait(lambda: self.frame()["syncs"] >= self.syncs, "input to be handled")

    def hover(self, target):
        self.send("mousemove", *self.point(target))

    def _press_at(self, target):
        """Where to press, late enough that it does not make a double click with the last press."""
        at = self.point(target)
        place, when = self.last_press
        if place and max(abs(place[0] - at[0]), abs(place[1] - at[1])) <= 6:
            time.sleep(max(0, when + DOUBLE_CLICK_TIME - time.monotonic()))
        return at

    def _send_holding(self, modifier, *words):
        self.send(*(["keydown", modifier, *words, "keyup", modifier] if modifier else words))

    def click(self, target, button=1, modifier=None, count=1):
        """`button` 3 is the right one; `modifier` is such as "shift"; `count` 2 is a double click."""
        at = self._press_at(target)
        self._send_holding(modifier, "mousemove", *at, *["mousedown", button, "mouseup", button] * count)
        self.last_press = (at, time.monotonic())

    def drag(self, start, end, button=1, modifier=None):
        first, last = self._press_at(start), self.point(end)
        middle = ((first[0] + last[0]) // 2, (first[1] + last[1]) // 2)
        self._send_holding(modifier, "mousemove", *first, "mousedown", button, "mousemove", *middle,
                           "mousemove", *last, "mouseup", button)
        self.last_press = (first, time.monotonic())

    def scroll(self, target, steps):
        """Up for positive steps."""
        self.send("mousemove", *self.point(target), "click", "--repeat", abs(steps), "--delay", 1,
                  4 if steps > 0 else 5)

    def key(self, *keys):
        """xdotool's names: "ctrl+s", "Return", "Escape", "F5", "Right"."""
        self.send("key", "--delay", 2, *keys)

    def type(self, text):
        """ASCII only: xdotool remaps a key for anything else, and races with the editor. See paste()."""
        self.xdotool("type", "--delay", 2, "--", text)
        self.send()

    def paste(self, text):
        """Puts any text on the clipboard, and presses Ctrl+V."""
        subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(), env=self.environment,
                       check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait(lambda: self.clipboard() == text, "the clipboard")
        self.key("ctrl+v")

    def clipboard(self):
        return subprocess.run(["xclip", "-selection", "clipboard", "-o"], env=self.environment,
                              capture_output=True, timeout=PATIENCE).stdout.decode()

    def fill(self, field, text):
        """Replaces a text field's content, and presses Enter."""
        self.click(field)
        self.key("ctrl+a")
        self.type(text) if text.isascii() else self.paste(text)
        self.key("Return")

    def menu(self, *path):
        """Such as menu("File", "file.save") or menu("View", "Interface scale", "view.scale_150")."""
        for name in path[:-1]:
            self.click("menu/" + name)
        self.click(path[-1])

    def command(self, words):
        """Runs the palette's first match."""
        self.key("ctrl+p")
        self.type(words)
        self.key("Return")

    def choose_file(self, path, key=None):
        """Answers the file dialog, which is open already or which `key` opens."""
        if key:
            self.key(key)
        self.fill("file name", str(path))


class WineEditor(Editor):
    """The Windows program, whose file dialog is another window, and whose settings are in AppData."""

    def __init__(self, program, display, folder, *arguments, environment=None):
        # Wine has one AppData for all, so these tests cannot run side by side.
        [app_data] = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData")
        for place, own in ("Roaming", ".config"), ("Local", ".state"):
            (Path(folder) / own / "waydown").mkdir(parents=True, exist_ok=True)
            (app_data / place / "Waydown").unlink(missing_ok=True)
            (app_data / place / "Waydown").symlink_to(Path(folder) / own / "waydown")
        super().__init__(program, display, folder, *arguments, environment=environment)

    def other_windows(self):
        return set(self.windows("--onlyvisible")) - {self.window}

    def choose_file(self, path, key=None):
        self.xdotool("key", key)
        [dialog] = self.wait(self.other_windows, "the system's file dialog")
        self.xdotool("windowfocus", "--sync", dialog)
        self.xdotool("key", "alt+n", "Home", "shift+End", "type", "--", "Z:" + str(path).replace("/", "\\"))
        self.xdotool("key", "Return")
        self.wait(lambda: not self.other_windows(), "the dialog to close")
        self.send("windowfocus", "--sync", self.window)
