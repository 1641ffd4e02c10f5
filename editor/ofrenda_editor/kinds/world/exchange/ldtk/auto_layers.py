"""Giving the layers of an LDtk project their rules back.

They are first read as the tiles that LDtk stored. An auto layer replaces those only if its rules lay the same tiles,
so a feature that rule sets lack never spoils a picture.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.chunks import CellWindow
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import CellTest, Pattern
from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX, RuleSet
from ofrenda.kinds.world.autotile.rules import MAX_SEED, RuleGroup, TileRule
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, NUMBER_MASK, tile_code
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.guesses import WALL
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import grid_size
from ofrenda_editor.kinds.world.exchange.ldtk.rules import group_id, has_rules, rule_groups, rule_set_of
from ofrenda_editor.kinds.world.exchange.ldtk.tilesets import TileSheet
from ofrenda_editor.kinds.world.exchange.mapped_walls import MAPPED_WALLS
from ofrenda_editor.kinds.world.exchange.pictures import art_path
from ofrenda_editor.kinds.world.exchange.subjects import tile_subject

_COLOURS = "colours"
"""The id of a group that shows each value as its flat colour."""

_Stacks = dict[tuple[float, float], list[tuple[int, float]]]
"""The tiles that can be seen at each place, from the bottom up, each with its opacity."""


@dataclass(eq=False)
class StoredLayer:
    """One layer of one level, as it has been read."""

    source: SourceObject
    definition: SourceObject
    world: World
    values: TileLayer | None
    pictures: TileLayer | None
    sheet: TileSheet | None
    """Of its pictures, if it has any."""

    @property
    def uid(self) -> int:
        return self.definition.whole("uid")

    @property
    def grid_uid(self) -> int:
        """Of the IntGrid layer whose values it shows."""
        return self.uid if self.values else self.definition.whole("autoSourceLayerDefUid", -1, -1)

    @property
    def shown(self) -> TileLayer:
        shown = self.pictures or self.values
        assert shown
        return shown

    @property
    def is_on_world_grid(self) -> bool:
        """Values that are walls have left the grid if their layer is offset."""
        offset = self.source.number("__pxTotalOffsetX"), self.source.number("__pxTotalOffsetY")
        return grid_size(self.source) == self.world.tile_size and not (self.values and self.values.offset != offset)


def restore_rules(layers: Sequence[StoredLayer], draft: Draft) -> None:
    """Each IntGrid layer that has rules, or that other layers dress, gets one rule set for all levels.

    Their worlds have been mapped, and are in the draft already.
    """
    families: dict[int, list[StoredLayer]] = defaultdict(list)
    for layer in layers:
        families[layer.grid_uid].append(layer)
    for family in families.values():
        grids = [layer for layer in family if layer.values]
        if not (grids and any(has_rules(layer.definition) for layer in family)):
            continue
        try:
            reference = _add_rule_set(grids, family, draft)
        except OfrendaError as error:
            _note_kept(grids[0], draft, error.problems[0].message)
            continue
        project = draft.as_project()
        for grid in grids:
            if painted := _restore(grid, AutoLayer(rules=reference), project, draft):
                _take_over_walls(painted, project)
                for layer in (layer for layer in family if layer.world is grid.world and layer is not grid):
                    _restore(layer, AutoLayer(rules=reference, source=painted.id), project, draft)
                draft.update_scene(grid.world)


def _add_rule_set(grids: Sequence[StoredLayer], family: Sequence[StoredLayer], draft: Draft) -> str:
    owner, values = grids[0].definition, [layer.values for layer in grids if layer.values]
    dressers = {layer.uid: (layer.definition, layer.sheet) for layer in family if layer.sheet}
    rule_set = rule_set_of(owner, list(dressers.values()))

    def is_wall(number: int) -> bool:
        subjects = (draft.subjects.get(tile_subject(layer, number)) for layer in values)
        return any(subject and subject.target == WALL for subject in subjects)

    rule_set.palette = tuple(value.replaced(solid=is_wall(value.number)) for value in rule_set.palette)
    _add_colours(rule_set, values[0].tilesets[0], is_optional=grids[0].uid in dressers)
    rule_set.tilesets = tuple(map(posixpath.basename, rule_set.tilesets))  # it lies beside them
    return art_path(draft.add_art(f"{owner.path.stem}_{owner.where}", RULES_SUFFIX, rule_set.to_bytes()))


def _add_colours(rule_set: RuleSet, swatches: str, *, is_optional: bool) -> None:
    rule_set.groups += (RuleGroup(id=_COLOURS, name=tr("Flat colours"), optional=is_optional),)
    for value in rule_set.palette:
        pattern, code = Pattern.of({(0, 0): CellTest.of(value.number)}), tile_code(value.number, len(rule_set.tilesets))
        rule_set.rules += (TileRule(group=_COLOURS, pattern=pattern, tiles=(((code,),),)),)
    rule_set.tilesets += (swatches,)


def _restore(stored: StoredLayer, layer: AutoLayer, project: Project, draft: Draft) -> AutoLayer | None:
    """Put `layer` in the place of the stored tiles, if it looks as they do."""
    shown = stored.shown
    layer.id, layer.name, layer.parent = (stored.values or shown).id, shown.name, stored.world
    layer.visible, layer.opacity, layer.offset = shown.visible, shown.opacity, shown.offset
    layer.depth, layer.tiles_block = shown.depth, bool(stored.sheet and stored.sheet.tileset.solid)
    layer.seed = stored.source.whole("seed", 0, 0, 1e12) % (MAX_SEED + 1)
    if stored.values:
        layer.tiles, layer.solid = stored.values.tiles, stored.values.solid
    layer.groups = _groups_in_use(stored, layer.rule_set(project).rule_set)
    if cause := _mismatch(stored, layer, project):
        _note_kept(stored, draft, cause)
        return None
    nodes = stored.world.children
    nodes[nodes.index(shown)] = layer
    if stored.values and stored.pictures:
        nodes.remove(stored.values)
    return layer


def _mismatch(stored: StoredLayer, layer: AutoLayer, project: Project) -> str:
    """Why `layer`, with the exceptions that it gets here, cannot stand for the stored tiles; nothing if it can."""
    if not stored.is_on_world_grid:
        return tr("Its grid is not that of the world.")
    if stored.pictures and stored.pictures.solid:
        return tr("Its tiles are walls.")
    _keep_noise(layer, stored.source, project)
    is_alike = _stacks(layer.coat_layers(project), stored) == _stacks([stored.shown], stored)
    return "" if is_alike else tr("Here they would lay other tiles.")


def _note_kept(stored: StoredLayer, draft: Draft, cause: str) -> None:
    message = tr("{name}: its tiles are kept, without its rules. {cause}", name=stored.source.where, cause=cause)
    draft.note(stored.definition.path, message)


def _groups_in_use(stored: StoredLayer, rule_set: RuleSet) -> tuple[str, ...]:
    """A group that depends on the level's biome is in use if it has laid a tile."""
    fired, chosen = _cells_by_rule(stored.source), stored.source.items("optionalRules")
    used = tuple(
        group_id(group)
        for group in rule_groups(stored.definition)
        if group.whole("uid") in chosen
        or any(rule.whole("uid") in fired for rule in group.children("rules"))
        or not (group.flag("isOptional") or group.items("requiredBiomeValues"))
    )
    usual = tuple(group.id for group in rule_set.groups if not group.optional)
    return () if used == usual else used


