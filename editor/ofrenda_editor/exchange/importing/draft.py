"""An import in the making: the files that it would write, and what it has to report."""

import hashlib
import itertools
import os
import posixpath
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr, trn
from ofrenda.scene.file_names import folded, safe_stem
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX, Scene, scene_of, scene_stem
from ofrenda.scene.scene_file import read_bare_scene, write_scene
from ofrenda.scene.storage import Overlay
from ofrenda_editor.exchange.importing.records import ImportRecord, is_as_imported, record_path
from ofrenda_editor.toml_edits import edit_toml
from ofrenda_editor.transaction import unfinished_changes, write_files

ART = "art"

_KEPT_LISTED = 20


@dataclass
class Subject:
    """Something in the source that the designer may map: `type:Enemy`, `layer:Walls`, `letter:x`."""

    target: str
    count: int = 0


@dataclass
class ImportOptions:
    """The designer's choices for one import."""

    kind: str = ""
    """How to read a table of cells; empty to tell from its contents."""
    table: str = ""
    tile_size: int = 0
    mapping: dict[str, str] = field(default_factory=dict)
    """The designer's choices, by subject. They are saved with the project."""
    again: Literal["", "mine", "source", "overwrite"] = ""
    """For a scene that was imported before: which side wins where both changed it; or that nothing of it is kept.

    With none, the designer's side wins, and only a source from the same folder counts as the same.
    """


@dataclass
class Update:
    """What became of the edits in a file that was imported before, in words."""

    kept: list[str] = field(default_factory=list)
    clashes: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        """All the clashes, and the first of what was kept."""
        kept = [tr("Kept: {edit}", edit=edit) for edit in self.kept[:_KEPT_LISTED]]
        if (more := len(self.kept) - _KEPT_LISTED) > 0:
            kept.append(trn("Kept {n} more edit", "Kept {n} more edits", more))
        return [tr("Clash: {clash}", clash=clash) for clash in self.clashes] + kept


