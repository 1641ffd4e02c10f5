from pathlib import Path

import pytest
import qtawesome
from PySide6.QtGui import QRawFont

from ofrenda.game.opening import open_path
from ofrenda.graphics.style import bold, lightness
from ofrenda.graphics.text import text_width
from ofrenda.platforms.qt.graphics import to_qfont
from ofrenda.theme.skin import Skin, skin
from ofrenda_editor.analysis.checks import game_problems
from tests.player.hands import DESKTOP, Hands
from tests.support import ONE_SWAP, SCENE, board_text, export_game

OTHER_FONT = next((Path(qtawesome.__file__).parent / "fonts").glob("fontawesome6-solid*.ttf")).read_bytes()
PAPER = 'text_color = "#222222"\naccent_color = "#0044aa"\npanel_color = "#f4efe0"\n'


@pytest.fixture
def game(tmp_path, qapp):
    def make(settings="", font=OTHER_FONT):
        (tmp_path / "project.toml").write_text(f'format = 1\nmain_scene = "{SCENE}"\n{settings}')
        (tmp_path / SCENE).write_text(board_text(ONE_SWAP))
        (tmp_path / "own.ttf").write_bytes(font)
        return open_path(tmp_path)

    return make


def family():
    return QRawFont.fromFont(to_qfont(bold(20))).familyName()


def test_text_is_in_the_built_in_typeface_which_has_the_letters_of_spanish(qapp):
    assert family().startswith("Fredoka")
    assert all(QRawFont.fromFont(to_qfont(bold(20))).supportsCharacter(ord(each)) for each in "¡¿áéíóúüñÁÑ«»…×")


def test_an_exported_game_is_written_in_its_own_font_and_the_next_game_is_not(game, tmp_path):
    before = text_width("MOVES", bold(20))
    (archive := tmp_path / "game.ofrenda").write_bytes(export_game(game('font = "own.ttf"')))
    Hands(open_path(archive).project, SCENE)
    assert family().startswith("Font Awesome")
    assert text_width("MOVES", bold(20)) != before
    Hands(game().project, SCENE)
    assert text_width("MOVES", bold(20)) == before


@pytest.mark.parametrize("font", [b"", b"<html>", OTHER_FONT[:5000]], ids=["empty", "a page", "cut short"])
def test_a_damaged_font_is_an_error_at_its_line_and_the_game_still_plays(game, font):
    opened = game('font = "own.ttf"\n' + PAPER, font)
    (problem,) = (each for each in game_problems(opened) if each.severity == "error")
    assert (problem.line, "not a TrueType or OpenType font" in problem.message) == (3, True)
    Hands(opened.project, SCENE).frame()
    assert (family().startswith("Fredoka"), skin().panel) == (True, "#f4efe0")


def test_a_menu_is_in_the_projects_colours(game):
    hands = Hands(game(PAPER).project, SCENE, DESKTOP, whole=True)
    pixels = hands.frame().pixels()
    chosen, other = (pixels[round(item.center.y), round(item.x + 6)] for item in map(hands.layout.item, (0, 1)))
    assert [f"#{pixel & 0xFFFFFF:06x}" for pixel in (chosen, other)] == ["#0044aa", skin().button]


@pytest.mark.parametrize("own", [Skin(), Skin("#222222", "#0044aa", "#f4efe0"), Skin("#ffffff", "#ffff00", "#000000")])
def test_the_shades_of_a_skin_can_be_read_on_each_other(own):
    pairs = (own.text, own.button), (own.muted, own.panel), (own.on_accent, own.accent)
    assert min(abs(lightness(one) - lightness(other)) for one, other in pairs) > 0.45
    assert own.button != own.panel
    assert lightness(own.dark) < 0.07
