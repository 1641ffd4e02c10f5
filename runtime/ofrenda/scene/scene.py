"""A scene: a tree of nodes, and the file that it belongs to."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.scene.link_checks import broken_links
from ofrenda.scene.node import Node
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.record import locate
from ofrenda.scene.toml_reader import KeyPath, TomlFile

SCENE_SUFFIX = ".scene.toml"
T = TypeVar("T")


def scene_stem(path: str) -> str:
    return posixpath.basename(path).removesuffix(".toml").removesuffix(".scene")


class Scene:
    """A tree of nodes, and the path of its file."""

    def __init__(self, root: Node, path: str, source: TomlFile | None = None, *, is_prefab: bool = False) -> None:
        self.root = root
        self.path = path  # within its project
        self.source = source  # gives problems their lines, while the nodes are as they were read
        self.is_prefab = is_prefab
        """Whether the file holds one branch for other scenes to instance. `root` is then a level to show it in."""
        self._shared: dict[Hashable, Any] = {}
        self._by_id: dict[str, Node] = {}
        root.root_of = self

    @property
    def stem(self) -> str:
        return scene_stem(self.path)

    @property
    def top(self) -> Node:
        """The node whose properties stand at the top of the file."""
        return self.root.children[0] if self.is_prefab else self.root

    @property
    def key(self) -> str:
        """What it is known by, wherever its file is moved."""
        return self.root.id or self.path

    def node(self, id: str | None) -> Node | None:
        known = self._by_id.get(id or "")
        if known is None or known.root is not self.root or known.id != id:
            self._by_id = self.nodes_by_id()
        return self._by_id.get(id) if id is not None else None

    def nodes_by_id(self) -> dict[str, Node]:
        return {node.id: node for node in self.root.walk()}

    def snapshot(self) -> Callable[[], Scene]:
        """As `Node.snapshot`."""
        root, path = self.root.snapshot(), self.path
        return lambda: Scene(root(), path, is_prefab=self.is_prefab)

    def clone(self) -> Scene:
        """A copy that later edits do not reach."""
        return self.snapshot()()

    def sources(self) -> dict[str, bytes | None]:
        """The prefabs that it uses, at any depth, as they were read."""
        inherited = (node.inheritance for node in self.root.walk() if node.inheritance)
        return {path: data for inheritance in inherited for path, data in inheritance.sources.items()}

    def files(self, project: ProjectFiles) -> set[str]:
        """The project's files that this scene needs."""
        return {*self.sources(), *(path for node in self.root.walk() for path in node.files(project, self.path))}

    def problems(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        for problems in self.problems_by_node(project):
            yield from problems

    def problems_by_node(self, project: ProjectFiles) -> Iterator[list[Diagnostic]]:
        """A step for each node, so that a large scene can be checked a little at a time."""
        self._shared.clear()
        nodes = self.nodes_by_id()
        for node in self.top.walk():
            diagnostics = [*node.diagnostics(project, self.path), *broken_links(node, nodes)]
            if node.is_instance:
                diagnostics += self.root.instance_warnings(node, project)
            # Where a prefab's nodes stand matters only once it is placed.
            if self.is_prefab:
                diagnostics = [diagnostic for diagnostic in diagnostics if diagnostic.key != "position"]
            yield [self.locate(node, diagnostic, project) for diagnostic in diagnostics]

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` works out about the scene, made once for all the nodes' warnings in one check."""
        if key not in self._shared:
            self._shared[key] = make()
        value: T = self._shared[key]
        return value

    def key_path(self, node: Node) -> KeyPath:
        """The keys of `node`'s table in the file; of its instance's, if it comes unchanged from a prefab."""
        while node.is_inner and node.parent and not node.write():
            node = node.parent
        return () if node in (self.top, self.root) else ("nodes", node.id)

    def locate(self, node: Node, diagnostic: Diagnostic, project: ProjectFiles) -> Diagnostic:
        node_id = node.id if node.parent else None
        if self.source:
            located = locate(diagnostic, self.source, self.key_path(node))
        else:
            file = project.files.label(self.path)
            located = Diagnostic.in_file(file, diagnostic.message, severity=diagnostic.severity, code=diagnostic.code)
        return replace(located, node=node_id, deleted_node=diagnostic.deleted_node)


def scene_of(node: Node) -> Scene:
    """`node.scene`, for code that needs more of it than a node does."""
    assert isinstance(node.scene, Scene)
    return node.scene
