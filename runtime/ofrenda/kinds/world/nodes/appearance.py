"""How a node describes its looks in the editor and on the map: as plain data, so that declaring them needs no Qt."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ofrenda.theme.sprite import Picture

RED, YELLOW, GREEN, BLUE = "#ff7a7a", "#ffd45c", "#7be495", "#8db7f7"

SIGNAL_PICTURE = "props/trigger"
EXIT_PICTURE = "hud/exit"


class Circle(NamedTuple):
    """A radius that the editor draws round a node, in tiles. Its label shows while the node is selected."""

    radius: float
    label: str = ""
    color: str = BLUE
    dashed: bool = False


class Outline(NamedTuple):
    """A rectangle or an ellipse that fills a node's box; or a polygon or a polyline, counted from its centre."""

    shape: str
    points: Sequence[tuple[float, float]] = ()
    rotation: float = 0


class Route(NamedTuple):
    """Lines between points of the world, along which something walks."""

    legs: Sequence[tuple[tuple[float, float], tuple[float, float]]]
    color: str = BLUE
    is_one_way: bool = False
    reach: float = 0
    """In tiles. While its node is selected, all that is this near to it is tinted."""


class Gizmo(NamedTuple):
    """What the editor draws on a node, and the player never sees."""

    caption: str = ""
    circles: Sequence[Circle] = ()
    area_color: str = ""
    """If given, the node's box is tinted and outlined in it."""
    picture: Picture = SIGNAL_PICTURE
    """Drawn only for a node that has no picture in play."""
    is_faint: bool = False
    """Whether that picture is half transparent."""
    needs_badge: Picture = ""
    """The picture at its top left, in place of the item that it needs."""
    outline: Outline | None = None
    routes: Sequence[Route] = ()
    picture_scale: float = 1


class MapMark(NamedTuple):
    """How the player's map shows a node."""

    legend: str
    """What the map's legend calls all of its kind."""
    picture: Picture
    caption: str = ""
    is_lit: bool = False


class PaletteEntry(NamedTuple):
    """One way of placing a node from the editor's palette."""

    group: str
    title: str
    picture: Picture
    name: str = ""
    """Of the new node, if not the title."""
    values: Mapping[str, Any] = {}
    """The properties that the new node is given."""
