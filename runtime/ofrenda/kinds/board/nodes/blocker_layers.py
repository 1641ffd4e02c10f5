"""The layers in which the rows of the blockers table are painted."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds
from ofrenda.kinds.board.model.blocker_kind import MOST_LAYERS, BlockerKind, Sits
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.blocker_checks import layout_problems
from ofrenda.kinds.board.nodes.blocker_layout import BlockerLayout, PaintedBlocker
from ofrenda.kinds.board.nodes.layers import MARK, BoardLayer, LayerGrid
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell, Grid, GridRow, tokens_replaced
from ofrenda.scene.ids import ID_PATTERN
from ofrenda.scene.project import Project
from ofrenda.scene.properties import RowRenamer
from ofrenda.scene.references import suggestion
from ofrenda.scene.turns import Turn

_TOKEN = re.compile(rf"(?![0-9]+$){ID_PATTERN}(?::[1-{MOST_LAYERS}])?")
"""A bare number is a mistaken short mark rather than an id."""


class BlockerGrid(LayerGrid):
    """A property that holds, for each cell, one of a layer's short marks, `ID` or `ID:LAYERS`."""

    def __set_name__(self, owner: type["CoverLayer"], name: str) -> None:
        super().__set_name__(owner, name)
        self._layer = owner

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        def renamed(typed: str) -> str:
            mark = typed.lower() if typed.lower() in self.marks else typed
            if mark not in self._layer.short_marks and not _TOKEN.fullmatch(mark):
                return typed
            id, layers = self._layer.parse(mark)
            new = new_id(BLOCKERS.name, id)
            return typed if new == id else self._layer.mark_for(new, layers)

        return tokens_replaced(raw, renamed)

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = [token.lower() if token.lower() in self.marks else token for token in self.tokens(row)]
        for column, token in enumerate(tokens):
            if token not in self.marks and not _TOKEN.fullmatch(token):
                hint = tr(
                    "A cell of this layer is one of `{marks}`, or a blocker's `ID`, or `ID:LAYERS` with 1 to 9 layers.",
                    marks=" ".join(self.marks),
                )
                raise self.unknown_token(token, row, (column, index), hint)
        return np.array(tokens, dtype=object)


class CoverLayer(BoardLayer):
    """The base class of layers whose marks are rows of the blockers table."""

    sits: ClassVar[tuple[Sits, ...]]
    """The rows that are painted in it."""
    short_marks: ClassVar[Mapping[str, tuple[str, int]]]
    """The id and the layers that each short mark stands for."""

    @classmethod
    def parse(cls, mark: str) -> tuple[str, int]:
        """The id that `mark` names, and its layers: 0 for as many as its row has."""
        if mark in cls.short_marks:
            return cls.short_marks[mark]
        id, _, layers = mark.partition(":")
        return id, int(layers or 0)

    @classmethod
    def mark_for(cls, id: str, layers: int = 0) -> str:
        """The reverse of `parse`."""
        for mark, meaning in cls.short_marks.items():
            if meaning == (id, layers):
                return mark
        if layers or id.isdigit() or id.lower() in cls.short_marks:
            return f"{id}:{layers or 1}"
        return id

    def painted(self, kinds: Mapping[str, BlockerKind]) -> Iterator[PaintedBlocker]:
        """Those of its marks that name a row that belongs in it."""
        for mark, cells in self._cells_by_mark().items():
            id, layers = self.parse(mark)
            if (kind := kinds.get(id)) and kind.sits in self.sits:
                layers = 1 if kind.sits == "buried" else layers or kind.layers
                yield from (PaintedBlocker(kind, cell, layers, self) for cell in cells)

    def _cells_by_mark(self) -> dict[str, list[Cell]]:
        cells = defaultdict(list)
        for cell, mark in self.marked().items():
            cells[mark].append(cell)
        return cells

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.blockers += self.painted(draft.blocker_kinds)

    def mechanics(self, project: Project) -> list[str]:
        rows = project.table(BLOCKERS)
        return [rows[id].title for id, _ in map(self.parse, self._cells_by_mark()) if id in rows]

    def mark_size(self, mark: str, project: Project) -> Cell:
        kind = blocker_kinds(project).get(self.parse(mark)[0])
        return kind.size if kind else (1, 1)

    def turned_mark(self, mark: str, turn: Turn, project: Project) -> str:
        """A quarter turn makes a long blocker the one of its family that lies the other way, if there is one."""
        (id, layers), kinds = self.parse(mark), blocker_kinds(project)
        kind = kinds.get(id)
        if kind and kind.family and turn.is_quarter and kind.size != kind.size[::-1]:
            for other in kinds.values():
                if (other.family, other.sits, other.size) == (kind.family, kind.sits, kind.size[::-1]):
                    return self.mark_for(other.id, layers)
        return mark

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.grid.shape[::-1] != self.board.extent:
            return
        for mark, cells in self._cells_by_mark().items():
            if message := self._why_unusable(self.parse(mark)[0], cells, project):
                yield Diagnostic(message, "grid", "error", cells[0][1], code="wrong-blocker")
        layout = self.scene.shared(BlockerLayout, lambda: self._layout(project))
        yield from layout_problems(layout, self, self.cached_rules(project))

    def _layout(self, project: Project) -> BlockerLayout:
        rules, kinds = self.cached_rules(project), blocker_kinds(project)
        painted = (blocker for layer in self.root.find_all(CoverLayer) for blocker in layer.painted(kinds))
        return BlockerLayout(painted, rules.painted.geometry, rules.painted.filled | rules.random_cells)

    def _why_unusable(self, id: str, cells: list[Cell], project: Project) -> str:
        kinds = blocker_kinds(project)
        if id not in kinds:
            message = tr(
                "Unknown blocker `{id}` at {cells}. Paint over it, or add it to {file}.",
                id=excerpt(id),
                cells=list_cells(cells),
                file=BLOCKERS.path,
            )
            return message + suggestion(id, kinds)
        if kinds[id].sits not in self.sits:
            return tr(
                "`{id}` at {cells} sits `{sits}`, so it belongs in a layer of the type {type}. Paint it there.",
                id=excerpt(id),
                cells=list_cells(cells),
                sits=kinds[id].sits,
                type=layer_type_for(kinds[id].sits).type_title(),
            )
        return ""


