"""A layer on which values are painted, and whose tiles follow from rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.graphics.chunks import CellWindow
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.autotile.dressing import Dresser
from ofrenda.kinds.world.autotile.exceptions import PatchExceptions
from ofrenda.kinds.world.autotile.matching import LayerRandomness, values_of
from ofrenda.kinds.world.autotile.patterns import MAX_VALUE
from ofrenda.kinds.world.autotile.rule_sets import OpenRuleSet, RuleSet, RuleSetPath, open_rule_set
from ofrenda.kinds.world.autotile.rules import MAX_SEED
from ofrenda.kinds.world.autotile.source import DressedTiles
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.coats import TileSource
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK, PICTURE_MASK, LooseTile, TileGrid
from ofrenda.kinds.world.tiles.shapes import TileShapes
from ofrenda.scene.cell_list import MOST_LISTED, list_cells
from ofrenda.scene.grids import Cell, Grid, window
from ofrenda.scene.links import NodeRef
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import MAX_COORDINATE, Flag, Integer, ListOf, Size, Text
from ofrenda.scene.references import suggestion
from ofrenda.scene.storage import rebased

_NO_RULES = OpenRuleSet(RuleSet(), "", [])
_OWN_TO_EACH_COAT = (*Node.properties, "tiles", "solid")
_CHANCE = N_("Randomness")


class GroupId(Text):
    """A property that holds the id of a group of rules."""


class AutoLayer(TileLayer):
    """A grid of values, such as wall and water, which a rule set dresses with tiles.

    Only the values are stored. The tiles are worked out wherever they are wanted.
    """

    summary = N_("Paint walls, water and paths, and rules pick their tiles.")
    icon = "auto-fix"
    dropped_properties = ("tilesets", "loose")

    solid = Flag(N_("Solid"), N_("Whether every value here is a wall, and not only the solid ones."), False)
    tiles_block = Flag(
        N_("Tiles block"),
        N_("Whether its tiles' solid marks and collision shapes count. A shape takes the place of its cell's wall."),
        False,
    )
    tiles = TileGrid(N_("Values"), N_("The numbers of its values, one row a line."), np.zeros((0, 0), np.uint32))
    rules = RuleSetPath(N_("Rule set"), N_("Its values, and the rules that dress them."))
    groups = ListOf(
        GroupId(N_("Groups"), N_("The groups of rules that it uses. With none, all but the optional."), "")
    ).if_empty(N_("All but the optional"))
    source: NodeRef = NodeRef(
        N_("Values from"),
        N_("Another auto layer, whose values it dresses in place of its own."),
        lambda node: isinstance(node, AutoLayer) and not node.source,
    ).if_empty(N_("Its own values"))
    seed = Integer(N_("Seed"), N_("Another number gives other random choices."), 0, 0, MAX_SEED, section=_CHANCE)
    corner = Size(
        N_("First cell"),
        N_("The column and row that its first cell counts as. Resizing changes it, so that no tile changes."),
        (0, 0),
        -MAX_COORDINATE,
        MAX_COORDINATE,
        section=_CHANCE,
    )
    exceptions = PatchExceptions(
        N_("Exceptions"), N_("Cells at which a rule's patches are the other way round, as an import found them."), {}
    )

    def put(self, key: str, value: Any) -> None:
        """What handles all tile layers alike may also set the properties that this one has dropped."""
        if key not in self.dropped_properties:
            super().put(key, value)

    @property
    def painted(self) -> AutoLayer:
        source = self.scene.node(self.source) if self.source else None
        return source if isinstance(source, AutoLayer) and not source.source else self

    @property
    def extent(self) -> Cell:
        return super().extent if self.painted is self else self.painted.extent

    @property
    def cells(self) -> Grid:
        """The grid that it dresses. Rules also dress a layer that has never been painted."""
        tiles = self.painted.tiles
        return tiles if tiles.size else np.broadcast_to(np.uint32(0), self.extent[::-1])

    def rule_set(self, project: Project) -> OpenRuleSet:
        """An empty one, if it has none that can be used."""
        with suppress(OfrendaError):  # the node's diagnostics report it
            if self.rules:
                return open_rule_set(self.rules, self.scene.path, project)
        return _NO_RULES

    def dresser(self, project: Project) -> Dresser:
        opened = self.rule_set(project)
        randomness = LayerRandomness(self.seed, self.corner, self.exceptions)
        return Dresser(opened.rule_set.active_rules(self.groups), opened.tile_size, randomness)

    def tile_source(self, project: Project) -> TileSource:
        shapes = TileShapes(list(self.rule_set(project).tilesets), self.world.tile_size)
        return DressedTiles(shapes, lambda: self.cells, self.dresser(project))

    @staticmethod
    def turned(cells: Grid, how: str) -> Grid:
        """A value has no way round."""
        values: Grid = TileLayer.turned(cells, how) & NUMBER_MASK
        return values

    def tileset_references(self, project: Project) -> tuple[str, ...]:
        """Those of its rule set, as its scene would name them."""
        opened = self.rule_set(project)
        return tuple(rebased(name, opened.path, self.scene.path) for name in opened.rule_set.tilesets)

    def coat_layers(self, project: Project) -> Iterator[TileLayer]:
        """From the bottom up, an ordinary layer for each thickness of its tiles. Their world does not list them."""
        side, (across, down) = self.world.tile_size, self.shift
        look = {key: getattr(self, key) for key in TileLayer.properties if key not in _OWN_TO_EACH_COAT}
        look["tilesets"] = self.tileset_references(project)
        for number, coat in enumerate(self.dresser(project).coats(self.cells, CellWindow(0, 0, *self.extent)), 1):
            layer = TileLayer(f"{self.id}-{number}", self.name if number == 1 else f"{self.name} {number}", **look)
            layer.parent, layer.opacity = self.parent, self.opacity * coat.opacity
            layer.tiles = window(coat.tiles, -across, -down, *self.world.size, 0)
            layer.loose = tuple(
                LooseTile(*self.shifted(x * side, y * side), int(code), opacity)
                for x, y, code, opacity in coat.loose.tolist()
            )
            yield layer

    def walls(self, project: Project) -> Grid:
        walls = self._solid_values(project)
        if not self.tiles_block:
            return walls
        coats = list(self.coat_layers(project))
        for coat in coats:
            walls &= ~np.isin(coat.tiles & PICTURE_MASK, coat.shapes(project).shaped_codes())
        for coat in coats:
            walls |= coat.walls(project)
        return walls

    def collision_boxes(self, project: Project) -> Iterator[Grid]:
        if self.tiles_block:
            for coat in self.coat_layers(project):
                yield from coat.collision_boxes(project)

    def _solid_values(self, project: Project) -> Grid:
        if self.painted is not self:
            return np.zeros(self.world.size[::-1], bool)
        is_solid = np.full(MAX_VALUE + 1, self.solid)
        is_solid[[value.number for value in self.rule_set(project).rule_set.palette if value.solid]] = True
        is_solid[0] = False
        return self._in_world(is_solid.take(values_of(self.cells)))

    def changes_for(self, key: str, value: Any) -> list[Change]:
        """Exceptions belong to the patches of one seed."""
        changes = super().changes_for(key, value)
        return [*changes, Change(self, "exceptions", {})] if key == "seed" and self.exceptions else changes

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        changes = [change for change in super().resized(left, top, width, height) if change.key in self.properties]
        if not changes:
            return []
        return [*changes, Change(self, "corner", (self.corner[0] + left, self.corner[1] + top))]

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        """Its tiles are named in its rule set."""

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not self.rules:
            yield Diagnostic(
                tr("The layer has no rule set, so it shows nothing. Choose one."), "rules", code="bad-auto-layer"
            )
            return
        opened = self.rule_set(project)
        yield from (Diagnostic(f"{p.place}: {p.message}", "rules", code=p.code) for p in opened.warnings)
        ids = [group.id for group in opened.rule_set.groups]
        for id in self.groups:
            if id not in ids:
                message = tr("The rule set has no group `{id}`.", id=excerpt(id)) + suggestion(id, ids)
                yield Diagnostic(message, "groups", code="bad-auto-layer")
        is_known = np.zeros(MAX_VALUE + 1, bool)
        is_known[[0, *(value.number for value in opened.rule_set.palette)]] = True
        if self.painted is self and len(unknown := np.argwhere(~is_known.take(values_of(self.tiles)))):
            cells = [(column, row) for row, column in unknown[:MOST_LISTED].tolist()]
            message = tr(
                "These cells hold a value that the rule set does not have: {cells}. Paint over them.",
                cells=list_cells(cells, len(unknown)),
            )
            yield Diagnostic(message, "tiles", row=cells[0][1], code="bad-auto-layer")
