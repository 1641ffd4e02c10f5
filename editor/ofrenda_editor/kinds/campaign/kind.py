"""Campaigns, as a kind of level in the editor."""

from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda_editor.editor_kind import EditorKind
from ofrenda_editor.lazy import Lazy

CAMPAIGN = EditorKind(
    root=Campaign,
    editor=Lazy(f"{__package__}.editor:CampaignEditor"),
    level_order=lambda campaign: [stop.path for stop in campaign.stops if stop.path],
)
