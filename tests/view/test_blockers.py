"""How the rows of the blockers table are drawn and animated."""

import random

import numpy as np
import pytest

from ofrenda.graphics.backend import new_image
from ofrenda.kinds.board.blocker_table import BLOCKERS
from ofrenda.kinds.board.effect_table import EFFECTS
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.sounds import SOUNDS
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.blocker_art import blocker_image
from ofrenda.kinds.board.view.blocker_look import BlockerLook, blocker_looks
from ofrenda.kinds.board.view.goal_art import goal_image
from ofrenda.kinds.board.view.guidance import Hint, paint_guided
from ofrenda.kinds.board.view.stand_ins import initials
from ofrenda.theme.art import Art
from tests.board.random_blockers import random_blocker_board, random_blocker_table, table_text
from tests.board.support import layer, text
from tests.support import ONE_SWAP, SCENE, board_text, project_of
from tests.view.support import frame, pixels, qimage

REDS = Swap((2, 3), (2, 4))


def begin(scene, rows=""):
    project = project_of(scene, blockers=rows)
    level = project.load_scene(SCENE).root.start(project, 0)
    engine = level.engine
    animation = BoardAnimation(engine.dealt, engine.rules, hud_state_of(engine), project)
    animation.add(level.opening())
    return project, level, animation


def marks(type, **cells):
    grid = [["."] * 5 for _ in range(5)]
    for mark, (x, y) in cells.items():
        grid[y][x] = mark
    return layer(type, text(grid), id="_".join(cells))


def drawn(look, layers=1, countdown=None):
    return pixels(qimage(blocker_image(Art.builtin(), look, layers, countdown, 40))).tobytes()


@pytest.mark.parametrize("seed", range(12))
def test_on_random_tables_the_events_alone_bring_the_picture_to_the_engines_board(qapp, seed):
    rng = random.Random(seed)
    table = random_blocker_table(rng)
    project, level, animation = begin(random_blocker_board(rng, table, moves=5), table_text(table))
    engine = level.engine
    while level.outcome == "playing" and engine.swaps:
        animation.add(level.tick([Swap(*rng.choice(engine.swaps.cells(engine.board.geometry)))]))
    end = animation.end + 1
    for time in np.linspace(0, end, 12):
        frame(animation, time, 0.3)
    expected = frame(BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project), end, 0.3)
    assert frame(animation, end, 0.3) == expected
    animation.forget(end)
    assert frame(animation, end, 0.3) == expected


@pytest.mark.parametrize(
    ("nodes", "rows", "caption", "sound"),
    [
        (marks("BlockerLayer", web=(4, 0)), "", "Spreads: Cobweb", "board/web_spread"),
        (marks("UnderlayLayer", petals=(0, 4)), "", "Spreads: Petal path", "board/petals"),
        (
            marks("UnderlayLayer", underlay=(0, 4)) + marks("UnderlayLayer", mask=(0, 3)),
            "",
            "Found: Jade mask",
            "board/unearthed",
        ),
        (marks("BlockerLayer", jar=(0, 3)), '[jar]\ngives_pieces = "b*"', "A gift from: jar", "board/gift"),
        (marks("BlockerLayer", fuse=(4, 0)), "[fuse]\ncountdown = 3", "Countdown", "board/tick"),
    ],
)
def test_what_a_blocker_does_is_a_step_with_a_sound(qapp, nodes, rows, caption, sound):
    _, level, animation = begin(board_text(ONE_SWAP, nodes, refill=False), rows)
    animation.add(level.tick([REDS]))
    assert caption in [step.caption for step in animation.steps]
    assert sound in [cue.name for cue in animation.sounds]


def test_a_countdown_that_runs_out_explodes_and_the_loss_names_its_blocker(qapp):
    scene = board_text(ONE_SWAP, marks("BlockerLayer", fuse=(4, 0)))
    _, level, animation = begin(scene, '[fuse]\nname = "Old fuse"\ncountdown = 1')
    animation.add(level.tick([REDS]))
    assert [cue.name for cue in animation.sounds][-2:] == ["board/time_up", "board/lost"]
    assert level.loss_message == "Old fuse was still on the board when its countdown ran out."


