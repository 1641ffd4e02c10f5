"""Campaigns, as a kind of level in the editor."""

from ofrenda.i18n import N_
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda_editor.commands import Command
from ofrenda_editor.editor_kind import EditorKind
from ofrenda_editor.lazy import Lazy

_COMMANDS = {
    "campaign.add_all": Command(N_("Add All Levels"), "map-marker-multiple-outline"),
    "campaign.lay_out": Command(N_("Lay Out Stops"), "map-marker-path"),
    "campaign.order": Command(N_("Order by Difficulty"), "sort-descending"),
}

CAMPAIGN = EditorKind(
    root=Campaign,
    editor=Lazy(f"{__package__}.editor:CampaignEditor"),
    pilot=Lazy(f"{__package__}.pilot:CampaignPilot"),
    commands=_COMMANDS,
    scene_commands={
        "campaign.add_all": Lazy(f"{__package__}.commands:add_all_levels"),
        "campaign.lay_out": Lazy(f"{__package__}.commands:lay_out_stops"),
        "campaign.order": Lazy(f"{__package__}.ordering:order_by_difficulty"),
    },
    level_order=lambda campaign: [stop.path for stop in campaign.stops if stop.path],
)
