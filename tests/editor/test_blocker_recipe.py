"""The code in `docs/contributing/blocker.md`, registered as that page says."""

import re
from dataclasses import replace

import pytest

from ofrenda.kinds.board.kind import BOARD
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.rules.level import Swap
from ofrenda.level_kind import KINDS, register_kind
from ofrenda.scene.node import NODE_TYPES
from ofrenda.theme.library import PICTURES
from tests.board.support import layer
from tests.support import ROOT, board_text, node_text, of_type, problems, start

PIECES = "r r g r\ng b y o\ny o b p"
GOAL = node_text("goal", "CrateGoal")
SWAP = Swap((2, 0), (3, 0))


def code_block(language):
    page = (ROOT / "docs/contributing/blocker.md").read_text("utf-8")
    return re.search(rf"(?s)```{language}\n(.*?)```", page)[1]


@pytest.fixture(autouse=True)
def crate_layer(tmp_path):
    (tmp_path / "art/cover").mkdir(parents=True)
    for layers in (1, 2):
        (tmp_path / f"art/cover/crate{layers}.svg").write_text(code_block("svg"))
    module = {"__name__": "crates"}
    exec(code_block("python"), module)
    before = [(registry, dict(registry)) for registry in (KINDS, NODE_TYPES, PICTURES)]
    register_kind(replace(BOARD, nodes=(module["CrateLayer"], module["CrateGoal"]), art=tmp_path / "art"))
    yield module["CrateLayer"]
    for registry, entries in before:
        registry.clear()
        registry.update(entries)


def hits(events):
    return [(event.kind, event.at, event.layers_left) for event in of_type(events, "broken")]


def test_a_match_beside_crates_takes_one_layer_off_each():
    level = start(board_text(PIECES, layer("CrateLayer", ". . . .\n1 2 . .\n. . . .") + GOAL, refill=False))
    assert hits(level.tick([SWAP])) == [("crate", (0, 1), 0), ("crate", (1, 1), 1)]
    (goal,) = level.engine.rules.goals
    assert (goal.progress(level.engine.tally), goal.target, goal.picture) == (1, 2, "cover/crate1")


def test_crates_and_clay_are_counted_apart_and_the_last_crate_wins():
    nodes = layer("CrateLayer", ". . . .\n1 . . .\n. . . .") + layer("BlockerLayer", ". . . .\n. 1 . .\n. . . .")
    level = start(board_text(PIECES, nodes + GOAL, refill=False))
    earlier = level.copy()
    assert hits(level.tick([SWAP])) == [("clay", (1, 1), 0), ("crate", (0, 1), 0)]
    assert (level.engine.tally.counts["clay"], level.engine.tally.counts["crate"], level.outcome) == (1, 1, "won")
    assert ["crate", 0, 1, 1] in earlier.state()["cover"]


def test_a_goal_with_no_crates_is_warned_of():
    assert any("asks for Crates" in str(problem) for problem in problems(board_text(PIECES, GOAL)))


@pytest.mark.parametrize("layers", [0, 4])
def test_a_blocker_of_too_few_or_too_many_layers_is_refused(layers):
    with pytest.raises(ValueError, match="1 to 3 layers"):
        CellLayers().add_blockers("crate", Bits(1), layers)


def test_crates_are_painted_from_the_palette_and_a_piece_replaces_one(crate_layer, board):
    plain = board.cell_image((1, 2))
    board.brush("CrateLayer:2")
    board.drag((1, 2), (2, 2))
    board.brush("r")
    board.drag((2, 2))
    board.hover((-3, 0))
    assert [(node.name, node.marked()) for node in board.root.find_all(crate_layer)] == [("Crates", {(1, 2): "2"})]
    assert board.cell_image((1, 2)) != plain
