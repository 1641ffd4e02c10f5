"""What the Data panel shows of a booster: its icon, and its preview."""

from ofrenda.graphics.canvas import Image
from ofrenda.i18n import tr
from ofrenda.kinds.board.booster_table import ACTIONS, BOOSTERS, BoosterRow
from ofrenda.kinds.board.rules.booster_events import Boosted
from ofrenda.kinds.board.rules.inputs import Boost
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.booster_art import booster_image
from ofrenda.scene.project import Project
from ofrenda.scene.tables import Row
from ofrenda.theme.art import Art
from ofrenda_editor.kinds.board.previews import BESIDE, MIDDLE, PowerPreview, sample_board

_ONE_SWAP = {(0, 0): "r", (1, 0): "r", (2, 1): "r"}
"""A board with no legal swap would be lost before the booster could be used."""


def row_picture(id: str, project: Project, side: int) -> Image:
    return booster_image(Art.of(project), project.table(BOOSTERS)[id], side)


class BoosterPreview(PowerPreview):
    """Previews a booster in a loop, as the engine plays it in the middle of a small board."""

    def show_row(self, row: Row, project: Project) -> None:
        assert isinstance(row, BoosterRow)
        board = sample_board(_ONE_SWAP, filled=True)
        board.boosters = {row.id: 1}
        level = board.start(project, 0)
        engine = level.engine
        self.animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project)
        events = level.tick([Boost(row.id, (MIDDLE, BESIDE)[: row.cells_needed])])
        self.caption = tr(ACTIONS[row.action]) if isinstance(events[0], Boosted) else tr("It would have no effect here")
        self.play(row, events)
