"""The view of each kind of level."""

from ofrenda.board.nodes import MatchBoard
from ofrenda.bubbles.nodes import BubbleField
from ofrenda.campaign.nodes import Campaign
from ofrenda.rules.level import LevelNode
from ofrenda.view.board.pieces import board_drawing
from ofrenda.view.board.presenter import BoardPresenter
from ofrenda.view.bubbles.pieces import field_drawing
from ofrenda.view.bubbles.presenter import BubblePresenter
from ofrenda.view.campaign.presenter import CampaignPresenter
from ofrenda.view.campaign.stops import campaign_drawing
from ofrenda.view.presenter import LevelView
from ofrenda.view.world.presenter import WorldPresenter
from ofrenda.view.world.things import world_drawing
from ofrenda.world.nodes import World

VIEWS: dict[type[LevelNode], LevelView] = {
    MatchBoard: LevelView(board_drawing, BoardPresenter),
    BubbleField: LevelView(field_drawing, BubblePresenter),
    World: LevelView(world_drawing, WorldPresenter),
    Campaign: LevelView(campaign_drawing, CampaignPresenter),
}
