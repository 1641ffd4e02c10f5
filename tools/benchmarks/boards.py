"""Each combination on 9×9 in the player at 1920×1080 under Xvfb: frame times; then a thousand moves, and leaks.

python -m tools.benchmarks.boards

The CPU figure is the player's own work, which a busy machine disturbs less. Python objects do grow: by three a move,
in the run's recording, and in the engine's caches of matches and falls, until those reach their limits.
"""

import itertools
import random
import time

import numpy as np

from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.platforms.qt.application import application
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import board_text, node_text, of_type
from tests.xserver import rerun_in_xvfb
from tools.benchmarks.bubbles import open_player, print_memory_use

GOAL = node_text("goal", "ScoreGoal", score=10**9)


def board(one=".", other=".", **properties):
    rows = [["."] * 9 for _ in range(9)]
    rows[4][3:5] = one, other
    return board_text("\n".join(map(" ".join, rows)), GOAL, three_stars=5000, **properties)


def clocks():
    return time.perf_counter(), time.thread_time()


def frames(one, other):
    """From the swap until the last particle of its cascade is gone, every frame is timed: the first too."""
    window = open_player(board(one, other))
    game = window.game
    for _ in range(60):  # a player takes at least a second to move
        game.advance(1 / 60)
    marks = [clocks()]
    events = game.level.tick([Swap((3, 4), (4, 4))])
    game.presenter.show(events)
    while not game.presenter.is_settled or game.presenter.time < game.presenter.animation.end:
        game.advance(1 / 60)
        window.repaint()
        marks.append(clocks())
    wall, cpu = 1000 * np.diff(marks, axis=0).T
    name = next(power.combination for power in of_type(events, "power") if power.combination)
    print(
        f"{name:13} median {np.median(wall):4.1f} ms a frame, 99th percentile {np.percentile(wall, 99):4.1f}, "
        f"slowest second {slowest_second(wall):4.1f} (CPU {slowest_second(cpu):4.1f})"
    )
    window.close()


def slowest_second(times):
    return np.convolve(times, np.full(60, 1 / 60), "valid").max()


def leak_test(app):
    window, rng = open_player(board(moves=2000)), random.Random(1)
    game = window.game
    for move in range(1, 1201):
        engine = game.level.engine
        game.tick([Swap(*rng.choice(engine.swaps.cells(engine.board.geometry)))])
        for frame in itertools.count():
            game.advance(0.1)
            if frame == 4:
                window.repaint()
            if game.presenter.is_settled:
                break
        if move in (200, 1200):
            print_memory_use(app, window, f"after {move} moves")


if __name__ == "__main__":
    rerun_in_xvfb("tools.benchmarks.boards", "1920x1080")
    load_editor_plugins()
    app = application()
    for pair in itertools.combinations_with_replacement(("r-", "o*", "y+", "@"), 2):
        frames(*pair)
    leak_test(app)
