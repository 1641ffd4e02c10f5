"""The theme table, and the properties with which other tables name a picture or a sound."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ofrenda.audio.files import SOUND_SUFFIXES
from ofrenda.audio.library import SOUNDS
from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.scene.images import IMAGE_SUFFIXES, image_size
from ofrenda.scene.name_order import by_name
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Integer, ListOf, RowRenamer, Text
from ofrenda.scene.references import BUILTIN, FilePath, suggestion
from ofrenda.scene.storage import resolve
from ofrenda.scene.tables import TABLES, Row, Table
from ofrenda.theme.library import PICTURES, PLAIN
from ofrenda.theme.sound_files import sound_file
from ofrenda.theme.sprite import Picture


class MediaPath(FilePath):
    """The path of a picture file or a sound file."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, IMAGE_SUFFIXES + SOUND_SUFFIXES)

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        for path in self.files(value, project, referrer):
            if path.lower().endswith(SOUND_SUFFIXES):
                sound_file(path, project)
            else:
                image_size(path, project)


class PicturePath(FilePath):
    """A picture for a row of a table: a file of the project, or `builtin:` and the name of a built-in picture.

    `offered` gives the built-in names that suit it.
    """

    def __init__(self, label: str, help: str, offered: Callable[[], Iterable[str]]) -> None:
        super().__init__(label, help, IMAGE_SUFFIXES)
        self.offered = offered

    @staticmethod
    def art_name(value: str, referrer: str) -> str:
        """The name by which `Art` knows the picture. That of a file is its path in the project."""
        return resolve(referrer, value) or value.removeprefix(BUILTIN)

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if not value.startswith(BUILTIN):
            yield from super().broken_references(value, project, referrer)
        elif value.removeprefix(BUILTIN) not in PICTURES:
            message = tr("`{key}` cannot be `{name}`: nothing has that name.", key=self.name, name=excerpt(value))
            yield message + suggestion(value, [BUILTIN + name for name in self.offered()])

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        for path in self.files(value, project, referrer):
            image_size(path, project)


def row_picture_files(project: ProjectFiles) -> list[str]:
    """The files that the `PicturePath`s of all tables name."""
    paths: set[str] = set()
    for table in TABLES.values():
        for key, declared in table.row_type.properties.items():
            if isinstance(declared.item if isinstance(declared, ListOf) else declared, PicturePath):
                for row in table.load(project).rows.values():
                    paths.update(declared.files(getattr(row, key), project, table.path))
    return by_name(paths)


class MediaName(Text):
    """The name of a picture or a sound, or nothing."""

    def names(self, project: ProjectFiles) -> list[str]:
        """Those that may be chosen: the built-in ones, and a picture for each row of a table that has pictures."""
        folders = {name.partition("/")[0] for name in PICTURES} & TABLES.keys()
        rows = {f"{folder}/{id}" for folder in folders for id in TABLES[folder].load(project).rows}
        return [*by_name(name for name in PICTURES.keys() | rows if not name.startswith(PLAIN)), *SOUNDS]

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if value and value not in (names := self.names(project)):
            message = tr("`{key}` cannot be `{name}`: nothing has that name.", key=self.name, name=excerpt(value))
            yield message + suggestion(value, names)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        """A row's picture is called after its table and its id. A built-in one keeps its name."""
        if not isinstance(raw, str) or raw in PICTURES:
            return raw
        table, _, id = raw.partition("/")
        return f"{table}/{new_id(table, id)}" if id else raw


class SoundName(MediaName):
    """The name of a built-in sound, or of one that the theme adds."""

    def names(self, project: ProjectFiles) -> list[str]:
        def own() -> list[str]:
            return [id for id, row in THEME.load(project).rows.items() if row.is_sound and not row.replaces]

        return [*SOUNDS, *project.remember(SoundName, own, stable=True)]


class ArtName(MediaName):
    """A built-in picture of one folder, or one that the theme adds."""

    def __init__(self, label: str, help: str, default: str, folder: str, **more: str) -> None:
        super().__init__(label, help, default, **more)
        self.folder = folder

    def names(self, project: ProjectFiles) -> list[str]:
        def own() -> list[str]:
            return [
                id for id, row in THEME.load(project).rows.items() if row.file and not (row.is_sound or row.replaces)
            ]

        builtin = sorted(name for name in PICTURES if name.startswith(f"{self.folder}/"))
        return [*builtin, *project.remember(ArtName, own, stable=True)]


class IllustratedRow(Row):
    """A row that chooses its own picture. That of any other is called after its table and its id."""

    def picture(self, project: ProjectFiles) -> Picture:
        raise NotImplementedError


class ThemeRow(Row):
    """A row of the theme table: a file that replaces a built-in picture or sound, or adds a new one."""

    replaces = MediaName(
        N_("Replaces"), N_("A picture or a sound. Empty: the file is a new one, named by this id."), ""
    ).if_empty(N_("Nothing: it is new"))
    file = MediaPath(
        N_("File"), N_("Your own PNG, SVG, WAV, OGG, MP3 or FLAC. Empty: the built-in one stays.")
    ).if_empty(N_("Built-in"))
    volume = Integer(N_("Volume"), N_("How loud a sound is played."), 100, 0, 200, unit="%").only_if(
        lambda row: row.is_sound
    )

    @property
    def subject(self) -> str:
        return self.replaces or self.id

    @property
    def path(self) -> str | None:
        return resolve(THEME.path, self.file) if self.file else None

    @property
    def is_sound(self) -> bool:
        return self.file.lower().endswith(SOUND_SUFFIXES) if self.file else self.replaces in SOUNDS

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        if self.replaces and self.is_sound != (self.replaces in SOUNDS):
            yield Diagnostic(
                tr("Only a picture can replace a picture, and a sound a sound."), "file", "error", code="theme-mismatch"
            )
        elif [row for row in THEME.load(project).rows.values() if row.subject == self.subject][-1].id != self.id:
            yield Diagnostic(
                tr("A later row replaces `{name}` too. Delete one.", name=excerpt(self.subject)),
                "replaces",
                code="replaced-twice",
            )


THEME = Table("theme", ThemeRow, Path(__file__).parent, N_("Theme"))
