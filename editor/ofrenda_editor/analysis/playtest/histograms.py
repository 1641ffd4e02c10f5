"""Results, arranged for a bar chart."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from ofrenda_editor.analysis.playtest.results import Bar

_MAX_BARS = 24


class Column(NamedTuple):
    """One bar of a histogram, with a run that it counts."""

    place: int
    """The least value that it counts or, if it has a name, its index."""
    height: float
    example: int
    name: str = ""


class Histogram(NamedTuple):
    """The data of one bar chart."""

    title: str
    columns: list[Column]
    width: int = 1
    """How many values each column counts."""


def binned(title: str, bars: Mapping[int, Bar]) -> Histogram:
    spread = max(bars, default=0) - min(bars, default=0)
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in round_widths if spread < width * _MAX_BARS)
    bins: dict[int, Bar] = {}
    for value, bar in bars.items():
        place = value // width * width
        bins[place] = bar.joined(bins.get(place))
    return Histogram(title, [Column(place, *bar) for place, bar in sorted(bins.items())], width)


def named(title: str, bars: Mapping[Any, Bar], names: Mapping[Any, str], per: int = 1) -> Histogram:
    """Each total is divided by `per`."""
    found = [(name, bars[key]) for key, name in names.items() if key in bars]
    return Histogram(title, [Column(n, bar.total / per, bar.example, name) for n, (name, bar) in enumerate(found)])
