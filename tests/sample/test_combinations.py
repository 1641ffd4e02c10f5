"""In the sample, a pair of specials is always worth more than its two halves."""

from itertools import product

import pytest

from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.tables import COMBINATIONS
from tests.sample.support import sample
from tests.support import SAMPLE, board_text, of_type, start

SPECIALS = ("r-", "r|", "r*", "r+", "r:rehilete", "@")
SWAPS = (((4, 4), (5, 4)), ((0, 0), (0, 1)), ((2, 8), (1, 8)))
"""In the middle, in a corner and along an edge."""


def own_tables(*names):
    return {name: (SAMPLE / f"data/{name}.toml").read_text("utf-8").replace("format = 1", "") for name in names}


def fired(pair, swap, **tables):
    """The cells that the swap's first step clears, and the combinations that it sets off."""
    rows = [["roygb"[(x + 2 * y) % 5] for x in range(9)] for y in range(9)]
    for (x, y), token in zip(swap, pair, strict=True):
        rows[y][x] = token
    events = start(board_text("\n".join(map(" ".join, rows)), refill=False), **tables).tick([Swap(*swap)])
    step = of_type(events, "cleared")[0]
    return set(step.cells), {power.combination for power in of_type(events[: events.index(step)], "power")} - {None}


@pytest.mark.parametrize("pair", list(product(SPECIALS, repeat=2)), ids=" ".join)
def test_every_pair_clears_all_that_its_two_specials_would_and_more(pair):
    tables = own_tables("specials", "effects", "combinations")
    no_pairs = "".join(f'[{id}]\nfirst = "tap_bomb"\nsecond = "tap_bomb"\n' for id in sample().table(COMBINATIONS))
    for swap in SWAPS:
        together, combinations = fired(pair, swap, **tables)
        apart, none = fired(pair, swap, **tables | {"combinations": no_pairs})
        assert (bool(combinations), none) == (True, set())
        assert together > apart, swap
