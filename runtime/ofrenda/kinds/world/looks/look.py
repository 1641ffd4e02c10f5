"""The property that says how a thing looks, and the picture that its value stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.looks.sheets import SHEET_SUFFIX, open_sheet
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import BUILTIN_TILESETS, TILESET_SUFFIX, OpenTileset, open_tileset
from ofrenda.scene.images import IMAGE_SUFFIXES, image_size
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Choice, RowRenamer, ValuePath
from ofrenda.scene.references import BUILTIN, FilePath, suggestion
from ofrenda.scene.storage import rebased, resolve
from ofrenda.theme.art import UNKNOWN
from ofrenda.theme.library import PICTURES
from ofrenda.theme.sprite import IDLE, Animation, Picture, PictureFile, Sprite, fitting_tile
from ofrenda.theme.table import ArtName, IllustratedRow

LOOK_SUFFIXES = (*IMAGE_SUFFIXES, SHEET_SUFFIX)
"""Of the files that are a look as they are."""

_TILESET = rf"{BUILTIN}\w+|.*{re.escape(TILESET_SUFFIX)}"
_TILE = re.compile(rf"({_TILESET})#([1-9][0-9]{{0,8}})", re.IGNORECASE | re.DOTALL)
_ANIMATION = re.compile(rf"(.*?{re.escape(SHEET_SUFFIX)})#(.+)", re.IGNORECASE | re.DOTALL)


class OwnLook(NamedTuple):
    """A look that is cut from a file. As the value of a property it is text: the file, and any part after a `#`."""

    file: str
    tile: int = 0
    animation: str = ""

    @staticmethod
    def parse(value: str) -> OwnLook | None:
        """None for the name of a picture."""
        if found := _TILE.fullmatch(value):
            return OwnLook(found[1], tile=int(found[2]))
        if found := _ANIMATION.fullmatch(value):
            return OwnLook(found[1], animation=found[2])
        return OwnLook(value) if value.lower().endswith(LOOK_SUFFIXES) else None

    def __str__(self) -> str:
        part = self.tile or self.animation
        return f"{self.file}#{part}" if part else self.file

    @property
    def is_sheet(self) -> bool:
        return self.file.lower().endswith(SHEET_SUFFIX)

    def sprite(self, referrer: str, project: ProjectFiles) -> Sprite:
        """Raises `OfrendaError` if it cannot be used."""
        path, label = resolve(referrer, self.file) or "", excerpt(self.file, 120)
        if self.tile:
            if not (sprite := _tile_sprite(open_tileset(self.file, referrer, project), self.tile, project)):
                raise OfrendaError.at(label, tr("It has no tile {number}. Choose another.", number=self.tile))
            return sprite
        if not self.is_sheet:
            return _part_of(path, Rect(0, 0, *image_size(path, project)), project)
        sheet = open_sheet(path, project)
        if not self.animation:
            return sheet
        if not (animation := sheet.animations.get(self.animation)):
            message = tr("It has no animation `{name}` with frames.", name=excerpt(self.animation))
            raise OfrendaError.at(label, message + suggestion(self.animation, sheet.animations))
        return replace(animation.frames[0], animations={IDLE: animation})


def _part_of(path: str, area: Rect, project: ProjectFiles) -> Sprite:
    return Sprite(PictureFile.read(path, project), Vec2(*image_size(path, project)), area, fitting_tile(area.size))


def _tile_sprite(opened: OpenTileset, number: int, project: ProjectFiles) -> Sprite | None:
    """A tile that is animated on the map is so as a look."""

    def still(number: int) -> Sprite | None:
        if not (picture := opened.picture(number)):
            return None
        path, area = picture[0], Rect(*picture[1])
        if path.startswith(BUILTIN):
            return Sprite(f"tiles/{path.removeprefix(BUILTIN)}", Vec2(*opened.tileset.sheet_size), area, area.width)
        return _part_of(path, area, project)

    sprite, tile = still(number), opened.tiles.get(number)
    frames = tuple(filter(None, map(still, tile.frames))) if tile else ()
    if sprite and tile and frames and len(frames) == len(tile.durations):
        return replace(sprite, animations={IDLE: Animation(frames, tuple(each / 1000 for each in tile.durations))})
    return sprite


def picture_of(value: str, referrer: str, project: ProjectFiles) -> Picture:
    """What a look shows, where the file `referrer` states it. One that cannot be used is a question mark."""

    def load() -> Picture:
        with suppress(OfrendaError):  # the checks report it
            return own.sprite(referrer, project) if (own := OwnLook.parse(value)) else value
        return UNKNOWN

    return project.remember((picture_of, value, referrer), load)


class Look(FilePath):
    """A property that holds a picture's name, a picture file, a tile, a sprite sheet, or one animation of a sheet.

    `folder` holds the built-in pictures that suit it, which are those that begin with `prefix`.
    """

    def __init__(self, label: str, help: str, default: str, folder: str, prefix: str = "", **more: str) -> None:
        super().__init__(label, help, (*LOOK_SUFFIXES, TILESET_SUFFIX), BUILTIN_TILESETS, **more)
        self.default, self.folder, self._prefix = default, folder, f"{folder}/{prefix}"
        self._named = ArtName(label, help, default, folder)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self._named.name = name

    def names(self, project: ProjectFiles) -> list[str]:
        """Of the pictures that suit it: built-in ones, and those that the theme adds."""
        return [name for name in self._named.names(project) if name.startswith(self._prefix) or "/" not in name]

    def read(self, raw: Any) -> str:
        own = None
        match raw:
            case str():
                return raw
            case {"tileset": str(file), "tile": int(tile)} if len(raw) == 2 and 0 < tile <= NUMBER_MASK:
                own = OwnLook(file, tile=tile)
            case {"sheet": str(file), "animation": str(animation)} if len(raw) == 2:
                own = OwnLook(file, animation=animation)
        if not own or OwnLook.parse(str(own)) != own:
            forms = '{ tileset = "….tileset.toml", tile = 1 }', '{ sheet = "….sprite.toml", animation = "…" }'
            raise self.wrong(
                tr("a name or a path in quotes, {tile} or {animation}", tile=forms[0], animation=forms[1]), raw
            )
        return str(own)

    def write(self, value: str) -> object:
        if (own := OwnLook.parse(value)) and own.tile:
            return {"tileset": own.file, "tile": own.tile}
        return {"sheet": own.file, "animation": own.animation} if own and own.animation else value

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if not (own := OwnLook.parse(value)):
            if value not in PICTURES:
                yield from self._named.broken_references(value, project, referrer)
        elif own.file not in self.builtins and (message := self.path_error(own.file, project.files, referrer)):
            yield message
        else:
            try:
                own.sprite(referrer, project)
            except OfrendaError as error:
                yield self.unusable(own.file, error)

    def files(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if not (own := OwnLook.parse(value)) or own.file in self.builtins:
            return
        yield from super().files(own.file, project, referrer)
        with suppress(OfrendaError):  # `broken_references` reports it
            if own.tile:
                images = open_tileset(own.file, referrer, project).images()
                yield from (path for path in images if not path.startswith(BUILTIN))
            elif own.is_sheet and isinstance(source := own.sprite(referrer, project).source, PictureFile):
                yield source.name

    def paths_in(self, raw: Any) -> Iterator[tuple[ValuePath, str]]:
        if isinstance(raw, dict):
            yield from (((key,), raw[key]) for key in ("tileset", "sheet") if isinstance(raw.get(key), str))
        elif isinstance(raw, str) and OwnLook.parse(raw):
            yield (), raw

    def rebased(self, value: str, old_referrer: str, new_referrer: str) -> str:
        own = OwnLook.parse(value)
        return str(own._replace(file=rebased(own.file, old_referrer, new_referrer))) if own else value

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return raw if isinstance(raw, str) and OwnLook.parse(raw) else self._named.rows_renamed(raw, new_id)


def row_look(table: str, help: str = N_("Its picture. Empty: the built-in one, or the theme’s, with its id.")) -> Look:
    return Look(N_("Look"), help, "", table)


def points_property() -> Choice:
    ways = {
        "": N_("Along its length"),
        "right": N_("Right"),
        "up_right": N_("Up and right"),
        "up": N_("Up"),
        "up_left": N_("Up and left"),
        "left": N_("Left"),
        "down": N_("Down"),
    }
    help = N_("Which way its picture points. It is turned from there to the way that it goes.")
    return Choice(N_("Points to"), help, "", ways).only_if(lambda row: row.points or OwnLook.parse(row.look))


class PicturedRow(IllustratedRow):
    """A row that has a `look`, whose folder is called as the row's table is."""

    look: Look

    @property
    def look_name(self) -> str:
        return self.look or f"{type(self).look.folder}/{self.id}"

    def picture(self, project: ProjectFiles) -> Picture:
        return picture_of(self.look_name, f"data/{type(self).look.folder}.toml", project)
