"""Pictures that a project cuts from its own files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.scene.images import drawable_svg, image_size, is_drawing
from ofrenda.scene.project_files import ProjectFiles

IDLE = "idle"
"""The animation that plays when no other is asked for."""


class PictureFile(NamedTuple):
    """The contents of a PNG or an SVG, and the name by which it is known."""

    name: str
    data: bytes
    is_svg: bool

    @staticmethod
    def read(path: str, project: ProjectFiles) -> PictureFile:
        """Raises `OfrendaError` if it cannot be used."""

        def load() -> PictureFile:
            image_size(path, project)
            data, is_svg = project.files.read(path), is_drawing(path)
            return PictureFile(path, drawable_svg(data, project.files.label(path)) if is_svg else data, is_svg)

        return project.remember((PictureFile, path), load)


@dataclass(frozen=True, eq=False)
class Sprite:
    """A part of a picture. If it has animations, that part is what shows where it stands still, as in an icon."""

    source: PictureFile | str
    """A file, or the name of a built-in picture."""
    source_size: Vec2
    area: Rect
    tile: float
    """How many of its pixels span a tile of a world."""
    offset: Vec2 = field(default_factory=Vec2)
    """From standing on the middle of its tile's bottom edge, in its pixels."""
    faces_left: bool = False
    animations: Mapping[str, Animation] = field(default_factory=dict)

    @property
    def size(self) -> Vec2:
        """In tiles."""
        return self.area.size / self.tile

    @property
    def centre(self) -> Vec2:
        """From the centre of the tile on which it stands, in tiles."""
        return self.offset / self.tile + (0, (1 - self.size.y) / 2)


class Animation(NamedTuple):
    """Frames that are shown in turn, over and over."""

    frames: tuple[Sprite, ...]
    durations: tuple[float, ...]
    """In seconds."""

    @property
    def length(self) -> float:
        return sum(self.durations)

    def frame_at(self, seconds: float) -> Sprite:
        into = seconds % self.length
        ends = zip(self.frames, accumulate(self.durations), strict=True)
        return next((frame for frame, end in ends if into < end), self.frames[-1])


Picture = str | Sprite
"""All that `Art` can draw: a picture by its name, or a sprite."""


def frame_of(picture: Picture, seconds: float) -> Picture:
    """What a picture shows at that time, if it plays by itself."""
    idle = picture.animations.get(IDLE) if isinstance(picture, Sprite) else None
    return idle.frame_at(seconds) if idle else picture


def fitting_tile(size: Vec2) -> float:
    """The `tile` at which a sprite is one tile wide, and no more than two tall."""
    return max(size.x, size.y / 2)
