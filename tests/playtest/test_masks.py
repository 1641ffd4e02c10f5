"""The quick search for masks, beside a plain one that tries each stencil on each colour."""

import pytest

from ofrenda.game.opening import load_level
from ofrenda.kinds.board.detectors import MaskDetector, Stencil
from ofrenda.kinds.board.model.bits import iter_bits, union
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.tables import PATTERNS
from tests.playtest.support import grid
from tests.support import SCENE, board_text, project_of

RUNS = [((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (0, 2))]


@pytest.mark.parametrize("mask", ["x X x\\nx x .", "X x\\nx x", "X . x\\n. x .", "x X x . x", "X x x x x x x"])
def test_masks_match_and_make_swaps_legal_as_a_plain_search_finds(mask):
    scene = board_text(grid(lambda x, y: "#" if (x, y) == (2, 3) else "."), colors=6)
    project = project_of(scene, patterns=f'[own]\nmask = "{mask}"\nrotate = true\n')
    rules = load_level(project, SCENE).rules(project)
    geometry, matcher = rules.painted.geometry, rules.matcher
    shapes = [*RUNS, *MaskDetector(project.table(PATTERNS)["own"], geometry).stencils()]
    stencils = [Stencil(cells, geometry) for cells in shapes]

    for seed in range(12):
        board = BoardEngine(rules, seed).board
        for firsts, step in zip(matcher.swaps(board), (1, geometry.stride), strict=True):
            for cell in iter_bits(geometry.cells & geometry.cells >> step):
                swapped = board.copy()
                swapped.swap(cell, cell << step)
                plainly = union(s.cells_at(s.origins(pieces)) for s in stencils for pieces in swapped.colors)
                assert geometry.merge_planes(matcher.matched(swapped.stack)) == plainly
                assert bool(cell & firsts) == bool(plainly)
