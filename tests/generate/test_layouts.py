from itertools import combinations
from random import Random

import numpy as np
import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.board.nodes.blocker_goals import BlockerGoal
from ofrenda.kinds.board.nodes.exits import ExitLayer
from ofrenda.kinds.board.nodes.flow_layers import ConveyorLayer, WallLayer
from ofrenda.kinds.board.nodes.goals import CollectGoal
from ofrenda.kinds.board.nodes.portals import PortalLayer
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.analysis.playtest.designer import Order
from ofrenda_editor.kinds.board.generate.designer import LEAST_DISTANCE, BoardDesigner
from ofrenda_editor.kinds.board.generate.likeness import Silhouette
from ofrenda_editor.kinds.board.generate.outlines import is_connected, patches
from ofrenda_editor.kinds.board.generate.recipe import Recipe, all_mechanics, blockers_of, mechanics_of, outline_of
from ofrenda_editor.kinds.board.generate.shapes import footprint
from ofrenda_editor.kinds.board.generate.syllabus import syllabus
from ofrenda_editor.kinds.board.generate.symmetry import MIRROR, SYMMETRIES
from tests.support import SCENE, board_text, node_text, project_of

OWN_BLOCKERS = """
[crate]
size = [2, 2]
layers = 3

[coin]
sits = "buried"
size = [2, 1]

[moss]
sits = "under"
"""


def grid(marks=None):
    return "\n".join(" ".join((marks or {}).get((x, y), ".") for x in range(8)) for y in range(8))


def example_project(nodes="", cells=None, **properties):
    scene = board_text(grid(cells), nodes or node_text("goal", "ScoreGoal"), **properties)
    return project_of(scene, blockers=OWN_BLOCKERS)


def layer(type, marks):
    return node_text(type.lower(), type) + f"grid = '''\n{grid(marks)}\n'''\n"


def draw(recipe, project, count, seed=0):
    designer = BoardDesigner(recipe, project, count, seed)
    order = Order("new.scene.toml", "New", 0.6)
    return [designer.draw(place, order, 0, Random(f"{seed} {place}")).root for place in range(count)]


def like(project, pins=()):
    return Recipe.like(project.load_scene(SCENE).root, project, frozenset(pins))


@pytest.fixture(scope="module")
def campaign():
    project = example_project()
    return project, draw(Recipe(mechanics=all_mechanics(project), is_gradual=True), project, 30)


def covered(board, project, *sits):
    """The cells of each kind of blocker that sits so."""
    blockers = [each for each in blockers_of(board, project) if each.kind.sits in sits]
    places = {each.kind: [b.at for b in blockers if b.kind == each.kind] for each in blockers}
    return [footprint(kind.size, corners, outline_of(board)) for kind, corners in places.items()]


def test_no_board_of_a_campaign_is_scattered_cluttered_or_late_and_bare(campaign):
    project, boards = campaign
    for place, board in enumerate(boards):
        top, under = covered(board, project, "cell", "piece", "over"), covered(board, project, "under")
        for shape in top:
            assert shape.sum() <= 2 or all(patch.sum() > 1 for patch in patches(shape))
        assert sum((a & b).sum() for a in top for b in under) <= 4
        assert sum(shape.sum() for shape in top) <= 0.55 * outline_of(board).sum()
        if place >= 15:
            belts = sum(len(layer.marked()) for layer in board.find_all(ConveyorLayer))
            assert belts + np.any([*top, *under], axis=0).sum() >= 0.15 * outline_of(board).sum()


def test_a_lesson_that_is_too_short_gets_another_goal_and_its_portals_stay_in_sight():
    project = example_project()
    mechanics = tuple(each for each in all_mechanics(project) if each.id in ("clay", "+portals"))
    designer = BoardDesigner(Recipe(mechanics=mechanics, is_gradual=True, known=frozenset({"clay"})), project, 2, 0)
    for seed in range(6):
        board = designer.draw(0, Order("new.scene.toml", "New", 0.6), 1, Random(seed)).root
        (pots,), (portals,) = covered(board, project, "cell"), board.find_all(PortalLayer)
        assert board.find_all(CollectGoal)
        assert pots.sum() < 0.4 * outline_of(board).sum()
        assert not any(pots[y, x] for x, y in portals.marked())


def test_no_board_is_left_to_slight_mechanics():
    recipe = Recipe(mechanics=all_mechanics(example_project()), is_gradual=True)
    for seed in range(5):
        boards = filter(None, syllabus(recipe, 50, Random(seed)))
        assert not any(all(each.is_slight for each in board) for board in boards)


def test_a_campaign_has_every_mechanic_in_sound_boards_that_differ(campaign):
    project, boards = campaign
    mechanics = all_mechanics(project)
    used = {mechanic.id for board in boards for mechanic in mechanics_of(board, project)}
    assert used >= {each.id for each in mechanics if not each.family} | {"crate", "coin", "moss", "flute"}
    for board in boards:
        assert list(board.scene.problems(project)) == []
        assert is_connected(outline_of(board))
    silhouettes = map(Silhouette.of, [*boards, project.load_scene(SCENE).root])
    assert min(a.distance(b) for a, b in combinations(silhouettes, 2)) > LEAST_DISTANCE