def _cells_by_rule(source: SourceObject) -> dict[int, set[int]]:
    """LDtk notes on each tile the uid of its rule, and the flat index of the cell that it was laid for."""
    cells: dict[int, set[int]] = defaultdict(set)
    for tile in source.children("autoLayerTiles"):
        match tile.items("d"):
            case [int(rule), int(cell), *_] if 0 <= cell < 2**31:
                cells[rule].add(cell)
    return cells


def _keep_noise(layer: AutoLayer, source: SourceObject, project: Project) -> None:
    """Our noise is not LDtk's, so the cells at which they disagree become exceptions."""
    theirs, width = _cells_by_rule(source), max(source.whole("__cWid"), 1)
    for seed in [rule.seed for rule in layer.dresser(project).rules if rule.noise]:
        matches = layer.dresser(project).matches(layer.cells, CellWindow(0, 0, *layer.extent))
        ours = {cell for m in matches if m.rule.seed == seed for cell in (m.rows * width + m.columns).tolist()}
        if differing := sorted(ours ^ theirs[seed]):
            layer.exceptions = layer.exceptions | {seed: tuple(divmod(cell, width)[::-1] for cell in differing)}


def _stacks(layers: Iterable[TileLayer], stored: StoredLayer) -> _Stacks:
    """LDtk leaves out some of the tiles that an opaque one hides, so those do not count. Nor do those outside."""
    stacks: _Stacks = defaultdict(list)
    side, (columns, rows) = stored.world.tile_size, stored.world.size
    own_opacity = stored.source.number("__opacity", 1, 0, 1) or 1
    for layer in layers:
        on_grid = [(x * side, (y + 1) * side, int(layer.tiles[y, x]), 1) for y, x in np.argwhere(layer.tiles).tolist()]
        for x, y, code, opacity in (*on_grid, *layer.loose):
            if -side < x < columns * side and 0 < y < (rows + 1) * side:
                stack, seen = stacks[round(x, 2), round(y, 2)], round(opacity * layer.opacity / own_opacity, 2)
                if seen == 1 and stored.sheet and stored.sheet.is_opaque(code):
                    stack.clear()
                stack.append((code & (NUMBER_MASK | ALL_FLIPS), seen))
    return stacks


def _take_over_walls(layer: AutoLayer, project: Project) -> None:
    """Walls that its values make now follow the painting, and so leave the mapping's layer."""
    nodes = layer.world.children
    for mapped in [node for node in nodes if node.id == MAPPED_WALLS and isinstance(node, TileLayer)]:
        mapped.tiles[layer.walls(project)] = 0
        if not mapped.tiles.any():
            nodes.remove(mapped)
