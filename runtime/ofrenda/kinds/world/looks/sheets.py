"""Sprite sheets: how a picture is sliced into frames, and which of those make each animation."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import compress

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt, refuse_errors
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.tiles.tilesets import Sides
from ofrenda.scene.grids import Cell
from ofrenda.scene.images import ImagePath, image_size
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Flag, Integer, ListOf, Number, Point, Size
from ofrenda.scene.record import Record, locate
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump
from ofrenda.theme.sprite import IDLE, Animation, PictureFile, Sprite, fitting_tile

SHEET_SUFFIX = ".sprite.toml"
ACTIONS = (IDLE, "walk", "attack", "hurt", "fall")
"""The animations that heroes and monsters play. Each may have a direction after it, as in `walk_up`."""

_PX = N_("px")


class Clip(Record):
    """`[animations.NAME]`: one animation of a sheet."""

    frames = ListOf(
        Size(N_("Frames"), N_("The column and the row of each, counted from 0."), (0, 0), 0, LARGEST_IMAGE), most=256
    )
    rate = Number(N_("Rate"), N_("How many frames it shows in a second."), 8, 0.1, 60, unit=N_("frames/s"))
    durations = ListOf(
        Number(
            N_("Durations"), N_("How long each frame lasts, against the usual 1: 2 is twice as long."), 1, 1e-4, 1e4
        ),
        most=256,
    )

    @property
    def seconds(self) -> tuple[float, ...]:
        """Of each frame."""
        durations = (*self.durations, *(1,) * len(self.frames))[: len(self.frames)]
        return tuple(duration / self.rate for duration in durations)

    def keep_frames(self, is_kept: Callable[[Cell], bool]) -> None:
        """The others take their durations with them."""
        self.durations = tuple(compress(self.durations, map(is_kept, self.frames)))
        self.frames = tuple(filter(is_kept, self.frames))


class SpriteSheet(Record):
    """The top-level keys of a sprite sheet's file."""

    image = ImagePath(N_("Image"), N_("The sheet of frames."))
    frame_size = Sides(N_("Frame size"), N_("The width and height of a frame."), (16, 16), 1, LARGEST_IMAGE, unit=_PX)
    margin = Integer(N_("Margin"), N_("The border round the sheet."), 0, 0, 1024, unit=_PX)
    spacing = Integer(N_("Spacing"), N_("The gap between frames."), 0, 0, 1024, unit=_PX)
    tile_size = Integer(
        N_("Tile size"),
        N_("How many of its pixels span a tile of the world."),
        0,
        0,
        LARGEST_IMAGE,
        N_("A frame’s width"),
        unit=_PX,
    )
    offset = Point(N_("Offset"), N_("Shifts the frames, so that the feet are on the ground."), (0.0, 0.0), unit=_PX)
    faces_left = Flag(
        N_("Faces left"), N_("Whether it is drawn looking left. It is flipped to look the other way."), False
    )

    def _area_of(self, frame: Cell) -> Rect:
        (column, row), (width, height) = frame, self.frame_size
        left, top = self.margin + column * (width + self.spacing), self.margin + row * (height + self.spacing)
        return Rect(left, top, width, height)

    def frames_in(self, picture_size: tuple[int, int]) -> Cell:
        """How many, across and down."""
        room = zip(picture_size, self.frame_size, strict=True)
        columns, rows = (
            max(0, (length - self.margin + self.spacing) // (side + self.spacing)) for length, side in room
        )
        return columns, rows

    def frames_of(self, image: str, project: ProjectFiles) -> Callable[[Cell], Sprite]:
        """What gives each frame of the picture at the path `image`. Raises `OfrendaError` if that cannot be used."""
        file, size = PictureFile.read(image, project), Vec2(*image_size(image, project))
        tile = self.tile_size or fitting_tile(Vec2(*self.frame_size))
        return cache(lambda frame: Sprite(file, size, self._area_of(frame), tile, Vec2(*self.offset), self.faces_left))

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        if not self.image:
            yield Diagnostic(
                tr("The sheet has no `image`. Name a PNG or SVG file."), severity="error", code="no-sheet-image"
            )


def read_sheet(source: TomlFile) -> tuple[SpriteSheet, dict[str, Clip]]:
    """As the file has them, unchecked against their picture. Raises `OfrendaError`."""
    tables, clips = source.data.pop("animations", {}), {}
    if not isinstance(tables, dict):
        tables = {"NAME": None}  # refused below, as a row that is no table
    for name, table in tables.items():
        if not isinstance(table, dict):
            message = tr("Each row must be a table: `[{id}]`.", id=f"animations.{excerpt(name)}")
            raise source.error(("animations", name), message)
        clips[name] = Clip()
        if errors := clips[name].read(table, source, ("animations", name)):
            raise OfrendaError(*errors)
    return SpriteSheet.from_file(source), clips


def write_sheet(sheet: SpriteSheet, clips: Mapping[str, Clip]) -> bytes:
    """An animation with no frames yet is written too."""
    tables = ((("animations", name), {"frames": [], **each.write()}) for name, each in clips.items())
    return dump(sheet.write(), tables)


def sheet_problems(project: ProjectFiles, path: str) -> list[Diagnostic]:
    try:
        source = project.toml(path)
        sheet, clips = read_sheet(source)
    except OfrendaError as error:
        return list(error.problems)
    problems = [locate(diagnostic, source, ()) for diagnostic in sheet.diagnostics(project, path)]
    if any(problem.severity == "error" for problem in problems):
        return problems
    columns, rows = sheet.frames_in(image_size(next(sheet.files(project, path)), project))
    if not (columns and rows):
        return [*problems, source.problem(("frame_size",), tr("The picture is smaller than one frame."))]
    for name, clip in clips.items():
        problems += [locate(each, source, ("animations", name)) for each in clip.diagnostics(project, path)]
        if beyond := [frame for frame in clip.frames if frame[0] >= columns or frame[1] >= rows]:
            message = tr(
                "`{name}` shows the frame {frame}, but the picture has only {columns}×{rows}. Choose its frames again.",
                name=excerpt(name),
                frame=list(beyond[0]),
                columns=columns,
                rows=rows,
            )
            problems.append(source.problem(("animations", name, "frames"), message))
    return problems


def open_sheet(path: str, project: ProjectFiles) -> Sprite:
    """Raises `OfrendaError` if the sheet cannot be used."""

    def load() -> Sprite:
        refuse_errors(sheet_problems(project, path))
        sheet, clips = read_sheet(project.toml(path))
        frame = sheet.frames_of(next(sheet.files(project, path)), project)
        animations = {
            name: Animation(tuple(map(frame, each.frames)), each.seconds) for name, each in clips.items() if each.frames
        }
        at_rest = animations.get(IDLE) or animations.get(f"{IDLE}_down") or next(iter(animations.values()), None)
        return replace(at_rest.frames[0] if at_rest else frame((0, 0)), animations=animations)

    return project.remember((SpriteSheet, path), load)
