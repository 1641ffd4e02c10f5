"""Which files a project's files name, and rewriting just those names when files move.

Only a declared property holds a reference: a line of dialogue or a `custom` value never does, whatever it looks like.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.replay.data import read_replay_file
from ofrenda.scene.limits import MAX_DEPTH
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.properties import Property, ValuePath
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.scene_file import node_class
from ofrenda.scene.storage import Files, relative, resolve
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.editor_kind import file_type_of
from ofrenda_editor.presets import PRESETS_FILE, Preset
from ofrenda_editor.toml_strings import TomlStrings, value_at

Mover = Callable[[str], str]
"""Gives the path that a file has after a move."""
Declarations = Mapping[str, Property[Any]]
Tables = Iterator[tuple[ValuePath, Declarations]]
"""Where each table of a file stands, and the properties that it has."""

_SCENE_PATH = FilePath("", "", SCENE_SUFFIX)


def is_within(path: str, top: str) -> bool:
    return path == top or path.startswith(f"{top}/")


def mover(moves: Mapping[str, str]) -> Mover:
    return lambda path: next((new + path[len(old) :] for old, new in moves.items() if is_within(path, old)), path)


class FileReferences:
    """Finds and rewrites the references in `files`, as they are before any move.

    A file is parsed only if one of its texts could be a path that matters, which keeps a large project quick.
    """

    def __init__(self, files: Files) -> None:
        self._files = files
        self._prefabs: dict[str, dict[str, Any]] = {}

    def users(self, *tops: str) -> list[str]:
        """The other files that name one of these files or folders. One that is broken counts if it mentions one."""

        def is_wanted(path: str | None) -> bool:
            return path is not None and any(is_within(path, top) for top in tops)

        def uses(path: str, data: bytes) -> bool:
            if not _may_name_files(path) or not any(is_wanted(resolve(path, t)) for _, t in TomlStrings(data).texts):
                return False
            try:
                return any(is_wanted(resolve(path, text)) for text in self._declared(data, path, path).values())
            except OfrendaError:
                return True

        return [path for path, data in self.sources() if not is_wanted(path) and uses(path, data)]

    def rewritten_files(self, moved: Mover) -> dict[str, bytes]:
        """The files that a move changes, by their present paths. Raises as `rewritten` does."""
        return {path: new for path, data in self.sources() if (new := self.rewritten(data, path, moved)) != data}

    def rewritten(self, data: bytes, path: str, moved: Mover) -> bytes:
        """The file `path`, once every file is where `moved` says. No byte changes but those of its references.

        Raises `OfrendaError` if it is broken and mentions a file whose path changes: nothing tells how it is meant.
        """
        new_path = moved(path)
        if not (_may_name_files(path) or _may_name_files(new_path)):
            return data
        source, new_texts, mentioned = TomlStrings(data), {}, []
        for text in dict.fromkeys(text for _, text in source.texts):
            target = resolve(path, text)
            if target and resolve(new_path, text) != moved(target):
                new_texts[text] = relative(new_path, moved(target))
                mentioned.append(target)
        if not new_texts:
            return data
        try:
            declared = self._declared(data, path, new_path)
            places = [place for place, text in declared.items() if text in new_texts]
            spans = source.spans_at(places, new_texts, lambda marked: self._parse(marked, path).data)
        except OfrendaError as error:
            if target := next(filter(self._files.exists, mentioned), None):
                message = tr("Its path to {file} cannot be updated while it has errors. Correct it first.", file=target)
                raise OfrendaError(Diagnostic.in_file(self._files.label(path), message), *error.problems) from None
            return data
        return source.replaced({span: new_texts[text] for span, text in source.texts if span in spans})

    def sources(self) -> Iterator[tuple[str, bytes]]:
        for path in self._files.paths():
            if path.lower().endswith(".toml") and (data := self._files.peek(path)):
                yield path, data

    def _parse(self, data: bytes, path: str) -> TomlFile:
        label = self._files.label(path)
        return read_replay_file(data, label)[0] if path.lower().endswith(REPLAY_SUFFIX) else TomlFile(data, label)

    def stated(self, data: bytes, path: str, new_path: str) -> Iterator[tuple[ValuePath, Property[Any], Any]]:
        """Where each declared property of a file stands, and its raw value. Raises `OfrendaError` if it is broken."""
        if _may_name_files(path) or _may_name_files(new_path):
            source = self._parse(data, path)
            for where, declarations in self._tables(source, path, new_path):
                for key, raw in value_at(source.data, where).items():
                    if key in declarations:
                        yield (*where, key), declarations[key], raw

    def _declared(self, data: bytes, path: str, new_path: str) -> dict[ValuePath, str]:
        """Each reference, by where it stands."""
        return {
            (*place, *inner): text
            for place, declared, raw in self.stated(data, path, new_path)
            for inner, text in declared.paths_in(raw)
        }

    def _tables(self, source: TomlFile, path: str, new_path: str) -> Tables:
        name, data = path.lower(), source.data
        if name.endswith(SCENE_SUFFIX):
            yield from self._scene_tables(source, path)
        elif file_type := file_type_of(path):
            yield (), file_type.record.properties
            for key, record in file_type.rows.items():
                yield from ((row, record.properties) for row in _rows(data, key))
        elif name.endswith(REPLAY_SUFFIX):  # a recording's `start` is a path in its own copy of the project
            yield (), {"scene": _SCENE_PATH}
        elif path == PROJECT_FILE:
            yield (), ProjectSettings.properties
        elif PRESETS_FILE in (path, new_path):  # a file that is moved out of its place may be moved back
            yield from ((row, Preset.properties) for row in _rows(data, "presets"))
        elif table := next((table for table in TABLES.values() if table.path in (path, new_path)), None):
            yield from ((row, table.row_type.properties) for row in _rows(data))

    def _scene_tables(self, source: TomlFile, path: str) -> Tables:
        for where in [(), *_rows(source.data, "nodes")]:
            table = value_at(source.data, where)
            kind = self._node_type(source.data, path, where[-1] if where else None, MAX_DEPTH)
            if kind is None and "type" in table:  # as when its plug-in is not installed
                raise source.error((*where, "type"), tr("Unknown node type `{type}`.", type=excerpt(table["type"])))
            yield where, {**(kind.properties if kind else _paths_of_any_node()), "instance": _SCENE_PATH}
        if isinstance(source.data.get("preview"), dict):
            yield ("preview",), _paths_of_any_node()

    def _node_type(self, scene: dict[str, Any], path: str, id: str | None, depth: int) -> type[Node] | None:
        """Of the node `id`, or with None of the top one; for an instance or a node inside one, the prefab says."""
        nodes = scene.get("nodes")
        tables = nodes if isinstance(nodes, dict) else {}
        outer, _, inner = (id or "").partition("/")
        holder = tables.get(outer) if id else None
        if isinstance(holder, dict) and isinstance(holder.get("instance"), str):
            prefab = resolve(path, holder["instance"])
            return self._node_type(self._prefab(prefab), prefab, inner or None, depth - 1) if prefab and depth else None
        table = scene if id is None else tables.get(id)
        return node_class(table["type"]) if isinstance(table, dict) and isinstance(table.get("type"), str) else None

    def _prefab(self, path: str) -> dict[str, Any]:
        if path not in self._prefabs:
            self._prefabs[path] = {}
            with suppress(OfrendaError):
                self._prefabs[path] = self._parse(self._files.read(path), path).data
        return self._prefabs[path]


def _may_name_files(path: str) -> bool:
    """Not so import.toml, whose mapping names layers and types; nor a file of some other program."""
    is_table = any(table.path == path for table in TABLES.values())
    has_suffix = path.lower().endswith((SCENE_SUFFIX, REPLAY_SUFFIX)) or file_type_of(path) is not None
    return is_table or has_suffix or path in (PROJECT_FILE, PRESETS_FILE)


def _paths_of_any_node() -> Declarations:
    """For the overrides of a prefab that is missing: they must be right again when it is back."""
    declared = (each for kind in NODE_TYPES.values() for each in kind.properties.items())
    return {key: each for key, each in declared if isinstance(getattr(each, "item", each), FilePath)}


def _rows(data: dict[str, Any], *under: str) -> list[tuple[str, ...]]:
    rows = data.get(under[0]) if under else data
    return [(*under, id) for id, row in rows.items() if isinstance(row, dict)] if isinstance(rows, dict) else []
