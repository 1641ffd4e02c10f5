"""Making a number mean the same in each version of a world or a tileset, before they are merged."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import PICTURE_MASK, SET_SHIFT, with_tilesets_at
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset, read_tileset, write_tileset
from ofrenda.scene.grids import Grid
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.kinds.world.tileset.renumbering import Renumbering, is_recut, tilesets_named
from ofrenda_editor.versions.conflicts import Unmergeable
from ofrenda_editor.versions.framing import apply
from ofrenda_editor.versions.lists import interleaved, merged_order
from ofrenda_editor.versions.row_contents import RowContents
from ofrenda_editor.versions.scene_contents import SceneContents

_Size = tuple[int, int]


def align_worlds(base: SceneContents, ours: SceneContents, theirs: SceneContents) -> Iterator[str]:
    """The size of a tile, the numbers in each sheet, and each layer's list of tilesets."""
    versions = (base, ours, theirs)
    _align_tile_size([version.root for version in versions if isinstance(version.root, World)])
    yield from _align_sheets(versions)
    for layer in ours.root.find_all(TileScenery):
        layers = [each for version in versions if isinstance(each := version.counterpart(layer), TileScenery)]
        if len(layers) == len(versions) and len({each.tilesets for each in layers}) > 1:
            yield from _align_lists(*layers)


def align_tilesets(base: RowContents, ours: RowContents, theirs: RowContents) -> None:
    """If one side gave the sheet another size, the other versions' tiles get the numbers that they have there."""
    versions = (base, ours, theirs)
    read = [read_tileset(TomlFile(version.version.data, version.path)) for version in versions]
    if is_recut([tileset for tileset, _ in read]):
        old, *sides = (_marks(*each) for each in read)
        for (tileset, _), marks in zip(read[1:], sides, strict=True):
            if marks != old and not is_recut([read[0][0], tileset]):
                raise Unmergeable(tr("One side cut the sheet in another way, and the other changed its tiles."))
        return
    size = _merged_size([tileset.size for tileset, _ in read], ours.path)
    for version, (tileset, tiles) in zip(versions, read, strict=True):
        if tileset.size != size:
            tiles = Renumbering(tileset.size, size).move_marks(tileset, tiles)
            tileset.size = size
            version.restate(write_tileset(tileset, tiles))


def _marks(tileset: Tileset, tiles: dict[int, Tile]) -> object:
    """All that a tileset says of its tiles by their numbers."""
    return tileset.solid, tileset.names, {number: tile.write() for number, tile in tiles.items()}


def _merged_size(sizes: Sequence[_Size], path: str) -> _Size:
    base, ours, theirs = sizes
    if len(set(sizes)) == len(sizes):
        raise Unmergeable(
            tr("Each side gave the sheet of {file} another size, and so renumbered its tiles.", file=path)
        )
    return theirs if ours == base else ours


def _align_tile_size(worlds: list[World]) -> None:
    base, ours, theirs = (world.tile_size for world in worlds)
    if len({base, ours, theirs}) == len(worlds):
        raise Unmergeable(tr("Each side gave the tiles another size."))
    size = theirs if ours == base else ours
    for world in worlds:
        if world.tile_size != size:
            apply(world.changes_for("tile_size", size))


def _align_sheets(versions: Sequence[SceneContents]) -> Iterator[str]:
    """A scene does not say how wide a sheet was, so that is read from the commit that each version is from."""
    for path in sorted({path for version in versions for path in tilesets_named(version.scene)}):
        sheets = [sheet for version in versions if (sheet := _sheet(version, path))]
        if len(sheets) < len(versions):
            continue
        if is_recut(sheets):
            yield tr(
                "One side cut the sheet of {file} in another way. Check what the other painted with it.", file=path
            )
            continue
        size = _merged_size([sheet.size for sheet in sheets], path)
        if size[0] < sheets[0].size[0]:
            yield tr("One side took columns off the sheet of {file}. Their tiles are erased on both sides.", file=path)
        for version, sheet in zip(versions, sheets, strict=True):
            if sheet.size != size:
                Renumbering(sheet.size, size).recode_scene(version.scene, path)


