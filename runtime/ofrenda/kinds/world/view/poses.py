"""Which frame a hero or a monster shows, and where."""

import math
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.sprites import opaque_area
from ofrenda.theme.art import Art
from ofrenda.theme.sprite import IDLE, Animation, Picture, Sprite

_LIFT = 0.14
"""Actors are drawn this many tiles above the body, so that the feet are what touches a wall."""

_ROWS = {"down": 0, "up": 1, "right": 2, "left": 2}
_OPPOSITES = {"left": "right", "right": "left"}
_STEPS_PER_SECOND = 7
_HOP = 1 / 16
_LUNGES = {"down": (0, 2 * _HOP), "up": (0, -2 * _HOP), "left": (-2 * _HOP, 0), "right": (2 * _HOP, 0)}
_ACTIONS = {"move": "walk"}
"""A sheet's name for each status that it calls otherwise."""


class Pose(NamedTuple):
    """An image, and how many pixels its corner is from the actor."""

    image: Image
    dx: float
    dy: float


class Poses(ABC):
    """An actor's frames at `side` pixels a tile. They are without their clear margins, which cost as much to draw."""

    def __init__(self, art: Art, side: int) -> None:
        self._art, self._side = art, side

    @abstractmethod
    def at(self, status: str, facing: str, seconds: float) -> Pose:
        """`status` is an entity's, or `hurt` or `fall`."""

    def length(self, status: str, facing: str) -> float:
        """The seconds of its own animation for `status`; 0 if it has none."""
        return 0

    def _trimmed(self, frame: Image, x: float, y: float) -> Pose:
        """`frame`, with its centre that many tiles from the actor's tile's."""
        left, top, width, height = opaque_area(frame.pixels())
        dx, dy = x * self._side - frame.width / 2, (y - _LIFT) * self._side - frame.height / 2
        return Pose(frame.cropped(left, top, width, height), left + dx, top + dy)


class _NamedPoses(Poses):
    """Poses from a built-in sheet or a theme's. Its columns are: at rest, two steps, attacking."""

    def __init__(self, art: Art, name: str, side: int) -> None:
        super().__init__(art, side)
        self._name = name
        self._poses: dict[tuple[str, int], Pose] = {}

    def at(self, status: str, facing: str, seconds: float) -> Pose:
        column = 1 + int(seconds * _STEPS_PER_SECOND) % 2 if status == "move" else 3 if status == "attack" else 0
        if not (pose := self._poses.get((facing, column))):
            frame = self._art.frame(self._name, self._side, column, _ROWS[facing], facing == "left")
            pose = self._poses[facing, column] = self._trimmed(frame, 0, 0)
        return pose


class _Act(NamedTuple):
    """The animation that a sprite plays for one status and facing."""

    animation: Animation
    is_mirrored: bool
    is_own: bool
    """Whether the animation is meant for the status, and does not only stand in."""


class _SpritePoses(Poses):
    """Poses from a sprite's animations. With none for a status, it hops as it walks and lunges as it attacks."""

    def __init__(self, art: Art, sprite: Sprite, side: int) -> None:
        super().__init__(art, side)
        self._sprite = sprite
        self._act = lru_cache(maxsize=None)(self._find_act)
        self._pose = lru_cache(maxsize=None)(self._make_pose)

    def at(self, status: str, facing: str, seconds: float) -> Pose:
        animation, is_mirrored, is_own = self._act(status, facing)
        pose = self._pose(animation.frame_at(seconds), is_mirrored)
        if is_own or status not in ("move", "attack"):
            return pose
        x, y = _LUNGES[facing] if status == "attack" else (0, -_HOP * (int(seconds * _STEPS_PER_SECOND) % 2))
        return Pose(pose.image, pose.dx + x * self._side, pose.dy + y * self._side)

    def length(self, status: str, facing: str) -> float:
        act = self._act(status, facing)
        return act.animation.length if act.is_own else 0

    def _find_act(self, status: str, facing: str) -> _Act:
        """The closest that the sprite has: in this direction, in the opposite one flipped, or in none."""
        sprite, wanted = self._sprite, _ACTIONS.get(status, status)
        is_turned = facing == ("right" if sprite.faces_left else "left")
        for action in (wanted, IDLE, "walk"):
            for name, is_mirrored in (
                (f"{action}_{facing}", False),
                (f"{action}_{_OPPOSITES.get(facing)}", True),
                (action, is_turned),
            ):
                if animation := sprite.animations.get(name):
                    shown = animation if action in (wanted, IDLE) else Animation(animation.frames[:1], (1,))
                    return _Act(shown, is_mirrored, action == wanted)
        return _Act(Animation((sprite,), (1,)), is_turned, False)

    def _make_pose(self, frame: Sprite, is_mirrored: bool) -> Pose:
        x, y = frame.centre
        return self._trimmed(self._art.standing(frame, self._side, is_mirrored), -x if is_mirrored else x, y)


@lru_cache(maxsize=64)
def poses_of(art: Art, picture: Picture, side: int) -> Poses:
    return _SpritePoses(art, picture, side) if isinstance(picture, Sprite) else _NamedPoses(art, picture, side)


@lru_cache(maxsize=64)
def pointing(art: Art, picture: Picture, points: str) -> float:
    """The degrees, clockwise from the right, at which a weapon or a projectile is drawn.

    Unless `points` says, a sprite is taken to point along its length, upwards or to the right.
    """
    if points or not isinstance(picture, Sprite):
        return {"down": 90, "left": 180, "up": -90, "up_right": -45, "up_left": -135}.get(points, 0)
    rows, columns = np.nonzero(art.frame(picture, 64).pixels() >> 24)
    if len(rows) < 2:
        return 0
    (wide, slant), (_, tall) = np.cov(columns, rows)
    eighths = round(math.degrees(math.atan2(2 * slant, wide - tall)) / 2 / 45)
    return 45 * (eighths - 4 if eighths > 0 else eighths)
