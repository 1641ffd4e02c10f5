"""Formats that Ofrenda does not read, and how to know them, so that each is refused by its name."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr

_HEAD = 4096
"""How many bytes of a file are looked at."""

_AS_MAP = N_("Export it as a Tiled map, or as a CSV table for each layer.")
_AS_PICTURE = N_("Export it as a PNG, and choose that in Tileset or in Sprites.")
_AS_CSV = N_("Save it as CSV, or copy its cells and use Scene > Import Cells from Clipboard.")
_THE_MAP = N_("Import the map that uses it.")
_THE_PROJECT = N_("Import the .ldtk file.")


class ForeignFormat(NamedTuple):
    """A format, and what to do instead. Any one of its signs is enough to know it."""

    name: str
    advice: str
    suffixes: str = ""
    """With spaces between."""
    start: str = ""
    """A pattern for the start of a file, each byte being a character."""
    keys: tuple[str, ...] = ()
    """Sets of keys at the top of its JSON, each with spaces between."""


FOREIGN_FORMATS = (
    ForeignFormat("Ogmo Editor", _AS_MAP, ".ogmo .oel .oep", keys=("ogmoVersion",)),
    ForeignFormat("Godot", _AS_MAP, ".tscn .tres .escn .scn .godot", r"\[gd_(scene|resource)\b|RS[RC]C\x00"),
    ForeignFormat("Sprite Fusion", _AS_MAP, keys=("tileSize mapWidth layers", "spriteSheets layers")),
    ForeignFormat("Tilesetter", _AS_MAP, ".tset", keys=("tile_size map_width layers",)),
    ForeignFormat("GameMaker", _AS_MAP, ".yy .yyp .yyz .gmx", r'(?s)\{.*("\$GM\w+"|"resourceType"\s*:\s*"GM\w+")'),
    ForeignFormat("RPG Maker", _AS_MAP, ".rvdata2 .rvdata .rxdata .lmu", r"\[\s*null\s*,", ("tilesetId data events",)),
    ForeignFormat("Unity", _AS_MAP, ".unity .prefab .asset .unitypackage", r"%YAML[^\n]*\s+%TAG !u!"),
    ForeignFormat("PICO-8", _AS_MAP, ".p8 .p8.png", r"pico-8 cartridge"),
    ForeignFormat("TIC-80", _AS_MAP, ".tic"),
    ForeignFormat("Pyxel Edit", _AS_MAP, ".pyxel", r"tileswide \d|(?s:<.*)?<tilemap\b[^>]*tileswide", ("tileswide",)),
    ForeignFormat("Defold", _AS_MAP, ".tilemap .tilesource", r'tile_set: "'),
    ForeignFormat("Construct", _AS_MAP, ".c3p .c3proj .capx"),
    ForeignFormat("GDevelop", _AS_MAP, keys=("gdVersion",)),
    ForeignFormat("tIDE", _AS_MAP, ".tide .tbin"),
    ForeignFormat("Unreal Engine", _AS_MAP, ".umap .uasset"),
    ForeignFormat(N_("Tiled, exported as Lua"), N_("Import the .tmx file."), start=r"(?s)return \{.*\btiledversion\b"),
    ForeignFormat(N_("Tiled’s template or project"), _THE_MAP, ".tx .tj .tiled-project .tiled-session"),
    ForeignFormat(N_("One level of an LDtk project"), _THE_PROJECT, keys=("layerInstances",)),
    ForeignFormat(N_("LDtk’s simple export"), _THE_PROJECT, keys=("uniqueIdentifer",)),  # as LDtk spells it
    ForeignFormat(
        N_("A sprite atlas, as Aseprite and TexturePacker export"),
        N_("Import the .aseprite file, or choose the PNG in Sprites."),
        keys=("frames meta",),
    ),
    ForeignFormat(N_("Ofrenda’s JSON for other engines"), N_("Copy the scene’s own file."), keys=("root nodes",)),
    ForeignFormat("Sokoban", "", ".xsb .sok .slc"),
    ForeignFormat("Photoshop", _AS_PICTURE, ".psd", r"8BPS"),
    ForeignFormat("Krita", _AS_PICTURE, ".kra"),
    ForeignFormat("GIMP", _AS_PICTURE, ".xcf"),
    ForeignFormat("Piskel", _AS_PICTURE, ".piskel"),
    ForeignFormat("Pixelorama", _AS_PICTURE, ".pxo"),
    ForeignFormat(N_("Adobe’s colour swatches"), "", start=r"ASEF"),
    ForeignFormat(N_("A picture"), N_("Choose it in Tileset or in Sprites."), ".png .svg .jpg .jpeg .gif .bmp .webp"),
    ForeignFormat(N_("A spreadsheet’s workbook"), _AS_CSV, ".xlsx .xlsm .xls .ods .numbers"),
    ForeignFormat(N_("A ZIP archive"), N_("Unpack it first."), start=r"PK\x03\x04"),
)


def refuse_foreign_file(path: Path, data: bytes) -> None:
    """Raises `OfrendaError` if the file's name or its first bytes are those of one of these formats."""
    head = data[:_HEAD].removeprefix(b"\xef\xbb\xbf").lstrip().decode("latin-1")
    for foreign in FOREIGN_FORMATS:
        is_named = path.name.lower().endswith(tuple(foreign.suffixes.split()))
        if is_named or (foreign.start and re.match(foreign.start, head)):
            raise _refusal(path, foreign)


def refuse_foreign_json(path: Path, data: Any) -> None:
    """Raises `OfrendaError` if `data` has the keys of one of these formats."""
    if not isinstance(data, dict):
        return
    for foreign in FOREIGN_FORMATS:
        if any(set(keys.split()) <= data.keys() for keys in foreign.keys):
            raise _refusal(path, foreign)


def _refusal(path: Path, foreign: ForeignFormat) -> OfrendaError:
    message = tr("This format cannot be imported: {name}.", name=tr(foreign.name))
    return OfrendaError.at(path, f"{message} {tr(foreign.advice)}" if foreign.advice else message)
