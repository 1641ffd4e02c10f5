"""What the children of a board share: their base class, and the draft of the rules that each adds to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol, cast

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry
from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.nodes.blocker_layout import PaintedBlocker
from ofrenda.kinds.board.rules.setup import BoardRules, TutorialHint
from ofrenda.kinds.board.rules.supply import RefillScript, SpawnRule
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project


@dataclass
class BoardDraft:
    """A board's rules while they are being gathered. Each child adds its part, in the order of the tree."""

    geometry: Geometry
    blocker_kinds: Mapping[str, BlockerKind]
    blockers: list[PaintedBlocker] = field(default_factory=list)
    exits: Bits = NO_CELLS
    portals: dict[Bits, Bits] = field(default_factory=dict)
    """Entrance to exit."""
    gravity: dict[Bits, Direction] = field(default_factory=dict)
    """Of the cells that have their own."""
    conveyors: dict[Bits, Direction] = field(default_factory=dict)
    wrapping: Bits = NO_CELLS
    """The conveyors from which a belt's last piece returns to its first cell."""
    spawners: Bits = NO_CELLS
    spawn_rules: list[SpawnRule] = field(default_factory=list)
    refill_scripts: list[RefillScript] = field(default_factory=list)
    tutorial_hints: list[TutorialHint] = field(default_factory=list)


class BoardRoot(Protocol):
    """What a child may ask of the `MatchBoard` that it is in."""

    @property
    def extent(self) -> tuple[int, int]: ...

    def cached_rules(self, project: Project) -> BoardRules: ...


class BoardChild(Node):
    """A node that means something only in a board."""

    root_type = "MatchBoard"

    @property
    def board(self) -> BoardRoot:
        return cast(BoardRoot, self.root)

    def cached_rules(self, project: Project) -> BoardRules:
        return self.board.cached_rules(project)

    def add_to_draft(self, draft: BoardDraft) -> None:
        """Add this node's part of the board's rules."""

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return []
