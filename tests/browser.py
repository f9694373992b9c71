"""Debian's Chromium on a published page, with real key and touch events."""

import base64
import json
import os
import shutil
import time

import pytest

PATIENCE = 60
PHONE = (390, 844)
DESKTOP = (1920, 1080)
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage", "--no-proxy-server",
         "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
TOUCH_INTERVAL = 0.008
# No timer starts while a finger is down, or on a busy machine a tap would be a hold, which repeats.
EXPECT_TOUCH = """void (window.touchEnded = new Promise((resolve) => {
  const {setTimeout} = window;
  window.setTimeout = () => 0;
  addEventListener('touchend', () => resolve(void (window.setTimeout = setTimeout)), {once: true});
}))"""


class Browser:
    def __init__(self, downloads):
        webdriver = pytest.importorskip("selenium.webdriver")
        from selenium.webdriver.chrome.service import Service
        if not shutil.which("chromedriver"):
            assert not os.environ.get("CI"), "chromedriver is not installed"
            pytest.skip("chromedriver is not installed")
        options = webdriver.ChromeOptions()
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.set_script_timeout(5 * PATIENCE)
        self.downloads = downloads
        self.tell("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def tell(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def resize(self, size):
        phone = size == PHONE
        self.tell("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], mobile=phone,
                  deviceScaleFactor=2 if phone else 1)
        self.tell("Emulation.setTouchEmulationEnabled", enabled=phone)

    def open(self, page, size=DESKTOP):
        self.errors()  # those of the last page
        self.resize(size)
        self.driver.get(page if isinstance(page, str) else page.as_uri())
        self.ask("0")

    def reload(self):
        self.driver.refresh()
        self.ask("0")

    def ask(self, expression, *arguments):
        """The value of JavaScript in which `page` is the Page. JSON carries it, as that is quicker."""
        script = f"return pageReady.then(async (page) => JSON.stringify(await ({expression})) ?? 'null')"
        return json.loads(self.driver.execute_script(script, *arguments))

    def outcome(self):
        return self.ask("page.game.outcome()")

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.05)
        return value

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def keys(self, moves):
        """Letters of moves; any other character is typed as it is."""
        keys = {"U": "\ue013", "D": "\ue015", "L": "\ue012", "R": "\ue014", "W": " ", "H": "h", "Q": "q"}
        self.driver.switch_to.active_element.send_keys("".join(keys.get(move, move) for move in moves))

    def middle(self, selector):
        box = self.find(selector).rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, *points):
        """Returns once the page has had it. Its events carry their own times, so a swipe is always quick."""
        self.ask(EXPECT_TOUCH)
        began = time.time()
        for number, fingers in enumerate([[{"x": x, "y": y}] for x, y in points] + [[]]):
            kind = "touchStart" if number == 0 else "touchMove" if fingers else "touchEnd"
            self.tell("Input.dispatchTouchEvent", type=kind, touchPoints=fingers,
                      timestamp=began + number * TOUCH_INTERVAL)
        self.ask("touchEnded")

    def tap(self, selector):
        """The click comes a moment later, so wait for what it does."""
        self.touch(self.middle(selector))

    def swipe(self, move, start="#map"):
        x, y = self.middle(start)
        dx, dy = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}[move]
        self.touch((x, y), (x + 30 * dx, y + 30 * dy), (x + 60 * dx, y + 60 * dy))

    def wait_for_dialog(self, name):
        """None waits for all to be closed, and for the game to have the keyboard again."""
        self.wait(lambda: self.ask("document.querySelector('dialog[open]')?.id") == name, f"dialog {name}")
        if name is None:
            self.wait(lambda: self.ask("document.activeElement === document.body"), "the keyboard")

    def save_run(self, name=""):
        """From the game, and back to it."""
        before = set(self.downloads.glob("*.json"))
        self.find("header [data-command=send]").click()
        self.find("#tester").send_keys(name)
        self.find("#save").click()
        [file] = self.wait(lambda: {f for f in self.downloads.glob("*.json") if f.stat().st_size} - before,
                           "the file")
        self.find("#back").click()
        self.wait_for_dialog(None)
        return file

    def copy_code(self):
        self.find("header [data-command=send]").click()
        self.find("#copy").click()
        self.wait(lambda: self.find("#sent").text, "the code")
        code = self.find("#code").get_attribute("value")
        self.find("#back").click()
        self.wait_for_dialog(None)
        return code

    def map_png(self):
        """The map, once it has stopped moving."""
        self.ask("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
        self.wait(lambda: not self.ask("page.view.frameAsked"), "the map to rest")
        return base64.b64decode(self.ask("page.view.canvas.toDataURL()").split(",")[1])

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self):
        """The addresses asked for since the last call, but for data within the page."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        urls = [event["params"]["request"]["url"]
                for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith(("data:", "blob:"))]
