"""`ofrenda import` on square Tiled maps of three full, random layers: the whole process's time and peak memory.

python -m tools.benchmarks.importing
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDES = (256, 512, 1024, 2048)

# The map is made in a process of its own: a child's peak memory counts that of the parent that forked it.
MAKE = """
import sys, numpy as np
from PIL import Image
from tests.exchange.support import layer, tmx
side, folder = int(sys.argv[1]), sys.argv[2]
Image.new("RGB", (256, 256)).save(f"{folder}/Sheet.png")
ids = np.random.default_rng(1).integers(1, 1025, (3, side * side))
layers = "".join(layer(",".join(map(str, row.tolist()))) for row in ids)
open(f"{folder}/map.tmx", "w").write(tmx(layers, width=side, height=side))
"""


def measure(folder, into):
    command = [sys.executable, "-m", "ofrenda_editor", "import", folder / "map.tmx", "--into", into]
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / 1024


if __name__ == "__main__":
    for side in SIDES:
        with tempfile.TemporaryDirectory() as name:
            subprocess.run([sys.executable, "-c", MAKE, str(side), name], check=True)
            seconds, megabytes = zip(*(measure(Path(name), Path(name, str(n))) for n in range(3)), strict=True)
        print(f"{side}×{side}×3: {statistics.median(seconds):.2f} s, {max(megabytes):.0f} MB")
