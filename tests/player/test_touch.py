"""Fingers work everything, and the mouse works worlds."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from ofrenda.game.opening import open_path
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.kinds.board.view.pieces import centre
from ofrenda.kinds.bubbles.view.pieces import next_position
from ofrenda.kinds.world.arms import SPELLS
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.replay.checking import Replay
from ofrenda.view import hud
from tests.campaign import support as campaign
from tests.player.hands import DESKTOP, SIDEWAYS, UPRIGHT, Hands
from tests.player.support import LEFT
from tests.support import ONE_SWAP, SCENE, board_text, field_text, full_rows, node_text, project_of
from tests.world.support import FIELD, at, node, scene

pytestmark = pytest.mark.usefixtures("qapp")

BOARD = board_text(ONE_SWAP, node_text("goal", "CollectGoal", count=50))
FINGER_AND_MOUSE = pytest.mark.parametrize(("finger", "size"), [(0, UPRIGHT), (0, SIDEWAYS), (None, DESKTOP)])


def hands_on(text, size=UPRIGHT, **tables):
    hands = Hands(project_of(text, **tables), SCENE, size)
    hands.frame()
    return hands


@pytest.fixture
def choose(monkeypatch):
    """Taps where a text was last drawn."""
    places = {}

    def note(canvas, text, baseline, *look):
        places[text] = canvas.to_pixels().map(baseline + Vec2(4, -4))

    def tap(hands, finger, *texts):
        for text in texts:
            places.clear()
            hands.frame()
            hands.tap(places[text], finger)

    monkeypatch.setattr(QtCanvas, "draw_text", note)
    return tap


def test_one_finger_walks_while_another_strikes_and_a_cancel_lets_go():
    hands = hands_on(scene(FIELD, at(5, 5)))
    hands.point("down", (100, 500), 7)
    hands.point("move", (140, 540), 7)
    hands.tap(hands.game.input.touch.places["attack"].center, 8)
    hands.point("move", (60, 500), 7)
    hands.point("cancel", (0, 0), 7)
    hands.wait()
    assert ", ".join(hands.recorded) == (
        "press down, press right, press attack, release attack, release down, release right, press left, release left"
    )


def test_a_button_that_a_key_and_a_finger_hold_is_down_until_both_let_go():
    hands = hands_on(scene(FIELD, at(5, 5)))
    hands.point("down", (120, 760))
    hands.key("Right")
    assert hands.recorded == ["press right"]


def test_only_the_buttons_that_the_party_can_use_are_shown():
    def shown(**tables):
        hands = hands_on(scene(FIELD, at(5, 5)), **tables)
        hands.tap((300, 300))
        return set(hands.game.input.touch.places)

    assert shown() == {"attack", "interact", "magic", "next_weapon", "next_spell", "next_hero"}
    spells = project_of(BOARD).table(SPELLS)
    locked = "".join(f"[{id}]\nstarts = false\n" for id in spells)
    assert shown(spells=locked) == {"attack", "interact", "next_weapon", "next_hero"}


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
@pytest.mark.parametrize("corner", [(0, 39), (39, 39)])
def test_in_a_corner_of_the_world_the_hero_is_under_no_thumb(size, corner):
    hands = hands_on(scene(("." * 40 + " ") * 40, at(*corner)), size)
    hands.tap((300, 100))
    touch, hero = hands.game.input.touch, hands.game.camera().map_rect(Rect.around(at(*corner), 32))
    assert Rect(0, 0, *size).encloses(hero)
    assert not any(map(hero.intersects, [Rect.around(touch.stick_home, 116), *touch.places.values()]))


@pytest.mark.parametrize("way_out", ["Keep the note", "Cancel"])
def test_a_note_that_was_begun_in_the_pause_menu_ends_there(choose, way_out):
    hands = hands_on(field_text(full_rows(2)))
    hands.tap(hud.corner_button(Rect(0, 0, *UPRIGHT)).center)
    choose(hands, 0, "Mark this moment", way_out)
    assert (hands.player.menu.heading, hands.game.is_running) == ("Paused", False)


def test_the_pause_button_pauses_and_lets_go_of_the_stick():
    hands = hands_on(scene(FIELD, at(5, 5)))
    hands.point("down", (100, 500), 1)
    hands.point("move", (150, 500), 1)
    hands.tap(hud.corner_button(Rect(0, 0, *UPRIGHT)).center, 2)
    assert hands.player.menu.heading == "Paused"
    hands.tap(hands.layout.item(0).center, 2)
    hands.point("move", (50, 500), 1)
    hands.wait()
    assert hands.recorded == ["press right", "release right"]


@FINGER_AND_MOUSE
def test_a_talk_is_begun_advanced_and_answered_through_pages_of_replies(choose, finger, size, tmp_path):
    lines = node("hi", "Line", parent="ana", text="Hi") + node("ask", "Line", parent="ana", text="Which?")
    replies = "".join(node(f"r{n}", "Reply", parent="ask", text=f"Number {n}") for n in range(7))
    hands = hands_on(scene(FIELD, at(5, 5), node("ana", "Character", at(6, 5)), lines, replies), size)
    if finger is None:
        hands.tap(hands.game.camera().map(at(6, 5)), finger)
    else:
        hands.tap((380, 100))  # the buttons appear
        hands.tap(hands.game.input.touch.places["interact"].center)
    choose(hands, finger, "Hi", "1/2", "Number 6")
    assert hands.game.level.talk.line is None
    (file := tmp_path / "talk.replay.toml").write_bytes(hands.game.recorder.to_bytes())
    result = Replay(file).run()
    assert (result.problems, "r6" in str(result.events)) == ([], True)


@FINGER_AND_MOUSE
def test_the_inventory_is_opened_used_and_closed(choose, finger, size):
    hands = hands_on(scene(FIELD, at(5, 5), items=["atole", "atole"]), size)
    party = hands.game.level.party
    first, second, *_ = party.heroes
    first.energy, party.experience, carried = 0, 100, len(first.carried)
    hands.tap(hud.corner_button(Rect(0, 0, *size), 1).center, finger)
    choose(hands, finger, "Details", "Inventory", "Use", "Give", f"Give to {second.row.title}", second.row.title)
    assert (first.energy > 0, len(first.carried), second.carried, party.leader) == (
        True,
        carried - 2,
        ["atole"],
        second,
    )
    choose(hands, finger, *["1/2"] * (size == SIDEWAYS), "Attack", "Buy")
    assert party.experience == 60
    hands.frame()
    hands.tap(hands.game.presenter.hud.targets[0].area.center, finger)
    assert hands.game.level.inventory is None


def test_on_a_board_a_second_finger_and_a_cancelled_one_do_nothing():
    hands = hands_on(BOARD)
    start, end = (hands.game.camera().map(centre(cell)) for cell in ((2, 3), (2, 4)))
    hands.point("down", start, 1)
    hands.tap(end, 2)
    hands.point("cancel", start, 1)
    hands.tap(end, 1)
    hands.tap(end, 1)
    assert hands.recorded == []
    hands.drag(start, end)
    assert hands.recorded == ["swap 2,3 2,4"]


def test_a_finger_shoots_as_it_lifts_and_takes_its_aim_back_at_the_shooter():
    hands = hands_on(field_text(full_rows(2)))
    low = hands.game.camera().map(next_position(hands.game.level.field))
    hands.drag((100, 300), low)
    hands.tap(low)
    hands.point("down", (100, 300))
    hands.wait()
    assert hands.recorded == ["switch"]
    hands.point("up", (300, 300))
    hands.wait()
    assert (hands.recorded[1].split()[0], hands.game.presenter.animation.angle > 0) == ("shoot", True)


def test_a_drag_that_begins_on_a_stop_moves_the_map_and_a_tap_plays_it(tmp_path):
    folder = campaign.write_game(tmp_path / "pack", *[("three", {})] * 8)
    hands = Hands(open_path(folder).project, campaign.MAP, SIDEWAYS._replace(x=640))
    stop = hands.game.camera().map((260, 380))
    hands.drag(stop, stop - (80, 0))
    assert (hands.recorded, hands.game.camera().map((260, 380)).x) == ([], pytest.approx(stop.x - 80, abs=1))
    hands.tap(hands.game.camera().map((260, 380)))
    assert hands.recorded == ["visit 1"]


def test_a_long_menu_is_dragged_glides_to_a_stop_and_chooses_nothing_meanwhile():
    hands = hands_on(BOARD, SIDEWAYS)
    hands.player.flow.start_menus.settings_item().on_choose()
    hands.tap(hands.layout.item(5).center)
    start = hands.layout.item(4).center
    hands.point("down", start)
    hands.point("move", start - (0, 40))
    hands.wait()
    hands.point("up", start - (0, 40))
    assert hands.layout.scroll == 40
    hands.wait(2)
    assert (hands.player.menu.heading, hands.layout.scroll > 100, hands.player.is_animating) == ("Keys", True, False)


def test_a_designers_text_names_the_button_of_the_device_in_hand(monkeypatch):
    line = node("hi", "Line", parent="ana", text="{magic}, {pause}, {other}")
    hands, written = hands_on(scene(FIELD, at(5, 5), node("ana", "Character", at(6, 5)), line), DESKTOP), []
    monkeypatch.setattr(QtCanvas, "draw_text", lambda canvas, text, *look: written.append(text))
    for use in (lambda: hands.key("Return"), lambda: hands.pad("left"), lambda: hands.point("down", (9, 9))):
        use()
        hands.frame()
    assert [text for text in written if "{" in text] == [
        "Ctrl, Esc, {other}",
        "Y, Start, {other}",
        "the spell button, the pause button, {other}",
    ]
    assert {"Enter: go on", "A: go on", "Tap to go on"} <= set(written)


def test_the_window_passes_on_each_finger(play):
    window, screen = play(scene(FIELD, at(5, 5))), QTest.createTouchDevice()
    QTest.touchEvent(window, screen).press(0, QPoint(100, 500), window).commit()
    attack = QPoint(*window.game.input.touch.places["attack"].center.rounded())
    QTest.touchEvent(window, screen).move(0, QPoint(150, 500), window).press(1, attack, window).commit()
    assert window.game.input.buttons.held == {"right", "attack"}
    QTest.touchEvent(window, screen).release(0, QPoint(150, 500), window).stationary(1).commit()
    assert window.game.input.buttons.held == {"attack"}
    QTest.touchEvent(window, screen).release(1, attack, window).commit()


def test_as_a_phone_the_window_takes_the_mouse_for_a_finger(play):
    window = play(scene(FIELD, at(5, 5)))
    window.act_as_phone("landscape")
    QTest.mousePress(window, LEFT, pos=QPoint(200, 300))
    QTest.mouseMove(window, QPoint(200, 250))
    assert (window.player.size, window.game.input.buttons.held) == (SIDEWAYS, {"up"})
    QTest.mouseRelease(window, LEFT, pos=QPoint(200, 250))
