"""What the player sees of walls, gravity and conveyors."""

import random

import numpy as np
import pytest

from ofrenda.kinds.board.model.directions import LEFT, RIGHT, UP
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.conveying import conveyor_motions
from ofrenda.kinds.board.view.falling import FallPlanner
from ofrenda.kinds.board.view.fixtures import fixtures_of, floor_of
from tests.board import naive
from tests.board.flow_support import conveyors, random_flow_board
from tests.board.support import layer
from tests.board.test_layers import THE_SWAP, marks
from tests.support import ONE_SWAP, board_text, of_type, project_of, start
from tests.view.support import frame


def sprites_along(motion):
    return [motion.at(time) for time in np.linspace(motion.start, motion.end, 60)]


@pytest.mark.parametrize("seed", range(10))
def test_the_events_alone_bring_the_picture_to_the_engines_board(qapp, seed):
    rng, project = random.Random(seed), project_of("")
    level = start(random_flow_board(rng, moves=3)[0], seed)
    engine = level.engine
    animation = BoardAnimation(engine.dealt, engine.rules, hud_state_of(engine), project)
    animation.add(level.opening())
    while level.outcome == "playing":
        animation.add(level.tick([Swap(*rng.choice(engine.swaps.cells(engine.board.geometry)))]))
    end = animation.end + 1
    expected = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project)
    assert frame(animation, end) == frame(expected, end)


def test_a_piece_follows_the_bends_of_its_path_and_a_new_one_comes_from_beyond_the_edge():
    level = start(board_text("_ # #\n_ # #\n_ _ r", gravity='"left"'))
    rules, pieces = level.engine.rules, {(2, 2): "r"}
    motions = FallPlanner(rules).motions(of_type(level.opening(), "fell")[:1], pieces, 0)
    old, new = sprites_along(motions[0, 2]), sprites_along(motions[1, 2])
    assert ((old[0].x, old[0].y), (new[0].x, new[0].y, new[0].opacity)) == ((2, 2), (3, 2, 0))

    level = start(board_text("_ # #\n_ # #\n_ _ r", layer("GravityLayer", "^ . .\n^ . .\n^ < <"), refill=False))
    (motion,) = FallPlanner(level.engine.rules).motions(of_type(level.opening(), "fell"), {(2, 2): "r"}, 0).values()
    assert motion.target == (0, 0)
    assert all(sprite.x == 0 or sprite.y == 2 for sprite in sprites_along(motion))


def test_the_last_piece_of_a_belt_that_wraps_does_not_fly_back_over_it():
    level = start(board_text(ONE_SWAP, conveyors("> > > > >\n" + ". . . . .\n" * 4, wraps=True)))
    pieces = naive.parse(level.state()["grid"])
    (event,) = of_type(level.tick([THE_SWAP]), "conveyed")
    motions = conveyor_motions(event, pieces, level.engine.rules, 0)
    assert all(sprite.x >= 4 or sprite.x <= 0 for sprite in sprites_along(motions[0, 0]))
    assert any(1.3 < sprite.x < 1.7 for sprite in sprites_along(motions[2, 0]))


def test_fixtures_turn_with_gravity_and_belts_bend():
    nodes = marks("ExitLayer", {(0, 2): "x"}) + marks("WallLayer", {(3, 3): "r"})
    nodes += conveyors(". . . . .\n> > v . .\n^ < < . .\n" + ". . . . .\n" * 2)
    rules = start(board_text(ONE_SWAP, nodes, gravity='"left"')).engine.rules
    placed = {(fixture.look.picture, fixture.look.direction, fixture.position) for fixture in fixtures_of(rules)}
    assert {("cover/exit", LEFT, (-0.5, 2)), ("flow/wall", RIGHT, (3.5, 3))} <= placed
    floor = {fixture.cell: fixture.look[:2] for fixture in floor_of(rules)}
    assert (floor[1, 1], floor[2, 2]) == (("flow/conveyor", RIGHT), ("flow/conveyor_bend", UP))
