"""A scene: a tree of nodes, and the file that it belongs to."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from ofrenda.problems import Problem
from ofrenda.scene.node import Node
from ofrenda.scene.record import Finding, place
from ofrenda.scene.toml_reader import TomlFile

if TYPE_CHECKING:
    from ofrenda.scene.project import Project

SCENE_SUFFIX = ".scene.toml"

T = TypeVar("T")


def scene_stem(path: str) -> str:
    return posixpath.basename(path).removesuffix(".toml").removesuffix(".scene")


class Scene:
    def __init__(self, root: Node, path: str, source: TomlFile | None = None) -> None:
        self.root = root
        self.path = path  # within its project
        self.source = source  # gives problems their lines, while the nodes are as they were read
        self._shared: dict[Hashable, Any] = {}
        root.heads = self

    @property
    def is_prefab(self) -> bool:
        """Whether its file holds a branch for other scenes to instance, and not a level."""
        return not self.root.only_root

    def node(self, id: str | None) -> Node | None:
        return next((node for node in self.root.walk() if node.id == id), None)

    def files(self, project: Project) -> set[str]:
        """The project's files that this scene names."""
        return {path for node in self.root.walk() for path in node.files(project, self.path)}

    def problems(self, project: Project) -> Iterator[Problem]:
        self._shared.clear()
        for node in self.root.walk():
            for finding in node.findings(project, self.path):
                yield self._place(node, finding, project)

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` works out about the scene, made once for all the nodes' warnings in one check."""
        if key not in self._shared:
            self._shared[key] = make()
        value: T = self._shared[key]
        return value

    def _place(self, node: Node, finding: Finding, project: Project) -> Problem:
        if self.source:
            return place(finding, self.source, ("nodes", node.id) if node.parent else ())
        node_id = node.id if node.parent else None
        return Problem(project.files.label(self.path), finding.message, None, node_id, finding.severity)
