"""What a game uses of its project, what is wrong with it, and the bytes of its `.ofrenda` file."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.archive import ARCHIVE_SUFFIX, pack_archive
from ofrenda.game.opening import OpenedPath, level_node, links_to_other_scenes
from ofrenda.game.run import load_level_cached
from ofrenda.i18n import tr, trn
from ofrenda.scene.file_names import portable_name, require_portable_name
from ofrenda.scene.name_order import by_name
from ofrenda.scene.project import PROJECT_FILE, scene_at
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda.scene.storage import write_atomically
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.analysis.checks import file_problems, game_problems
from ofrenda_editor.progress import Progress, ignore_progress


class GameExport:
    """The files of a project, or of one scene and all that it leads to, ready to be packed.

    A broken file is taken as it is. Raises `OfrendaError` if the project's settings cannot be read, or name no
    scene to begin with.
    """

    def __init__(self, target: OpenedPath, progress: Progress = ignore_progress) -> None:
        self._target = target
        self._project = target.project
        self._first = target.first_scene()
        self.settings = self._project.settings
        self.levels: list[str] = []
        self._unreadable: list[Diagnostic] = []
        self.files = self._read(self._paths(progress))

    @property
    def title(self) -> str:
        """The same whichever language the designer speaks."""
        name = self._project.settings.name
        return (name if isinstance(name, str) else next(iter(name.values()), "")) or self.stem

    @property
    def stem(self) -> str:
        return scene_stem(self._target.scene or Path(self._project.files.label("")).resolve().stem)

    def problems(self, progress: Progress = ignore_progress) -> list[Diagnostic]:
        """What `check` finds in it; for one scene, also in the levels that it leads to."""
        progress(tr("Checking"), 0)
        led_to = self.levels if self._target.scene else ()
        found = [
            *game_problems(self._target),
            *(each for path in led_to for each in file_problems(self._project, path)),
        ]
        return list(dict.fromkeys([*found, *self._unreadable]))

    def omissions(self) -> list[Diagnostic]:
        """Warnings of the project's levels that players would not get: one for each campaign, and one for the rest."""
        project, packed = self._project, set(self.levels)
        left_out = [path for path in project.level_paths() if path not in packed]
        hubs = [path for path in left_out if (scene := scene_at(path, project)) and level_node(scene).is_hub]
        message = tr("This campaign is left out, because `{first}` does not lead to it.", first=self._first)
        warnings = [Diagnostic.in_file(project.files.label(path), message, severity="warning") for path in hubs]
        if levels := [path for path in left_out if path not in hubs]:
            message = trn(
                "{n} level is left out, because this scene does not lead to it: {levels}",
                "{n} levels are left out, because this scene does not lead to them: {levels}",
                len(levels),
                levels=excerpt(", ".join(levels), 300),
            )
            warnings.append(Diagnostic.in_file(project.files.label(self._first), message, severity="warning"))
        return warnings

    def playable_levels(self) -> Iterator[str]:
        for path in self.levels:
            with suppress(OfrendaError):
                load_level_cached(self._project, path)
                yield self._packed_name(path)

    def pack(self, *, compress: bool = True) -> bytes:
        return pack_archive(self.files, self._project.files.label(PROJECT_FILE), compress=compress)

    def write(self, output: Path, progress: Progress = ignore_progress) -> Path:
        """Returns the file. The suffix is how a game is recognised, and it keeps a slip from overwriting a scene."""
        progress(tr("Packing"), 0)
        archive = self.pack()
        if output.is_dir():
            output /= portable_name(self.stem)
        if output.suffix.lower() != ARCHIVE_SUFFIX:
            output = output.with_name(output.name + ARCHIVE_SUFFIX)
        require_portable_name(output)
        progress(tr("Packing"), 1)
        write_atomically(output, archive)
        return output

    def _paths(self, progress: Progress) -> set[str]:
        project = self._project
        first = scene_at(self._first, self._project)
        self.levels = [self._first]
        if not (self._target.scene or (first and links_to_other_scenes(level_node(first), project))):
            self.levels += [path for path in project.level_paths() if path != self._first]  # the player lists them
        paths = {*self.levels, *project.table_paths()}
        paths.update(ProjectSettings.font.files(self.settings.font, project, PROJECT_FILE))
        for table in TABLES.values():
            paths.update(path for row in project.table(table).values() for path in row.files(project, table.path))
        for done, level in enumerate(self.levels):  # the list grows meanwhile
            progress(tr("Finding what the game uses"), done / len(self.levels))
            with suppress(OfrendaError):
                named = scene.files(project) - paths if (scene := scene_at(level, project)) else set()
                paths |= named
                self.levels += by_name(
                    p for p in named if p.lower().endswith(SCENE_SUFFIX) and not project.is_prefab(p)
                )
        return paths

    def _read(self, paths: set[str]) -> dict[str, bytes]:
        files = {}
        for path in filter(self._project.files.exists, sorted(paths)):  # `check` says who names a missing one
            try:
                files[self._packed_name(path)] = self._project.files.read(path)
            except OfrendaError as error:
                self._unreadable += error.problems
        settings = ProjectSettings(**self._project.settings.values | {"main_scene": self._packed_name(self._first)})
        return files | {PROJECT_FILE: dump(settings.write())}

    def _packed_name(self, path: str) -> str:
        """A scene plays under any name, but is listed only under one with the suffix."""
        is_odd = path == self._first and not path.lower().endswith(SCENE_SUFFIX)
        return scene_stem(path) + SCENE_SUFFIX if is_odd else path


def pack_for_playing(target: OpenedPath) -> bytes:
    """For playing from the editor: only what keeps the first scene from starting raises `OfrendaError`."""
    load_level_cached(target.project, target.first_scene())
    return GameExport(target).pack(compress=False)
