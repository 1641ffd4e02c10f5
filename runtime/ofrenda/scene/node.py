"""Nodes, and the registry of their types."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.registry import Registry
from ofrenda.scene.coverage import Bounds, CoveragePoint
from ofrenda.scene.links import Links
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Data, Flag, Point, clamp_coordinate
from ofrenda.scene.record import Record
from ofrenda.scene.storage import rebased

T = TypeVar("T")
N = TypeVar("N", bound="Node")

NODE_TYPES: Registry[str, type[Node]] = Registry(N_("Node types"))


class Change(NamedTuple):
    """A new value for one property of one node."""

    node: Node
    key: str
    value: Any


class InstanceFit(NamedTuple):
    """How an instance is adapted to a level that differs from the one that its prefab was made in."""

    changes: Sequence[Change] = ()
    scale: float = 1
    """How many times as large the level's cells are."""
    offset: tuple[float, float] = (0, 0)
    """How far the instance must stand from its scaled position."""


def node_type(cls: type[N]) -> type[N]:
    """Make a class available to files and to the editor, under its own name."""
    if (earlier := NODE_TYPES.get(cls.__name__)) and earlier.is_replaceable:
        del NODE_TYPES[cls.__name__]
    NODE_TYPES.add(cls.__name__, cls)
    return cls


