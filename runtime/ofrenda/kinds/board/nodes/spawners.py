"""The nodes that decide which new pieces enter a board."""

from collections.abc import Iterator
from typing import ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.model.bits import Geometry
from ofrenda.kinds.board.model.directions import BY_NAME, DOWN, LEFT, RIGHT, Direction
from ofrenda.kinds.board.model.tokens import OFFERING, RANDOM, PieceToken, PieceTokens, parse_piece
from ofrenda.kinds.board.nodes.base import BoardChild, BoardDraft
from ofrenda.kinds.board.nodes.layers import MARK, BoardLayer, LayerGrid, MarkArt
from ofrenda.kinds.board.rules.supply import RefillScript, SpawnRule
from ofrenda.kinds.board.tables import SPECIALS
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer


def _unknown_specials(tokens: str, key: str, project: Project) -> Iterator[Diagnostic]:
    for piece in map(parse_piece, dict.fromkeys(tokens.split())):
        if piece and piece.special and piece.special not in project.table(SPECIALS):
            message = tr(
                "Unknown special `{id}`. Choose another, or add it to {file}.", id=piece.special, file=SPECIALS.path
            )
            yield Diagnostic(message, key, "error", code="unknown-special")


def _makes_a_piece(spawner: "Spawner") -> bool:
    return spawner.piece != RANDOM


class Spawner(BoardLayer):
    """A layer of cells at which new pieces enter."""

    summary = N_("Cells at which new pieces enter, some of them of a kind that you choose.")
    icon = "tray-arrow-up"
    default_name = N_("Spawner")
    palette_order = 50
    z_index = 5
    mark_names: ClassVar = {MARK: N_("Spawner")}

    piece = PieceToken(N_("Piece"), N_("What it makes. A random piece makes it an ordinary source."), OFFERING)
    alternatives = PieceTokens(
        N_("Alternatives"), N_("Other pieces that it makes as often as that one: each time, one is drawn."), ""
    ).only_if(_makes_a_piece)
    every = Integer(
        N_("Every"),
        N_("It makes every Nth piece that enters, counted over all its cells."),
        0,
        0,
        1000,
        N_("By chance"),
    ).only_if(_makes_a_piece)
    first = Integer(
        N_("First at"), N_("Which piece to enter is the first that it makes."), 0, 0, 1000, N_("The Nth")
    ).only_if(lambda spawner: spawner.every and _makes_a_piece(spawner))
    rate = Integer(N_("Rate"), N_("The chance that a piece entering here is that one."), 25, 1, 100, unit="%").only_if(
        lambda spawner: not spawner.every and _makes_a_piece(spawner)
    )
    cap = Integer(N_("Cap"), N_("It makes none while the board holds this many."), 2, 0, 400, N_("No limit")).only_if(
        _makes_a_piece
    )
    total = Integer(N_("Total"), N_("The most that it makes in a level."), 0, 0, 1_000_000, N_("No limit")).only_if(
        _makes_a_piece
    )
    grid = LayerGrid(N_("`x` marks a cell."), MARK)

    def add_to_draft(self, draft: BoardDraft) -> None:
        cells = self.cells(draft.geometry)
        draft.spawners |= cells
        if cells and _makes_a_piece(self):
            pieces = tuple(filter(None, map(parse_piece, [self.piece, *self.alternatives.split()])))
            first = self.first or self.every
            draft.spawn_rules.append(SpawnRule(cells, pieces, self.rate, self.every, first, self.cap, self.total))

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt("cover/spawner", y=0, emblem=self.piece)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        yield from _unknown_specials(self.piece, "piece", project)
        yield from _unknown_specials(self.alternatives, "alternatives", project)
        if not self.marked():
            yield Diagnostic(
                tr("The spawner is on no cell. Select it, and paint with the Spawner brush."), code="idle-spawner"
            )


def _is_for_a_row(refills: "Refills") -> bool:
    return refills.direction in (LEFT, RIGHT)


class Refills(BoardChild):
    """A node that scripts the first new pieces of one column, or of one row if pieces fall sideways."""

    summary = N_("The first new pieces of one column.")
    icon = "format-list-numbered"

    column = Integer(N_("Column"), N_("Counted from 0 at the left."), 0, 0, 19).only_if(
        lambda refills: not _is_for_a_row(refills)
    )
    row = Integer(N_("Row"), N_("Counted from 0 at the top. It is used where gravity is sideways."), 0, 0, 19).only_if(
        _is_for_a_row
    )
    pieces = PieceTokens(N_("Pieces"), N_("In the order in which they enter: `r r o- . $`."), "")

    def add_to_draft(self, draft: BoardDraft) -> None:
        if script := self.script(draft.geometry):
            draft.refill_scripts.append(script)

    @property
    def direction(self) -> Direction:
        """The board's gravity; down, for a node that is in no board."""
        return BY_NAME[getattr(self.root, "gravity", "down")]

    @property
    def entrance(self) -> Cell:
        """The cell of its column or row that lies at the edge that pieces fall from."""
        (width, height), direction = self.board.extent, self.direction
        if _is_for_a_row(self):
            return 0 if direction == RIGHT else width - 1, self.row
        return self.column, 0 if direction == DOWN else height - 1

    def script(self, geometry: Geometry) -> RefillScript | None:
        if not geometry.contains(self.entrance):
            return None
        line = geometry.rows if _is_for_a_row(self) else geometry.columns
        return RefillScript(line(geometry.bit(self.entrance)), tuple(map(parse_piece, self.pieces.split())))

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        if _is_for_a_row(self):
            return [Change(self, "row", min(max(self.row - top, 0), height - 1))]
        return [Change(self, "column", min(max(self.column - left, 0), width - 1))]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from _unknown_specials(self.pieces, "pieces", project)
        rules = self.cached_rules(project)
        script = self.script(rules.painted.geometry)
        is_fed = script and script.sources & rules.gravity.sources
        if not is_fed and _is_for_a_row(self):
            yield Diagnostic(
                tr("No piece enters in row {n}. Choose another row.", n=self.row), "row", code="idle-spawner"
            )
        elif not is_fed:
            yield Diagnostic(
                tr("No piece enters in column {n}. Choose another column.", n=self.column),
                "column",
                code="idle-spawner",
            )
        elif not self.pieces:
            yield Diagnostic(
                tr("No piece is listed, so the column refills at random. Add some."), "pieces", code="idle-spawner"
            )
