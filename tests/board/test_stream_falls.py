"""The quick ways of working with sets of cells, against the plain ones."""

import random

import pytest

from ofrenda.kinds.board.model.bits import Geometry, iter_bits, nth_bit, union
from ofrenda.kinds.board.rules.stream_falls import StraightStreams, WindingStream, group_streams


@pytest.mark.parametrize("length", [2, 3, 4, 9, 10, 17, 18, 20])
@pytest.mark.parametrize("is_upright", [True, False])
@pytest.mark.parametrize("way", [1, -1])
def test_straight_streams_fall_together_as_each_would_alone(length, is_upright, way):
    rng, geometry = random.Random(length), Geometry(20, 20)
    lines = [[geometry.bit((n, along) if is_upright else (along, n)) for along in range(20)] for n in range(3)]
    streams = [line[::way][start : start + length] for line in lines for start in range(0, 21 - length, length)]
    (together,) = group_streams(streams)
    assert isinstance(together, StraightStreams)

    cases = [(union(stream[-1] for stream in streams), 0)]
    for share in (0.1, 0.5, 0.9) * 5:
        fixed = union(cell for cell in iter_bits(together.cells) if rng.random() < 0.05)
        cases.append((union(cell for cell in iter_bits(together.cells ^ fixed) if rng.random() < share), fixed))
    for gaps, fixed in cases:
        actual, expected = {}, {}
        together.add_falls(actual, gaps, fixed)
        for alone in map(WindingStream, streams):
            alone.add_falls(expected, gaps & alone.cells, fixed)
        assert actual == expected


def test_the_nth_cell_of_a_set_is_counted_in_reading_order():
    cells = random.Random(0).getrandbits(420) | 1
    assert [nth_bit(cells, n) for n in range(cells.bit_count())] == list(iter_bits(cells))
