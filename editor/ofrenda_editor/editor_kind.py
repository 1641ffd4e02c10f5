"""The descriptor of a kind of level in the editor. It imports no Qt, so the command line reads it too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from ofrenda.i18n import N_
from ofrenda.registry import Registry
from ofrenda.rules.level import LevelNode
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.record import Record
from ofrenda_editor.commands import COMMANDS, Command
from ofrenda_editor.exchange_formats import ExchangeFormats
from ofrenda_editor.lazy import Lazy

_SQUARES = Lazy("ofrenda_editor.viewport.lattice:Lattice")


class FileCommand(NamedTuple):
    """A command in FileSystem's menu that a panel carries out."""

    suffixes: tuple[str, ...]
    """Of the files that it applies to."""
    run: Lazy
    """Called with the panel and the file."""


class PanelKind(NamedTuple):
    """A panel below the viewport, as the window knows it before it is first shown."""

    title: str
    widget: Lazy
    """Its subclass of `Panel`."""
    room: int = 0
    """The height to which a file or a command makes the bottom panel grow, if it is of no use with less."""
    opens: Callable[[Path], bool] = lambda file: False
    """Whether a file is this panel's, when it is opened in FileSystem or dropped on the window."""
    file_commands: Mapping[str, FileCommand] = MappingProxyType({})
    """By the name of the command."""
    applies: Callable[[Node | None], bool] = lambda root: True
    """Whether it has a tab while a scene with that root, or none, is in front."""


class FileType(NamedTuple):
    """A kind's own sort of TOML file. The paths that it declares are rewritten when files move."""

    record: type[Record]
    """Declares its top-level keys."""
    rows: Mapping[str, type[Record]]
    """By the key of each table of rows in it: what declares one row."""
    check: Lazy
    """A function of a `Project` and a path, which gives that file's diagnostics."""
    align: Lazy | None = None
    """As `EditorKind.align`, for the `RowContents` of versions of such a file. It gives no notes."""


@dataclass(frozen=True)
class EditorKind:
    """All that a kind of level brings to the editor."""

    root: type[LevelNode]
    editor: Lazy
    """Its subclass of `LevelEditor`."""
    simulator: Lazy | None = None
    """Its subclass of `Simulator`, if bots can playtest it."""
    designer: Lazy | None = None
    """Its subclass of `Designer`, if its levels can be generated."""
    new_level: Lazy | None = None
    """A function of a `Project` and a path, which gives the root of a new scene, if that is not just `starter`."""
    new_prefab: Lazy | None = None
    """As `new_level`, for a blank prefab inside the level that previews it, if New Scene is to offer one."""
    commands: Mapping[str, Command] = field(default_factory=dict)
    panels: Mapping[str, PanelKind] = field(default_factory=dict)
    """They have tabs while one of its scenes is in front."""
    fields: Mapping[type[Any], Lazy] = field(default_factory=dict)
    """For its own classes of property: what makes a `Field` from the declaration and a `FieldContext`."""
    row_previews: Mapping[str, Lazy] = field(default_factory=dict)
    """By the name of a table: the `RowPreview` that the Data panel shows beside a row."""
    row_pictures: Mapping[str, Lazy] = field(default_factory=dict)
    """By the name of a table: what makes a row's icon from its id, the project and a side, if no one picture is it."""
    project_check: Lazy | None = None
    """A function of a `Project`, for what no one scene shows. It gives lists of `Diagnostic` by each scene's path."""
    project_notes: Lazy | None = None
    """A function of a `Project`, which gives sentences on what that check covered and what it assumed."""
    live_check: Lazy | None = None
    """The subclass of `LiveCheck` that keeps the same answer up to date in the editor."""
    file_types: Mapping[str, FileType] = field(default_factory=dict)
    """By suffix, in lower case."""
    instance_commands: Mapping[str, Lazy] = field(default_factory=dict)
    """By the name of one of `commands`: a function of a `Document` and the selected instances of prefabs."""
    scene_commands: Mapping[str, Lazy] = field(default_factory=dict)
    """By the name of one of `commands`, for the Edit menu: a function of a `ScenePage` and the `Workspace`."""
    project_commands: Mapping[str, Lazy] = field(default_factory=dict)
    """By the name of one of `commands`, for the Scene menu, whatever is open: a function of the `SceneTabs`."""
    lattice: Lazy = _SQUARES
    """The subclass of `Lattice` that lays its cells out where versions of a scene are compared."""
    align: Lazy | None = None
    """A function of the base, ours and theirs, each as `SceneContents`, which it changes so that a value means the
    same in all three. It gives notes for the designer, and may raise `Unmergeable`."""
    outdated: Lazy | None = None
    """A function of a `Project` and its `Repository`, which gives each `OutdatedScene` that a merge has left."""
    exchange: ExchangeFormats = field(default_factory=ExchangeFormats)
    level_order: Callable[[Any], list[str]] | None = None
    """For a kind that leads through other levels: given its root node, their paths in the order of play."""
    pilot: Lazy | None = None
    """Its subclass of `Pilot`, which plays it for `explore`. Without one, the best bot of its `simulator` does."""


EDITOR_KINDS: Registry[type[Any], EditorKind] = Registry(N_("Kinds of level"))
PANELS: Registry[str, PanelKind] = Registry(N_("Panels"))
FIELDS: Registry[type[Any], Lazy] = Registry(N_("Fields of the Inspector"))
ROW_PREVIEWS: Registry[str, Lazy] = Registry(N_("Previews of rows"))
ROW_PICTURES: Registry[str, Lazy] = Registry(N_("Pictures of rows"))


def register_editor_kind(kind: EditorKind) -> None:
    EDITOR_KINDS.add(kind.root, kind)
    COMMANDS.add_all(kind.commands)
    for name, panel in kind.panels.items():
        PANELS.add(name, panel._replace(applies=lambda root: isinstance(root, kind.root)))
    FIELDS.add_all(kind.fields)
    ROW_PREVIEWS.add_all(kind.row_previews)
    ROW_PICTURES.add_all(kind.row_pictures)


def editor_for(root: Node) -> Lazy:
    """The class of `LevelEditor` for a scene. A kind that brings none is shown, and edited in the Inspector."""
    kind = EDITOR_KINDS.for_class(type(root))
    return kind.editor if kind else Lazy("ofrenda_editor.viewport.grid_editor:GridEditor")


def lattice_for(root: Node) -> Lazy:
    kind = EDITOR_KINDS.for_class(type(root))
    return kind.lattice if kind else _SQUARES


def new_level(root: type[LevelNode], project: Project, path: str) -> LevelNode:
    """What a new scene of that kind holds, at that path of `project`."""
    kind = EDITOR_KINDS.for_class(root)
    level: LevelNode = kind.new_level(project, path) if kind and kind.new_level else root.starter()
    return level


def file_type_of(path: str) -> FileType | None:
    """None if the file is no kind's own."""
    for kind in EDITOR_KINDS.values():
        for suffix, file_type in kind.file_types.items():
            if path.lower().endswith(suffix):
                return file_type
    return None
