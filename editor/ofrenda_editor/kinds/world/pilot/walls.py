"""What the monkey looks for in a world: a hero whose centre gets into a wall, or into an object that stays solid."""

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda_editor.analysis.explore.playthrough import Playthrough
from ofrenda_editor.analysis.places import place_of

_GRAZE = 1e-3
"""In pixels."""


class WallWatch:
    """Reports a hero who gets into a solid. It is made before a tick, and checks after it."""

    def __init__(self, play: Playthrough, level: WorldLevel) -> None:
        self._play, self._level = play, level
        self._before = level.player.position
        self._solids = level.obstacles.near(*self._before)

    def check(self) -> None:
        level, before, after = self._level, self._before, self._level.player.position
        if self._play.run.level is level and after != before:
            for solid in level.obstacles.solids_near(Box(*before, *before).joined(Box(*after, *after))):
                is_entered = not solid.grown(_GRAZE).holds(before) and solid.grown(-_GRAZE).is_crossed(before, after)
                if is_entered and (solid in self._solids or level.layout.walls.is_blocked(solid.centre)):
                    self._report(solid)

    def _report(self, solid: Box) -> None:
        layout, progress = self._level.layout, self._level.progress
        owners = (node for node in layout.boxes if node.blocks(progress) and layout.box_of(node, progress) == solid)
        node = next(owners, self._play.run.node)
        column, row = (int(each // layout.walls.tile) for each in solid.centre)
        words = tr("The hero gets into what is solid in {place}, at tile {column},{row}.")
        self._play.report("through-wall", node, words.format(place=place_of(node), column=column, row=row))
