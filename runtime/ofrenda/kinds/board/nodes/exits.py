"""The layer of exits."""

from typing import ClassVar

from ofrenda.i18n import N_
from ofrenda.kinds.board.nodes.base import BoardDraft
from ofrenda.kinds.board.nodes.layers import MARK, BoardLayer, LayerGrid, MarkArt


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
