"""Times `ofrenda generate`, and plays its boards again on other seeds: python -m tools.benchmarks.generating [COUNT]"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "levels"
EXAMPLE = "boards/16_cerros.scene.toml"
WIN_RATE = 55
OTHER_RUNS = 1000


def ofrenda(*arguments):
    """Each line of JSON, as it comes."""
    command = [sys.executable, "-m", "ofrenda_editor", *map(str, arguments), "--json", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONUNBUFFERED": "1"}) as process:
        yield from map(json.loads, process.stdout)


def seconds_to_first_board(game, seed):
    """It depends on how many layouts miss their check, so it is timed for several seeds."""
    began = time.perf_counter()
    options = "--count", 1, "--win-rate", WIN_RATE, "--seed", seed, "--into", game / f"first{seed}"
    (seconds,) = [time.perf_counter() - began for _ in ofrenda("generate", game / EXAMPLE, *options)]
    return seconds


def main(count=20):
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(SAMPLE, Path(folder, "game"))
        began = time.perf_counter()
        boards = ofrenda("generate", game / EXAMPLE, "--count", count, "--win-rate", WIN_RATE, "--into", game / "new")
        times = {board["file"]: time.perf_counter() - began for board in boards}
        spent = os.times()
        print(f"the first board after {min(times.values()):.1f} s, and {len(times)} after {max(times.values()):.1f} s")
        print(f"{spent.children_user + spent.children_system:.0f} s of CPU", flush=True)
        played = ofrenda("playtest", *times, "--seed", 1, "--runs", OTHER_RUNS)
        misses = sorted(abs(100 * level["win_rate"] - WIN_RATE) for level in played)
        print(f"{sum(miss <= 5 for miss in misses)} within 5 points on other seeds; the worst is {misses[-1]:.1f} off")
        firsts = sorted(seconds_to_first_board(game, seed) for seed in range(1, 8))
        print("the first board, for seven other seeds:", ", ".join(f"{seconds:.1f}" for seconds in firsts), "s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
