"""The rules of an ordinary wall, made from a tile for each of its pieces."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.kinds.world.autotile.patterns import NOTHING, CellTest, Pattern
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.tiles.codes import FLIPS
from ofrenda.kinds.world.tiles.terrains import NEIGHBOURS
from ofrenda.scene.grids import Cell


class WallPiece(NamedTuple):
    """A part of a wall that has a tile of its own."""

    title: str
    open_steps: frozenset[Cell]
    """Towards the neighbours that are not wall."""
    role: str = "top"
    """Or "front", "shadow" or "floor"."""


def _piece(title: str, open_sides: str, role: str = "top") -> WallPiece:
    return WallPiece(title, frozenset(NEIGHBOURS[side] for side in open_sides.split()), role)


_CORNER, _EDGE, _INNER, _THIN, _END = N_("Corner"), N_("Edge"), N_("Inner corner"), N_("Thin wall"), N_("End")
MIDDLE = _piece(N_("Middle"), "")
FRONT = _piece(N_("Front of the wall, seen below its top"), "s", "front")
SHADOW = _piece(N_("Floor below a wall"), "w e sw s se", "shadow")
FLOOR = _piece(N_("Floor"), " ".join(NEIGHBOURS), "floor")

PIECES: dict[Cell, WallPiece] = {
    (0, 0): _piece(_CORNER, "n w"),
    (1, 0): _piece(_EDGE, "n"),
    (2, 0): _piece(_CORNER, "n e"),
    (0, 1): _piece(_EDGE, "w"),
    (1, 1): MIDDLE,
    (2, 1): _piece(_EDGE, "e"),
    (0, 2): _piece(_CORNER, "s w"),
    (1, 2): _piece(_EDGE, "s"),
    (2, 2): _piece(_CORNER, "s e"),
    (4, 0): _piece(_INNER, "se"),
    (5, 0): _piece(_INNER, "sw"),
    (4, 1): _piece(_INNER, "ne"),
    (5, 1): _piece(_INNER, "nw"),
    (4, 2): FRONT,
    (4, 3): SHADOW,
    (5, 3): FLOOR,
    (3, 0): _piece(_END, "n e w"),
    (3, 1): _piece(_THIN, "e w"),
    (3, 2): _piece(_END, "s e w"),
    (0, 3): _piece(_END, "n s w"),
    (1, 3): _piece(_THIN, "n s"),
    (2, 3): _piece(_END, "n s e"),
    (3, 3): _piece(N_("Pillar"), "n s e w"),
}
"""Laid out as tilesets usually have them, and listed from the most needed to the least."""

Picks = Mapping[WallPiece, tuple[int, ...]]
"""The codes of each piece's tiles, among which chance chooses."""


def with_mirrored(picks: Picks) -> Picks:
    """A piece with no tile borrows that of its mirror image, flipped."""
    filled = {piece: codes for piece, codes in picks.items() if codes}
    for (across, down), flip in (((-1, 1), FLIPS["h"]), ((1, -1), FLIPS["v"])):
        for piece, codes in list(filled.items()):
            image = piece._replace(open_steps=frozenset((x * across, y * down) for x, y in piece.open_steps))
            if image in PIECES.values():
                filled.setdefault(image, tuple(code ^ flip for code in codes))
    return filled


def wall_rules(value: int, picks: Picks) -> list[TileRule]:
    """The most particular come first, so that each need only ask which of its neighbours are open."""
    wall, picks = CellTest.of(value), with_mirrored(picks)
    tops = sorted((piece for piece in picks if piece.role == "top"), key=_open_sides, reverse=True)
    patterns = [
        (FRONT, {(0, 0): wall, (0, 1): wall.opposite()}),
        *((piece, tests) for piece in tops for tests in _top_tests(piece, wall, has_front=FRONT in picks)),
        (SHADOW, {(0, 0): NOTHING, (0, -1): wall}),
        (FLOOR, {(0, 0): NOTHING}),
    ]
    rules = [
        TileRule(pattern=Pattern.of(tests), tiles=tuple(((code,),) for code in picks[piece]))
        for piece, tests in patterns
        if piece in picks
    ]
    return [rule for n, rule in enumerate(rules) if not any(earlier.hides(rule) for earlier in rules[:n])]


def _open_sides(piece: WallPiece) -> tuple[int, int]:
    return sum(0 in step for step in piece.open_steps), len(piece.open_steps)


def _top_tests(piece: WallPiece, wall: CellTest, *, has_front: bool) -> Iterator[dict[Cell, CellTest]]:
    """Where the lowest cell of a wall shows its front, the top also ends at a neighbour with nothing below it."""
    known = {(0, 0), (0, 1)} if has_front else {(0, 0)}
    drops = (0, 1) if has_front else (0,)
    ways = [[(x, y + drop) for drop in drops if (x, y + drop) not in known] for x, y in sorted(piece.open_steps)]
    for steps in product(*ways):
        yield {(0, 0): wall} | dict.fromkeys(steps, wall.opposite())