class BlockerLayer(CoverLayer):
    """A layer of blockers that take the place of pieces."""

    summary = N_("Blockers, which take the place of pieces until they are broken.")
    icon = "wall"
    default_name = N_("Blockers")
    replaces_pieces = True
    sits = ("cell", "piece")
    short_marks: ClassVar = {
        "1": ("clay", 1),
        "2": ("clay", 2),
        "3": ("clay", 3),
        "s1": ("stone", 1),
        "s2": ("stone", 2),
        "s3": ("stone", 3),
        "w": ("web", 1),
    }

    grid = BlockerGrid(
        N_(
            "`ID` or `ID:LAYERS` of a blocker that sits `cell` or `piece`. "
            "`1` `2` `3`: clay of that many layers; `s1` `s2` `s3`: stone; `w`: a web."
        ),
        *short_marks,
    )


class LockLayer(CoverLayer):
    """A layer of blockers that hold pieces in place."""

    summary = N_("Locks. A locked piece matches but cannot move, and a hit opens its lock instead of removing it.")
    icon = "lock"
    default_name = N_("Locks")
    sits = ("over",)
    short_marks: ClassVar = {MARK: ("lock", 1)}

    grid = BlockerGrid(N_("`ID` or `ID:LAYERS` of a blocker that sits `over`. `x`: a lock."), *short_marks)


class UnderlayLayer(CoverLayer):
    """A layer of blockers that lie beneath pieces."""

    summary = N_("Underlay, which loses a layer whenever the piece on it is hit; or objects buried beneath underlay.")
    icon = "texture-box"
    default_name = N_("Underlay")
    sits = ("under", "buried")
    short_marks: ClassVar = {"1": ("underlay", 1), "2": ("underlay", 2)}

    grid = BlockerGrid(
        N_("`ID` or `ID:LAYERS` of a blocker that sits `under` or `buried`. `1` `2`: underlay of that many layers."),
        *short_marks,
    )


def layer_type_for(sits: str) -> type[CoverLayer]:
    """The type of layer in which a row that sits so is painted."""
    layer_types: tuple[type[CoverLayer], ...] = (BlockerLayer, LockLayer, UnderlayLayer)
    return next(layer_type for layer_type in layer_types if sits in layer_type.sits)
