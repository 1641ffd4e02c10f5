"""The classes of a Tiled project. A map holds only the values that differ from their defaults."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, locate, parse_json, parse_xml, read_text
from ofrenda_editor.kinds.world.exchange.tiled.files import COMPANIONS


class TiledClass(NamedTuple):
    """The members of a class, in the form of custom properties, and what may have the class: empty for anything."""

    members: list[SourceObject]
    uses: list[str]


def project_classes(file: Path, draft: Draft) -> dict[str, TiledClass] | None:
    """Those of the nearest `.tiled-project` that `file` belongs to; None if there is none."""
    file = file.absolute()
    for path in _projects_above(file):
        try:
            project = SourceObject(parse_json(read_text(path), path), path)
            if path.parent == file.parent or _lists(project, file):
                return dict(_object_types(project)) | dict(_classes(project))
        except OfrendaError as error:
            draft.note(path, tr("Its classes' defaults are not read. {cause}", cause=error.problems[0].message))
    return None


def _projects_above(file: Path) -> Iterator[Path]:
    for folder in file.parents:
        with suppress(OSError):
            yield from sorted(folder.glob("*.tiled-project"))


def _lists(project: SourceObject, file: Path) -> bool:
    folders = (str(folder) for folder in project.items("folders") or ["."] if "\0" not in str(folder))
    return any(file.resolve().is_relative_to((project.path.parent / folder).resolve()) for folder in folders)


def _classes(project: SourceObject) -> Iterator[tuple[str, TiledClass]]:
    for entry in project.children("propertyTypes"):
        if entry.text("type") == "class":
            yield entry.text("name"), TiledClass(list(entry.children("members")), entry.items("useAs"))


def _object_types(project: SourceObject) -> Iterator[tuple[str, TiledClass]]:
    """Before Tiled 1.9, objects had their types in a file of their own."""
    if not (path := locate(project.path, project.text("objectTypesFile"), COMPANIONS)):
        return
    if (text := read_text(path)).lstrip().startswith("<"):
        types = [
            {**each.attrib, "properties": [{**member.attrib, "value": member.get("default")} for member in each]}
            for each in parse_xml(text, path)
        ]
    else:
        types = parse_json(text, path)
    for entry in SourceObject({"types": types}, path).children("types"):
        yield entry.text("name"), TiledClass(list(entry.children("properties")), ["object", "tile"])
