"""Telling what each file is, and drafting its import."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ofrenda.diagnostics import OfrendaError, refuse_errors
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.root import World
from ofrenda.scene.file_names import composed, path_fault, require_portable_name, unportable_paths
from ofrenda.scene.node import new_id
from ofrenda.scene.project import PROJECT_FILE, Project, ProjectSettings
from ofrenda.scene.storage import Folder, Overlay, read_bytes
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.analysis.checks import file_problems
from ofrenda_editor.exchange.importing import grids, rows
from ofrenda_editor.exchange.importing.draft import Draft, Options, safe_name
from ofrenda_editor.exchange.importing.sheets import Sheet, read_sheet
from ofrenda_editor.exchange.importing.sources import Fields, parse_json, read_text
from ofrenda_editor.kinds.world.exchange import csv_layers
from ofrenda_editor.kinds.world.exchange.ldtk import LdtkProject
from ofrenda_editor.kinds.world.exchange.mapping import Mapper, targets
from ofrenda_editor.kinds.world.exchange.pictures import Pictures
from ofrenda_editor.kinds.world.exchange.tiled import TiledMap
from ofrenda_editor.kinds.world.exchange.tiled_tilesets import TilesetReader
from ofrenda_editor.kinds.world.exchange.tiled_xml import read_tiled

MAPPING_FILE = "import.toml"
KINDS = {"layer": N_("Tile layers"), "board": N_("Boards"), "table": N_("Rows of a data table")}
"""What a table of cells can be read as."""

Source = Path | tuple[str, str]
"""A file; or a name and some pasted text."""


def read_mapping(path: Path) -> dict[str, str]:
    source = TomlFile(read_bytes(path), str(path))
    mapping = source.data.get("mapping", {})
    if not isinstance(mapping, dict) or not all(isinstance(target, str) for target in mapping.values()):
        raise source.error(("mapping",), tr("`[mapping]` must give a text for each subject."))
    return mapping


def _dump_mapping(mapping: dict[str, str]) -> bytes:
    return dump({}, [(("mapping",), dict(sorted(mapping.items())))])


def targets_of(subject: str, project: Project) -> dict[str, str]:
    """What a subject may become, with the words for each."""
    return grids.legend_targets(project) if subject.startswith("letter:") else targets(subject, project)


def draft_import(sources: Sequence[Source], root: Path, options: Options) -> Draft:
    """All that importing into the project at `root` would write. Raises `OfrendaError`; never touches the disk."""
    is_new = not (root / PROJECT_FILE).is_file()
    blank = (
        {PROJECT_FILE: dump(ProjectSettings(id=new_id("project"), name=composed(root.resolve().name)).write())}
        if is_new
        else {}
    )
    saved = read_mapping(root / MAPPING_FILE) if (root / MAPPING_FILE).is_file() else {}
    draft = Draft(Project(Overlay(Folder(root), blank)), options, saved)
    importer = _Importer(draft)
    for source in sources:
        importer.add(source)
    importer.finish()
    if not draft.files:
        raise OfrendaError.at(
            sources[0] if isinstance(sources[0], Path) else sources[0][0], tr("There is nothing in it to import.")
        )

    settings = draft.project.settings
    if is_new or (draft.scenes and not settings.main_scene):
        before = dump(settings.write())
        settings.main_scene = next(iter(draft.scenes), "")
        draft.edit(PROJECT_FILE, before, dump(settings.write()))
    kept = saved | {subject: target for subject, target in options.mapping.items() if subject in draft.subjects}
    if kept != saved:
        draft.edit(MAPPING_FILE, _dump_mapping(saved), _dump_mapping(kept))
    draft.extended |= {PROJECT_FILE, MAPPING_FILE}
    for subject in options.mapping.keys() - draft.subjects.keys():
        draft.note(root / MAPPING_FILE, tr("Nothing in these files is called `{subject}`.", subject=subject))

    _check_names(draft, root)
    project = draft.as_project()
    draft.problems = [*project.table_problems(), *(p for path in draft.scenes for p in file_problems(project, path))]
    refuse_errors(draft.problems)
    return draft


def _check_names(draft: Draft, root: Path) -> None:
    """Files get portable names as they are drafted, but a folder may have a twin, such as `Art` for `art`."""
    require_portable_name(root)
    on_disk = ((path, path_fault(root, path)) for path in draft.files)
    for path, fault in (*unportable_paths(draft.files), *on_disk):
        if fault:
            raise OfrendaError.at(root / path, fault)


class _Importer:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._pictures = Pictures(draft)
        self._layer_sets: dict[tuple[Path, str], list[tuple[Path, Sheet]]] = defaultdict(list)

    def add(self, source: Source) -> None:
        if isinstance(source, Path) and source.is_dir():
            tables = sorted(file for file in source.iterdir() if file.suffix.lower() in (".csv", ".tsv"))
            for file in tables or [source]:
                self._add_text(file, read_text(file))
        elif isinstance(source, Path):
            self._add_text(source, read_text(source))
        else:
            self._add_text(Path(source[0]), source[1].replace("\r\n", "\n"))

    def finish(self) -> None:
        for (_, name), sheets in self._layer_sets.items():
            world = csv_layers.layers_world(sheets, self._draft, self._pictures)
            self._add_world(name if len(sheets) > 1 else sheets[0][0].stem, world, sheets[0][0], from_tables=True)

    def _add_text(self, path: Path, text: str) -> None:
        start = text.lstrip()[:1]
        if start == "<":
            self._add_xml(path, text)
        elif start in ("{", "["):
            self._add_json(path, text)
        elif path.suffix.lower() in (".tmx", ".tmj", ".json", ".ldtk", ".tsx", ".tsj", ".toml"):
            raise OfrendaError.at(path, tr("The file is empty, or is of no kind that can be imported."))
        elif not self._draft.options.kind and grids.is_frozen_bubble(text):
            for number, field in enumerate(grids.read_frozen_bubble(text, str(path)), 1):
                self._draft.add_scene(f"bubbles/{safe_name(path.stem)}", f"{number:03}", field)
        else:
            self._add_sheet(path, read_sheet(text, str(path)))

    def _add_xml(self, path: Path, text: str) -> None:
        source = read_tiled(path, text)
        root = re.search(r"<([A-Za-z][\w:-]*)", re.sub(r"(?s)<!--.*?-->", "", text[:20_000]))
        if not root or root[1] not in ("map", "tileset"):
            raise OfrendaError.at(path, tr("This XML is not a Tiled map or tileset."))
        self._add_tiled(source, is_map=root[1] == "map")

    def _add_json(self, path: Path, text: str) -> None:
        data = parse_json(text, path)
        keys = data.keys() if isinstance(data, dict) else ()
        if "defs" in keys:
            for name, world in LdtkProject(Fields(data, path), self._draft, self._pictures).worlds():
                self._add_world(f"{composed(path.stem)[:24]}_{name}", world, path)
        elif "layers" in keys or "tilewidth" in keys:
            self._add_tiled(Fields(data, path), is_map="layers" in keys)
        elif "layerInstances" in keys:
            raise OfrendaError.at(path, tr("This is one level of an LDtk project. Import the .ldtk file."))
        else:
            rows.add_items(data, path, self._draft)

    def _add_tiled(self, source: Fields, *, is_map: bool) -> None:
        if is_map:
            self._add_world(source.path.stem, TiledMap(source, self._draft, self._pictures).world(), source.path)
        else:
            cell = source.whole("tilewidth", 32, 1), source.whole("tileheight", 32, 1)
            TilesetReader(self._draft, self._pictures, cell).read(source)

    def _add_sheet(self, path: Path, sheet: Sheet) -> None:
        options, self._draft.has_tables = self._draft.options, True
        likely = (
            "table" if options.table or rows.has_headings(sheet) else "layer" if csv_layers.is_layer(sheet) else "board"
        )
        kind = options.kind or likely
        if kind != "table" and sheet.skipped_lines and all(all(row.cells) for row in sheet.rows):
            message = tr(
                "Line {line} holds only separators, and is skipped. Fill it in if it is a row.",
                line=sheet.skipped_lines[0],
            )
            self._draft.note(path, message)
        elif kind != "table" and not all(all(row.cells) for row in sheet.rows):
            sheet = sheet.with_blanks()
        if kind == "table":
            rows.add_sheet(sheet, path, self._draft)
        elif kind == "board":
            self._draft.add_scene("boards", path.stem, grids.read_board(sheet, self._draft))
        else:
            self._layer_sets[path.parent, csv_layers.set_name(path)].append((path, sheet))

    def _add_world(self, name: str, world: World, source: Path, *, from_tables: bool = False) -> None:
        Mapper(world, source, self._draft, from_tables=from_tables).apply()
        self._draft.add_scene("worlds", name, world)
