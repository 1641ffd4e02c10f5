"""The view of each kind of level."""

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.view.pieces import board_drawing
from ofrenda.kinds.board.view.presenter import BoardPresenter
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.view.pieces import field_drawing
from ofrenda.kinds.bubbles.view.presenter import BubblePresenter
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda.kinds.campaign.view.presenter import CampaignPresenter
from ofrenda.kinds.campaign.view.stops import campaign_drawing
from ofrenda.kinds.world.nodes.world import World
from ofrenda.kinds.world.view.objects import world_drawing
from ofrenda.kinds.world.view.presenter import WorldPresenter
from ofrenda.rules.level import LevelNode
from ofrenda.view.presenter import LevelView

VIEWS: dict[type[LevelNode], LevelView] = {
    MatchBoard: LevelView(board_drawing, BoardPresenter),
    BubbleField: LevelView(field_drawing, BubblePresenter),
    World: LevelView(world_drawing, WorldPresenter),
    Campaign: LevelView(campaign_drawing, CampaignPresenter),
}
