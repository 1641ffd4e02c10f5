"""Tilesets: how pictures are cut into tiles, and what is special about each tile."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt, refuse_errors
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.kinds.world.tiles.terrains import Joins
from ofrenda.scene.images import ImagePath, image_size
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Data, Flag, Integer, ListOf, Point, Property, Size, Text, Translated
from ofrenda.scene.record import Record, locate
from ofrenda.scene.references import BUILTIN, FilePath
from ofrenda.scene.storage import resolve
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump

TILESET_SUFFIX = ".tileset.toml"
BUILTIN_TILESETS = ("pueblo", "terrenos")
MOST_RECTANGLES = 64
TALLEST = 32
"""The most rows that a tile can be above its foot."""

_PX = N_("px")

Area = tuple[int, int, int, int]
"""Left, top, width, height."""


class Sides(Size):
    """A width and a height; one number stands for both."""

    def read(self, raw: Any) -> tuple[int, int]:
        return super().read(raw if isinstance(raw, list) else [raw, raw])

    def write(self, value: tuple[int, int]) -> object:
        return value[0] if value[0] == value[1] else value


class TerrainNames(Data):
    """A property that maps each terrain's id to its translated name."""

    def read(self, raw: Any) -> dict[str, Any]:
        names = Translated("", "", "")
        names.name = self.name
        return {id: names.read(name) for id, name in super().read(raw).items()}


class Rectangle(Property[Area]):
    """A property that holds a part of a picture."""

    def read(self, raw: Any) -> Area:
        is_four = isinstance(raw, list) and len(raw) == 4
        if not (
            is_four and all(type(n) in (int, float) and n in range(LARGEST_IMAGE + 1) for n in raw) and all(raw[2:])
        ):
            raise self.wrong(tr("rectangles in whole pixels, each as [left, top, width, height]"), raw)
        left, top, width, height = map(int, raw)
        return left, top, width, height

    def write(self, value: Area) -> object:
        return list(value)


class Tile(Record):
    """`[tiles.NUMBER]`: one tile that is more than its square of the sheet."""

    image = ImagePath(N_("Image"), N_("A picture of its own, in place of the sheet.")).if_empty(N_("The sheet"))
    area = ListOf(
        Integer(N_("Area"), N_("Its part of that picture: left, top, width, height."), 0, 0, LARGEST_IMAGE), most=4
    )
    frames = ListOf(Integer(N_("Frames"), N_("The tiles that it shows in turn."), 1, 1, NUMBER_MASK))
    durations = ListOf(Integer(N_("Durations"), N_("The milliseconds of each frame."), 100, 1, 3_600_000))
    collision = ListOf(
        Rectangle(
            N_("Collision shape"),
            N_("The only parts of it that block the way, on any layer: each is left, top, width, height, in pixels."),
            (0, 0, 1, 1),
        ),
        most=MOST_RECTANGLES,
    )
    foot = Integer(
        N_("Foot"),
        N_("On a sorted layer: how many rows lower the tall thing that it is part of stands."),
        0,
        0,
        TALLEST,
    )
    terrain = Text(N_("Terrain"), N_("The terrain that it is a piece of."), "")
    joins = Joins(N_("Joins"), N_("The edges and corners at which its terrain goes on: n ne e se s sw w nw."), 0)
    rarity = Integer(N_("Rarity"), N_("How much rarer it is than other tiles with the same joins."), 1, 1, 1000)
    kind = Text(N_("Kind"), N_("What another tool calls its type or class."), "")
    custom = Data(N_("Custom"), N_("Properties of your own, which play ignores."))
    tiled = Data(N_("Tiled"), N_("Its collision shapes, kept for exporting to Tiled."))

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        if len(self.frames) != len(self.durations) or len(self.area) not in (0, 4):
            yield Diagnostic(
                tr("A tile needs one duration for each frame, and four numbers for an area."),
                severity="error",
                code="bad-tileset",
            )

    def frame_at(self, milliseconds: int) -> int:
        left = milliseconds % sum(self.durations)
        for frame, duration in zip(self.frames, self.durations, strict=True):
            if (left := left - duration) < 0:
                return frame
        return self.frames[-1]


