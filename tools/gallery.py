"""Draws a frame of every combination and special for the manual: `python -m tools.gallery`."""

import itertools
import os

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda.platforms.qt.application import application
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import ROOT, project_of, start
from tests.view.test_effects import fired_at
from tools.benchmarks.boards import board

SIDE = 216
SHOWN = [
    *itertools.combinations_with_replacement(("r-", "o*", "y+", "@"), 2),
    *((special, ".") for special in ("r-", "g|", "o*", "y+", "@")),
]


def main():
    image = new_image(5 * (SIDE + 8), 3 * (SIDE + 8), "#170b28")
    for index, (one, other) in enumerate(SHOWN):
        level = start(board(one, other), 3)
        engine = level.engine
        animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project_of(""))
        animation.add(level.fire((3, 4)) if other == "." else level.tick([Swap((3, 4), (4, 4))]))
        with image.canvas() as canvas:
            canvas.translate(index % 5 * (SIDE + 8) + 4, index // 5 * (SIDE + 8) + 4)
            canvas.clip(Rect(0, 0, SIDE, SIDE))
            canvas.scale(SIDE / 9 / CELL)
            animation.paint(canvas, fired_at(animation) + (0.2 if other == "." else 0.45))
    to_qpixmap(image).save(str(ROOT / "docs/images/combinations.jpg"), quality=88)


if __name__ == "__main__":
    load_editor_plugins()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = application()
    main()
