"""The pointing hand, a bubble field's lessons, and the colour of a bubble with a gem."""

import pytest

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.board.view.pieces import centre
from ofrenda.kinds.board.view.pointing import taught_gesture
from ofrenda.kinds.bubbles.level import Shoot, Switch
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, next_position, paint_bubbles
from ofrenda.view.lessons import paint_hand
from tests.board.support import layer
from tests.player.hands import Hands
from tests.support import ONE_SWAP, SCENE, board_text, field_text, full_rows, node_text, problems, project_of, start

pytestmark = pytest.mark.usefixtures("qapp")

BLANK = ". . . . .\n"
STEPS = node_text("one", "TutorialShot", text="Swap", hand="swap", angle=-20) + node_text(
    "two", "TutorialShot", hand="none"
)


def gesture(hands):
    return taught_gesture(hands.game.level.engine, hands.game.presenter.board_controls)


@pytest.mark.parametrize("mark", "sx")
def test_the_hand_drags_the_piece_that_makes_the_match(mark):
    step = layer("TutorialStep", BLANK * 3 + f". . {mark} . .\n. . {mark} . .")
    hands = Hands(project_of(board_text(ONE_SWAP, step)), SCENE)
    assert gesture(hands) == (centre((2, 3)), centre((2, 4)))
    hands.drag(*map(hands.game.camera().map, gesture(hands)))
    assert (hands.recorded, gesture(hands)) == (["swap 2,3 2,4"], None)


def test_following_the_hand_uses_a_lent_booster():
    step = layer("TutorialStep", ". s . . .\n" + BLANK * 4, booster="hammer")
    hands = Hands(project_of(board_text(ONE_SWAP, step)), SCENE)
    for _ in range(2):
        hands.tap(hands.game.camera().map(gesture(hands)[0]))
    assert hands.recorded == ["boost hammer 1,0"]


def test_a_fields_hand_shows_the_swap_and_then_the_shot(monkeypatch):
    shown = []

    def note(canvas, art, start, end, *more):
        shown.append(end)
        paint_hand(canvas, art, start, end, *more)

    monkeypatch.setattr("ofrenda.kinds.bubbles.view.pointing.paint_hand", note)
    hands = Hands(project_of(field_text(full_rows(3)) + STEPS), SCENE)
    for inputs in ([], [Switch()], [Shoot(0)]):
        hands.game.tick(inputs)
        hands.wait(1.5)
        hands.frame()
    waiting, aim = shown
    assert waiting == next_position(hands.game.level.field)
    assert (aim.x < 2 * BUBBLE, aim.y < 5 * BUBBLE) == (True, True)


def test_a_fields_clocks_wait_for_its_last_lesson():
    level = start(field_text(full_rows(3)) + STEPS)
    for lesson in level.rules.lessons:
        for _ in range(90):
            level.tick([])
        assert (level.lesson, level.skip(60), level.clock) == (lesson, 0, 0)
        level.tick([Shoot(0)])
    assert (level.lesson, level.clock) == (None, 1)


def test_a_lesson_that_the_shots_do_not_reach_is_reported():
    assert [each.code for each in problems(field_text(full_rows(3), shots=1) + STEPS)].count("tutorial-too-long") == 1


@pytest.mark.parametrize("token", ["b1", "b3", "b:soul"])
def test_much_of_a_bubble_keeps_its_colour_round_what_is_inside(token):
    def blue_pixels(shown):
        image = new_image(BUBBLE, BUBBLE)
        with image.canvas() as canvas:
            paint_bubbles(canvas, art, [(shown, Vec2(BUBBLE, BUBBLE) / 2)])
        pixels = image.pixels().astype(int)
        return ((pixels & 255) > (pixels >> 16 & 255) + 80).sum()

    art = BubbleArt(project_of(field_text("b b b")))
    assert blue_pixels(token) > 0.75 * blue_pixels("b")
