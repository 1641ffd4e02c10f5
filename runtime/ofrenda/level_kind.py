"""The descriptor of a kind of level. The built-in kinds and installed ones register through it alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ofrenda.audio.library import SOUNDS
from ofrenda.audio.synth import Recipe
from ofrenda.i18n import N_
from ofrenda.registry import Entries, Registry
from ofrenda.rules.buttons import BUTTONS, Button, with_pad_buttons
from ofrenda.rules.events import Event, text_fields
from ofrenda.rules.labels import Label, flatten_labels
from ofrenda.rules.level import Level, LevelNode
from ofrenda.rules.travel import PlainData
from ofrenda.scene.expressions.tree import Scope
from ofrenda.scene.node import Node, node_type
from ofrenda.scene.project import Project
from ofrenda.scene.tables import TABLES, Table
from ofrenda.theme.library import add_pictures
from ofrenda.view.presenter import Drawing, LevelView, Presenter


@dataclass(frozen=True)
class LevelKind:
    """All that a kind of level brings to the runtime."""

    root: type[LevelNode]
    """The node at the top of its scenes, which starts its rules."""
    view: Callable[[], LevelView]
    """Called when a level is first drawn, so that commands that draw nothing need not import the drawing code."""
    level: type[Level] | None = None
    """The class of its levels in play. The editor shows their state under the labels that it declares."""
    labels: Mapping[str, Label | str] = field(default_factory=dict)
    """The labels of any other keys, such as the fields of its events."""
    id_names: Mapping[str, str] = field(default_factory=dict)
    """The words for the ids in its state that no table or node has, such as those of colours."""
    nodes: Sequence[type[Node]] = ()
    tables: Sequence[Table[Any]] = ()
    art: Path | None = None
    """A folder of SVG files. `pieces/r.svg` in it is the picture `pieces/r`."""
    sounds: Mapping[str, Recipe] = field(default_factory=dict)
    buttons: Mapping[str, Button] = field(default_factory=dict)
    """Those that it reads, beyond the ones that every kind has."""
    expectation_readers: Mapping[str, Callable[[Any, Level, Project], Any]] = field(default_factory=dict)
    """By a key of its state: turns what a replay's `[expect]` says into the form that the state has."""
    party_scope: Callable[[Project, PlainData], Scope] | None = None
    """If its levels have a `party_state`: reads one, for conditions on the game's variables and items."""
    entries: Sequence[Entries] = ()
    """What it adds to any other registry, such as its bots."""
    event_subjects: Callable[[Event, Any], Iterable[tuple[str, str]]] = lambda event, level: text_fields(event)
    """From an event and its level: each `field` and `value` by which it may meet a `CoveragePoint`."""

    @cached_property
    def all_labels(self) -> dict[str, Label]:
        """The label of each key of its state and events."""
        return flatten_labels(self.labels) | (self.level.state_labels() if self.level else {})


KINDS: Registry[type[Any], LevelKind] = Registry(N_("Kinds of level"))
"""By the class of the root node."""


def register_kind(kind: LevelKind) -> None:
    KINDS.add(kind.root, kind)
    for node in (kind.root, *kind.nodes):
        node_type(node)
    TABLES.add_all({table.name: table for table in kind.tables})
    SOUNDS.add_all(kind.sounds)
    BUTTONS.add_all(with_pad_buttons(kind.buttons))
    if kind.art:
        add_pictures(kind.art)
    for registry, entries in kind.entries:
        registry.add_all(entries)


def kind_of(root: LevelNode) -> LevelKind:
    """A subclass of a kind's root node belongs to that kind."""
    if kind := KINDS.for_class(type(root)):
        return kind
    raise LookupError(f"{root.type_name} is the root of no kind of level. Pass a LevelKind to `register_kind`.")


def drawing_of(root: LevelNode, project: Project) -> Drawing:
    return kind_of(root).view().drawing(root, project)


def presenter_of(root: LevelNode, level: Level, project: Project) -> Presenter:
    return kind_of(root).view().presenter(root, level, project)
