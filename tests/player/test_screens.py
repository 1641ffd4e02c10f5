"""Every screen fits a phone."""

import re
import subprocess
import sys

import pytest

from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.style import bold
from ofrenda.graphics.text import text_width, wrapped
from ofrenda.kinds.board.view.blocker_art import blocker_image
from ofrenda.kinds.board.view.blocker_look import blocker_looks
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.theme.art import Art
from ofrenda.view import hud
from ofrenda.view.devices import HAND
from tests.player.hands import DESKTOP, SIDEWAYS, UPRIGHT, Hands
from tests.player.tour import BOOSTERS, NINE_BY_NINE
from tests.support import ROOT, SCENE, board_text, field_text, full_rows, node_text, project_of
from tests.world.support import at, scene, spawn

pytestmark = pytest.mark.usefixtures("qapp")


def test_on_a_phone_every_text_can_be_read_and_every_target_hit_in_both_languages():
    command = [sys.executable, "-m", "tests.player.measured_tour", "390x844", "844x390"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300)
    assert re.fullmatch(r"[1-9]\d\d screens\n", done.stdout), done.stdout + done.stderr


def full_board(size):
    text = board_text(NINE_BY_NINE, node_text("goal", "CollectGoal", count=50), boosters=BOOSTERS)
    game = Hands(project_of(text), SCENE, size).game
    camera, presenter = game.camera(), game.presenter
    boosters = [camera.map_rect(button) for button in presenter.board_controls.bar.buttons]
    return camera.map_rect(presenter.bounds), presenter.stage(Rect(0, 0, *size)).panel.goals[0], boosters


def test_upright_a_board_fills_the_width_with_its_goals_above_and_its_boosters_below():
    board, goal, boosters = full_board(UPRIGHT)
    assert (board.x, board.width) == (6, 378)
    assert goal.bottom < board.y < board.bottom < min(button.y for button in boosters)


def test_sideways_a_board_fills_the_height_between_its_goals_and_its_boosters():
    board, goal, boosters = full_board(SIDEWAYS)
    assert board.height == 369
    assert goal.right < board.x < board.right < min(button.x for button in boosters)


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, DESKTOP])
def test_a_boss_bar_keeps_out_of_the_heros_way(size):
    HAND.device = "touch"
    text = scene(("." * 40 + " ") * 40, at(20, 0), spawn(at(20, 4), monster="rey_del_mictlan"))
    hands = Hands(project_of(text), SCENE, size)
    level, tops = hands.game.level, set()
    for row in (*range(8), *range(32, 40)):
        level.player.y = level.enemies[0].y = at(0, row)[1]
        level.enemies[0].health = 1
        hands.frame()
        bars = hands.game.presenter.hud.boss_bars
        assert bars.height > 0
        assert not bars.intersects(hands.game.camera().map_rect(Rect.around(level.player.position, 32)))
        tops.add(bars.y)
    assert len(tops) == 2


def test_upright_the_numbers_on_blockers_and_bubbles_can_be_read(monkeypatch):
    sizes, project = {}, project_of(field_text(full_rows(1)))

    def note(canvas, text, baseline, font, *look):
        sizes[text] = font.size * canvas.to_pixels().zoom

    monkeypatch.setattr(QtCanvas, "draw_text", note)
    cached_image.clear()
    cell, bubble = 378 // 9, 378 // 11
    looks = blocker_looks(project)
    for name, layers, countdown in (("firecracker", 1, 9), ("firecracker", 1, 25), ("stone", 12, 100)):
        blocker_image(Art.of(project), looks[name], layers, countdown, cell)
    BubbleArt(project).image("r:spare", bubble)
    cached_image.clear()
    assert (len(sizes), min(sizes.values()) >= hud.SMALLEST_TEXT) == (5, True)


def test_a_files_name_is_broken_between_its_parts():
    room = text_width("0f944bfb8b1f.repl", bold(16))
    assert wrapped("0f944bfb8b1f.replay.toml", bold(16), room) == ("0f944bfb8b1f.", "replay.toml")
