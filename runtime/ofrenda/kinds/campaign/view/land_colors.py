"""The colours of a campaign's sky, hills and trail."""

from typing import NamedTuple

from ofrenda.graphics.style import Color, brightened, halfway_to_white, mixed
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda.theme.palette import MARIGOLD


class LandColors(NamedTuple):
    """What a map is painted with. A ridge has a colour for its crest and one for its foot."""

    sky: tuple[Color, Color, Color]
    """From the top down."""
    far_ridge: tuple[Color, Color]
    ridges: tuple[tuple[Color, Color], ...]
    road: tuple[Color, Color, Color]
    """From its edge inwards."""
    trail: Color
    petals: tuple[Color, ...]


_DUSK = LandColors(
    sky=("#110d33", "#3a1850", "#a23b62"),
    far_ridge=("#5d2661", "#3c1d58"),
    ridges=(("#4a2768", "#2c1a52"), ("#35397a", "#20204f"), ("#23566b", "#1a2c50"), ("#2b3f78", "#221c4d")),
    road=("#1a1036", "#6b4474", "#4d2f5f"),
    trail="#ff8c1a",
    petals=(MARIGOLD, "#ff8c1a", "#ffd24a", "#f4700c"),
)


def land_colors(campaign: Campaign) -> LandColors:
    if not campaign.own_colors:
        return _DUSK
    sky, land, trail = campaign.sky_color, campaign.land_color, campaign.trail_color
    return LandColors(
        sky=(brightened(sky, 0.6), brightened(sky, 0.8), sky),
        far_ridge=(mixed(land, sky, 0.5), land),
        ridges=tuple((brightened(land, light), brightened(land, 0.68 * light)) for light in (1.1, 0.92, 1, 0.85)),
        road=(brightened(land, 0.45), mixed(land, trail, 0.35), mixed(land, trail, 0.15)),
        trail=trail,
        petals=(trail, halfway_to_white(trail), brightened(trail, 0.85)),
    )
