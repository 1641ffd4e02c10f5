"""Blocks of a board's cells: the pieces, and the marks of every layer."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect

from ofrenda.i18n import tr
from ofrenda.kinds.board.model.tokens import RANDOM
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import NO_MARK, BoardLayer
from ofrenda.kinds.board.nodes.portals import PortalLayer
from ofrenda.scene.grids import Cell, Grid, format_cell
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.kinds.board import portal_letters
from ofrenda_editor.kinds.board.turned_pieces import turned_pieces
from ofrenda_editor.viewport.cell_kit import (
    CellKit,
    check_editable,
    is_editable,
    pack_node,
    settings_of,
    slices,
    unpack_node,
)
from ofrenda_editor.viewport.token_kit import read_tokens

_EDGES = {"r": (2, 1), "b": (1, 2)}
"""A mark on an edge is taken to cover the two cells that it parts, and then turns as any large mark does."""


class Mark(NamedTuple):
    """One thing on a layer."""

    token: str
    box: QRect
    """The cells that it covers. The token stands in the top left one."""


class LayerPart(NamedTuple):
    """What one layer has in a block."""

    layer: BoardLayer
    """A copy of it with no grid."""
    marks: list[Mark]


class BoardBlock(NamedTuple):
    """A block of a board's cells."""

    size: Cell
    pieces: Grid | None
    """None if the pieces were not taken."""
    parts: list[LayerPart]
    is_whole: bool
    """Whether it replaces what is on every layer, and not only on its own."""


