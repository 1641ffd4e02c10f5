"""Random legal moves a second on 9×9 with five colours and all specials, beside tile-match-gym 1.0.6.

    python -m tests.benchmarks.engine [--peer PYTHON]

PYTHON is the interpreter of a separate environment that has tile-match-gym, which pins an old numpy.
"""

import argparse
import random
import statistics
import subprocess
import time

from ofrenda.board.engine import Engine
from tests.support import SCENE, board_text, project_of

MOVES = 30
ROUNDS = 5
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


def play(engine, rng):
    stride = engine.board.geometry.stride
    while engine.outcome == "playing":
        across, down = engine.swaps
        count = across.bit_count()
        index = int(rng.random() * (count + down.bit_count()))
        cells, step, index = (across, 1, index) if index < count else (down, stride, index - count)
        for _ in range(index):
            cells &= cells - 1
        cell = cells & -cells
        engine.swap(cell, cell << step)
    return MOVES - engine.moves_left


def ours(rules, rng):
    """As for the peer, the opening deal is not timed."""
    spent = moves = 0
    while spent < SECONDS:
        engine = Engine(rules, rng.getrandbits(32))
        began = time.process_time()
        moves += play(engine, rng)
        spent += time.process_time() - began
    return moves / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    peer = parser.parse_args().peer
    project = project_of(board_text("\n".join([" ".join("." * 9)] * 9), moves=MOVES))
    rules = project.load_scene(SCENE).root.rules(project)
    rng = random.Random(1)
    own, theirs = [], []
    for _ in range(ROUNDS):
        own.append(ours(rules, rng))
        if peer:
            theirs.append(float(subprocess.check_output([peer, "-c", PEER], text=True).split()[-1]))
    print(f"Ofrenda         {statistics.median(own):8.0f} moves/s")
    if peer:
        print(f"tile-match-gym  {statistics.median(theirs):8.0f} moves/s")
        print(f"ratio           {statistics.median(own) / statistics.median(theirs):8.1f}")


if __name__ == "__main__":
    main()
