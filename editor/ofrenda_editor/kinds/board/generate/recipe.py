"""What generated boards are to be like: as a designer chooses, or after an example."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds, is_unharmable
from ofrenda.kinds.board.model.tokens import HOLES, OFFERING, RANDOM
from ofrenda.kinds.board.nodes.blocker_goals import LayerGoal
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.nodes.blocker_layout import PaintedBlocker
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.flow_layers import ConveyorLayer, WallLayer
from ofrenda.kinds.board.nodes.goals import CollectGoal, OfferingGoal, ScoreGoal, SpecialGoal
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.nodes.portals import PortalLayer
from ofrenda.kinds.board.nodes.spawners import Spawner
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.board.generate.blockers import Blockers
from ofrenda_editor.kinds.board.generate.flow import Conveyors, Offerings, Portals, Spawners, Walls
from ofrenda_editor.kinds.board.generate.goals import COLLECT, PAINTED, SCORE, SPECIALS
from ofrenda_editor.kinds.board.generate.mechanic import Mechanic
from ofrenda_editor.kinds.board.generate.shapes import footprint
from ofrenda_editor.kinds.board.generate.symmetry import MIXED, Mask, Symmetry, nearest_symmetry

SMALLEST, LARGEST = 5, 20
"""The sides of a board that can be generated."""

_NOT_INHERITED = {
    *("grid", "title", "seed", "refill", "target_win_rate", "one_star", "two_stars", "three_stars"),
    *("hidden", "locked", "links", "custom", "notes", "tags", "status"),
}
_GOAL_NAMES: dict[type[Any], str] = {
    LayerGoal: PAINTED,
    OfferingGoal: PAINTED,
    CollectGoal: COLLECT,
    SpecialGoal: SPECIALS,
    ScoreGoal: SCORE,
}


@dataclass(frozen=True)
class Recipe:
    """All that decides a set of boards, besides the seed and their targets."""

    size: Cell = (9, 9)
    varies_size: bool = True
    """Whether a board may be up to two cells narrower or lower."""
    symmetries: tuple[Symmetry, ...] = MIXED
    mechanics: tuple[Mechanic, ...] = ()
    most_mechanics: int = 3
    """On one board."""
    fewest_mechanics: int = 1
    is_gradual: bool = False
    """Whether the mechanics are brought in one by one."""
    known: frozenset[str] = frozenset()
    """The ids of mechanics that need no bringing in."""
    goals: frozenset[str] = frozenset({PAINTED, COLLECT})
    moves: tuple[int, int] = (15, 35)
    values: Mapping[str, Any] = field(default_factory=lambda: {"finale": True})
    """Of each board's root."""
    example: MatchBoard | None = None
    pins: frozenset[Cell] = frozenset()
    """The cells of `example` that stay as they are."""
    keeps_outline: bool = False
    """Whether the outline of `example` does."""

    @classmethod
    def like(cls, example: MatchBoard, project: Project, pins: frozenset[Cell] = frozenset()) -> "Recipe":
        mechanics = mechanics_of(example, project)
        outline, blockers = outline_of(example), blockers_of(example, project)
        covered = [footprint(each.kind.size, [each.at], outline) for each in blockers]
        width, height = (max(side, SMALLEST) for side in example.extent)
        moves = min(max(example.move_budget, 12), 100)
        return cls(
            size=(width, height),
            symmetries=(nearest_symmetry([outline, np.any([np.zeros_like(outline), *covered], axis=0)]),),
            mechanics=mechanics,
            most_mechanics=len(mechanics),
            fewest_mechanics=min(len(mechanics), 3),
            goals=frozenset(name for type, name in _GOAL_NAMES.items() if example.find_all(type)),
            moves=(max(10, round(moves * 0.7)), max(30, round(moves * 1.4))),
            values=inherited_values(example),
            example=example,
            pins=pins,
        )


def outline_of(board: MatchBoard) -> Mask:
    return ~np.isin(board.grid, HOLES)


def blockers_of(board: MatchBoard, project: Project) -> list[PaintedBlocker]:
    return [each for layer in board.find_all(CoverLayer) for each in layer.painted(blocker_kinds(project))]


def inherited_values(node: Node) -> dict[str, Any]:
    return {key: getattr(node, key) for key in node.properties if key not in _NOT_INHERITED and node.is_stated(key)}


def all_mechanics(project: Project) -> tuple[Mechanic, ...]:
    """In the order in which a campaign brings them in."""
    usable = {id: 0 for id, kind in blocker_kinds(project).items() if not is_unharmable(kind)}
    mechanics = [*_blockers(usable, project), Offerings(), Conveyors(), Portals(), Walls()]
    return tuple(sorted(mechanics, key=lambda mechanic: mechanic.teaching_order))


def mechanics_of(board: MatchBoard, project: Project) -> tuple[Mechanic, ...]:
    deepest = {each.kind.id: each.layers for each in sorted(blockers_of(board, project), key=lambda each: each.layers)}
    mechanics = list(_blockers(deepest, project))
    flows: dict[type[BoardLayer], Mechanic] = {ConveyorLayer: Conveyors(), PortalLayer: Portals(), WallLayer: Walls()}
    mechanics += [flow for type, flow in flows.items() if any(layer.marked() for layer in board.find_all(type))]
    if board.find_all(OfferingGoal):
        mechanics.append(Offerings())
    spawners = [each for each in board.find_all(Spawner) if each.piece not in (RANDOM, OFFERING)]
    return (*mechanics, *(Spawners(inherited_values(spawner)) for spawner in spawners[:1]))


def _blockers(most_layers: Mapping[str, int], project: Project) -> Iterator[Mechanic]:
    """What is buried lies under underlay of the same list, if it has any."""
    kinds, rows = blocker_kinds(project), project.table(BLOCKERS)
    covers = [kinds[id] for id in (*most_layers, *kinds) if kinds[id].sits == "under" and kinds[id].can_be_removed]
    cover = next((kind for kind in covers if kind.size == (1, 1)), None)
    for id, layers in most_layers.items():
        yield Blockers(kinds[id], rows[id].title, cover if kinds[id].sits == "buried" else None, layers)
