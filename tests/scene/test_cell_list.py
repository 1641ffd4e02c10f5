"""A warning about several cells names them all, or the first several and how many more."""

import pytest

from ofrenda.scene.cell_list import list_cells
from tests.board.support import layer
from tests.support import ONE_SWAP, board_text, field_text, node_text, problems

CORNERS = "x . x\n. . .\n. . x"
STONES = "s1 . s1\ns1 . s1\ns1 . s1"
ROWS = "\n".join(" ".join("ro"[row % 2] * 3) for row in range(12))


def test_a_long_list_ends_with_a_count(spanish):
    cells = [(column, 0) for column in range(11)]
    assert list_cells(cells[:8]) == "0,0; 1,0; 2,0; 3,0; 4,0; 5,0; 6,0; 7,0"
    assert list_cells(cells) == list_cells(cells[:8], total=11) == f"{list_cells(cells[:8])} y 3 más"


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        (board_text(CORNERS.replace("x", "#"), layer("ExitLayer", CORNERS)), "0,0; 2,0; 2,2 are holes"),
        (board_text(CORNERS.replace("x", "_"), layer("LockLayer", CORNERS)), "0,0; 2,0; 2,2 hold no pieces"),
        (
            board_text(ONE_SWAP, layer("Spawner", "x . . . ." + "\n. . . . ." * 4), refill=False),
            "at 1,0; 2,0; 3,0; 4,0; 1,1; 2,1; 3,1; 4,1 and 12 more.",
        ),
        (
            board_text(". . .\n. . .\n. . .", layer("BlockerLayer", STONES) + node_text("g", "BlockerGoal")),
            "can ever clear 6 cells, at 0,0; 2,0; 0,1; 2,1; 0,2; 2,2.",
        ),
        (board_text(ROWS), "2 more matches resolve before the first move, at 0,10; 0,11."),
        (field_text("r r r r\n_ _ _\nb _ _ g"), "at 0,2; 3,2, and are gone"),
    ],
    ids=["holes", "locks", "never filled", "out of reach", "matches", "loose bubbles"],
)
def test_a_warning_names_more_than_its_first_cell(scene, said):
    assert said in "\n".join(problem.message for problem in problems(scene))
