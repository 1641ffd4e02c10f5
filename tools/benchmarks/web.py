"""The sample on the web, in Chromium: its size, its start, the Python in a frame, and the stall on entering a world.

python -m tools.benchmarks.web

Times are those of the processor, on the page's one thread, as Chromium's trace gives them.
"""

import gzip
import json
import os
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from ofrenda.extensions import load_plugins
from ofrenda.replay.checking import Replay
from tests.support import SAMPLE
from tools.web.browser import Tab, chromium, export, served

FRAMES, SETTLING_FRAMES = 240, 10
LONG_MS = 30
WHOLE_GAME = SAMPLE / "replays/whole_game.replay.toml"
LEVELS = ("boards/20_regreso", "bubbles/02_estrellas", "camino", "worlds/pueblo", "worlds/mictlan")

DESKTOP_TITLE = """
import sys, time
from pathlib import Path
from ofrenda.cli.play import open_path, require_display
from ofrenda.extensions import load_plugins
load_plugins()
opened = open_path(Path(sys.argv[1]))
require_display()
from ofrenda.platforms.qt.launch import PlayerWindow, application
app, window = application(), PlayerWindow()
window.player.open_game(opened.project, opened.first_scene(), whole=True)
window.grab()
print(time.thread_time())
"""

MARK_FRAMES = """() => {
  const { drawing } = ofrenda;
  for (const name of ["run", "blitMany"]) {
    const method = drawing[name];
    drawing[name] = (...values) => {
      performance.mark("draw");
      method.apply(drawing, values);
      performance.mark("drawn");
    };
  }
}"""

PASS_CARD = "if player.menu: player.menu.items[0].on_choose()"
PLAY = """
from js import performance
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view.guidance import best_swap
from ofrenda.player.screen import KeyEvent

frames, frame = 0, page.game.frame

def act():
    presenter = player.game.presenter
    if hasattr(presenter, "board_controls"):
        if presenter.is_settled and (swap := best_swap(player.game.level.engine)):
            presenter.inputs.append(Swap(*swap))
    elif not player.game.run.node.is_hub or player.game.reads_buttons:
        if frames % 20 == 0:
            player.focus_lost()
            player.key(KeyEvent("Return" if presenter.shows_menu else "Space"))
            player.key(KeyEvent(("Right", "Down", "Left", "Up")[frames // 60 % 4]))

def marked(seconds):
    global frames
    frames += 1
    if not player.menu:
        act()
    performance.mark("frame")
    frame(1 / 60)
    performance.mark("framed")
    return True

page.game.frame = marked
"""


@contextmanager
def traced(browser, tab):
    """Gives a list, which is filled with the events of the page's thread once the block ends."""
    events = []
    browser.start_tracing(page=tab.page, categories=["blink.user_timing", "toplevel", "__metadata"])
    yield events
    everything = json.loads(browser.stop_tracing())["traceEvents"]
    mains = {(each["pid"], each["tid"]) for each in everything if each.get("args", {}).get("name") == "CrRendererMain"}
    events += sorted((each for each in everything if (each["pid"], each["tid"]) in mains), key=lambda each: each["ts"])


def tasks(events):
    """In milliseconds."""
    return [each.get("tdur", 0) / 1000 for each in events if each["name"] == "ThreadControllerImpl::RunTask"]


def python_times(events):
    """Of each frame, in milliseconds, without the canvas's own drawing."""
    times, signs = [], {"frame": -1, "draw": 1, "drawn": -1, "framed": 1}
    for event in events:
        if event["name"] == "frame":
            times.append(0)
        if times and event["name"] in signs:
            times[-1] += signs[event["name"]] * event["tts"] / 1000
    return times[:-1]  # the trace may end within the last


def size(files):
    fetched = {path: data for path, data in files.items() if not path.startswith(("licenses/", "."))}
    compressed = sum(min(len(data), len(gzip.compress(data))) for data in fetched.values())
    print(f"Size: {compressed / 1e6:.2f} MB compressed, {sum(map(len, fetched.values())) / 1e6:.2f} MB as it lies")


