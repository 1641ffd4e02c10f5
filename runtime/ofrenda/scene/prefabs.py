"""Instances: a scene's branch that follows another file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.scene.limits import MAX_DEPTH, MAX_NODES
from ofrenda.scene.node import Group, Inheritance, Node, Placed
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.storage import Files, resolve
from ofrenda.scene.toml_reader import TomlFile, too_many_nodes

_INSTANCE = FilePath("", "", SCENE_SUFFIX)
_INSTANCE.name = "instance"


class Missing(Placed):
    """A placeholder for a missing prefab, or node of one. It keeps what the scene says, so saving loses nothing."""

    summary = N_("Stands in for something that is missing.")
    icon = "help-rhombus-outline"
    cause = Diagnostic("", code="bad-prefab")

    def diagnostics(self, project: ProjectFiles, referrer: str) -> Iterator[Diagnostic]:
        if self.cause.message:
            yield self.cause


def missing_inner(id: str, instance: Node) -> Missing:
    node = Missing(id, id.rpartition("/")[2])
    node.inheritance = Inheritance({}, (0, 0), is_inner=True)
    if not isinstance(instance, Missing):
        node.cause = Diagnostic(
            tr("The prefab no longer has this node. Delete it here, or bring it back there."),
            code="missing-prefab-node",
        )
    return instance.add(node)


class _Template(NamedTuple):
    """A prefab as it was read, or why it could not be; and the files that were read for it."""

    scene: Scene | None
    failure: str
    sources: dict[str, bytes | None]


class Prefabs:
    """A loader that makes instances of the prefabs that one scene uses, and reads each file once."""

    def __init__(self, files: Files, read: Callable[[TomlFile, str, Prefabs], Scene]) -> None:
        self._files = files
        self._read = read
        self._templates: dict[str, _Template] = {}
        self._chain: list[str] = []
        self._parsed: dict[str, TomlFile] = {}
        self._bytes: dict[str, bytes] = {}
        self._sizes: dict[str, int] = {}

    def sizes(self, tables: Mapping[str, Any], host: str, depth: int = 0) -> Iterator[tuple[str, int]]:
        """How many nodes each of the tables of the scene `host` will make. Nothing is expanded to find out."""
        for id, table in tables.items():
            if isinstance(table, dict) and isinstance(reference := table.get("instance"), str):
                yield id, self.size(resolve(host, reference) or "", depth)
            elif isinstance(table, dict) and "type" in table:  # any other only overrides
                yield id, 1

    def size(self, path: str, depth: int = 0) -> int:
        """How many nodes a scene will have. A prefab that is missing, broken or in a loop counts as one node."""
        if path not in self._sizes and depth < MAX_DEPTH:
            self._sizes[path] = 1
            with suppress(OfrendaError):
                is_scene = path.lower().endswith(SCENE_SUFFIX) and self._files.exists(path)
                if is_scene and isinstance(tables := self._parse(path).data.get("nodes"), dict):
                    self._sizes[path] = 1 + sum(size for _, size in self.sizes(tables, path, depth + 1))
        return self._sizes.get(path, 1)

    def _parse(self, path: str) -> TomlFile:
        if path not in self._parsed:
            self._bytes[path] = self._files.read(path)
            self._parsed[path] = TomlFile(self._bytes[path], self._files.label(path))
        return self._parsed[path]

    def instance(self, id: str, reference: str, host: str) -> Node:
        """The branch that `instance = reference` stands for in the scene `host`; a `Missing` if there is none."""
        self._chain.append(host)
        try:
            scene, failure, sources = self._template(reference, host)
        finally:
            self._chain.pop()
        if scene:
            top = _expand(scene, id, host)
        else:
            top = Missing(id)
            top.cause = Diagnostic(failure, "instance", "error", code="bad-prefab")
        home = top.inheritance.home if top.inheritance else (0, 0)
        top.inheritance = Inheritance(dict(top.values), home, False, reference, sources)
        top.name = id
        return top

    def unexpanded(self, id: str, reference: str) -> Node:
        """Stands in for an instance of a scene whose instances, all together, have more nodes than the limit."""
        top = Missing(id)
        top.cause = Diagnostic(too_many_nodes(), "instance", "error", code="too-many-nodes")
        top.inheritance = Inheritance({}, (0, 0), False, reference, dict(self._bytes))
        return top

    def _template(self, reference: str, host: str) -> _Template:
        path = resolve(host, reference) or ""
        if path and path in self._chain:
            loop = " → ".join([*self._chain[self._chain.index(path) :], path])
            return _Template(None, tr("A scene cannot hold itself: {loop}.", loop=excerpt(loop, 200)), {})
        if len(self._chain) >= MAX_DEPTH:
            return _Template(None, tr("Nodes are nested deeper than the limit of {limit}.", limit=MAX_DEPTH), {})
        if failure := _INSTANCE.path_error(reference, self._files, host):
            return _Template(None, failure, {path: None} if path and not self._files.exists(path) else {})
        if path not in self._templates:
            self._templates[path] = self._load(path, reference)
        return self._templates[path]

    def _load(self, path: str, reference: str) -> _Template:
        if self.size(path) > MAX_NODES:
            too_large = OfrendaError.at(self._files.label(path), too_many_nodes(), code="too-many-nodes")
            return _Template(None, _INSTANCE.unusable(reference, too_large), dict(self._bytes))
        try:
            scene = self._read(self._parse(path), path, self)
        except OfrendaError as error:
            return _Template(None, _INSTANCE.unusable(reference, error), {path: self._bytes.get(path)})
        return _Template(scene, "", scene.sources() | {path: self._bytes[path]})


def _expand(prefab: Scene, id: str, host: str) -> Node:
    def inner_id(own: str) -> str:
        return id if own == prefab.top.id else f"{id}/{own}"

    top = prefab.top.clone()
    if not isinstance(top, Placed) and (top.only_root or type(top) is Node):
        children, top = top.children, Group(top.id, links=() if top.only_root else top.links)
        for child in children:
            top.add(child)
    for node, original in zip(top.walk(), prefab.top.walk(), strict=True):
        node.retarget(inner_id)
        node.rebase(prefab.path, host)
        node.id, node.unknown = inner_id(node.id), {}
        inherited = node.inheritance or Inheritance({}, original.origin, True)
        node.inheritance = Inheritance(dict(node.values), inherited.home, True, inherited.reference)
    return top
