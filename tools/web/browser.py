"""Driving an exported game in the system's Chromium, as a player does: the game is only ever read, to find things."""

import json
import shutil
import subprocess
import sys
import textwrap
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from ofrenda_editor.exchange.web.bytecode import unzipped
from ofrenda_editor.exchange.web.server import SiteServer

PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PATIENCE_MS = 180_000
"""Every wait is for a condition. This only keeps a broken game from hanging the run."""

_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def export(project, output, env=None):
    """The files of `project` on the web, from the zip that the command writes at `output`."""
    command = [sys.executable, "-m", "ofrenda_editor", "export", project, "--web", "-o", output]
    subprocess.run(command, check=True, env=env)
    return unzipped(output.read_bytes())


@contextmanager
def served(files):
    """The address of a sub-folder that holds them, on a server that sends no special header."""
    with closing(SiteServer({f"some/folder/{path}": data for path, data in files.items()})) as server:
        yield f"{server.url}some/folder/"


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
    if not program:
        sys.exit("Chromium is not on the path. On Debian: sudo apt-get install chromium")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=_QUIET)) as it,
    ):
        yield it


class Tab:
    """One page, in a profile of its own. `problems` gathers its uncaught errors, and what it asks of other places."""

    def __init__(self, browser, url, device=DESKTOP, script="", **options):
        self.context = browser.new_context(**device, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(script)
        self.page = self.context.new_page()
        self.url = url
        self.problems = []
        self._has_touch = device.get("has_touch", False)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", self._requested)

    def _requested(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.problems.append(f"asked for {request.url}")

    def close(self):
        self.context.close()

    def load(self):
        """Returns the message that stands in the game's place, or None if the game has begun."""
        self.page.goto(self.url, wait_until="commit")
        self.page.wait_for_function("window.ofrenda?.game || window.ofrenda?.status.hasFailed", polling=50)
        return self.failure()

    def start(self):
        assert (failure := self.load()) is None, failure
        self.run("from js import ofrenda as page; player = page.game.player")
        return self

    def failure(self):
        return self.page.inner_text("#status") if self.page.evaluate("ofrenda.status.hasFailed") else None

    def run(self, code):
        self.page.evaluate("code => void ofrenda.python.runPython(code)", textwrap.dedent(code))

    def ask(self, expression):
        """The value of a Python expression in the page, which may use `player`."""
        code = f"import json; json.dumps({expression})"
        return json.loads(self.page.evaluate("code => ofrenda.python.runPython(code)", code))

    def until(self, expression):
        script = "code => ofrenda.status.hasFailed || ofrenda.python.runPython(code)"
        self.page.wait_for_function(script, arg=f"bool({expression})", polling=50)
        assert (failure := self.failure()) is None, failure

    def tap(self, x, y):
        (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(x, y)

    def items(self):
        return self.ask("[item.text for item in player.menu.items]")

    def choose(self, text):
        self.until(f"player.menu and not player.menu.is_held_back and {text!r} in [i.text for i in player.menu.items]")
        self.choose_row(self.items().index(text))

    def choose_row(self, row):
        self.run(f"player.stack.menu_screen.layout.reveal({row})")
        self.tap(*self.ask(f"player.stack.menu_screen.layout.item({row}).center"))

    def wait_for_a_frame(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screenshot(self, file=None):
        self.wait_for_a_frame()
        return self.page.screenshot(path=file)