def title(browser, url, home):
    variables = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(home)}
    began = time.perf_counter()
    desktop = float(subprocess.check_output([sys.executable, "-c", DESKTOP_TITLE, SAMPLE], env=variables))
    desktop_wall = time.perf_counter() - began
    tab = Tab(browser, url)
    with traced(browser, tab) as events:
        tab.start()
        wall = tab.page.evaluate("performance.now()") / 1000
    web = sum(tasks(events)) / 1000
    print(f"Title: {web:.2f} s, beside {desktop:.2f} s on the desktop: {web / desktop:.1f} times")
    print(f"  by the clock: {wall:.2f} s, beside {desktop_wall:.2f} s: {wall / desktop_wall:.1f} times")
    return tab


def enter(tab, scene):
    tab.run(f"player.flow.start_menus.play('{scene}.scene.toml')")
    tab.run(PASS_CARD)
    tab.page.keyboard.press("Shift")  # which wakes the clock, and the sound


def first_entries():
    """The sample's whole game: its replay, and the tick on which it first enters each later world."""
    load_plugins()
    replay = Replay(WHOLE_GAME)
    data, entries = replay.replay_data, {}
    run = data.start(replay.project)
    for tick in range(replay.length):
        run.tick(data.input_log.inputs.get(tick, []))
        if run.scene.startswith("worlds/") and run.scene != data.scene:
            entries.setdefault(run.scene, tick)
    return data, entries


def stalls(browser, tab):
    """With New game, then through the exits, and last with Continue after a reload."""

    def measure(scene, code):
        with traced(browser, tab) as events:
            tab.run(code)
            tab.page.keyboard.press("Shift")
            tab.until("page.game.frames.shown is player.game.presenter")
            for _ in range(SETTLING_FRAMES):
                tab.run("player.on_change()")
                tab.page.keyboard.press("Shift")
                tab.wait_for_a_frame()
        assert tab.ask("player.game.run.scene") == scene
        long = [each for each in tasks(events) if each > LONG_MS]
        print(
            f"Entering {scene}: the longest stall is {max(tasks(events)):.0f} ms; {len(long)} take {sum(long):.0f} ms"
        )

    data, entries = first_entries()
    tab.run(f"""
        import pickle, secrets
        inputs = pickle.loads({pickle.dumps(data.input_log.inputs)!r})
        secrets.randbits = lambda bits: {data.seed}
        def play_until(tick):
            while player.game.recorder.ticks < tick:
                player.game.tick(inputs.get(player.game.recorder.ticks, []))
                {PASS_CARD}
    """)
    choose_first = "player.menu.items[0].on_choose(); player.game.is_frozen = True"
    measure(data.scene, choose_first)
    for scene, tick in entries.items():
        tab.run(f"play_until({tick})")
        tab.wait_for_a_frame()
        measure(scene, f"play_until({tick + 1})")
    tab.start()
    measure(scene, choose_first)


def frames(browser, tab):
    tab.page.evaluate(MARK_FRAMES)
    tab.run(PLAY)
    for level in LEVELS:
        enter(tab, level)
        tab.until("player.game.recorder.ticks > 90")
        with traced(browser, tab) as events:
            tab.run("frames = 0")
            tab.until(f"frames > {FRAMES}")
        times = python_times(events)
        mean, high = statistics.mean(times), statistics.quantiles(times, n=20)[-1]
        print(f"Python in a frame of {level}: {mean:.1f} ms, and {high:.1f} ms at the 95th percentile")


def main(folder):
    files = export(SAMPLE, folder / "game.zip")
    size(files)
    with served(files) as url, chromium() as browser:
        tab = title(browser, url, folder)
        stalls(browser, tab)
        tab.run("import secrets; secrets.randbits = lambda bits: 1")
        frames(browser, tab)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
