"""Tilesets: how a picture is cut into tiles, and which of them are walls."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ofrenda.i18n import N_, tr
from ofrenda.problems import OfrendaError, Problem
from ofrenda.scene.png import png_size
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer, ListOf, Size, Translated
from ofrenda.scene.record import Finding, Record, place
from ofrenda.scene.references import BUILTIN, FilePath
from ofrenda.scene.storage import resolve
from ofrenda.scene.toml_reader import TomlFile

TILESET_SUFFIX = ".tileset.toml"
BUILTIN_TILESETS = ("pueblo",)


class Tileset(Record):
    image = FilePath(N_("Image"), N_("The sheet of tiles."), ".png", BUILTIN_TILESETS)
    size = Size(N_("Size"), N_("How many tiles the sheet has, across and down."), (1, 1), 1, 256, unit=N_("tiles"))
    tile_size = Integer(N_("Tile size"), N_("The side of a tile in the sheet."), 32, 1, 1024, unit=N_("px"))
    margin = Integer(N_("Margin"), N_("The border round the sheet."), 0, 0, 1024, unit=N_("px"))
    spacing = Integer(N_("Spacing"), N_("The gap between tiles."), 0, 0, 1024, unit=N_("px"))
    solid = ListOf(Integer(N_("Solid"), N_("The tiles that are walls on any layer."), 1, 1, 65536), most=65536)
    names = ListOf(Translated(N_("Names"), N_("What the palette calls each tile."), ""), most=65536)

    @property
    def count(self) -> int:
        return self.size[0] * self.size[1]

    def warnings(self, project: Project) -> Iterator[Finding]:
        if not self.image:
            yield Finding(tr("The tileset has no `image`. Name a PNG file."), severity="error")
        if beyond := [number for number in self.solid if number > self.count]:
            yield Finding(tr("There is no tile {number}. Correct `solid`, or `size`.", number=beyond[0]), "solid")

    @property
    def sheet_size(self) -> tuple[int, int]:
        """The pixels that the image must have."""
        width, height = (self.margin + n * (self.tile_size + self.spacing) - self.spacing for n in self.size)
        return width, height


class OpenTileset(NamedTuple):
    tileset: Tileset
    image: str
    """A path within the project, or `builtin:NAME`."""
    warnings: tuple[Problem, ...] = ()


def open_tileset(reference: str, referrer: str, project: Project) -> OpenTileset:
    """The tileset that the scene `referrer` names. Raises `OfrendaError` if it cannot be used."""
    path = reference if reference.startswith(BUILTIN) else resolve(referrer, reference)
    if not path or (path.startswith(BUILTIN) and path.removeprefix(BUILTIN) not in BUILTIN_TILESETS):
        raise OfrendaError.at(reference, tr("There is no such file."))
    return project.remember((Tileset, path), lambda: _read_tileset(path, project))


def _read_tileset(path: str, project: Project) -> OpenTileset:
    if path.startswith(BUILTIN):
        file = Path(__file__).with_name("data") / (path.removeprefix(BUILTIN) + TILESET_SUFFIX)
        return OpenTileset(Tileset.from_file(TomlFile(file.read_bytes(), str(file))), path)
    source = project.toml(path)
    tileset = Tileset.from_file(source)
    problems = tuple(place(finding, source, ()) for finding in tileset.findings(project, path))
    if errors := [problem for problem in problems if problem.is_error]:
        raise OfrendaError(*errors)
    image = next(tileset.files(project, path), tileset.image)
    if not image.startswith(BUILTIN):
        has, needs = png_size(project.files.read(image), project.files.label(image)), tileset.sheet_size
        if has[0] < needs[0] or has[1] < needs[1]:
            message = tr(
                "The image is {has} pixels, but these tiles need {needs}. Correct `size` or `tile_size`.",
                has="×".join(map(str, has)),
                needs="×".join(map(str, needs)),
            )
            raise source.error(("size",), message)
    return OpenTileset(tileset, image, problems)


class TilesetPath(FilePath):
    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, TILESET_SUFFIX, BUILTIN_TILESETS)

    def broken_references(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        if missing := list(super().broken_references(value, project, referrer)):
            yield from missing
            return
        try:
            open_tileset(value, referrer, project)
        except OfrendaError as error:
            first = error.problems[0]
            yield tr("The tileset cannot be used. {place}: {cause}", place=first.place, cause=first.message)

    def files(self, value: str, project: Project, referrer: str) -> Iterator[str]:
        yield from super().files(value, project, referrer)
        if not (image := open_tileset(value, referrer, project).image).startswith(BUILTIN):
            yield image