@pytest.mark.parametrize("symmetry", SYMMETRIES, ids=lambda symmetry: symmetry.title)
def test_the_outline_and_the_blockers_have_the_symmetry_and_the_goals_ask_for_them(symmetry):
    project = example_project()
    mechanics = tuple(each for each in all_mechanics(project) if each.id in ("crate", "clay", "moss"))
    recipe = Recipe((8, 9), False, (symmetry,), mechanics, goals=frozenset({"painted"}))
    for board in draw(recipe, project, 3):
        outline, blockers = outline_of(board), blockers_of(board, project)
        kinds = {each.kind for each in blockers}
        shapes = [footprint(kind.size, [b.at for b in blockers if b.kind == kind], outline) for kind in kinds]
        assert board.extent == (8, 9)
        assert symmetry.misfit([outline, *shapes]) == 0
        assert {goal.kind for goal in board.find_all(BlockerGoal)} == {kind.id for kind in kinds} != set()


def test_mechanics_are_brought_in_one_by_one_and_then_practised():
    mechanics = all_mechanics(example_project())[:6]
    boards = syllabus(Recipe(mechanics=mechanics, is_gradual=True), 30, Random(0))
    debuts = [next(place for place, board in enumerate(boards) if mechanic in board) for mechanic in mechanics]
    assert boards[0] == []
    assert debuts == sorted(set(debuts))
    assert [len(boards[at]) for at in debuts] == [1 + each.is_slight for each in mechanics]
    assert all(boards[at][0] == each == boards[at + 1][0] for at, each in zip(debuts, mechanics, strict=True))


def test_no_mechanic_is_brought_in_on_the_hardest_board_of_a_tooth():
    mechanics = tuple(each for each in all_mechanics(example_project()) if not each.family)[:18]
    boards = syllabus(Recipe(mechanics=mechanics, is_gradual=True), 50, Random(0), [0.9, 0.8, 0.7, 0.6, 0.5] * 10)
    debuts = [next(place for place, board in enumerate(boards) if mechanic in board) for mechanic in mechanics]
    assert [place for place in debuts if place % 5 == 4] == []
    assert all(boards[at][0] == each == boards[at + 1][0] for at, each in zip(debuts, mechanics, strict=True))


def test_underlay_that_only_spreads_is_kept_from_buried_objects():
    mechanics = tuple(each for each in all_mechanics(example_project()) if each.id in ("petals", "coin", "clay"))
    boards = {frozenset(each.id for each in board) for board in syllabus(Recipe(mechanics=mechanics), 30, Random(0))}
    assert {frozenset({"petals", "clay"}), frozenset({"coin", "clay"})} <= boards
    assert not any({"petals", "coin"} <= board for board in boards)


def test_boards_take_after_an_example_and_keep_its_pinned_cells():
    nodes = layer("BlockerLayer", {(3, 5): "crate:2", (0, 4): "1", (7, 4): "1"}) + layer("WallLayer", {(1, 1): "r"})
    project = example_project(nodes + node_text("goal", "BlockerGoal"), {(1, 1): "r*", (0, 7): "#"}, colors=4)
    recipe = like(project, [(4, 6), (1, 1), (0, 7), (0, 0)])
    assert recipe.symmetries == (MIRROR,)
    for board in draw(recipe, project, 4):
        blockers = {(each.kind.id, each.at, each.layers) for each in blockers_of(board, project)}
        assert (board.colors, board.extent) == (4, (8, 8))
        assert [board.grid[1, 1], board.grid[7, 0], board.grid[0, 0]] == ["r*", "#", "."]
        assert ("crate", (3, 5), 2) in blockers
        assert {(id, layers) for id, _, layers in blockers} == {("crate", 2), ("clay", 1)}
        assert any(walls.grid[1, 1] == "r" for walls in board.find_all(WallLayer))


@pytest.mark.parametrize(("gravity", "turns"), [("down", 0), ("left", 1), ("up", 2), ("right", 3)])
def test_offerings_start_upstream_of_their_exits(gravity, turns):
    project = example_project(node_text("goal", "OfferingGoal"), gravity=repr(gravity))
    (board,) = draw(like(project), project, 1)
    pieces, exits = np.rot90(board.grid, turns), np.rot90(board.find_all(ExitLayer)[0].grid, turns)
    starts = np.argwhere(pieces == "$").tolist()
    assert starts
    assert all(set(pieces[:y, x]) <= {"#"} and "x" in exits[y + 1 :, x] for y, x in starts)


def test_the_seed_decides_the_files():
    project = example_project()
    recipe = Recipe(mechanics=all_mechanics(project))
    first, again, other = ([write_scene(b.scene) for b in draw(recipe, project, 2, seed)] for seed in (1, 1, 2))
    assert first == again != other


def test_a_board_that_cannot_be_laid_out_says_why():
    project = example_project()
    with pytest.raises(OfrendaError, match="too like other boards"):
        draw(like(project, np.ndindex(8, 8)), project, 1)
    with pytest.raises(OfrendaError, match="8,2 is outside the board, which is 8×8"):
        draw(like(project, [(8, 2)]), project, 1)