def in_words(class_name: str) -> str:
    """`BlockerGoal` as "Blocker goal", and `NPCSpawner` as "NPC spawner"."""
    words = re.split(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", class_name.strip("_"))
    return " ".join([words[0], *(word.lower() if word.istitle() else word for word in words[1:])])


def new_id(stem: str) -> str:
    """An id that no other branch of the project will come up with: `chest-k3f9x2qa`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", stem).lower()
    return f"{words}-" + "".join(secrets.choice("abcdefghijklmnopqrstuvwxyz0123456789") for _ in range(8))


def is_generated(id: str) -> bool:
    """Whether it looks like the work of `new_id`, and so means nothing to a reader."""
    return bool(re.search(r"-[a-z0-9]{8}$", id))


@dataclass
class Inheritance:
    """The values that a node inherits from a prefab, and which of them it overrides."""

    values: dict[str, Any]
    home: tuple[float, float]
    """Where the node stands in the file that defines it."""
    is_inner: bool
    """False for the top of an instance, which this scene places and names."""
    reference: str = ""
    """On the top of an instance: the prefab, as this scene would name it."""
    sources: Mapping[str, bytes | None] = field(default_factory=dict)
    """On the top of an instance: the files that it was made from, as they then were."""
    overrides: set[str] = field(default_factory=set)

    def copy(self) -> Inheritance:
        return Inheritance(self.values, self.home, self.is_inner, self.reference, self.sources, set(self.overrides))


class OwnerScene(Protocol):
    """What a node may ask of the `Scene` that it is in. `scene_of` gives the whole of it."""

    path: str
    root: Node
    is_prefab: bool

    @property
    def stem(self) -> str: ...

    @property
    def key(self) -> str: ...

    @property
    def top(self) -> Node: ...

    def node(self, id: str | None) -> Node | None: ...

    def files(self, project: ProjectFiles) -> set[str]: ...

    def locate(self, node: Node, diagnostic: Diagnostic, project: ProjectFiles) -> Diagnostic: ...

    def shared(self, key: Hashable, make: Callable[[], T]) -> T: ...


class Node(Record):
    """One element of a scene's tree, with an id, a name, properties and children."""

    summary: ClassVar[str] = N_("Holds other nodes, to keep the tree tidy.")
    icon: ClassVar[str] = "folder-outline"
    """A Material Design Icons name."""
    root_type: ClassVar[str] = ""
    """The kind of level in which this node means something; empty for any."""
    only_root: ClassVar[bool] = False
    is_replaceable: ClassVar[bool] = False
    """Whether a plug-in's type of the same name takes its place with no warning: the plug-in may be the older."""
    emits: ClassVar[Mapping[str, str]] = {}
    """The signals that `links` may start from, each with its label."""
    accepts: ClassVar[Mapping[str, str]] = {}
    """The actions that another node's `links` may ask of this one, each with its label."""
    coverage: ClassVar[tuple[CoveragePoint, ...]] = ()
    """What a suite of replays should do with every node of this type."""

    hidden = Flag(N_("Hidden"), N_("Whether the editor leaves it, and all below it, out of the viewport."), False)
    locked = Flag(N_("Locked"), N_("Whether the editor's tools leave it, and all below it, alone."), False)
    links = Links(N_("Signals"), N_("What other nodes do when something happens to this one."))
    custom = Data(N_("Custom"), N_("Properties of your own, which play ignores."))

    def __init__(self, id: str = "", name: str = "", **values: Any) -> None:
        super().__init__(**values)
        self.id = id
        self.name = name or id
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.root_of: OwnerScene | None = None
        """The scene whose root this node is. None on every other node."""
        self.inheritance: Inheritance | None = None

    @classmethod
    def create(cls, name: str = "", **values: Any) -> Self:
        return cls(new_id(cls.__name__), name or cls.type_title(), **values)

    @classmethod
    def type_label(cls) -> str:
        """What the editor calls this type, in English. Files and commands use `type_name`."""
        return in_words(cls.__name__)

    @classmethod
    def type_title(cls) -> str:
        """`type_label`, in the user's language."""
        return tr(cls.type_label())

    @classmethod
    def starter(cls) -> Self:
        """The root node, with its children, that a new scene of this kind starts with."""
        return cls.create()

    @classmethod
    def fits_under(cls, root: Node) -> bool:
        return not cls.only_root and cls.root_type in ("", root.type_name)

    @property
    def type_name(self) -> str:
        return type(self).__name__

    @property
    def root(self) -> Node:
        return self.parent.root if self.parent else self

    @property
    def scene(self) -> OwnerScene:
        scene = self.root.root_of
        if scene is None:
            raise LookupError(f"{self.id} is in no scene")
        return scene

    @property
    def origin(self) -> tuple[float, float]:
        """Where this node is in its scene, and so where its children's positions count from."""
        return self.parent.origin if self.parent else (0.0, 0.0)

    @property
    def is_inner(self) -> bool:
        """Whether a prefab put it here."""
        return self.inheritance is not None and self.inheritance.is_inner

    @property
    def full_name(self) -> str:
        """With that of its instance, if a prefab put it here: every instance has one of the same name."""
        instance = next((node for node in self.ancestors() if not node.is_inner), None)
        return f"{instance.name}/{self.name}" if self.is_inner and instance else self.name

    @property
    def is_instance(self) -> bool:
        """Whether it is the top of an instance that this scene places."""
        return self.inheritance is not None and not self.inheritance.is_inner

    def put(self, key: str, value: Any) -> None:
        super().put(key, value)
        if self.inheritance:
            self.inheritance.overrides.add(key)

    def fallback(self, key: str) -> Any:
        default = super().fallback(key)
        return self.inheritance.values.get(key, default) if self.inheritance else default

    def is_stated(self, key: str) -> bool:
        return key in self.inheritance.overrides if self.inheritance else super().is_stated(key)

    def revert(self, key: str) -> None:
        self.values[key] = self.properties[key].copy(self.fallback(key))
        if self.inheritance:
            self.inheritance.overrides.discard(key)

    def load_errors(self) -> Iterator[Diagnostic]:
        """Ways in which this node contradicts the rest of its tree so badly that the file is refused."""
        return iter(())

    def instance_warnings(self, instance: Node, project: Any) -> Iterator[Diagnostic]:
        """On a root: the ways in which an instance in its scene does not suit it. `project` is as in `warnings`."""
        return iter(())

    def fit_instance(self, instance: Node, made_in: Node) -> InstanceFit:
        """On a root: how to adapt `instance`, whose prefab has the root `made_in`, to this level."""
        return InstanceFit()

    def fit_pasted(self, source: Node) -> list[Change]:
        """On a root: the changes that adapt the nodes under `source`, the clipboard's root, to this level."""
        return []

    def mechanics(self, project: Any) -> Iterable[str]:
        """The names of what it asks a player to learn, for the table of levels. Subclasses get the whole `Project`."""
        return ()

    def coverage_points(self, project: Any) -> Iterable[CoveragePoint]:
        """What a suite of replays should do with this one. Subclasses get the whole `Project`."""
        return self.coverage

    @property
    def map_bounds(self) -> Bounds | None:
        """Where to mark it on a picture of its scene, if anywhere."""
        return None

    def changes_for(self, key: str, value: Any) -> list[Change]:
        """All that must change if the property `key` is to become `value`."""
        return [Change(self, key, value)]

    def local_values(self) -> dict[str, Any]:
        """The values with which a node that has no prefab would be the same as this one."""
        return dict(self.values)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the file's order."""
        yield self
        for child in self.children[:]:
            if child.children:
                yield from child.walk()
            else:
                yield child

    def find_all(self, kind: type[N]) -> list[N]:
        return [node for node in self.walk() if isinstance(node, kind)]

    def add(self, child: N, index: int | None = None) -> N:
        child.parent = self
        self.children.insert(len(self.children) if index is None else index, child)
        return child

    def snapshot(self) -> Callable[[], Self]:
        """Gives a copy of this branch as it is now. Taking it is quick; the slow part can be left to another thread."""
        parts = [
            (node, node.__dict__.copy(), node.copied_values(), node.inheritance and node.inheritance.copy())
            for node in self.walk()
        ]

        def build() -> Any:
            clones: dict[Node, Any] = {}
            for node, attributes, values, inheritance in parts:
                clones[node] = clone = object.__new__(type(node))
                clone.__dict__ = attributes | {
                    "values": values,
                    "inheritance": inheritance,
                    "children": [],
                    "root_of": None,
                }
                clone.parent = None
                if node is not self:
                    clones[attributes["parent"]].add(clone)
            return clones[self]

        return build

    def clone(self) -> Self:
        """A copy of this branch, with the same ids and no parent, that later edits do not reach."""
        return self.snapshot()()

    def retarget(self, new_id: Callable[[str], str]) -> None:
        """Follow the nodes that this one names to their new ids."""
        self._convert(lambda key, value: self.properties[key].retargeted(value, new_id))

    def rebase(self, old_referrer: str, new_referrer: str) -> None:
        """Keep naming the same files from another file."""
        self._convert(lambda key, value: self.properties[key].rebased(value, old_referrer, new_referrer))
        if self.inheritance:
            self.inheritance.reference = rebased(self.inheritance.reference, old_referrer, new_referrer)

    def _convert(self, convert: Callable[[str, Any], Any]) -> None:
        self.values = {key: convert(key, value) for key, value in self.values.items()}
        if self.inheritance:
            self.inheritance.values = {key: convert(key, value) for key, value in self.inheritance.values.items()}


def outermost(nodes: Iterable[N]) -> list[N]:
    """Those of `nodes` that are not below another of them."""
    chosen = dict.fromkeys(nodes)
    return [node for node in chosen if not any(above in chosen for above in node.ancestors())]


class Placed(Node):
    """A node with a position in its scene."""

    position = Point(N_("Position"), N_("The node's centre, counted from its parent's."), (0.0, 0.0), unit=N_("px"))

    @property
    def origin(self) -> tuple[float, float]:
        x, y = self.parent.origin if self.parent else (0.0, 0.0)
        dx, dy = self.position
        return x + dx, y + dy

    def moved_by(self, dx: float, dy: float) -> Change:
        x, y = self.position
        return Change(self, "position", (clamp_coordinate(x + dx), clamp_coordinate(y + dy)))


class Group(Placed):
    """A node that only holds others, and moves them together."""

    summary = N_("Holds other nodes, and moves them together.")
    icon = "select-group"
