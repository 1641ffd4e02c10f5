"""`ofrenda playtest` beside tile-match-gym 1.0.6: random legal moves on 9×9 with five colours and all specials.

    python -m tools.benchmarks.engine [--peer PYTHON]

PYTHON is the interpreter of a separate environment that has tile-match-gym, which pins an old numpy. Our figure is
the command's own `moves_played` over its `seconds`, deals and statistics included; the peer's leaves its deals out.
Then the Playtest panel, in the real window: how soon it answers a stroke, and how long it holds the window up.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ofrenda_editor.extensions import load_editor_plugins
from tests.board.support import layer
from tests.playtest.support import grid
from tests.support import board_text, node_text

MOVES = 30
RUNS = 1500
ROUNDS = 5
SECONDS = 1.5

PEER = f"""
import random, sys, time
from tile_match_gym.tile_match_env import TileMatchEnv
env = TileMatchEnv(9, 9, 5, {MOVES}, ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"], seed=1)
def game():
    _, info = env.reset()
    spent = time.process_time()
    for _ in range({MOVES}):
        *_, info = env.step(random.choice(info["effective_actions"]))
    return time.process_time() - spent
game()
for _ in sys.stdin:
    spent = moves = 0
    while spent < {SECONDS}:
        spent += game()
        moves += {MOVES}
    print(moves / spent, flush=True)
"""

OUT_OF_REACH = node_text("goal", "ScoreGoal", score=10**9)
PORTALS = {(0, 3): "A", (8, 5): "a", (8, 3): "B", (0, 5): "b"}
LAYERS = (
    layer("BlockerLayer", grid(lambda x, y: "3" if y == 5 and x % 2 else "s3" if y == 8 and 2 < x < 6 else ".", 9))
    + layer("UnderlayLayer", grid(lambda x, y: "2" if y > 4 else ".", 9))
    + layer("PortalLayer", grid(lambda x, y: PORTALS.get((x, y), "."), 9))
)
BLOCKERS = {(1, 1): "coconut:9", (4, 2): "coconut:9", (7, 1): "coconut:9", (1, 6): "tomb:9", (6, 6): "tomb:9"}
NEW_BLOCKERS = layer("BlockerLayer", grid(lambda x, y: BLOCKERS.get((x, y), "."), 9)) + layer(
    "UnderlayLayer", grid(lambda x, y: "petals" if y == 0 else ".", 9)
)
"""Blockers that fall, large ones, and underlay that spreads. Nine layers keep the blockers in play."""
BELT = layer("ConveyorLayer", grid(lambda x, y: ">" if y == 4 else ".", 9)).replace("grid", "wraps = true\ngrid")
WALLED = {(1, 2): "b", (2, 2): "b", (4, 2): "b", (3, 5): "r", (3, 6): "r"}
WALLS = layer("WallLayer", grid(lambda x, y: WALLED.get((x, y), "."), 9))
RING = {(0, 5): ">", (1, 5): ">", (2, 5): "v", (2, 6): "v", (2, 7): "<", (1, 7): "<", (0, 7): "^", (0, 6): "^"}
STEERING = (
    WALLS
    + layer("GravityLayer", grid(lambda x, y: "^" if x > 6 else ".", 9))
    + layer("ConveyorLayer", grid(lambda x, y: RING.get((x, y), "."), 9))
)
"""Walls, two columns that fall up, and a loop of conveyors."""
LEVELS = {
    "plain": board_text(grid(size=9), OUT_OF_REACH, moves=MOVES),
    "layered": board_text(
        grid(lambda x, y: "#" if (x, y) in ((0, 4), (8, 4)) else ".", 9), OUT_OF_REACH + LAYERS, moves=MOVES
    ),
    "four, with walls": board_text(grid(size=9), OUT_OF_REACH + NEW_BLOCKERS + WALLS, moves=MOVES),
    "four, with a belt": board_text(grid(size=9), OUT_OF_REACH + NEW_BLOCKERS + BELT, moves=MOVES),
    "steered": board_text(grid(size=9), OUT_OF_REACH + STEERING, moves=MOVES),
    "short": board_text(grid(size=5), node_text("goal", "ScoreGoal", score=1), moves=MOVES),
}
TIMED = [name for name in LEVELS if name != "short"]


class Timing(NamedTuple):
    """The speed and the memory of one playtest."""

    speed: float
    """Moves a second, by the command's own clock."""
    overall: float
    """The same, from starting Python to its exit."""
    megabytes: float


def playtest(file, runs, jobs=1):
    command = [sys.executable, "-m", "ofrenda_editor", "playtest", file, "--bot", "random", "--json"]
    began = time.perf_counter()
    with subprocess.Popen([*command, f"--runs={runs}", f"--jobs={jobs}"], stdout=subprocess.PIPE) as process:
        facts = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    moves = facts["moves_played"]
    return Timing(moves / facts["seconds"], moves / (time.perf_counter() - began), usage.ru_maxrss / 1024)


def report_speeds(files, python):
    """The contenders take turns, so that a slow spell of the machine hits them all."""
    rounds = defaultdict(list)
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        peer = python and stack.enter_context(subprocess.Popen([python, "-c", PEER], **pipes))
        for _ in range(ROUNDS):
            if peer:
                print(file=peer.stdin, flush=True)
                rounds["tile-match-gym"].append(Timing(float(peer.stdout.readline()), 0, 0))
            for name in TIMED:
                rounds[name].append(playtest(files[name], RUNS))
            rounds["two jobs"].append(playtest(files["plain"], RUNS, jobs=2))
    medians = {name: Timing(*map(statistics.median, zip(*each, strict=True))) for name, each in rounds.items()}
    for name, timed in medians.items():
        against = f"{timed.speed / medians['tile-match-gym'].speed:7.1f}×" if python else ""
        print(f"{name:18}{timed.speed:8.0f} moves/s{against}")
    one, two = medians["plain"], medians["two jobs"]
    print(f"two jobs against one: {two.speed / one.speed:.2f}×; {two.overall / one.overall:.2f}× with Python's start")


def report_panel(folder):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "HOME": str(folder), "XDG_CACHE_HOME": str(folder / "cache")}
    os.environ["XDG_CONFIG_HOME"] = str(folder / "config")
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    qInstallMessageHandler(lambda *message: None)  # the offscreen platform remarks on every layout
    app = QApplication([])
    from tests.editor.driver import Editor

    (file := folder / "painted.scene.toml").write_text(
        board_text(grid(size=9), node_text("goal", "CollectGoal", count=80), moves=22)
    )
    editor = Editor()
    editor.window.projects.open(file)
    turns = []

    def turn(act=lambda: None):
        """Input that came meanwhile would wait this long. It is CPU time, which other programs do not add to."""
        began = time.thread_time()
        act()
        app.processEvents()
        turns.append(1000 * (time.thread_time() - began))
        time.sleep(0.004)

    def paint(row, wait):
        turns.clear()
        waits = []
        for column in range(0, 9, 2):
            began = time.perf_counter()
            turn(partial(editor.drag, (column, row)))
            wait()
            waits.append(time.perf_counter() - began)
        return waits, f"longest hold-up {max(turns):.0f} ms, {sum(ms > 1000 / 30 for ms in turns)} over two frames"

    def pause():
        for _ in range(60):
            turn()

    def wait_for_estimate():
        for has_enough in (False, True):
            while (readout.estimate.runs >= 200) != has_enough:
                turn()

    pause()
    print(f"painting, panel closed: {paint(2, pause)[1]}")
    readout = editor.window.docks.panels["playtest"].bring_up().playtests.level.readout
    wait_for_estimate()
    waits, stutter = paint(5, wait_for_estimate)
    print(f"painting, panel open: {stutter}")
    print(f"200 greedy games after a stroke: median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")
    editor.finish()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    peer = parser.parse_args().peer
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        files = {name: folder / f"{name}.scene.toml" for name in LEVELS}
        for name, file in files.items():
            file.write_text(LEVELS[name])
        report_speeds(files, peer)
        for runs in (1000, 100_000):
            print(f"memory at {runs} runs: {playtest(files['short'], runs).megabytes:.0f} MB")
        report_panel(folder)


if __name__ == "__main__":
    load_editor_plugins()
    main()
