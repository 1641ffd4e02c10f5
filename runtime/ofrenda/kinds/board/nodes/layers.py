"""The child nodes that are painted over a board, each on a grid of its own."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.board.model.bits import Bits, Geometry, iter_bits
from ofrenda.kinds.board.model.tokens import OFFERING, BoardGrid, PieceToken, PieceTokens, parse_piece, random_grid
from ofrenda.kinds.board.nodes.base import BoardChild, BoardDraft
from ofrenda.kinds.board.rules.setup import TutorialHint
from ofrenda.kinds.board.rules.supply import RefillScript, SpawnRule
from ofrenda.kinds.board.tables import SPECIALS
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell, Grid, GridRow, format_cell, window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer, Translated

NO_MARK, MARK, SWAP = ".", "x", "s"
PORTALS = "ABCDEF"
PORTAL_COLORS = ("#2fd5c8", "#ff5c9a", "#ffd93d", "#b15cff", "#7be495", "#ff8c1a")
_BLOCKER_MARKS = {
    "1": ("clay", 1),
    "2": ("clay", 2),
    "3": ("clay", 3),
    "s1": ("stone", 1),
    "s2": ("stone", 2),
    "s3": ("stone", 3),
    "w": ("web", 1),
}
"""The kind of blocker that each mark stands for, and its layers."""


class LayerGrid(BoardGrid):
    """A property that holds one of a layer's marks for each cell."""

    def __init__(self, help: str, *marks: str) -> None:
        super().__init__(N_("Grid"), help, random_grid(0, 0))
        self.marks = (NO_MARK, *marks)

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = [token if token in self.marks else token.lower() for token in self.tokens(row)]
        for column, token in enumerate(tokens):
            if token not in self.marks:
                hint = tr("A cell of this layer is one of `{marks}`.", marks=" ".join(self.marks))
                raise self.unknown_token(token, row, (column, index), hint)
        return np.array(tokens, dtype=object)


class MarkArt(NamedTuple):
    """How the editor draws one mark of a layer, on the board and in the palette."""

    picture: str = ""
    """The name of a picture. With none, the cell is highlighted."""
    y: float = 0.5
    """Where its middle lies: 0 is the cell's top edge, and 1 its bottom edge."""
    tint: str = ""
    label: str = ""
    emblem: str = ""
    """The token of a piece, which is drawn in the picture's `emblem` element."""
    icon: str = ""
    """A Material Design Icons name, for the corner of a highlighted cell."""


class BoardLayer(BoardChild):
    """A grid of marks over a board. A subclass says what its marks mean in play, and how they are drawn."""

    grid: LayerGrid
    mark_names: ClassVar[Mapping[str, str]]
    """What each token of the grid is called."""
    default_name: ClassVar[str] = N_("Layers")
    """The name of the node that the editor adds at the first stroke."""
    palette_group: ClassVar[str] = N_("Layers")
    palette_order: ClassVar[int] = 100
    z_index: ClassVar[int | None] = 1
    """Higher layers are drawn later; below 0 is under the pieces. None is for a layer with an overlay of its own."""
    replaces_pieces: ClassVar[bool] = False
    """Whether a cell holds either its mark or a piece, so that painting a piece erases the mark."""

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt()

    def marked(self) -> dict[Cell, str]:
        rows = self.grid.tolist()
        return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token != NO_MARK}

    def cells(self, geometry: Geometry, *marks: str) -> Bits:
        """The board's cells that bear one of `marks`, or any mark."""
        cells = (cell for cell, token in self.marked().items() if token in marks or not marks)
        return geometry.bits(filter(geometry.contains, cells)) & geometry.cells

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return [Change(self, "grid", window(self.grid, left, top, width, height, NO_MARK))] if self.grid.size else []

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        (height, width), extent = self.grid.shape, self.board.extent
        if self.grid.size and (width, height) != extent:
            message = tr(
                "The layer is {size}, but the board is {extent}. Give both the same rows and columns.",
                size=f"{width}×{height}",
                extent="×".join(map(str, extent)),
            )
            yield Diagnostic(message, "grid", "error")
            return
        geometry = self.cached_rules(project).painted.geometry
        if holes := [cell for cell in self.marked() if not geometry.bit(cell) & geometry.cells]:
            message = trn(
                "{cells} is a hole, so its mark has no effect. Erase it.",
                "{cells} are holes, so their marks have no effect. Erase them.",
                len(holes),
                cells=list_cells(holes),
            )
            yield Diagnostic(message, "grid", row=holes[0][1])


