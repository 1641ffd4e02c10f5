"""What each kind of level brings to the editor. A kind's code is imported when it is first wanted."""

from collections.abc import Callable
from pkgutil import resolve_name

from PySide6.QtCore import QObject

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda.kinds.world.nodes.world import World
from ofrenda.rules.level import LevelNode
from ofrenda_editor.document.document import Document
from ofrenda_editor.viewport.level_editor import LevelEditor

STAGES: dict[type[LevelNode], str] = {
    MatchBoard: "board.stage:BoardStage",
    BubbleField: "bubbles.stage:BubbleStage",
    World: "world.stage:WorldStage",
    Campaign: "campaign.stage:CampaignStage",
}


def stage_of(kind: type[LevelNode]) -> Callable[[Document, QObject], LevelEditor]:
    level_editor: Callable[[Document, QObject], LevelEditor] = resolve_name(f"{__name__}.{STAGES[kind]}")
    return level_editor


def load_kinds() -> None:
    """For what needs the commands, fields or previews of them all."""
    for kind in STAGES:
        stage_of(kind)
