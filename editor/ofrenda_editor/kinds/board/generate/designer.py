"""Laying out boards to a recipe. Nothing here plays them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.checks import refilled_cells
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import Scene, scene_of
from ofrenda_editor.analysis.playtest.designer import Designer, Order
from ofrenda_editor.kinds.board.generate.composition import blemish
from ofrenda_editor.kinds.board.generate.goals import draw_goals
from ofrenda_editor.kinds.board.generate.likeness import Silhouette
from ofrenda_editor.kinds.board.generate.mechanic import Mechanic
from ofrenda_editor.kinds.board.generate.outlines import draw_outline, is_connected
from ofrenda_editor.kinds.board.generate.pins import Pins
from ofrenda_editor.kinds.board.generate.recipe import SMALLEST, Recipe, outline_of
from ofrenda_editor.kinds.board.generate.sketch import NoRoomError, Sketch
from ofrenda_editor.kinds.board.generate.syllabus import syllabus
from ofrenda_editor.kinds.board.generate.symmetry import Mask, Symmetry

LEAST_DISTANCE = 0.12
"""Any two boards differ in at least this share of the cells that are not pinned."""

_ROUNDS, _TRIES = 3, 50
_HEAVIEST_LESSON = 0.5
_CANDIDATES = 4
"""Of this many layouts, the least blemished is taken, or else the one that is least like the other boards."""
_NEIGHBOURS = 12
"""The boards before it whose outlines a new one tries not to have."""
_LEAST_REFILLED = 0.5
"""Of the cells that hold pieces at the start, the share that new ones must reach."""


class _Plan(NamedTuple):
    """What one board is to be like."""

    mechanics: list[Mechanic]
    density: float
    progress: float
    """How far into a campaign it is, from 0 to 1."""
    is_lesson: bool
    is_full: bool
    """Whether it is as heavy as it may be, so that only another goal can make it last longer."""


class _Layout(NamedTuple):
    """A board that may be chosen, with what it is judged by."""

    board: MatchBoard
    silhouette: Silhouette
    blemish: float


class BoardDesigner(Designer):
    """Lays out `count` boards, each unlike the project's, `others`, and all that it has laid out before."""

    def __init__(
        self,
        recipe: Recipe,
        project: Project,
        count: int,
        seed: int,
        others: Iterable[Node] = (),
        targets: Sequence[float] = (),
    ) -> None:
        """The boards' `targets` bear on where mechanics are brought in."""
        self.moves = recipe.moves
        self._recipe, self._project, self._count = recipe, project, count
        self._syllabus = syllabus(recipe, count, Random(seed), targets)
        self._pins = Pins(recipe.example, recipe.pins, project) if recipe.example and recipe.pins else None
        self._least_distance = LEAST_DISTANCE * (1 - self._pins.mask.mean() if self._pins else 1)
        roots = (scene.root for path in project.level_paths() if (scene := scene_at(path, project)))
        self._silhouettes = [Silhouette.of(board) for board in (*roots, *others) if isinstance(board, MatchBoard)]
        self._example_silhouette = Silhouette.of(recipe.example) if recipe.example else None
        self._rejection = ""
        """Why the last layout that got as far as a board was turned down."""

    @classmethod
    def like(
        cls, example: MatchBoard, project: Project, count: int, seed: int, pins: frozenset[Cell], others: Iterable[Node]
    ) -> Designer:
        return cls(Recipe.like(example, project, pins), project, count, seed, others)

    def draw(self, place: int, order: Order, nudge: float, rng: Random) -> Scene:
        progress = place / self._count if self._recipe.is_gradual else 0.5
        is_lesson = self._is_lesson(place)
        density = 0.25 + (0 if is_lesson else 0.4 * progress) + 0.3 * (0.6 - order.target) + nudge
        heaviest = _HEAVIEST_LESSON if is_lesson else 1
        self._rejection = tr("There is no room for its mechanics. Use a larger size, fewer mechanics or fewer pins.")
        mechanics = self._syllabus[place]
        fewest = min(self._recipe.fewest_mechanics, len(mechanics))
        is_too_hard = density < 0 and not all(each.is_slight for each in mechanics[:-1])  # even at its lightest
        most = max(len(mechanics) - 1 if is_too_hard else len(mechanics), fewest)
        for count in range(most, fewest - 1, -1):
            plan = _Plan(mechanics[:count], min(max(density, 0), heaviest), progress, is_lesson, density >= heaviest)
            if board := self._choose(self._layouts(plan, order, rng)):
                self._name_goals(board)
                return scene_of(board)
        raise OfrendaError.at(order.path, tr("No board could be laid out.") + " " + self._rejection)

    def _is_lesson(self, place: int) -> bool:
        """Whether that board brings a mechanic in, or comes before any."""
        met = self._recipe.known.union(each.id for board in self._syllabus[:place] for each in board)
        return self._recipe.is_gradual and (not met or any(each.id not in met for each in self._syllabus[place]))

    def _choose(self, layouts: Iterator[_Layout]) -> MatchBoard | None:
        while candidates := list(islice(layouts, _CANDIDATES)):
            candidates.sort(key=lambda each: (each.blemish, -self._novelty(each.silhouette)))
            for board, silhouette, _ in candidates:
                if self._is_sound(board):
                    self._silhouettes.append(silhouette)
                    return board
        return None

    def _layouts(self, plan: _Plan, order: Order, rng: Random) -> Iterator[_Layout]:
        for sketch in self._sketches(plan, rng):
            board = self._board(sketch, plan, order)
            silhouette = Silhouette.of(board)
            is_new = all(silhouette.distance(other) > self._least_distance for other in self._silhouettes)
            if is_new and silhouette != self._example_silhouette:
                yield _Layout(board, silhouette, blemish(sketch, plan.progress))
            else:
                self._rejection = tr("All are too like other boards. Allow more sizes or mechanics, or pin less.")

    def _sketches(self, plan: _Plan, rng: Random) -> Iterator[Sketch]:
        """Of each round, those without a blemish as they come, and then the others, the best first."""
        for _ in range(_ROUNDS):
            blemished = []
            for _ in range(_TRIES):
                with suppress(NoRoomError):
                    sketch = self._sketch(plan, rng)
                    if blemish(sketch, plan.progress):
                        blemished.append(sketch)
                    else:
                        yield sketch
            yield from sorted(blemished, key=lambda sketch: blemish(sketch, plan.progress))

    def _sketch(self, plan: _Plan, rng: Random) -> Sketch:
        symmetry, gravity = rng.choice(self._recipe.symmetries), self._recipe.values.get("gravity", "down")
        sketch = Sketch(self._outline(plan, symmetry, rng), symmetry, gravity, plan.density, rng)
        if self._pins:
            self._pins.paint(sketch)
        crowd = max(1, sum(0.5 if mechanic.is_slight else 1 for mechanic in plan.mechanics))
        for mechanic in sorted(plan.mechanics, key=lambda mechanic: mechanic.paint_order):
            mechanic.paint(sketch, crowd**-0.5)
        return sketch

    def _outline(self, plan: _Plan, symmetry: Symmetry, rng: Random) -> Mask:
        recipe = self._recipe
        if recipe.example and recipe.keeps_outline:
            return outline_of(recipe.example)
        cuts = (0, 0, 0, 1, 2) if recipe.varies_size and not self._pins else (0,)
        width, height = (max(side - rng.choice(cuts), min(side, SMALLEST + 2)) for side in recipe.size)
        outline = draw_outline(width, height, symmetry, rng, is_plain=plan.is_lesson)
        if self._pins and not is_connected(outline := self._pins.fitted(outline, symmetry)):
            self._rejection = tr("The pinned holes cut it in two. Pin fewer of them.")
            raise NoRoomError
        return outline

    def _board(self, sketch: Sketch, plan: _Plan, order: Order) -> MatchBoard:
        """Its ids follow from the seed and the layout, as all else does."""
        drawn = (order.path, sketch.rng.random(), sketch.grid.tolist())
        tag = hashlib.sha256(repr(drawn).encode()).hexdigest()[:8]
        board = MatchBoard(f"match-board-{tag}", **self._recipe.values, grid=sketch.grid, title=order.title)
        board.name = Scene(board, order.path).stem
        for index, (layer, grid, values) in enumerate(sketch.layers.values(), 1):
            board.add(layer(f"layer-{index}-{tag}", tr(layer.default_name), **values, grid=grid))
        for index, goal in enumerate(draw_goals(sketch, board, self._recipe.goals, is_brief=plan.is_full), 1):
            goal.id = goal.name = f"goal-{index}-{tag}"
            board.add(goal)
        return board

    def _name_goals(self, board: MatchBoard) -> None:
        nodes = (node for node in board.children if isinstance(node, GoalNode))
        for node, goal in zip(nodes, board.cached_rules(self._project).goals, strict=True):
            node.name = goal.title

    def _novelty(self, silhouette: Silhouette) -> float:
        """Beyond a point, more difference is no better: it would only favour odd boards."""
        of_cells = min((silhouette.distance(other) for other in self._silhouettes), default=1)
        of_outline = min((silhouette.outline_distance(other) for other in self._silhouettes[-_NEIGHBOURS:]), default=1)
        return min(of_cells, 0.25) + 2 * min(of_outline, 0.08)

    def _is_sound(self, board: MatchBoard) -> bool:
        if problem := next(scene_of(board).problems(self._project), None):
            self._rejection = problem.message
            return False
        rules = board.cached_rules(self._project)
        refilled = refilled_cells(rules, rules.painted) & rules.random_cells
        return refilled.bit_count() >= _LEAST_REFILLED * rules.random_cells.bit_count()
