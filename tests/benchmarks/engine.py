"""`ofrenda playtest` beside tile-match-gym 1.0.6: random legal moves on 9×9 with five colours and all specials.

    python -m tests.benchmarks.engine [--peer PYTHON]

PYTHON is the interpreter of a separate environment that has tile-match-gym, which pins an old numpy. Our figure is
the command's own `moves_played` over its `seconds`, deals and statistics included; the peer's leaves its deals out.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.board.support import layer
from tests.playtest.support import grid
from tests.support import board_text, node_text

MOVES = 30
ROUNDS = 3
SECONDS = 2

PEER = f"""
import random, time
from tile_match_gym.tile_match_env import TileMatchEnv
env = TileMatchEnv(9, 9, 5, {MOVES}, ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"], seed=1)
def game():
    _, info = env.reset()
    spent = time.process_time()
    for _ in range({MOVES}):
        *_, info = env.step(random.choice(info["effective_actions"]))
    return time.process_time() - spent
game()
spent = moves = 0
while spent < {SECONDS}:
    spent += game()
    moves += {MOVES}
print(moves / spent)
"""

OUT_OF_REACH = node_text("goal", "ScoreGoal", score=10**9)
PORTALS = {(0, 3): "A", (8, 5): "a", (8, 3): "B", (0, 5): "b"}
LAYERS = (
    layer("BlockerLayer", grid(lambda x, y: "3" if y == 5 and x % 2 else "s3" if y == 8 and 2 < x < 6 else ".", 9))
    + layer("UnderlayLayer", grid(lambda x, y: "2" if y > 4 else ".", 9))
    + layer("PortalLayer", grid(lambda x, y: PORTALS.get((x, y), "."), 9))
)
LEVELS = {
    "plain": board_text(grid(size=9), OUT_OF_REACH, moves=MOVES),
    "layered": board_text(
        grid(lambda x, y: "#" if (x, y) in ((0, 4), (8, 4)) else ".", 9), OUT_OF_REACH + LAYERS, moves=MOVES
    ),
    "short": board_text(grid(size=9), node_text("goal", "CollectGoal", count=1), moves=MOVES),
}


def playtest(file, runs, jobs=1):
    """Moves a second, and the most memory that the process held, in MB."""
    command = [sys.executable, "-m", "ofrenda_editor", "playtest", file, "--bot", "random", "--json"]
    with subprocess.Popen([*command, f"--runs={runs}", f"--jobs={jobs}"], stdout=subprocess.PIPE) as process:
        facts = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    return facts["moves_played"] / facts["seconds"], usage.ru_maxrss / 1024


def first_estimates(folder):
    """Seconds from the end of a stroke until the panel shows 200 greedy games, in the real window."""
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
    readout = editor.window.docks.panels["playtest"].bring_up().desk.level.readout

    def wait():
        began = time.perf_counter()
        for is_over in (lambda: readout.estimate.runs < 200, lambda: readout.estimate.runs >= 200):
            while not is_over():
                app.processEvents()
                time.sleep(0.004)
        return time.perf_counter() - began

    wait()
    waits = []
    for column in range(5):
        editor.drag((2 * column, 4))
        waits.append(wait())
    editor.finish()
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    peer = parser.parse_args().peer
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        files = {name: folder / f"{name}.scene.toml" for name in LEVELS}
        for name, file in files.items():
            file.write_text(LEVELS[name])
        rounds = {"plain": [], "layered": [], "two jobs": [], "tile-match-gym": []}
        for _ in range(ROUNDS):
            rounds["plain"].append(playtest(files["plain"], 1000)[0])
            rounds["two jobs"].append(playtest(files["plain"], 2000, jobs=2)[0])
            rounds["layered"].append(playtest(files["layered"], 500)[0])
            if peer:
                rounds["tile-match-gym"].append(float(subprocess.check_output([peer, "-c", PEER]).split()[-1]))
        speeds = {name: statistics.median(figures) for name, figures in rounds.items() if figures}
        for name, speed in speeds.items():
            print(f"{name:16}{speed:8.0f} moves/s" + (f"{speed / speeds['tile-match-gym']:7.1f}×" if peer else ""))
        print(f"two jobs against one: {speeds['two jobs'] / speeds['plain']:.2f}×")
        for runs in (1000, 100_000):
            print(f"memory at {runs} runs: {playtest(files['short'], runs)[1]:.0f} MB")
        waits = first_estimates(folder)
        print(f"200 greedy games after a stroke: median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")


if __name__ == "__main__":
    main()
