"""Keeping portals joined while their cells are moved.

In a file, portals of one letter pair in reading order, so moving or flipping them could join the wrong ends, and a copy
would be mixed up with its original. So each pair is first given a tag of its own, as in `A/5f0c…` and `a/5f0c…`, and
afterwards gets a letter under which it pairs as before.
"""

import secrets
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.kinds.board.nodes.portals import PORTALS
from ofrenda.scene.grids import Grid
from ofrenda_editor.document.edits import Refused

_TAG = "/"


@dataclass
class _Portal:
    """The two ends of one portal."""

    letter: str
    entrance: int | None = None
    exit: int | None = None
    """Flat indices, which sort in reading order. None for an end that is missing."""
    is_arriving: bool = False
    """Whether it is all in the block that is being laid."""

    @property
    def is_whole(self) -> bool:
        return self.entrance is not None and self.exit is not None


def untagged(mark: str) -> str:
    return mark.partition(_TAG)[0]


def other_end(mark: str) -> str:
    return mark[0].swapcase() + mark[1:]


def new_entrance() -> str:
    return f"{PORTALS[0]}{_TAG}{secrets.token_hex(4)}"


def lone_end(grid: Grid) -> str:
    """A mark of a tagged grid that has no other end; empty if there is none."""
    marks = grid[grid != NO_MARK].tolist()
    return next((mark for mark in marks if other_end(mark) not in marks), "")


def add_tags(grid: Grid) -> None:
    """Both ends of each portal get the same tag. Marks that have one keep it."""
    for letter in PORTALS:
        prefix = secrets.token_hex(4)
        for mark in (letter, letter.lower()):
            for number, cell in enumerate(np.flatnonzero(grid == mark)):
                grid.flat[cell] = f"{mark}{_TAG}{prefix}{number}"


def remove_tags(grid: Grid, arrivals: Collection[str] = ()) -> None:
    """Portals keep their letters where they can; those whose marks are among `arrivals` give way first."""
    portals = _portals(grid, arrivals)
    taken: dict[str, list[_Portal]] = defaultdict(list)
    unused = [letter for letter in PORTALS if all(portal.letter != letter for portal in portals)]
    for portal in portals:
        wanted = [] if portal.is_arriving and taken[portal.letter] else [portal.letter]
        wanted += [letter for letter in unused if not taken[letter]]
        letter = next((each for each in (*wanted, *PORTALS) if _pair_rightly([*taken[each], portal])), None)
        if letter is None:
            raise Refused(tr("No letter is left for another portal. Erase one first."))
        taken[letter].append(portal)
    for letter, own in taken.items():
        for portal in own:
            for end, mark in ((portal.entrance, letter), (portal.exit, letter.lower())):
                if end is not None:
                    grid.flat[end] = mark


def _portals(grid: Grid, arrivals: Collection[str]) -> list[_Portal]:
    """Those that stay, and then those that arrive. A lone end that arrives joins a lone end of its letter."""
    by_tag: dict[str, _Portal] = {}
    cells = np.flatnonzero(grid != NO_MARK).tolist()
    for cell in sorted(cells, key=lambda cell: grid.flat[cell] in arrivals):
        mark, _, tag = grid.flat[cell].partition(_TAG)
        portal = by_tag.setdefault(tag, _Portal(mark.upper(), is_arriving=grid.flat[cell] in arrivals))
        if mark.isupper():
            portal.entrance = cell
        else:
            portal.exit = cell
    portals = list(by_tag.values())
    for entrance in [portal for portal in portals if portal.exit is None]:
        for exit in (portal for portal in portals if portal.entrance is None and portal.letter == entrance.letter):
            if entrance.is_arriving != exit.is_arriving:
                entrance.exit, entrance.is_arriving = exit.exit, False
                portals.remove(exit)
                break
    return portals


def _pair_rightly(portals: list[_Portal]) -> bool:
    """Whether these would pair as they do now if they all had one letter."""
    entrances = sorted(portal.entrance for portal in portals if portal.entrance is not None)
    exits = sorted(portal.exit for portal in portals if portal.exit is not None)
    pairs = {(portal.entrance, portal.exit) for portal in portals if portal.is_whole}
    return set(zip(entrances, exits, strict=False)) == pairs