class BlockerLayer(BoardLayer):
    """A layer of clay pots, gravestones and cobwebs."""

    summary = N_("Blockers, which take the place of pieces until they are broken.")
    icon = "wall"
    default_name = palette_group = N_("Blockers")
    palette_order = 10
    replaces_pieces = True
    mark_names: ClassVar = {
        "1": N_("Clay pot, one layer"),
        "2": N_("Clay pot, two layers"),
        "3": N_("Clay pot, three layers"),
        "s1": N_("Gravestone, one layer: only a power breaks it"),
        "s2": N_("Gravestone, two layers: only a power breaks it"),
        "s3": N_("Gravestone, three layers: only a power breaks it"),
        "w": N_("Cobweb: spreads after a move that breaks none"),
    }

    grid = LayerGrid(N_("`1` `2` `3`: clay of that many layers; `s1` `s2` `s3`: stone; `w`: a web."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        for mark in dict.fromkeys(self.marked().values()):
            kind, layers = _BLOCKER_MARKS[mark]
            draft.cell_layers.add_blockers(kind, self.cells(draft.geometry, mark), layers, needs_power=kind == "stone")

    def mark_art(self, mark: str) -> MarkArt:
        kind, layers = _BLOCKER_MARKS[mark]
        return MarkArt(f"cover/{kind}{layers}")


class LockLayer(BoardLayer):
    """A layer of locks, which hold pieces in place."""

    summary = N_("Locks. A locked piece matches but cannot move, and a hit opens its lock instead of removing it.")
    icon = "lock"
    default_name = N_("Locks")
    palette_order = 20
    z_index = 2
    mark_names: ClassVar = {MARK: N_("Locked piece")}

    grid = LayerGrid(N_("`x` marks a cell."), MARK)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.cell_layers.locked |= self.cells(draft.geometry)

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt("cover/lock1")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        rules = self.cached_rules(project)
        geometry = rules.painted.geometry
        if empty := geometry.cells_of(self.cells(geometry) & ~rules.painted.filled & ~rules.random_cells):
            message = trn(
                "{cells} holds no piece, so its lock has no effect. Erase it.",
                "{cells} hold no pieces, so their locks have no effect. Erase them.",
                len(empty),
                cells=list_cells(empty),
            )
            yield Diagnostic(message, "grid", row=empty[0][1])


class UnderlayLayer(BoardLayer):
    """A layer of underlay, which lies beneath pieces."""

    summary = N_("Underlay, which loses a layer whenever the piece on it is hit.")
    icon = "texture-box"
    default_name = N_("Underlay")
    palette_order = 30
    z_index = -1
    mark_names: ClassVar = {"1": N_("Underlay, one layer"), "2": N_("Underlay, two layers")}

    grid = LayerGrid(N_("`1` or `2` layers."), *mark_names)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.cell_layers.underlay |= self.cells(draft.geometry)
        draft.cell_layers.underlay_twice |= self.cells(draft.geometry, "2")

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt(f"cover/underlay{mark}")


class ExitLayer(BoardLayer):
    """A layer of exits, where offerings leave the board."""

    summary = N_("Exits. An offering that comes to rest on one is delivered.")
    icon = "tray-arrow-down"
    default_name = N_("Exits")
    palette_order = 40
    z_index = 3
    mark_names: ClassVar = {MARK: N_("Exit for offerings")}

    grid = LayerGrid(N_("`x` marks a cell."), MARK)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.exits |= self.cells(draft.geometry)

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt("cover/exit", y=1)


class PortalLayer(BoardLayer):
    """A layer of portals, which redirect falling pieces."""

    summary = N_("Portals. A piece falls from an entrance to its way out, instead of to the cell below.")
    icon = "transit-connection-variant"
    default_name = palette_group = N_("Portals")
    palette_order = 70
    z_index = 4
    mark_names: ClassVar = {
        mark: N_("Portal {letter}: entrance") if mark.isupper() else N_("Portal {letter}: way out")
        for letter in PORTALS
        for mark in (letter, letter.lower())
    }

    grid = LayerGrid(
        N_("`A` leads to `a`, and so on to `F`. Several of one letter pair in reading order."), *mark_names
    )

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.portals |= self.pairs(draft.geometry)

    def mark_art(self, mark: str) -> MarkArt:
        tint = PORTAL_COLORS[PORTALS.index(mark.upper())]
        if mark.isupper():
            return MarkArt("cover/portal_in", y=1, tint=tint, label=mark)
        return MarkArt("cover/portal_out", y=0, tint=tint, label=mark)

    def pairs(self, geometry: Geometry) -> dict[Bits, Bits]:
        ends = (
            (iter_bits(self.cells(geometry, letter)), iter_bits(self.cells(geometry, letter.lower())))
            for letter in PORTALS
        )
        return {entrance: exit for entrances, exits in ends for entrance, exit in zip(entrances, exits, strict=False)}

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        rules = self.cached_rules(project)
        geometry = rules.painted.geometry
        pairs = self.pairs(geometry)
        for bit in iter_bits(self.cells(geometry)):
            cell = geometry.cell(bit)
            if bit not in (*pairs, *pairs.values()):
                message = tr("The portal at {cell} has no other end. Paint one, or erase it.", cell=format_cell(cell))
                yield Diagnostic(message, "grid", row=cell[1])
            elif bit in pairs and rules.gravity.portals.get(bit) != pairs[bit]:
                message = tr(
                    "The portal at {cell} closes a loop, or shares an end with another, so it is left out. "
                    "Move its way out.",
                    cell=format_cell(cell),
                )
                yield Diagnostic(message, "grid", row=cell[1])


def _unknown_specials(tokens: str, key: str, project: Project) -> Iterator[Diagnostic]:
    for piece in map(parse_piece, dict.fromkeys(tokens.split())):
        if piece and piece.special and piece.special not in project.table(SPECIALS):
            message = tr(
                "Unknown special `{id}`. Choose another, or add it to {file}.", id=piece.special, file=SPECIALS.path
            )
            yield Diagnostic(message, key, "error")


class Spawner(BoardLayer):
    """A layer of cells at which new pieces enter."""

    summary = N_("Cells at which new pieces enter, some of them of a kind that you choose.")
    icon = "tray-arrow-up"
    default_name = N_("Spawner")
    palette_order = 50
    z_index = 5
    mark_names: ClassVar = {MARK: N_("Spawner")}

    piece = PieceToken(N_("Piece"), N_("What it makes. A random piece makes it an ordinary source."), OFFERING)
    rate = Integer(N_("Rate"), N_("The chance that a piece entering here is that one."), 25, 1, 100, unit="%")
    cap = Integer(N_("Cap"), N_("It makes none while the board holds this many."), 2, 0, 400, N_("No limit"))
    total = Integer(N_("Total"), N_("The most that it makes in a level."), 0, 0, 1_000_000, N_("No limit"))
    grid = LayerGrid(N_("`x` marks a cell."), MARK)

    def add_to_draft(self, draft: BoardDraft) -> None:
        cells = self.cells(draft.geometry)
        draft.spawners |= cells
        if cells and (piece := parse_piece(self.piece)):
            draft.spawn_rules.append(SpawnRule(cells, piece, self.rate, self.cap, self.total))

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt("cover/spawner", y=0, emblem=self.piece)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        yield from _unknown_specials(self.piece, "piece", project)
        if not self.marked():
            yield Diagnostic(tr("The spawner is on no cell. Select it, and paint with the Spawner brush."))


class Refills(BoardChild):
    """A node that scripts the first new pieces of one column."""

    summary = N_("The first new pieces of one column.")
    icon = "format-list-numbered"

    column = Integer(N_("Column"), N_("Counted from 0 at the left."), 0, 0, 19)
    pieces = PieceTokens(N_("Pieces"), N_("In the order in which they enter: `r r o- . $`."), "")

    def add_to_draft(self, draft: BoardDraft) -> None:
        if script := self.script(draft.geometry):
            draft.refill_scripts.append(script)

    def script(self, geometry: Geometry) -> RefillScript | None:
        if self.column >= geometry.width:
            return None
        return RefillScript(
            geometry.columns(geometry.bit((self.column, 0))), tuple(map(parse_piece, self.pieces.split()))
        )

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return [Change(self, "column", min(max(self.column - left, 0), width - 1))]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from _unknown_specials(self.pieces, "pieces", project)
        rules = self.cached_rules(project)
        script = self.script(rules.painted.geometry)
        if not (script and script.sources & rules.gravity.sources):
            yield Diagnostic(tr("No piece enters in column {n}. Choose another column.", n=self.column), "column")
        elif not script.pieces:
            yield Diagnostic(tr("No piece is listed, so the column refills at random. Add some."), "pieces")


class TutorialStep(BoardLayer):
    """A layer that guides one move: a text, highlighted cells, and perhaps a forced swap."""

    summary = N_("A lesson for one move: the first of these nodes for the first move, and so on.")
    icon = "school"
    palette_group = N_("Tutorial")
    default_name = N_("Tutorial step")
    palette_order = 60
    z_index = None
    mark_names: ClassVar = {
        MARK: N_("Tutorial: highlighted cell"),
        SWAP: N_("Tutorial: the only swap allowed (two cells)"),
    }

    text = Translated(N_("Text"), N_("What the player reads."), "")
    grid = LayerGrid(N_("`x` is highlighted; two neighbours marked `s` are the only swap allowed."), MARK, SWAP)

    def add_to_draft(self, draft: BoardDraft) -> None:
        draft.tutorial_hints.append(TutorialHint(self.text, self.cells(draft.geometry), self.swap(draft.geometry)))

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt(icon="hand-pointing-up" if mark == SWAP else "")

    def swap(self, geometry: Geometry) -> Bits | None:
        """Both cells of the forced swap."""
        cells = self.cells(geometry, SWAP)
        first = cells & -cells
        return cells if cells and cells ^ first in (first << 1, first << geometry.stride) else None

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if SWAP in self.marked().values() and not self.swap(self.cached_rules(project).painted.geometry):
            yield Diagnostic(tr("A forced swap is two neighbouring cells. Mark exactly two."), "grid")
        if self.root.find_all(TutorialStep).index(self) >= self.cached_rules(project).moves:
            yield Diagnostic(tr("The moves run out before this step. Delete it, or give the board more moves."))
