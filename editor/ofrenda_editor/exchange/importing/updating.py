"""Importing a source again: its changes are merged with those that were made in Ofrenda since."""

import posixpath
import re
from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.scene_file import read_scene, write_scene
from ofrenda.scene.storage import Files, Overlay, relative
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.exchange.importing.draft import ART, Draft, Update, digest, scene_ids
from ofrenda_editor.exchange.importing.records import ImportRecord, record_path
from ofrenda_editor.versions.conflicts import Conflict, Side
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.differences import Comparison
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import ProjectFile, is_mergeable

_COPY_MARK = re.compile(r"-[0-9a-f]{8}(?=\.)")
"""What `Draft.add_art` adds to a name that is taken."""


class Updater:
    """Turns the scenes of a draft that were imported before into updates, and records all that it gives."""

    def __init__(self, draft: Draft, sources: frozenset[str]) -> None:
        self._draft = draft
        self._files = draft.project.files
        self._sources = sources
        self._is_merging = draft.options.again != "overwrite"
        self._winner = Side.THEIRS if draft.options.again == "source" else Side.OURS

    def run(self) -> None:
        draft = self._draft
        for path in (path for path in draft.files if posixpath.dirname(path) == ART):
            draft.records[record_path(path)] = ImportRecord.of(path, draft.files[path]).written()
        for path in list(draft.scenes):
            base = self._returned_base(path) if path in draft.exported else self._imported_base(path)
            if base is None or not self._is_merging:
                continue
            if self._files.exists(path):
                self._update_scene(path, base)
            elif moved := self._moved_to(path, base):
                self._follow_move(path, moved, base)

    def _imported_base(self, path: str) -> bytes | None:
        old = ImportRecord.read(self._files, record_path(path))
        self._draft.record_of[path] = record_path(path)
        self._draft.records[record_path(path)] = ImportRecord(self._sources, self._draft.files[path]).written()
        if old and self._files.exists(path):
            self._draft.imported_before.add(path)
        return old.contents if old and (old.sources & self._sources or self._draft.options.again) else None

    def _returned_base(self, path: str) -> bytes | None:
        """The scene as it was exported; or what that export last gave, if it has come back before."""
        if (exported := self._draft.exported[path]) is None:
            return None
        self._draft.imported_before.add(path)
        export, place = frozenset([digest(exported)]), record_path(path, "returned")
        self._draft.record_of[path] = place
        old = ImportRecord.read(self._files, place)
        base = old.contents if old and old.sources == export else exported
        if base != self._draft.files[path]:
            self._draft.records[place] = ImportRecord(export, self._draft.files[path]).written()
        return base

    def _moved_to(self, path: str, base: bytes) -> str | None:
        """A scene keeps its id when it is renamed."""
        with suppress(OfrendaError):
            if id := TomlFile(base, path).data.get("id"):
                found = (other for other, its in scene_ids(self._draft.project) if its == id)
                return next((other for other in found if other not in self._draft.files), None)
        return None

    def _follow_move(self, path: str, moved: str, base: bytes) -> None:
        draft = self._draft
        with suppress(OfrendaError):  # then the record is damaged, and the scene is imported as a new one
            base, draft.files[moved] = (self._as_moved(data, path, moved) for data in (base, draft.files[path]))
            del draft.files[path]
            draft.scenes[draft.scenes.index(path)] = moved
            draft.imported_before.add(moved)
            draft.record_of[moved] = draft.record_of.pop(path)
            self._update_scene(moved, base)

    def _as_moved(self, data: bytes, path: str, moved: str) -> bytes:
        scene = self._scene(data, path)
        scene.path, scene.top.name = moved, scene_stem(moved)
        for node in scene.root.walk():
            node.rebase(path, moved)
        return write_scene(scene)

    def _scene(self, data: bytes, path: str) -> Scene:
        return read_scene(TomlFile(data, path), path, self._draft.as_project().files)

    def _update_scene(self, path: str, base: bytes) -> None:
        """What was painted here takes the new art too. The merge is told what that art was, and so renumbers it."""
        ours, art_then = self._files.read(path), {}
        for old, new in self._changed_art(path, base):
            self._carry_edits(old, new)
            was, now = (f'{relative(path, file)}"'.encode() for file in (old, new))
            base, ours, art_then[new] = base.replace(was, now), ours.replace(was, now), self._files.read(old)
        self._merge(path, base, ours, Overlay(self._draft.as_project().files, art_then))

    def _changed_art(self, path: str, base: bytes) -> list[tuple[str, str]]:
        """Each tileset or rule set that has changed in the source, and the new file that takes its place."""
        project = self._draft.as_project()
        try:
            before, after = (self._scene(data, path).files(project) for data in (base, self._draft.files[path]))
        except OfrendaError:  # the merge reports it
            return []
        pairs = [
            (old, new)
            for old in sorted(filter(is_mergeable, before - after))
            for new in after - before
            if _COPY_MARK.sub("", old) == _COPY_MARK.sub("", new) and self._files.exists(old)
        ]
        names = [name for pair in pairs for name in pair]
        return [(old, new) for old, new in pairs if names.count(old) == names.count(new) == 1]

    def _carry_edits(self, old: str, new: str) -> None:
        """The old file stays, since other scenes may use it."""
        record, ours = ImportRecord.read(self._files, record_path(old)), self._files.read(old)
        if record and ours != record.contents and new in self._draft.files and new not in self._draft.updates:
            self._merge(new, record.contents, ours)

    def _merge(self, path: str, base: bytes, ours: bytes, files_then: Files | None = None) -> None:
        draft, theirs = self._draft, self._draft.files[path]
        draft.updates[path] = update = Update()
        if ours in (base, theirs):
            return
        file = ProjectFile(draft.as_project(), path)
        label = self._files.label(path)
        merge = merge_versions(
            file, Version(base, label, files_then), Version(ours, label, files_then), Version(theirs, label)
        )
        draft.files[path] = result = merge.result(merge.all_from(self._winner) if merge.conflicts else {})
        update.clashes = [self._in_words(conflict) for conflict in merge.conflicts]
        for note in merge.notes:
            draft.note(path, note)
        with suppress(OfrendaError):  # ours cannot be read, which is a clash
            update.kept = list(map(str, Comparison(file, Version(theirs, path), Version(result, path)).differences))

    def _in_words(self, conflict: Conflict) -> str:
        cause = conflict.cause if conflict.is_by_cell or not conflict.parts else tr("It was changed on both sides.")
        outcome = tr("Yours stays.") if self._winner is Side.OURS else tr("The source’s takes its place.")
        return f"{conflict.subject}: {cause} {outcome}"