class Draft:
    """An import that is not yet written: its files, its scenes and its report."""

    def __init__(self, project: Project, options: ImportOptions, saved_mapping: dict[str, str]) -> None:
        self.project = project
        self.options = options
        self.mapping = saved_mapping | options.mapping
        self.files: dict[str, bytes] = {}
        self.extended: set[str] = set()
        """Existing files that are only added to, so that nobody need be asked."""
        self.records: dict[str, bytes] = {}
        """Hidden files that are written with the others, for the next import."""
        self.record_of: dict[str, str] = {}
        """The path of each scene's record."""
        self.exported: dict[str, bytes | None] = {}
        """Of each scene that comes back to its project: its file when it was exported; None if that is not known."""
        self.imported_before: set[str] = set()
        """The scenes that could be updated, whether or not they are."""
        self.updates: dict[str, Update] = {}
        self.has_tables = False
        """Whether any source is a table of cells, which can be read in several ways."""
        self.uses_tile_size = False
        """Whether `options.tile_size` applies to any source."""
        self.scenes: list[str] = []
        self.main_scene = ""
        """The one of `scenes` with which a new game should begin, if not the first."""
        self.problems: list[Diagnostic] = []
        """What `check` will say of the new scenes."""
        self.subjects: dict[str, Subject] = {}
        self._notes: dict[Diagnostic, None] = {}
        self._spellings = {folded(path): path for path in project.files.paths()}
        """Of the project's files and the new ones, by the name that Windows and macOS would see."""

    @property
    def notes(self) -> list[Diagnostic]:
        return list(self._notes)

    def note(self, source: object, message: str) -> None:
        self._notes[Diagnostic.in_file(str(source), message, severity="warning")] = None

    def target(self, source: Path, subject: str, guess: str, known: Collection[str], count: int = 1) -> str:
        """What `subject` is to become: the designer's choice, or else `guess`. It must be one of `known`."""
        target = self.mapping.get(subject, guess)
        if target not in known:
            message = tr(
                "`{subject}` cannot become `{target}`. Use one of: {known}.",
                subject=excerpt(subject),
                target=excerpt(target),
                known=", ".join(known),
            )
            raise OfrendaError.at(source, message)
        self.count_subject(subject, target, count)
        return target

    def count_subject(self, subject: str, target: str, count: int) -> None:
        self.subjects.setdefault(subject, Subject(target)).count += count

    def edit(self, path: str, before: bytes, after: bytes) -> None:
        """Change a settings or data file as `edit_toml` does, keeping its comments."""
        files = self.as_project().files
        self.files[path] = edit_toml(files.peek(path), before, after, files.label(path))

    def add_art(self, name: str, suffix: str, data: bytes) -> str:
        """Store a picture or a tileset beside the others, and give its file's name. It replaces nothing.

        One that has not changed since it was last imported stays as the designer has edited it.
        """
        plain = safe_name(name)
        for file in (plain + suffix, f"{plain}-{digest(data)}{suffix}"):
            path = f"{ART}/{file}"
            if self._is_edited_import(path, data):
                return file
            on_disk = self.project.files.read(path) if self.project.files.exists(path) else data
            if on_disk == data == self.files.get(path, data) and not self._differs_only_by_case(path):
                break
        self.files[path] = data
        self._spellings.setdefault(folded(path), path)
        return file

    def _is_edited_import(self, path: str, data: bytes) -> bool:
        files = self.project.files
        may_stay = self.options.again != "overwrite" and path not in self.files and files.exists(path)
        return may_stay and files.read(path) != data and is_as_imported(files, path, data)

    def _differs_only_by_case(self, path: str) -> bool:
        return self._spellings.get(folded(path), path) != path

    def add_scene(self, folder: str, name: str, root: Node) -> None:
        stems = (safe_name(name) + (f"_{n}" if n > 1 else "") for n in itertools.count(1))
        paths = (posixpath.join(folder, stem + SCENE_SUFFIX) for stem in stems)
        path = next(path for path in paths if path not in self.files and not self._differs_only_by_case(path))
        self._spellings[folded(path)] = path
        root.id = stable_id("scene", path)
        root.name = scene_stem(path)
        self.files[path] = write_scene(Scene(root, path))
        self.scenes.append(path)

    def add_returning_scene(self, folder: str, name: str, root: Node, own_name: str = "") -> None:
        """One that Ofrenda exported. Replays and saved games know it by its id, so only a copy gets a new one."""
        id = root.id
        self.add_scene(folder, name, root)
        taken = (other for path, other in scene_ids(self.as_project()) if path != root.scene.path)
        if not (id and id in taken):
            root.id = id
        for node in root.walk():
            node.retarget(lambda target: root.id if id and target == id else target)
        root.name = own_name or root.name
        self.update_scene(root)

    def update_scene(self, root: Node) -> None:
        """One that has been added, and changed since."""
        self.files[root.scene.path] = write_scene(scene_of(root))

    def last_imported(self, path: str) -> Node | None:
        """The top node, alone, that the last import gave the scene `path`."""
        with suppress(OfrendaError):
            if record := ImportRecord.read(self.project.files, record_path(path)):
                return read_bare_scene(record.contents, path, self.project.files).top
        return None

    def leave_clashes_open(self) -> bool:
        """Have the next import meet the same clashes, so that it can still take the source's side. False if none."""
        clashing = [self.record_of[path] for path in self.scenes if path in self.updates and self.updates[path].clashes]
        for path in clashing:
            self.records.pop(path, None)
        return bool(clashing)

    def as_project(self) -> Project:
        """The project as it would be."""
        return Project(Overlay(self.project.files, self.files))

    def conflicts(self) -> list[str]:
        """The files that committing would replace, keeping nothing of them."""
        files = self.project.files
        spared = self.extended | self.updates.keys()
        others = (path for path in self.files if path not in spared and files.exists(path))
        return [path for path in others if files.read(path) != self.files[path]]

    def commit(self, root: Path) -> None:
        """Write every file, or raise `OfrendaError` and leave `root` as it was."""
        try:
            write_files(root, self.files | self.records)
        except OfrendaError as error:
            if unfinished_changes(root):  # it could not be undone either, and says so
                raise
            raise OfrendaError.at(root, tr("Nothing was imported. {cause}", cause=error.problems[0].message)) from None


def scene_ids(project: Project) -> Iterator[tuple[str, str]]:
    """The path of each scene, and the id of its top node."""
    for path in project.scene_paths():
        with suppress(OfrendaError):  # its own check reports it
            yield path, read_bare_scene(project.files.read(path), path, project.files).top.id


def safe_name(name: str) -> str:
    return safe_stem(name, "imported")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def stable_id(stem: str, *source: object) -> str:
    """The same source gets the same id again, so importing twice changes nothing, and references hold."""
    return f"{stem}-{digest(os.fsencode(repr(source)))}"
