"""Bringing back a level that `exchange.scene_tables` wrote: its tables are put together as a scene's file again."""

import posixpath
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.file_names import folded
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.scene_file import read_scene
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.exchange.importing.base import Importer
from ofrenda_editor.exchange.importing.draft import Draft, safe_name
from ofrenda_editor.exchange.importing.sheets import Sheet, SheetRow, no_cells, read_sheet
from ofrenda_editor.exchange.importing.sources import locate, read_text
from ofrenda_editor.exchange.scene_tables import FOLDER_ROW, GRID, HEADINGS, SETTINGS, TABLE_ROW, from_cell, part_path

_SUFFIXES = (".csv", ".tsv")


class _Line(NamedTuple):
    """A line of TOML, and the row that it comes from."""

    text: str
    file: str
    line: int | None = None


class _Setting(NamedTuple):
    """A row of the table of settings."""

    line: int
    node: str
    key: str
    value: object


class SceneTablesImporter(Importer):
    """Takes a table that has its settings beside it, or any other table of that set."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._done: set[Path] = set()

    def add_file(self, path: Path, data: bytes) -> bool:
        if path.suffix.lower() not in _SUFFIXES:
            return False
        for main in (path, locate(path, Path(path.stem).stem + path.suffix, _SUFFIXES)):
            if main and (settings := _settings_beside(main)) and folded(path.stem) in _stems(main, settings):
                if main.resolve() not in self._done:
                    self._done.add(main.resolve())
                    self._add(main, settings)
                return True
        if path.stem.lower().endswith(f".{SETTINGS}"):
            raise OfrendaError.at(path, tr("The settings of a level must lie beside its grid, as NAME.settings.csv."))
        return False

    def _add(self, main: Path, settings: list[_Setting]) -> None:
        stated = next((str(row.value) for row in settings if row.key == FOLDER_ROW), "")
        folder = "/".join(map(safe_name, filter(None, stated.split("/"))))
        path = posixpath.join(folder, safe_name(main.stem) + SCENE_SUFFIX)
        root = _read(list(_toml_lines(main, settings)), path, self.draft.as_project())
        for message in _drop_broken_references(root, self.draft.as_project()):
            self.draft.note(main, message)
        has_name = any((row.node, row.key) == ("", "name") for row in settings)
        self.draft.add_returning_scene(folder, main.stem, root, root.name if has_name else "")
        self.draft.exported[root.scene.path] = None


def _sheet(path: Path) -> Sheet:
    return read_sheet(read_text(path), str(path))


def _headings(sheet: Sheet) -> SheetRow | None:
    """Of a table of settings. A title may stand above them."""
    return next((row for row in sheet.rows if set(HEADINGS) <= set(map(str.lower, row.cells))), None)


def _settings_beside(main: Path) -> list[_Setting]:
    path = locate(main, part_path(main, SETTINGS).name, _SUFFIXES)
    if not path:
        return []
    if not (headings := _headings(sheet := _sheet(path))):
        raise OfrendaError.at(path, tr("A level's settings need the headings `node`, `property` and `value`."))
    settings = []
    for row in (row for row in sheet.rows if row.line > headings.line):
        cells = {name.lower(): cell for name, cell in zip_longest(headings.cells, row.cells, fillvalue="") if cell}
        if "" in cells:
            message = tr("A cell has no heading. If it is half of a decimal, put the number in quotes.")
            raise sheet.error(row, message)
        node, key, value = (cells.get(name, "") for name in HEADINGS)
        if node or key or value:  # a column of remarks is the designer's own
            settings.append(_Setting(row.line, _to_name(node), _to_name(key.replace("\xa0", " ")), from_cell(value)))
    if not settings:
        raise no_cells(path)
    return settings


def _to_name(cell: str) -> str:
    return value if isinstance(value := from_cell(cell), str) else cell


def _stems(main: Path, settings: list[_Setting]) -> list[str]:
    """Of all the tables of the set."""
    parts = (SETTINGS, *(row.value for row in settings if row.key == TABLE_ROW))
    return [folded(main.stem), *(folded(f"{main.stem}.{part}") for part in parts)]


def _toml_lines(main: Path, settings: list[_Setting]) -> Iterator[_Line]:
    """The rows of one node need not stand together."""
    label = str(part_path(main, SETTINGS))
    for node in dict.fromkeys(["", *(row.node for row in settings)]):
        rows = [row for row in settings if row.node == node and row.key != FOLDER_ROW]
        if node and rows:
            yield _Line(f"[nodes.{to_toml(node)}]", label, rows[0].line)
        for row in rows:
            if row.key != TABLE_ROW:
                yield _Line(f"{to_toml(row.key)} = {to_toml(row.value)}", label, row.line)
            elif file := locate(main, name := f"{main.stem}.{row.value}{main.suffix}", _SUFFIXES):
                yield from _grid_lines(file)
            else:
                raise OfrendaError.at(label, tr("The table `{file}` is missing.", file=excerpt(name, 120)), row.line)
        if not node:
            yield from _grid_lines(main)


def _grid_lines(path: Path) -> Iterator[_Line]:
    sheet = _sheet(path)
    yield _Line(f"{GRID} = '''", sheet.label)
    for row in sheet.rows:
        if any(after and not cell for cell, after in pairwise(row.cells)):
            raise sheet.error(row, tr("A cell is blank. Give it a token, such as `.`."))
        yield _Line(" ".join(cell.removeprefix("'").replace("\n", " ") for cell in row.cells), sheet.label, row.line)
    yield _Line("'''", sheet.label)


def _read(lines: list[_Line], path: str, project: Project) -> Node:
    """An error names the row that is at fault."""

    def placed(problem: Diagnostic) -> Diagnostic:
        origin = lines[min(problem.line or 1, len(lines)) - 1]
        return Diagnostic.in_file(origin.file, problem.message, origin.line, code=problem.code)

    try:
        source = TomlFile("".join(f"{line.text}\n" for line in lines).encode(), lines[0].file)
        scene = read_scene(source, path, project.files)
    except OfrendaError as error:
        raise OfrendaError(*map(placed, error.problems)) from None
    return scene.top


def _drop_broken_references(root: Node, project: Project) -> Iterator[str]:
    """Another project may lack the music or the rows that the level names. Yields a note for each."""
    for node in root.walk():
        for key, value in list(node.values.items()):
            declared = node.properties[key]
            causes = () if declared.names_nodes else declared.broken_references(value, project, root.scene.path)
            if cause := next(iter(causes), ""):
                del node.values[key]
                yield tr("{name}: its `{key}` is left out. {cause}", name=node.name, key=key, cause=cause)
