"""What the children of a board share: their base class, and the draft of the rules that each adds to."""

from dataclasses import dataclass, field
from typing import Protocol, cast

from ofrenda.kinds.board.model.bits import NOTHING, Bits, Geometry
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.rules.setup import BoardRules, Lesson
from ofrenda.kinds.board.rules.supply import RefillScript, SpawnRule
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project


@dataclass
class BoardDraft:
    """A board's rules while they are being gathered. Each child adds its part, in the order of the tree."""

    geometry: Geometry
    cover: CellLayers = field(default_factory=CellLayers)
    exits: Bits = NOTHING
    portals: dict[Bits, Bits] = field(default_factory=dict)
    """Entrance to exit."""
    spawners: Bits = NOTHING
    spawn_rules: list[SpawnRule] = field(default_factory=list)
    refill_scripts: list[RefillScript] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)


class BoardRoot(Protocol):
    """What a child may ask of the `MatchBoard` that it is in."""

    @property
    def extent(self) -> tuple[int, int]: ...

    def checked_rules(self, project: Project) -> BoardRules: ...


class BoardPart(Node):
    """A node that means something only in a board."""

    root_type = "MatchBoard"

    @property
    def board(self) -> BoardRoot:
        return cast(BoardRoot, self.root)

    def checked_rules(self, project: Project) -> BoardRules:
        return self.board.checked_rules(project)

    def add_to_draft(self, draft: BoardDraft) -> None:
        """Add this node's part of the board's rules."""

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return []
