"""Spawners that count, and specials of a random colour."""

import pytest

from ofrenda.kinds.board.model.tokens import COLORS, parse_piece
from ofrenda.scene.scene_file import write_scene
from tests.board import naive
from tests.board.test_layers import RANDOM, games, marks
from tests.support import SCENE, board_text, node_text, of_type, problems, project_of, start


def through(cells, moves=60, **spawner):
    """The tokens that enter at `cells` in a game, in order."""
    level = start(board_text(RANDOM, marks("Spawner", dict.fromkeys(cells, "x"), 7, **spawner), moves=moves))
    tokens = []
    for fell in (fell for events in games(level, moves) for fell in of_type(events, "fell")):
        entered = dict(fell.entered)
        tokens += [
            entered[path[-1]] for cell in cells for path in fell.paths if path[0] == cell and path[-1] in entered
        ]
    return tokens


def numbers(tokens, wanted):
    return [number for number, token in enumerate(tokens, 1) if token in wanted]


def test_every_nth_piece_is_counted_over_all_the_spawners_cells():
    tokens = through([(2, 0), (4, 0)], piece="p", every=4, cap=0)
    assert len(tokens) > 40
    assert numbers(tokens, ["p"]) == list(range(4, len(tokens) + 1, 4))


@pytest.mark.parametrize("first", [1, 3, 9])
def test_the_first_can_come_early_or_late_and_the_total_ends_them(first):
    tokens = through([(3, 0)], piece="p", every=5, first=first, total=3, cap=0)
    assert (numbers(tokens, ["p"]), len(tokens) > 30) == ([first, first + 5, first + 10], True)


def test_none_is_made_while_the_cap_is_reached():
    assert numbers(through([(3, 0)], piece="$", every=2, cap=1), ["$"]) == [2]


def test_alternatives_are_drawn_and_each_gets_a_colour_in_play():
    tokens = through([(1, 0), (3, 0), (5, 0)], piece=".-", alternatives=".|", every=3, cap=0)
    made = tokens[2::3]
    assert {token[1:] for token in made} == {"-", "|"}
    assert {token[0] for token in made} == set(COLORS[:5])


def test_a_painted_special_is_dealt_any_colour_that_completes_no_match():
    grid = "r r .- . .\n.| . . . .\n. .* . . .\n. . .+ . .\n. . . .:kite ."
    dealt = [start(board_text(grid), seed, specials="[kite]").engine.dealt.tokens() for seed in range(30)]
    assert {rows[0][2] for rows in dealt} == {"o-", "y-", "g-", "b-"}
    assert {(rows[1][0][1:], rows[2][1][1:], rows[3][2][1:], rows[4][3][1:]) for rows in dealt} == {
        ("|", "*", "+", ":kite")
    }
    assert not any(naive.matches(naive.parse(rows)) for rows in dealt)


def test_a_colourless_special_stays_so_and_a_locked_one_is_dealt():
    level = start(board_text(RANDOM.replace(". .", ".:color_bomb .*", 1), marks("LockLayer", {(1, 0): "x"}, 7)))
    copal, bomb = level.state()["grid"][0][:2]
    assert (copal, bomb[0] in COLORS, level.state()["cover"]) == ("@", True, [["lock", 1, 0, 1]])


def test_such_specials_are_written_back_counted_by_goals_and_checked():
    scene = board_text(RANDOM.replace(". .", ".* .*", 1), node_text("goal", "SpecialGoal", special="bomb", count="all"))
    assert (problems(scene), start(scene).engine.rules.goals[0].target) == ([], 2)
    assert b".* .*" in write_scene(project_of(scene).load_scene(SCENE))
    assert parse_piece(".:kite").token == ".:kite"
    assert any("Unknown special `kite` at 0,0" in p.message for p in problems(scene.replace(".*", ".:kite", 1)))