class BoardCellKit(CellKit[BoardBlock]):
    """Moves pieces and marks. A block replaces all that it is laid on."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._pieces = Surface(document.root, "grid", RANDOM)

    def layers(self) -> list[Surface]:
        return [self._pieces, *map(_surface, self._document.root.find_all(BoardLayer))]

    def fitted(self, area: QRect, layers: Sequence[Surface]) -> QRect:
        """It grows to hold the whole of each large blocker that it touches."""
        solid = [layer for layer in _board_layers(layers) if not layer.between_cells]
        board = QRect(0, 0, *self._document.root.extent)
        boxes = [mark.box & board for layer in solid for mark in self._marks(layer, layer.grid)]
        while cut := next((box for box in boxes if box.intersects(area) and not area.contains(box)), None):
            area = area | cut
        return area

    def lift(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> BoardBlock:
        pieces = None
        if any(surface.node is self._document.root for surface in layers):
            grid = draft.grid(self._pieces)
            pieces = grid[slices(area)].copy()
            grid[slices(area)] = RANDOM
        parts = []
        for layer in _board_layers(layers):
            grid = self._grid(draft, layer)
            marks = [mark for mark in self._marks(layer, grid) if mark.box.intersects(area)]
            self._remove(layer, grid, marks, area)
            if marks:
                template = type(layer)(layer.id, layer.name, **settings_of(layer, "grid"))
                parts.append(LayerPart(template, [_shifted(mark, -area.left(), -area.top()) for mark in marks]))
            else:
                self._finish(draft, layer, [])
        is_whole = pieces is not None and len(layers) == sum(is_editable(each.node) for each in self.layers())
        return BoardBlock((area.width(), area.height()), pieces, parts, is_whole)

    def erase(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> None:
        lifted = {part.layer.id for part in self.lift(draft, area, layers).parts}
        for layer in _board_layers(layers):
            if layer.id in lifted:
                self._finish(draft, layer, [])

    def lay(self, draft: Draft, block: BoardBlock, corner: Cell) -> None:
        area = QRect(*corner, *block.size)
        if block.pieces is not None:
            draft.grid(self._pieces)[slices(area)] = block.pieces
        arriving = self._targets(draft, block.parts)
        others = [layer for layer in _board_layers(self.layers()) if block.is_whole and is_editable(layer)]
        for layer in dict.fromkeys([*others, *arriving]):
            grid = self._grid(draft, layer)
            # A wall on the block's rim belongs to its neighbour too, and stays.
            is_covered = area.contains if layer.between_cells else area.intersects
            self._remove(layer, grid, [mark for mark in self._marks(layer, grid) if is_covered(mark.box)], area)
            marks = [_shifted(mark, *corner) for mark in arriving.get(layer, [])]
            for mark in marks:
                self._put(layer, grid, mark)
            self._finish(draft, layer, marks)

    def turned(self, block: BoardBlock, turn: Turn) -> BoardBlock:
        pieces = None if block.pieces is None else turned_pieces(block.pieces, turn, self._document.project)
        parts = [
            LayerPart(layer, [self._turned_mark(layer, mark, turn, block.size) for mark in marks])
            for layer, marks in block.parts
        ]
        return BoardBlock(turn.size(block.size), pieces, parts, block.is_whole)

    def pack(self, block: BoardBlock) -> Any:
        parts = [
            {"layer": pack_node(layer), "marks": [(token, box.left(), box.top()) for token, box in marks]}
            for layer, marks in block.parts
        ]
        pieces = None if block.pieces is None else block.pieces.tolist()
        return {"size": block.size, "pieces": pieces, "parts": parts, "is_whole": block.is_whole}

    def unpack(self, packed: Any) -> BoardBlock:
        width, height = map(int, packed["size"])
        pieces = None if packed["pieces"] is None else read_tokens(packed["pieces"], MatchBoard.grid)
        if min(width, height) < 1 or (pieces is not None and pieces.shape != (height, width)):
            raise ValueError(packed["size"])
        parts = []
        for part in packed["parts"]:
            layer = unpack_node(part["layer"], BoardLayer)
            parts.append(LayerPart(layer, [self._unpack_mark(layer, *mark) for mark in part["marks"]]))
        return BoardBlock((width, height), pieces, parts, bool(packed["is_whole"]))

    def _unpack_mark(self, layer: BoardLayer, token: Any, x: Any, y: Any) -> Mark:
        """A portal keeps its tag."""
        is_portal = isinstance(layer, PortalLayer)
        plain = read_tokens([[portal_letters.untagged(str(token)) if is_portal else token]], type(layer).grid).item()
        return Mark(str(token) if is_portal else plain, QRect(int(x), int(y), *self._size(layer, plain)))

    # Marks

    def _size(self, layer: BoardLayer, token: str) -> Cell:
        return _EDGES[token] if layer.between_cells else layer.mark_size(token, self._document.project)

    def _marks(self, layer: BoardLayer, grid: Grid) -> Iterator[Mark]:
        for y, x in np.argwhere(grid != NO_MARK).tolist():
            for token in grid[y, x] if layer.between_cells else [grid[y, x]]:
                yield Mark(token, QRect(x, y, *self._size(layer, token)))

    def _remove(self, layer: BoardLayer, grid: Grid, marks: Sequence[Mark], area: QRect) -> None:
        board = QRect(0, 0, *self._document.root.extent)
        for token, box in marks:
            cell = (box.top(), box.left())
            if layer.between_cells:
                grid[cell] = grid[cell].replace(token, "") or NO_MARK
            elif area.contains(box & board):
                grid[cell] = NO_MARK
            else:
                message = tr(
                    "That would cut the large blocker at {cell} in two. Cover all of it, or none.",
                    cell=format_cell((box.left(), box.top())),
                )
                raise Refused(message)

    def _put(self, layer: BoardLayer, grid: Grid, mark: Mark) -> None:
        """A wall that comes to lie on the board's edge has nothing to part, and is left out."""
        board, cell = QRect(0, 0, *self._document.root.extent), (mark.box.top(), mark.box.left())
        if layer.between_cells and board.contains(mark.box):
            grid[cell] = "".join(edge for edge in _EDGES if edge in grid[cell] + mark.token)
        elif not layer.between_cells and board.contains(mark.box.topLeft()):
            grid[cell] = mark.token

    def _turned_mark(self, layer: BoardLayer, mark: Mark, turn: Turn, block: Cell) -> Mark:
        size = (mark.box.width(), mark.box.height())
        if layer.between_cells:
            token = next(edge for edge, covered in _EDGES.items() if covered == turn.size(size))
        else:
            token = layer.turned_mark(mark.token, turn, self._document.project)
        if self._size(layer, token) != turn.size(size):
            message = tr(
                "A blocker of {size} cells cannot be turned. Leave it out of the selection.",
                size="×".join(map(str, size)),
            )
            raise Refused(message)
        return Mark(token, QRect(*turn.corner((mark.box.left(), mark.box.top()), size, block), *turn.size(size)))

    # Layers

    def _grid(self, draft: Draft, layer: BoardLayer) -> Grid:
        """The working copy, until `_finish`."""
        grid = draft.grid(_surface(layer))
        if isinstance(layer, PortalLayer):
            portal_letters.add_tags(grid)
        return grid

    def _finish(self, draft: Draft, layer: BoardLayer, arrivals: Sequence[Mark]) -> None:
        if isinstance(layer, PortalLayer):
            portal_letters.remove_tags(draft.grid(_surface(layer)), {mark.token for mark in arrivals})

    def _targets(self, draft: Draft, parts: Sequence[LayerPart]) -> dict[BoardLayer, list[Mark]]:
        """Each part goes to a layer of its type and settings, so that a spawner still makes the same. Its own layer
        comes first, then one of its name. With none, one is added."""
        free = [layer for layer in self._document.root.find_all(BoardLayer) if not layer.inheritance]
        own_ids = {part.layer.id for part in parts}
        targets = {}
        for source, marks in parts:
            settings = settings_of(source, "grid")
            alike = [each for each in free if type(each) is type(source) and settings_of(each, "grid") == settings]
            alike = [each for each in alike if each.id == source.id or each.id not in own_ids]
            alike.sort(key=lambda each: (each.id != source.id, not is_editable(each), each.name != source.name))
            if alike:
                check_editable(layer := alike[0])
                free.remove(layer)
            else:
                draft.add(layer := type(source).create(source.name, **settings))
            targets[layer] = marks
        return targets


def _surface(layer: BoardLayer) -> Surface:
    return Surface(layer, "grid", NO_MARK)


def _board_layers(surfaces: Sequence[Surface]) -> list[BoardLayer]:
    return [surface.node for surface in surfaces if isinstance(surface.node, BoardLayer)]


def _shifted(mark: Mark, across: int, down: int) -> Mark:
    return Mark(mark.token, mark.box.translated(across, down))
