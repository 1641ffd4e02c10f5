"""Merging three versions of any of a project's files."""

from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.versions.conflicts import Side, Unmergeable
from ofrenda_editor.versions.contents import Contents, Version, first_cause
from ofrenda_editor.versions.file_merge import FileMerge, WholeMerge
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.row_merge import RowMerge
from ofrenda_editor.versions.scene_merge import SceneMerge
from ofrenda_editor.versions.values import ABSENT, UNKNOWN, NoValue


def merge_versions(file: ProjectFile, base: Version | None, ours: Version, theirs: Version) -> FileMerge:
    """`base` is None if it is not known. Versions that cannot be read or combined give one conflict, and no error."""
    sides = {Side.OURS: ours, Side.THEIRS: theirs}
    merge_type: Any = SceneMerge if file.is_scene else RowMerge
    try:
        read = [_read_side(file, side, version) for side, version in sides.items()]
        merge: FileMerge = merge_type(file, _read_base(file, base), *read)
    except Unmergeable as refusal:
        return WholeMerge(file, sides, str(refusal))
    except OfrendaError as error:
        return WholeMerge(file, sides, tr("Together, the two sides make an error. {error}", error=first_cause(error)))
    return merge


def _read_side(file: ProjectFile, side: Side, version: Version) -> Contents:
    if not version.data:
        raise Unmergeable(tr("{side} deleted or emptied the file.", side=side.title))
    try:
        return file.read(version)
    except OfrendaError as error:
        raise Unmergeable(tr("{side} cannot be read: {cause}", side=side.title, cause=first_cause(error))) from None


def _read_base(file: ProjectFile, base: Version | None) -> Contents | NoValue:
    """Git makes up a base where branches have been merged crosswise, and that one may have markers in it."""
    if base is None:
        return UNKNOWN
    try:
        return file.read(base) if base.data else ABSENT
    except OfrendaError:
        return UNKNOWN
