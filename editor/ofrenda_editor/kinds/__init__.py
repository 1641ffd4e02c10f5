"""What each kind of level brings to the editor."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from ofrenda.board.nodes import MatchBoard
from ofrenda.bubbles.nodes import BubbleField
from ofrenda.campaign.nodes import Campaign
from ofrenda.rules.level import LevelNode
from ofrenda.world.nodes import World
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.board.stage import BoardStage
from ofrenda_editor.kinds.bubbles.stage import BubbleStage
from ofrenda_editor.kinds.campaign.stage import CampaignStage
from ofrenda_editor.kinds.world.stage import WorldStage
from ofrenda_editor.viewport.stage import Stage

STAGES: dict[type[LevelNode], Callable[[Document, QObject], Stage]] = {
    MatchBoard: BoardStage,
    BubbleField: BubbleStage,
    World: WorldStage,
    Campaign: CampaignStage,
}
