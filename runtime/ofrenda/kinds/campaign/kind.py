"""Campaigns, as a kind of level."""

from pathlib import Path

from ofrenda.kinds.campaign.labels import LABELS
from ofrenda.kinds.campaign.level import CampaignLevel
from ofrenda.kinds.campaign.nodes import Campaign, Landmark, LevelStop
from ofrenda.level_kind import LevelKind
from ofrenda.view.presenter import LevelView


def _view() -> LevelView:
    from ofrenda.kinds.campaign.view.presenter import CampaignPresenter
    from ofrenda.kinds.campaign.view.stops import campaign_drawing

    return LevelView(campaign_drawing, CampaignPresenter)


CAMPAIGN = LevelKind(
    root=Campaign,
    view=_view,
    level=CampaignLevel,
    labels=LABELS,
    nodes=(LevelStop, Landmark),
    art=Path(__file__).with_name("art"),
)
