"""Laying a row of the blockers table on a sketch. How many there are, and where, follows from the row's rules."""

import numpy as np

from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.nodes.blocker_layers import layer_type_for
from ofrenda_editor.kinds.board.generate.composition import is_scattered
from ofrenda_editor.kinds.board.generate.mechanic import Mechanic
from ofrenda_editor.kinds.board.generate.outlines import grown
from ofrenda_editor.kinds.board.generate.shapes import Relief, contours, draw_blocks, footprint
from ofrenda_editor.kinds.board.generate.sketch import NoRoomError, Sketch, cells_of
from ofrenda_editor.kinds.board.generate.symmetry import Mask

_COVERAGE = {"under": (0.2, 0.8), "buried": (0.1, 0.4), "cell": (0.1, 0.45), "piece": (0.12, 0.45), "over": (0.1, 0.36)}
"""The share of the board that a plain blocker covers, on the lightest board and on the heaviest."""
_LEAST_COVERAGE = 0.18
_TEACHING_ORDER = {"under": 0, "cell": 1, "over": 3, "piece": 4, "buried": 6}
_LEAST_INTACT = 0.85
"""Of a shape's cells, the share that must be free for it still to be seen."""
_BLOCK_TRIES = 40


class Blockers(Mechanic):
    """The mechanic that lays one kind of blocker."""

    def __init__(self, kind: BlockerKind, title: str, cover: BlockerKind | None, most_layers: int = 0) -> None:
        """`cover` is the underlay that hides it, if it is buried."""
        self.id, self.title, self.family, self.kind = kind.id, title, kind.family, kind
        self._cover = cover
        marked = (layers for id, layers in layer_type_for(kind.sits).short_marks.values() if id == kind.id)
        self._most_layers = most_layers or max(kind.layers, *marked, 1)
        self._is_large = kind.size != (1, 1)
        self._is_beneath = kind.sits in ("under", "buried")
        if self._is_beneath:
            self.paint_order = 1 if kind.sits == "buried" else 2
        else:
            self.paint_order = 4 if self._is_large else 5
        self.teaching_order = _TEACHING_ORDER[kind.sits] + 3 * self._is_large + 4 * self._quirks + 0.1 * kind.layers
        self.is_slight = self._quirks > 1

    @property
    def _quirks(self) -> float:
        """What makes each of them count for more than a plain one does."""
        kind = self.kind
        is_hard_to_hit = kind.color is not None or (kind.harmed_by_blast and kind.harms == 1)
        return (
            1.5 * is_hard_to_hit
            + (2.5 if kind.is_for_spreading else 1 if kind.grows != "never" else 0)
            + 2.5 * bool(kind.countdown)
            + 2 * kind.is_endless
            + bool(kind.gift)
        )

    def spoils(self, other: Mechanic) -> bool:
        """Underlay that spreads for good buries things again, and is lost among other underlay."""
        return self.kind.is_for_spreading and isinstance(other, Blockers) and other._is_beneath

    def paint(self, sketch: Sketch, share: float) -> None:
        light, heavy = _COVERAGE[self.kind.sits]
        coverage = (light + (heavy - light) * sketch.density) * share / (1 + self._quirks**2 / 1.5)
        least = 0 if self.is_slight else _LEAST_COVERAGE * share
        wanted = max(2.0, max(coverage, least) * sketch.cells.sum())
        deepest = min(self._most_layers, max(1, round(self._most_layers * (sketch.density + sketch.rng.random() / 2))))
        if self._is_large or self.kind.sits == "buried":
            self._paint_blocks(sketch, wanted, max(deepest, min(self.kind.layers, self._most_layers)))
        else:
            self._paint_shape(sketch, wanted, deepest)

    def _paint_shape(self, sketch: Sketch, wanted: float, deepest: int) -> None:
        """Its layers deepen towards the low ground of the relief."""
        relief, shape = self._find_shape(sketch, wanted)
        levels = np.unique(relief[shape]).tolist()
        for x, y in cells_of(shape):
            sketch.put(self.kind, (x, y), deepest - levels.index(relief[y, x]) * deepest // max(len(levels), deepest))

    def _find_shape(self, sketch: Sketch, wanted: float) -> tuple[Relief, Mask]:
        room = sketch.room(self.kind.sits)
        for index, relief in enumerate(sketch.reliefs):
            fitting = [
                shape
                for contour in contours(relief)
                if 0.7 * wanted <= (shape := contour & room).sum() <= 1.35 * wanted + 1
                if shape.sum() >= _LEAST_INTACT * (contour & sketch.unpinned).sum()
                if self._lets_pieces_in(shape, sketch) and not is_scattered(shape)
            ]
            if fitting:
                sketch.reliefs.insert(0, sketch.reliefs.pop(index))  # so that the next shape nests with this one
                return relief, sketch.rng.choice(fitting)
        raise NoRoomError

    def _lets_pieces_in(self, shape: Mask, sketch: Sketch) -> bool:
        entries = sketch.ends()
        return self._is_beneath or bool((entries & (shape | sketch.taken("cell"))).sum() <= entries.sum() / 3)

    def _paint_blocks(self, sketch: Sketch, wanted: float, layers: int) -> None:
        size, room = self.kind.size, sketch.room(self.kind.sits)
        drawn = (draw_blocks(size, room, sketch.symmetry, sketch.rng) for _ in range(_BLOCK_TRIES))
        fitting = [each for each in drawn if each and self._lets_pieces_in(footprint(size, each, room), sketch)]
        if not fitting:
            raise NoRoomError
        corners = min(fitting, key=lambda each: abs(len(each) * size[0] * size[1] - wanted))
        for corner in corners:
            sketch.put(self.kind, corner, layers)
        if self._cover:
            hidden = footprint(size, corners, room)
            mound = grown(hidden) if sketch.rng.random() < 0.6 else hidden
            for x, y in cells_of(mound & sketch.room("under")):
                sketch.put(self._cover, (x, y), self._cover.layers)