def _sheet(version: SceneContents, path: str) -> Tileset | None:
    try:
        tileset, _ = read_tileset(version.project_then.toml(path))
    except OfrendaError:
        return None
    return tileset


def _align_lists(base: TileScenery, ours: TileScenery, theirs: TileScenery) -> Iterator[str]:
    """Gives all three one list. A tileset that a side took out stays, if the other has painted more with it."""
    layers = (base, ours, theirs)
    swaps = [_swaps(base, side) for side in (ours, theirs)]
    if any(swaps[1].get(old, new) != new for old, new in swaps[0].items()):
        raise Unmergeable(
            tr("Each side gave the layer {name} another tileset in place of the same one.", name=ours.name)
        )
    lists = [[(swaps[0] | swaps[1]).get(name, name) for name in layer.tilesets or ("",)] for layer in layers]
    order = merged_order(*lists) or interleaved(*lists[1:])
    wanted = [
        name
        for name in order
        if name not in lists[0]
        or all(name in own for own in lists[1:])
        or any(
            _is_painted_anew(name, base, lists[0], side, own) for side, own in zip(layers[1:], lists[1:], strict=True)
        )
    ]
    if "" in wanted and len(wanted) > 1:
        raise Unmergeable(
            tr("One side painted the layer {name} with no tileset, and the other with one.", name=ours.name)
        )
    for layer, own in zip(layers, lists, strict=True):
        layer.recode_tiles(partial(_moved, [wanted.index(name) if name in wanted else None for name in own]))
        layer.tilesets = tuple(filter(None, wanted))
    for name in wanted:
        if name in lists[0] and not all(name in own for own in lists):
            note = tr("{name} keeps the tileset {file}, which one side took out: the other has painted with it.")
            yield note.format(name=ours.name, file=name)


def _swaps(base: TileScenery, side: TileScenery) -> dict[str, str]:
    """The tilesets that took another's place and kept its tiles, as when a file is renamed. `""` is flat colours."""
    old, new = base.tilesets or ("",), side.tilesets or ("",)
    return {
        name: other
        for index, (name, other) in enumerate(zip(old, new, strict=False))
        if name not in new and other not in old and _keeps_tiles(_tiles_from(base, index), _tiles_from(side, index))
    }


def _keeps_tiles(old: Grid, new: Grid) -> bool:
    return bool(np.isin(old, new).mean() > 0.5 if old.size else not new.size)


def _is_painted_anew(name: str, base: TileScenery, old: list[str], side: TileScenery, new: list[str]) -> bool:
    if name not in new:
        return False
    before, after = _codes(base, old.index(name)), _codes(side, new.index(name))
    if [each.shape for each in before] != [each.shape for each in after]:
        return any(each.any() for each in after)
    return any(((now != 0) & (now != then)).any() for then, now in zip(before, after, strict=True))


def _codes(layer: TileScenery, index: int) -> list[Grid]:
    """Each of the layer's grids and single tiles, with just the tiles of one tileset, as if it were the first."""
    found: list[Grid] = []

    def note(codes: Grid | int) -> Grid:
        own = np.asarray(codes, np.uint32)
        found.append(np.where((own & PICTURE_MASK) >> SET_SHIFT == index, own ^ np.uint32(index << SET_SHIFT), 0))
        return own

    layer.recode_tiles(note)
    return found


def _tiles_from(layer: TileScenery, index: int) -> Grid:
    return np.concatenate([np.zeros(0, np.uint32), *(codes[codes != 0] for codes in _codes(layer, index))])


def _moved(places: list[int | None], codes: Grid | int) -> Grid:
    return with_tilesets_at(np.asarray(codes, np.uint32), places)
