"""Auto-tiling with the built-in rule set: a whole large layer, and the window that a stroke draws again.

python -m tools.benchmarks.autotile
"""

import statistics
import timeit
from functools import partial

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.autotile.dressing import Dresser
from ofrenda.kinds.world.autotile.matching import LayerRandomness
from ofrenda.kinds.world.autotile.rule_sets import DEFAULT_RULES, open_rule_set
from tests.support import project_of

SIDE = 1024

if __name__ == "__main__":
    opened = open_rule_set(DEFAULT_RULES, "", project_of(""))
    dresser = Dresser(opened.rule_set.active_rules(), opened.tile_size, LayerRandomness())
    blobs = np.random.default_rng(0).integers(0, len(opened.rule_set.palette) + 1, (SIDE // 4, SIDE // 4), np.uint32)
    cells = blobs.repeat(4, axis=0).repeat(4, axis=1)
    for window in (CellWindow(0, 0, SIDE, SIDE), CellWindow(500, 500, 512, 512)):
        times = timeit.repeat(partial(dresser.coats, cells, window), number=1, repeat=5)
        print(f"{window.columns}×{window.rows}, {len(dresser.rules)} rules: {statistics.median(times) * 1000:.1f} ms")
