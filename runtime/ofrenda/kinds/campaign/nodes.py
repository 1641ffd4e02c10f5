"""The node types of a campaign."""

from collections.abc import Iterator
from typing import Any, Self

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.campaign.level import MAX_STARS, CampaignLevel, Stop, Visit
from ofrenda.rules.boosters import booster_counts, grants
from ofrenda.rules.level import LevelNode
from ofrenda.rules.travel import Arrival, Visited
from ofrenda.scene.coverage import Bounds, CoveragePoint
from ofrenda.scene.node import Change, Placed, outermost
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Color, Flag, Integer, Number, Size
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.storage import resolve

CELL = 40
"""Pixels along the side of one of the squares that a map is measured in."""
STOP_RADIUS = 40

LANDMARKS = {
    "church": N_("Church"),
    "house": N_("House"),
    "arch": N_("Marigold arch"),
    "altar": N_("Altar"),
    "grave": N_("Grave"),
    "cypress": N_("Cypress"),
    "nopal": N_("Nopal"),
    "agave": N_("Agave"),
    "flowers": N_("Flowers"),
    "candles": N_("Candles"),
}


def _land_color(label: str, help: str, default: str) -> Color:
    return Color(label, help, default).only_if(lambda campaign: campaign.own_colors)


class Campaign(LevelNode):
    """The root node of a campaign's map."""

    summary = N_("A map that leads through levels in order, with stars and unlocking.")
    icon = "map-marker-path"
    kind_name = N_("Campaign")
    actions = (Visit,)
    extent_limits = (12, 2048)
    extent_key = "size"
    is_hub = True

    size = Size(N_("Size"), N_("Squares of 40 pixels across and down. A large map scrolls."), (32, 18), *extent_limits)
    scenery = Integer(
        N_("Scenery"), N_("How thickly plants and graves fill the land by themselves."), 60, 0, 100, unit="%"
    )
    own_colors = Flag(N_("Own colours"), N_("Whether the map has colours that you choose, in place of dusk."), False)
    sky_color = _land_color(N_("Sky colour"), N_("Of the sky at the horizon."), "#8fd3f4")
    land_color = _land_color(N_("Land colour"), N_("The hills are shades of it."), "#3f8f4f")
    trail_color = _land_color(N_("Trail colour"), N_("Of the way that has been opened."), "#f3d9a0")
    boosters = booster_counts(N_("What the player starts with. Those that are not used are kept for later boards."))

    @classmethod
    def starter(cls) -> Self:
        return cls.create()

    @property
    def extent(self) -> tuple[int, int]:
        return self.size

    @property
    def stops(self) -> list["LevelStop"]:
        """The stops in the order of play, which is that of the tree."""
        return self.find_all(LevelStop)

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        moved = [node.moved_by(-left * CELL, -top * CELL) for node in outermost(self.find_all(Placed))]
        return [Change(self, "size", (width, height)), *moved]

    def start(self, project: Project, seed: int) -> CampaignLevel:
        return self.enter(project, seed, Arrival())

    def enter(self, project: Project, seed: int, arrival: Arrival) -> CampaignLevel:
        stops = [Stop(stop.id, stop.path or "", stop.stars_needed, stop.optional, stop.boosters) for stop in self.stops]
        return CampaignLevel(stops, arrival.memory, grants(self.id, self.boosters))

    def describe(self, project: Project) -> dict[str, Any]:
        return {"levels": [stop.path for stop in self.stops]}

    def describe_in_words(self, project: Project) -> list[str]:
        return [f"{number}. {stop.path or ''}" for number, stop in enumerate(self.stops, 1)]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not self.stops:
            yield Diagnostic(
                tr("The campaign has no levels. Drag one onto the map from FileSystem."), code="empty-campaign"
            )


class LevelStop(Placed):
    """A node on the map that leads to a level."""

    summary = N_("A level on the map. Stops are played in the order of the tree.")
    icon = "map-marker-star"
    root_type = "Campaign"

    level = FilePath(N_("Level"), N_("The scene that is played here."), SCENE_SUFFIX)
    stars_needed = Integer(
        N_("Stars needed"), N_("It stays locked until the player has this many stars in all."), 0, 0, 1_000_000
    )
    optional = Flag(N_("Optional"), N_("Whether the next stop opens without this one being won."), False)
    boosters = booster_counts(N_("What the first win gives, to keep for any board."))

    @property
    def path(self) -> str | None:
        """The path of its level, within the project."""
        return resolve(self.scene.path, self.level) if self.level else None

    def coverage_points(self, project: Project) -> list[CoveragePoint]:
        return [CoveragePoint(N_("Stops visited"), (Visited.type,), "scene", self.path)] if self.path else []

    @property
    def map_bounds(self) -> Bounds:
        x, y = self.origin
        return x - STOP_RADIUS, y - STOP_RADIUS, x + STOP_RADIUS, y + STOP_RADIUS

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        campaign = self.root
        assert isinstance(campaign, Campaign)
        if not self.level:
            yield Diagnostic(
                tr("The stop has no level. Choose one, or delete the stop."), "level", "error", code="bad-stop"
            )
        elif self.path == self.scene.path:
            yield Diagnostic(
                tr("The stop leads to its own campaign. Choose another level."), "level", "error", code="bad-stop"
            )
        elif self.path not in project.remember(LevelStop, lambda: set(project.level_paths())):
            yield Diagnostic(
                tr("The stop names a scene that is not a level. Choose another."), "level", "error", code="bad-stop"
            )
        available = self.scene.shared(_stars_available, lambda: _stars_available(campaign))[self]
        if self.stars_needed > available:
            message = trn(
                "The stop needs {n} star, but only {most} can be earned without it. Lower `stars_needed`.",
                "The stop needs {n} stars, but only {most} can be earned without it. Lower `stars_needed`.",
                self.stars_needed,
                most=available,
            )
            yield Diagnostic(message, "stars_needed", code="too-few-stars")
        if not all(0 <= at <= cells * CELL for at, cells in zip(self.origin, campaign.size, strict=True)):
            yield Diagnostic(
                tr("The stop is off the map. Move it in, or make the map larger."), "position", code="stop-off-map"
            )


def _stars_available(campaign: Campaign) -> dict[LevelStop, int]:
    """The most stars that a player can hold before each stop. Play goes on past an optional one."""
    stops = campaign.stops
    earned = 0
    available = {}
    skipped: list[LevelStop] = []
    for stop in [*stops, None]:
        skipped.sort(key=lambda optional: -optional.stars_needed)
        while skipped and skipped[-1].stars_needed <= earned:
            available[skipped.pop()] = earned
            earned += MAX_STARS
        if stop and stop.optional:
            skipped.append(stop)
        elif stop:
            available[stop] = earned
            earned += MAX_STARS
    return available | dict.fromkeys(skipped, earned)


class Landmark(Placed):
    """A decorative node on the map."""

    summary = N_("Something to look at on the map.")
    icon = "church"
    root_type = "Campaign"

    art = Choice(N_("Art"), N_("What it is."), "church", LANDMARKS, "campaign")
    scale = Number(N_("Scale"), N_("Its size, as a multiple of the usual one."), 1, 0.25, 4)
