import itertools
import random

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from ofrenda.board.level import Swap
from ofrenda.view.board.pieces import piece_pixmap
from ofrenda.view.board.timeline import Standing, Timeline
from tests.support import board_text, project_of, start


def frame(timeline, time):
    image = QImage(160, 160, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(0.4, 0.4)
        timeline.paint(painter, time)
    return image


@pytest.mark.parametrize("seed", range(12))
def test_the_events_alone_bring_the_picture_to_the_engines_board(qapp, seed):
    rng, project = random.Random(seed), project_of("")
    tokens = [*"......#_@", "r-", "o|", "r*", "g+"]
    grid = "\n".join(" ".join(rng.choices(tokens, k=6)) for _ in range(6))
    level = start(board_text(grid, moves=3, refill=seed % 3 > 0), seed)
    timeline = Timeline(level.engine.dealt.tokens(), Standing(0, 3, ()), project)
    timeline.add(level.opening())
    while level.outcome == "playing":
        timeline.add(level.tick([Swap(*rng.choice(level.engine.swaps.cells(level.engine.board.geometry)))]))
    early = frame(timeline, 0.5)
    for time in np.arange(0, timeline.end, 0.21):
        frame(timeline, time)
    assert frame(timeline, 0.5) == early
    state = level.state()
    assert timeline.standing(timeline.end) == (state["score"], state["moves_left"], ())
    assert frame(timeline, timeline.end) == frame(Timeline(state["grid"], Standing(0, 0, ()), project), 0)


def test_pieces_and_specials_differ_in_silhouette(qapp):
    def silhouette(token):
        image = piece_pixmap(token, 48).toImage()
        return np.array([[image.pixelColor(x, y).alpha() > 128 for x in range(48)] for y in range(48)])

    for family in (list("roygbp"), ["r-", "r|", "r*", "r+", "@"]):
        for one, other in itertools.combinations(map(silhouette, family), 2):
            assert (one ^ other).sum() / (one | other).sum() > 0.15
