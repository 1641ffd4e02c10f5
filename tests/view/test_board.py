import itertools
import random

import numpy as np
import pytest

from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.pieces import piece_image
from ofrenda.theme.art import Art
from tests.board.support import random_layered_board
from tests.support import project_of, start
from tests.view.support import frame, qimage


@pytest.mark.parametrize("seed", range(16))
def test_the_events_alone_bring_the_picture_to_the_engines_board(qapp, seed):
    rng, project = random.Random(seed), project_of("")
    level = start(random_layered_board(rng, moves=3), seed)
    engine = level.engine
    animation = BoardAnimation(engine.dealt, engine.rules, hud_state_of(engine), project)
    animation.add(level.opening())
    while level.outcome == "playing":
        animation.add(level.tick([Swap(*rng.choice(engine.swaps.cells(engine.board.geometry)))]))
    early, end = frame(animation, 0.5), animation.end + 1
    for time in np.arange(0, end, 0.31):
        frame(animation, time)
    assert frame(animation, 0.5) == early
    assert animation.hud_state(end) == hud_state_of(engine)
    assert frame(animation, end) == frame(
        BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project), end
    )


def test_pieces_and_specials_differ_in_silhouette(qapp):
    def silhouette(token):
        image = qimage(piece_image(Art.builtin(), token, 48))
        return np.array([[image.pixelColor(x, y).alpha() > 128 for x in range(48)] for y in range(48)])

    for family in (list("roygbp"), ["r-", "r|", "r*", "r+", "@"]):
        for one, other in itertools.combinations(map(silhouette, family), 2):
            assert (one ^ other).sum() / (one | other).sum() > 0.15