class Tileset(Record):
    """The top-level keys of a tileset file."""

    image = ImagePath(N_("Image"), N_("The sheet of tiles."), BUILTIN_TILESETS)
    size = Size(N_("Size"), N_("How many tiles the sheet has, across and down."), (1, 1), 1, 1000, unit=N_("tiles"))
    tile_size = Sides(
        N_("Tile size"), N_("The side of a tile in the sheet, or its two sides."), (32, 32), 1, LARGEST_IMAGE, unit=_PX
    )
    margin = Integer(N_("Margin"), N_("The border round the sheet."), 0, 0, 1024, unit=_PX)
    spacing = Integer(N_("Spacing"), N_("The gap between tiles."), 0, 0, 1024, unit=_PX)
    fit = Flag(
        N_("Fit"), N_("Whether tiles are scaled to the cell, or keep their size and stand on its bottom left."), True
    )
    offset = Point(N_("Offset"), N_("Shifts tiles that keep their size."), (0.0, 0.0), unit=_PX).only_if(
        lambda tileset: not tileset.fit
    )
    solid = ListOf(
        Integer(N_("Solid"), N_("The tiles that are walls on any layer."), 1, 1, NUMBER_MASK),
        most=NUMBER_MASK,
        merged_by="entry",
    )
    names = ListOf(
        Translated(N_("Names"), N_("What the palette calls each tile."), ""), most=NUMBER_MASK, merged_by="index"
    )
    terrains = TerrainNames(N_("Terrains"), N_("What the palette calls each terrain."))
    custom = Data(N_("Custom"), N_("Properties of your own, which play ignores."))
    tiled = Data(N_("Tiled"), N_("Its terrains, kept for exporting to Tiled."))

    @property
    def sheet_size(self) -> tuple[int, int]:
        """The pixels that the image must have."""
        width, height = (
            self.margin + n * (side + self.spacing) - self.spacing
            for n, side in zip(self.size, self.tile_size, strict=True)
        )
        return width, height


class OpenTileset(NamedTuple):
    """A tileset that has been read and checked, with its tiles and their pictures.

    Paths are within the project, or `builtin:NAME`.
    """

    tileset: Tileset
    image: str
    tiles: dict[int, Tile]
    own_pictures: dict[int, tuple[str, Area]]
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def in_sheet(self) -> int:
        return self.tileset.size[0] * self.tileset.size[1] if self.image else 0

    def numbers(self) -> list[int]:
        return sorted({*range(1, self.in_sheet + 1), *self.own_pictures})

    def picture(self, number: int) -> tuple[str, Area] | None:
        if number in self.own_pictures or not 0 < number <= self.in_sheet:
            return self.own_pictures.get(number)
        sheet, (width, height) = self.tileset, self.tileset.tile_size
        row, column = divmod(number - 1, sheet.size[0])
        left, top = sheet.margin + column * (width + sheet.spacing), sheet.margin + row * (height + sheet.spacing)
        return self.image, (left, top, width, height)

    def collision(self, number: int) -> list[Area]:
        """The rectangles of a tile's collision shape, cut to its picture."""
        if number not in self.tiles or not (picture := self.picture(number)):
            return []
        width, height = picture[1][2:]
        cut = ((x, y, min(w, width - x), min(h, height - y)) for x, y, w, h in self.tiles[number].collision)
        return [area for area in cut if min(area[2:]) > 0]

    def terrains(self) -> dict[str, dict[int, Tile]]:
        """The tiles of each, by number."""
        found: dict[str, dict[int, Tile]] = {}
        for number, tile in sorted(self.tiles.items()):
            if tile.terrain and self.picture(number):
                found.setdefault(tile.terrain, {})[number] = tile
        return found

    def images(self) -> set[str]:
        return {self.image, *(image for image, _ in self.own_pictures.values())} - {""}


def tileset_paths(project: ProjectFiles) -> list[str]:
    """Of the project's own tilesets."""
    return [] if project.lone_scene else [p for p in project.files.paths() if p.lower().endswith(TILESET_SUFFIX)]


def tileset_title(reference: str) -> str:
    return reference.removeprefix(BUILTIN).rpartition("/")[2].removesuffix(TILESET_SUFFIX)


def open_tileset(reference: str, referrer: str, project: ProjectFiles) -> OpenTileset:
    """The tileset that the scene `referrer` names. Raises `OfrendaError` if it cannot be used."""
    path = reference if reference.startswith(BUILTIN) else resolve(referrer, reference)
    if not path or (path.startswith(BUILTIN) and path.removeprefix(BUILTIN) not in BUILTIN_TILESETS):
        raise OfrendaError.at(reference, tr("There is no such file."))
    return project.remember((Tileset, path), lambda: _open(path, project))


