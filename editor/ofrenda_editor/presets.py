"""`export.toml`: the ways in which a project is exported, by name."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.opening import OpenedPath
from ofrenda.i18n import N_, tr
from ofrenda.scene.file_names import portable_name
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Data, Flag, Text
from ofrenda.scene.record import Record, locate
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda.scene.storage import resolve
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.systems import SYSTEMS, this_system
from ofrenda_editor.toml_edits import edit_toml

PRESETS_FILE = "export.toml"
ZIP_SUFFIX = ".zip"


class Preset(Record):
    """A saved set of export options."""

    kind = Choice(
        N_("Export as"),
        N_("What players get."),
        "archive",
        {"archive": N_("One .ofrenda file"), "standalone": N_("A standalone game"), "web": N_("A web page")},
    )
    system = Choice(
        N_("For"), N_("The system on which the standalone game runs."), "this", {"this": N_("This system"), **SYSTEMS}
    ).only_if(lambda preset: preset.is_standalone)
    zip = Flag(N_("As a zip"), N_("One file in place of a folder, as itch.io takes it."), False).only_if(
        lambda preset: preset.is_web
    )
    first_scene = FilePath(
        N_("Begin with"), N_("A scene to begin with in place of the main one, as for a demo."), SCENE_SUFFIX
    )
    output = Text(N_("Write to"), N_("The file or folder to write, relative to the project."), "")

    @property
    def is_standalone(self) -> bool:
        return self.kind == "standalone"

    @property
    def is_web(self) -> bool:
        return self.kind == "web"

    @property
    def suffix(self) -> str:
        """That of the file that it writes; empty if it writes a folder."""
        return {"archive": ARCHIVE_SUFFIX, "web": ZIP_SUFFIX if self.zip else ""}.get(self.kind, "")

    @property
    def target_system(self) -> str:
        return this_system() if self.system == "this" else self.system

    def unknown_key_warnings(self, project: Project) -> list[Diagnostic]:
        """A warning for each unknown key: with a misspelt `first_scene`, a demo would be the whole game."""
        return [
            Diagnostic.in_file(
                project.files.label(PRESETS_FILE), diagnostic.message, severity="warning", code=diagnostic.code
            )
            for diagnostic in self.diagnostics(project, PRESETS_FILE)
            if diagnostic.key in self.unknown
        ]

    def target(self, whole: OpenedPath) -> OpenedPath:
        files = whole.project.files
        if not self.first_scene:
            return whole
        if message := Preset.first_scene.path_error(self.first_scene, files, PRESETS_FILE):
            raise OfrendaError.at(files.label(PRESETS_FILE), message)
        return OpenedPath(whole.project, resolve(PRESETS_FILE, self.first_scene))

    def destination(self, project: Project) -> Path:
        """A whole player goes beside the project, where its many files are not taken for the project's."""
        root = Path(project.files.label("")).resolve()
        stem = portable_name(scene_stem(self.first_scene or project.lone_scene or root.name))
        beside = "" if project.lone_scene else "../"
        ending = self.system if self.is_standalone and self.system != "this" else self.kind
        usual = stem + ARCHIVE_SUFFIX if self.kind == "archive" else f"{beside}{stem}-{ending}"
        output = os.path.expanduser(self.output.replace("\\", "/").replace("\0", ""))  # noqa: PTH111 - never raises
        path = os.path.normpath(root / (output or usual))
        if self.is_web:  # the suffix is what makes it a zip
            path = re.sub(r"(?i)\.zip$", "", path) + self.suffix
        return Path(path)


class _PresetsFile(Record):
    presets = Data("", "")


def _read_file(project: Project) -> _PresetsFile:
    has_one = not project.lone_scene and project.files.exists(PRESETS_FILE)
    return _PresetsFile.from_file(project.toml(PRESETS_FILE)) if has_one else _PresetsFile()


def read_presets(project: Project) -> dict[str, Preset]:
    """Raises `OfrendaError` if the file is broken."""
    presets = {}
    for name, table in _read_file(project).presets.items():
        source, presets[name] = project.toml(PRESETS_FILE), Preset()
        if not isinstance(table, dict):
            message = tr("Each row must be a table: `[{id}]`.", id=f"presets.{excerpt(name)}")
            raise source.error(("presets", name), message)
        if errors := presets[name].read(table, source, ("presets", name)):
            raise OfrendaError(*errors)
    return presets


def preset_problems(project: Project) -> Iterator[Diagnostic]:
    try:
        for diagnostic in _read_file(project).diagnostics(project, PRESETS_FILE):
            yield locate(diagnostic, project.toml(PRESETS_FILE), ())
        for name, preset in read_presets(project).items():
            for diagnostic in preset.diagnostics(project, PRESETS_FILE):
                yield locate(diagnostic, project.toml(PRESETS_FILE), ("presets", name))
    except OfrendaError as error:
        yield from error.problems


def with_presets(project: Project, presets: Mapping[str, Preset]) -> bytes:
    """The project's file, holding these."""
    files, unknown = project.files, _read_file(project).unknown

    def written(presets: Mapping[str, Preset]) -> bytes:
        return dump(unknown, [(("presets", name), preset.write()) for name, preset in presets.items()])

    before = written(read_presets(project))
    return edit_toml(files.peek(PRESETS_FILE), before, written(presets), files.label(PRESETS_FILE))


def find_preset(project: Project, name: str) -> Preset:
    presets = read_presets(project)
    if name not in presets:
        known = excerpt(", ".join(presets), 200) or tr("None")
        message = tr("No preset is called `{name}`. The project has: {known}.", name=excerpt(name), known=known)
        raise OfrendaError.at(project.files.label(PRESETS_FILE), message)
    return presets[name]
