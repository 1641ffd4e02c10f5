"""The problems of the blockers that are painted on a board."""

from collections import defaultdict
from collections.abc import Iterator

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.blocker_table import is_unharmable
from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.tokens import COLORS, PIECE_NAMES
from ofrenda.kinds.board.nodes.blocker_layout import BlockerLayout, Misfit
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell


def layout_problems(layout: BlockerLayout, layer: object, rules: BoardRules) -> Iterator[Diagnostic]:
    """The problems of the blockers that are painted in `layer`."""
    misfits: defaultdict[tuple[BlockerKind, Misfit], list[Cell]] = defaultdict(list)
    for blocker, misfit in layout.misfits:
        if blocker.layer is layer:
            misfits[blocker.kind, misfit].append(blocker.at)
    for (kind, misfit), cells in misfits.items():
        yield from _misfit_problems(kind, misfit, cells)
    standing: defaultdict[BlockerKind, list[Cell]] = defaultdict(list)
    for blocker in layout.standing():
        if blocker.layer is layer:
            standing[blocker.kind].append(blocker.at)
    for kind, cells in standing.items():
        yield from _harm_problems(kind, cells, rules)
        yield from _bare_objects(kind, cells, rules)


def _misfit_problems(kind: BlockerKind, misfit: Misfit, cells: list[Cell]) -> Iterator[Diagnostic]:
    places, row, size = list_cells(cells), cells[0][1], "×".join(map(str, kind.size))
    if kind.size == (1, 1) and misfit == "hole":
        return  # as for any layer's mark, `BoardLayer` reports it
    if misfit == "no_piece":
        message = trn(
            "{cells} holds no piece, so its lock has no effect. Erase it.",
            "{cells} hold no pieces, so their locks have no effect. Erase them.",
            len(cells),
            cells=places,
        )
        yield Diagnostic(message, "grid", row=row, code="idle-mark")
        return
    if misfit == "hole":
        message = tr("`{id}` at {cells} is {size}, and lies over a hole. Move it.", id=kind.id, cells=places, size=size)
    elif misfit == "edge":
        message = tr(
            "`{id}` at {cells} is {size}, and reaches past the edge of the board. Move it.",
            id=kind.id,
            cells=places,
            size=size,
        )
    else:
        message = tr(
            "`{id}` at {cells} overlaps another blocker. A large one is painted at its top left cell only. Erase one.",
            id=kind.id,
            cells=places,
        )
    yield Diagnostic(message, "grid", "error", row, code="overlap")


def _harm_problems(kind: BlockerKind, cells: list[Cell], rules: BoardRules) -> Iterator[Diagnostic]:
    places, row = list_cells(cells), cells[0][1]
    if is_unharmable(kind):
        message = tr("Nothing can harm `{id}` at {cells}. Add to its row's `harmed_by`.", id=kind.id, cells=places)
        yield Diagnostic(message, "grid", row=row, code="unharmable")
    elif kind.harms and not kind.harmed_by_blast and kind.color is not None and not rules.has_color(kind.color):
        message = tr(
            "Nothing can harm `{id}` at {cells}: it needs a match of {piece}, which this board never has. "
            "Deal more colours, or change its row's `color`.",
            id=kind.id,
            cells=places,
            piece=tr(PIECE_NAMES[COLORS[kind.color]]),
        )
        yield Diagnostic(message, "grid", row=row, code="unharmable")


def _bare_objects(kind: BlockerKind, cells: list[Cell], rules: BoardRules) -> Iterator[Diagnostic]:
    cell_layers = rules.painted.cell_layers
    if kind.sits != "buried" or not cell_layers:
        return
    covered = cell_layers.sets[kind.id].reaching(cell_layers.underlay)
    if bare := [cell for cell in cells if not cell_layers.geometry.bit(cell) & covered]:
        message = tr(
            "No underlay covers `{id}` at {cells}, so the first move collects it. Paint underlay over it.",
            id=kind.id,
            cells=list_cells(bare),
        )
        yield Diagnostic(message, "grid", row=bare[0][1], code="uncovered-blocker")