def usable_tilesets(references: Sequence[str], referrer: str, project: ProjectFiles) -> list[OpenTileset | None]:
    """None for each that cannot be used. The diagnostics of the node that names it say why."""
    opened: list[OpenTileset | None] = [None] * len(references)
    for index, reference in enumerate(references):
        with suppress(OfrendaError):
            opened[index] = open_tileset(reference, referrer, project)
    return opened


def _open(path: str, project: ProjectFiles) -> OpenTileset:
    if path.startswith(BUILTIN):
        file = Path(__file__).parents[1] / "data" / (path.removeprefix(BUILTIN) + TILESET_SUFFIX)
        tileset, tiles = read_tileset(TomlFile(file.read_bytes(), str(file)))
        return OpenTileset(tileset, path, tiles, {})
    source = project.toml(path)
    tileset, tiles = read_tileset(source)
    records = [((), tileset), *((("tiles", str(number)), tile) for number, tile in tiles.items())]
    problems = [
        locate(diagnostic, source, where)
        for where, record in records
        for diagnostic in record.diagnostics(project, path)
    ]
    refuse_errors(problems)
    pictures: dict[int, tuple[str, Area]] = {}
    for number, tile in tiles.items():
        for image in tile.files(project, path):
            left, top, width, height = tile.area or (0, 0, *image_size(image, project))
            pictures[number] = image, (left, top, width, height)
    opened = OpenTileset(tileset, next(tileset.files(project, path), tileset.image), tiles, pictures)
    _check_sheet(opened, source, project)
    if beyond := [number for number in tileset.solid if not opened.picture(number)]:
        message = tr("There is no tile {number}. Correct `solid`, or `size`.", number=beyond[0])
        problems.append(source.problem(("solid",), message, "warning", code="bad-tileset"))
    for number in (n for n, tile in tiles.items() if len(opened.collision(n)) < len(tile.collision)):
        message = tr("A rectangle lies outside its tile, and blocks nothing. Draw the shape again.")
        problems.append(source.problem(("tiles", str(number), "collision"), message, "warning", code="bad-tileset"))
    return opened._replace(warnings=tuple(problems))


def write_tileset(tileset: Tileset, tiles: Mapping[int, Tile]) -> bytes:
    tables = ((("tiles", str(number)), tile.write()) for number, tile in sorted(tiles.items()))
    return dump(tileset.write(), ((path, table) for path, table in tables if table))


def read_tileset(source: TomlFile) -> tuple[Tileset, dict[int, Tile]]:
    """As the file has them, unchecked against their pictures."""
    tables = source.data.pop("tiles", {})
    tiles = {}
    if not isinstance(tables, dict):
        tables = {"": None}  # refused below, as a row that is no table
    for key, table in tables.items():
        if not (key.isascii() and key.isdigit() and len(key) < 8 and isinstance(table, dict)):
            raise source.error(("tiles", key), tr("Each row must be a table: `[{id}]`.", id=f"tiles.{excerpt(key)}"))
        tiles[int(key)] = tile = Tile()
        if errors := tile.read(table, source, ("tiles", key)):
            raise OfrendaError(*errors)
    return Tileset.from_file(source), tiles


def _check_sheet(opened: OpenTileset, source: TomlFile, project: ProjectFiles) -> None:
    if not opened.images():
        raise source.error((), tr("The tileset has no `image`. Name a PNG or SVG file."))
    if opened.image and not opened.image.startswith(BUILTIN):
        has, needs = image_size(opened.image, project), opened.tileset.sheet_size
        if has[0] < needs[0] or has[1] < needs[1]:
            message = tr(
                "The image is {has} pixels, but these tiles need {needs}. Correct `size` or `tile_size`.",
                has="×".join(map(str, has)),
                needs="×".join(map(str, needs)),
            )
            raise source.error(("size",), message)


class TilesetPath(FilePath):
    """A property that names a tileset."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, TILESET_SUFFIX, BUILTIN_TILESETS)

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        open_tileset(value, referrer, project)

    def files(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        yield from super().files(value, project, referrer)
        with suppress(OfrendaError):  # the node's diagnostics report it
            images = open_tileset(value, referrer, project).images()
            yield from (path for path in images if not path.startswith(BUILTIN))