def test_a_hint_nudges_a_blocker_that_can_be_swapped(qapp):
    _, level, animation = begin(board_text(ONE_SWAP, marks("BlockerLayer", coconut=(2, 4))))

    def middle_of_its_cell(hint):
        image = new_image(320, 320)
        with image.canvas() as canvas:
            paint_guided(canvas, animation, level.engine, 0, hint)
        return pixels(qimage(image))[276:300, 148:172]

    hinted = middle_of_its_cell(Hint(((2, 3), (2, 4)), 0))
    assert np.abs(hinted - middle_of_its_cell(None)).mean() < 20  # the hint only tints it


def test_every_built_in_row_has_a_picture_for_each_layer_and_a_sound(qapp):
    project = project_of("")
    for id, look in blocker_looks(project).items():
        assert len(set(look.pictures)) >= look.layers
        assert {tuple(Art.builtin().size(name) / 100) for name in look.pictures} == {look.size}
        assert project.table(EFFECTS)[project.table(BLOCKERS)[id].effect].sound in SOUNDS


def test_a_row_with_no_art_shows_how_it_sits_its_name_its_colour_its_layers_and_its_countdown(qapp):
    look = BlockerLook("ice", "Ice", "cell")
    images = [drawn(look._replace(sits=sits)) for sits in ("cell", "piece", "over", "under", "buried")]
    images += [drawn(look._replace(title="Jam")), drawn(look._replace(color="r")), drawn(look._replace(color="b"))]
    images += [drawn(look, layers) for layers in range(2, 10)] + [drawn(look, 1, moves) for moves in (0, 3, 4, 999)]
    assert len(set(images)) == len(images)


def test_a_rows_tint_colours_its_shape(qapp):
    def mean_color(tint):
        look = blocker_looks(project_of("", blockers=f'[ice]\ntint = "{tint}"'))["ice"]
        return pixels(qimage(blocker_image(Art.builtin(), look, 1, None, 40))).mean(axis=(0, 1))

    green, purple = mean_color("#00ff00"), mean_color("#ff00ff")
    assert green[1] > purple[1]
    assert green[0] < purple[0]


def test_a_picture_that_is_missing_leaves_the_stand_in_and_is_an_error(qapp):
    project = project_of("", blockers='[ice]\npictures = ["gone.png", "builtin:cover/clai1"]')
    look = blocker_looks(project)["ice"]
    assert drawn(look) == drawn(look._replace(pictures=()))
    missing, misspelt = (problem.message for problem in project.table_problems())
    assert "`gone.png` is missing" in missing
    assert "Did you mean `builtin:cover/clay1`?" in misspelt


@pytest.mark.parametrize(
    ("title", "expected"),
    [("Ice block", "IB"), ("cookie", "Co"), ("x", "X"), ("_", ""), ("Shell 1×3", "Sh"), ("Box 2", "B2")],
)
def test_initials(title, expected):
    assert initials(title) == expected


def test_each_row_has_a_goal_icon_of_its_own(qapp):
    project = project_of("", blockers="[ice]\n[jam]\nsize = [3, 1]")
    icons = [pixels(qimage(goal_image(project, f"blockers/{id}", 32))).tobytes() for id in project.table(BLOCKERS)]
    assert len(set(icons)) == len(icons)


@pytest.mark.parametrize("name", ["underlay1", "underlay2", "petals1"])
def test_built_in_underlay_is_no_brighter_than_a_bare_cell_where_a_piece_lies(qapp, name):
    def brightness(picture):
        blue, green, red, _ = np.median(pixels(qimage(Art.builtin().image(picture, 40)))[10:30, 10:30], axis=(0, 1))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    assert brightness(f"cover/{name}") <= 1.2 * brightness("cover/cell")
