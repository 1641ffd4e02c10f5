"""Keeping looks right when a tile gets another number, or an animation another name."""

from collections.abc import Callable, Mapping

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.looks.look import Look, OwnLook
from ofrenda.scene.properties import BadValue, ValuePath
from ofrenda.scene.storage import resolve
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.document.file_references import FileReferences
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.toml_edits import edit_toml


def with_looks_changed(
    workspace: Workspace, file: str, change: Callable[[OwnLook], object], rewritten: Mapping[str, bytes] = {}
) -> dict[str, bytes]:
    """`rewritten`, and the scenes and tables in which `change` makes something else of a look that is cut from `file`.

    Raises `OfrendaError` if one of those is unsaved.
    """
    contents, references = dict(rewritten), FileReferences(workspace.live)
    for path in references.users(file):
        data = contents.get(path) or workspace.live.read(path)
        before, after = {}, {}
        for place, declared, raw in references.stated(data, path, path):
            own = _own_look(declared, raw) if isinstance(declared, Look) else None
            if own and resolve(path, own.file) == file and (new := change(own)) != own:
                before[place], after[place] = raw, declared.write(str(new))
        if before:
            if (document := workspace.document(path)) and document.is_modified:
                raise OfrendaError.at(path, tr("Save this scene first: its looks must change too."))
            contents[path] = edit_toml(data, _dumped(before), _dumped(after), workspace.folder.label(path))
    return contents


def _own_look(declared: Look, raw: object) -> OwnLook | None:
    try:
        return OwnLook.parse(declared.read(raw))
    except BadValue:  # the checks report it
        return None


def _dumped(values: Mapping[ValuePath, object]) -> bytes:
    tables: dict[tuple[str, ...], dict[str, object]] = {}
    for (*table, key), value in values.items():
        tables.setdefault(tuple(map(str, table)), {})[str(key)] = value
    return dump(tables.pop((), {}), tables.items())
