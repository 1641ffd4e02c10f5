"""The rules that are made from the pieces of a wall."""

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.autotile.checks import entry_problems
from ofrenda.kinds.world.autotile.dressing import Dresser
from ofrenda.kinds.world.autotile.matching import LayerRandomness
from ofrenda.kinds.world.autotile.rules import PaintValue, RuleGroup
from ofrenda.kinds.world.tiles.codes import write_token
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda_editor.kinds.world.autotile.walls import PIECES, wall_rules
from tests.support import project_of


def dressed(cells, *slots):
    """The tile of the slot in column 2 and row 0 is 31."""
    grid = np.array([list(map(int, row)) for row in cells.split()], np.uint32)
    rules = wall_rules(1, {PIECES[x, y]: (10 * x + y + 11,) for x, y in slots})
    (coat,) = Dresser(rules, (8, 8), LayerRandomness()).coats(grid, CellWindow(0, 0, *grid.shape[::-1]))
    return [" ".join(map(write_token, row)) for row in coat.tiles.tolist()]


def test_each_piece_goes_where_it_lies_in_the_dialog():
    tops = [slot for slot, piece in PIECES.items() if piece.role == "top"]
    assert dressed("0000000 0111010 0111010 0111010 0000000 0111010 0000000", *tops)[1:-1] == [
        "0 11 21 31 0 41 0",
        "0 12 22 32 0 42 0",
        "0 13 23 33 0 43 0",
        "0 0 0 0 0 0 0",
        "0 14 24 34 0 44 0",
    ]
    assert dressed("111 101 111", *tops) == ["51 23 61", "32 0 12", "52 21 62"]


def test_no_rule_is_made_that_could_never_match():
    rules = [rule.replaced(group="wall") for rule in wall_rules(1, dict.fromkeys(PIECES.values(), (1,)))]
    tileset = open_tileset("builtin:pueblo", "", project_of(""))
    assert list(entry_problems([PaintValue(number=1)], [RuleGroup(id="wall")], rules, [tileset])) == []


def test_missing_pieces_are_mirrored_from_their_opposites():
    assert dressed("00000 01110 01110 01110 00000", (0, 0), (1, 0), (0, 1), (1, 1))[1:-1] == [
        "0 11 21 11h 0",
        "0 12 22 12h 0",
        "0 11v 21v 11hv 0",
    ]


def test_a_front_moves_the_top_up_and_the_floor_below_it_gets_a_shadow():
    assert dressed("111 111 111 101 101 111", *PIECES) == [
        "22 22 22",
        "51 23 61",
        "32 53 12",
        "32 54 12",
        "32 64 12",
        "52 21 62",
    ]
