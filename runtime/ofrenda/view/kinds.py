"""The view of each kind of level."""

from ofrenda.board.nodes import MatchBoard
from ofrenda.bubbles.nodes import BubbleField
from ofrenda.campaign.nodes import Campaign
from ofrenda.rules.level import LevelNode
from ofrenda.view.board.pieces import board_picture
from ofrenda.view.board.presenter import BoardPresenter
from ofrenda.view.bubbles.pieces import field_picture
from ofrenda.view.bubbles.presenter import BubblePresenter
from ofrenda.view.campaign.presenter import CampaignPresenter
from ofrenda.view.campaign.stops import campaign_picture
from ofrenda.view.presenter import LevelView
from ofrenda.view.world.presenter import WorldPresenter
from ofrenda.view.world.things import world_picture
from ofrenda.world.nodes import World

VIEWS: dict[type[LevelNode], LevelView] = {
    MatchBoard: LevelView(board_picture, BoardPresenter),
    BubbleField: LevelView(field_picture, BubblePresenter),
    World: LevelView(world_picture, WorldPresenter),
    Campaign: LevelView(campaign_picture, CampaignPresenter),
}
