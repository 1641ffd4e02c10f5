"""Telling what each file is, and drafting its import."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError, refuse_errors
from ofrenda.i18n import tr
from ofrenda.scene.file_names import composed, path_error, require_portable_name, unportable_paths
from ofrenda.scene.name_order import name_key
from ofrenda.scene.node import new_id
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.storage import Folder, Overlay, read_bytes
from ofrenda.scene.text import to_text
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.analysis.checks import file_problems
from ofrenda_editor.exchange.catalogue import DATA_TABLE, exchange_formats
from ofrenda_editor.exchange.importing import rows
from ofrenda_editor.exchange.importing.base import Importer
from ofrenda_editor.exchange.importing.draft import Draft, ImportOptions
from ofrenda_editor.exchange.importing.foreign import refuse_foreign_file, refuse_foreign_json
from ofrenda_editor.exchange.importing.records import source_folders
from ofrenda_editor.exchange.importing.scene_tables import SceneTablesImporter
from ofrenda_editor.exchange.importing.sheets import Sheet, read_sheet
from ofrenda_editor.exchange.importing.sources import parse_json
from ofrenda_editor.exchange.importing.updating import Updater

MAPPING_FILE = "import.toml"
_NEVER_SHEETS = (".tmx", ".tmj", ".json", ".ldtk", ".tsx", ".tsj", ".toml", ".world")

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


def _importer_classes() -> list[type[Importer]]:
    return [formats.importer.load() for formats in exchange_formats() if formats.importer]


def subject_titles() -> dict[str, str]:
    """The title for each prefix of a subject, in the order in which to list them."""
    return {prefix: title for importer in _importer_classes() for prefix, title in importer.subjects.items()}


def targets_of(subject: str, project: Project) -> dict[str, str]:
    """What a subject may become, with a title for each."""
    prefix = subject.partition(":")[0]
    return next(importer for importer in _importer_classes() if prefix in importer.subjects).targets(subject, project)


def draft_import(
    sources: Sequence[Source], root: Path, options: ImportOptions, unsaved: Mapping[str, bytes] | None = None
) -> Draft:
    """All that importing into the project at `root` would write. Raises `OfrendaError`; never touches the disk.

    `unsaved` are the scenes that are being edited.
    """
    is_new = not (root / PROJECT_FILE).is_file()
    blank = (
        {PROJECT_FILE: dump(ProjectSettings(id=new_id("project"), name=composed(root.resolve().name)).write())}
        if is_new
        else {}
    )
    saved = read_mapping(root / MAPPING_FILE) if (root / MAPPING_FILE).is_file() else {}
    draft = Draft(Project(Overlay(Folder(root), {**blank, **(unsaved or {})})), options, saved)
    dispatcher = _Dispatcher(draft)
    for source in sources:
        dispatcher.add(source)
    dispatcher.finish()
    if not draft.files:
        raise OfrendaError.at(
            sources[0] if isinstance(sources[0], Path) else sources[0][0], tr("There is nothing in it to import.")
        )

    settings = draft.project.settings
    if is_new or (draft.scenes and not settings.main_scene):
        before = dump(settings.write())
        settings.main_scene = draft.main_scene or next(iter(draft.scenes), "")
        draft.edit(PROJECT_FILE, before, dump(settings.write()))
    kept = saved | {subject: target for subject, target in options.mapping.items() if subject in draft.subjects}
    if kept != saved:
        draft.edit(MAPPING_FILE, _dump_mapping(saved), _dump_mapping(kept))
    draft.extended |= {PROJECT_FILE, MAPPING_FILE}
    for subject in options.mapping.keys() - draft.subjects.keys():
        draft.note(root / MAPPING_FILE, tr("Nothing in these files is called `{subject}`.", subject=subject))

    _check_names(draft, root)
    draft.problems = _problems(draft)
    refuse_errors(draft.problems)
    Updater(draft, source_folders((source for source in sources if isinstance(source, Path)), root)).run()
    if draft.updates:  # an error that the designer's own edits have is no reason to refuse
        draft.problems = _problems(draft)
    return draft


def _problems(draft: Draft) -> list[Diagnostic]:
    project = draft.as_project()
    return [*project.table_problems(), *(p for path in draft.scenes for p in file_problems(project, path))]


def _check_names(draft: Draft, root: Path) -> None:
    """Files get portable names as they are drafted, but a folder may exist in another case, as `Art` for `art`."""
    require_portable_name(root)
    on_disk = ((path, path_error(root, path)) for path in draft.files)
    for path, fault in (*unportable_paths(draft.files), *on_disk):
        if fault:
            raise OfrendaError.at(root / path, fault)


class _Dispatcher:
    """Reads each source, and offers it to the importers until one takes it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._importers = [SceneTablesImporter(draft), *(importer(draft) for importer in _importer_classes())]

    def add(self, source: Source) -> None:
        if isinstance(source, Path) and source.is_dir():
            files = sorted(source.iterdir(), key=lambda file: name_key(file.name))
            tables = [file for file in files if file.suffix.lower() in (".csv", ".tsv")]
            for file in tables or [source]:
                self._add_file(file)
        elif isinstance(source, Path):
            self._add_file(source)
        else:
            refuse_foreign_file(Path(source[0]), source[1].encode(errors="replace"))
            self._add_text(Path(source[0]), source[1].replace("\r\n", "\n"))

    def finish(self) -> None:
        for importer in self._importers:
            importer.finish()

    def _add_file(self, path: Path) -> None:
        data = read_bytes(path)
        if not any(importer.add_file(path, data) for importer in self._importers):
            refuse_foreign_file(path, data)
            self._add_text(path, to_text(data, str(path)))

    def _add_text(self, path: Path, text: str) -> None:
        start = text.lstrip()[:1]
        if start == "<":
            if not any(importer.add_xml(path, text) for importer in self._importers):
                raise OfrendaError.at(path, tr("This XML is not a Tiled map or tileset."))
        elif start in ("{", "[") or (start and path.suffix.lower() in (".json", ".ldtk")):
            data = parse_json(text, path)
            refuse_foreign_json(path, data)
            if not any(importer.add_json(path, data) for importer in self._importers):
                message = tr("This JSON is not a Tiled map, an LDtk project, a board or a list of items.")
                raise OfrendaError.at(path, message)
        elif path.suffix.lower() in _NEVER_SHEETS:
            raise _not_importable(path)
        elif self._draft.options.kind or not any(importer.add_text(path, text) for importer in self._importers):
            self._add_sheet(path, read_sheet(text, str(path)))

    def _add_sheet(self, path: Path, sheet: Sheet) -> None:
        self._draft.has_tables = True
        sheet_type = self._draft.options.kind or self._guess_sheet_type(sheet)
        if sheet_type == DATA_TABLE:
            rows.add_sheet(sheet, path, self._draft)
            return
        if not all(all(row.cells) for row in sheet.rows):
            sheet = sheet.with_blanks()
        elif sheet.skipped_lines:
            message = tr(
                "Line {line} holds only separators, and is skipped. Fill it in if it is a row.",
                line=sheet.skipped_lines[0],
            )
            self._draft.note(path, message)
        if not any(importer.add_sheet(path, sheet, sheet_type) for importer in self._importers):
            raise _not_importable(path)

    def _guess_sheet_type(self, sheet: Sheet) -> str:
        if self._draft.options.table or rows.has_headings(sheet):
            return DATA_TABLE
        return next(filter(None, (importer.guess_sheet_type(sheet) for importer in self._importers)), DATA_TABLE)


def _not_importable(path: Path) -> OfrendaError:
    return OfrendaError.at(path, tr("The file is empty, or is of no kind that can be imported."))
