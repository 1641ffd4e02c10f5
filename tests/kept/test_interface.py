"""What `docs/compatibility.md` promises to users' programs. Add to this file, and never take from it."""

import inspect
import random
import re

import pytest

import ofrenda
from ofrenda import plugins
from ofrenda.items import effects
from ofrenda.kinds.board.detectors import LineDetector
from ofrenda.kinds.board.nodes.goals import ScoreGoal
from ofrenda.kinds.board.tables import PatternRow
from ofrenda_editor import plugins as editor_plugins
from ofrenda_editor.plugins import gui
from tests.kept.promises import offered, promised
from tests.support import ONE_SWAP, ROOT, board_text, field_text, start

PLUGINS = """
    Board BoardTurn BubbleTurn Detector GoalNode Move Node Tally
    board_bot(id, title) bubble_bot(id, title) detector(name) node_type(cls) power(id)
    Finding(message, key=None) Goal(target, title, picture) Shape(cells, at) Shot(degrees, switch=False, seconds=1.0)
    Flag(label, help, default) Text(label, help, default) Choice(label, help, default, options)
    Integer(label, help, default, low, high) Number(label, help, default, low, high)
    Diagnostic(message, key=None, severity="warning", row=None)
    CoveragePoint(group, events) Interactable RequiredObject add_picture(name, svg) special_item(label, help)
    Gizmo(caption="", circles=(), area_color="") Circle(radius, label="", color="#8db7f7", dashed=False)
    state_field(label) register_kind(kind) key_name(button) arrows_name() LevelKind LevelView(drawing, presenter)
    GridLevelNode TokenGrid(label, help, cell_types) CellType(label, picture) Project
    Level Action Press(button) Release(button) Button(label, key) Event Won Lost
    Presenter Drawing(paint, bounds) Canvas Art Rect
"""
EDITOR_PLUGINS = "EditorKind Lazy(name) register_editor_kind(kind)"
BASE_CLASSES = {
    "GridLevelNode": "extent cells_with start(self, project, seed)",
    "Level": "outcome stars score loss_message tick(self, inputs)",
    "Presenter": "paint(self, canvas, visible) button(self, name, down) show(self, events) controls summary stars "
    "unused_buttons",
    "Canvas": "draw_rect",
    "Art": "of(project) paint(self, canvas, name, area)",
    "GridEditor": "paint_overlay(self, canvas) summary",
}
MEMBERS = {
    "geometry": "width height cells bit(cell) bits(cells) cells_of(bits) rows(bit, reach=0) columns(bit, reach=0)",
    "board": "geometry filled colors specials offerings",
    "detector": "geometry pattern find(match, touched) stencils()",
    "pattern": "length",
    "node": "summary icon root warnings(project)",
    "goal node": "goal(rules, project)",
    "goal": "target title picture progress(tally) cells(board)",
    "tally": "score collected fired",
    "board turn": "board is_won random goals() moves() random_move() glances() below(cells) after(move)",
    "bubble turn": "field shots random openings() worth(cell)",
    "field": "width depth bubbles neighbours(cell) aftermath(cell, color)",
    "opening": "degrees width",
}
SPRITES = """
    Entity(position, groups=(), obstacle_sprites=(), *, animations=None, tile_size=32)
    Player(position, groups=(), obstacle_sprites=(), *, animations=None, tile_size=32, project=None, on_event=None)
    Enemy(monster, position, groups, obstacle_sprites, player, *, animations=None)
"""
SPRITE_MEMBERS = {
    "Entity": "position direction speed status hitbox move() collide(dx, dy) wave_value() animate()",
    "Player": "health energy experience weapon spell volume input()",
    "Enemy": "health",
}


def names(listing):
    """Each name, with its parameters if it is to be called."""
    return dict(re.findall(r"(\w+)(\((?:[^()]|\(\))*\))?", listing))


def assert_offers(owner, listing, page):
    """Every call that was valid must bind as it did, so a new parameter comes last and has a default."""
    documented = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / page).read_text("utf-8")))
    for name, parameters in names(listing).items():
        member = getattr(owner, name)
        assert re.search(rf"\b{name}\b", documented), f"{page} leaves {name} out"
        if parameters:
            then = list(inspect.signature(eval(f"lambda {parameters[1:-1]}: None")).parameters.values())
            now = [each.replace(annotation=each.empty) for each in inspect.signature(member).parameters.values()]
            assert now[: len(then)] == then, name
            assert all(new.default is not new.empty or new.kind == new.VAR_KEYWORD for new in now[len(then) :]), name


def test_the_public_modules_export_these_names_and_no_others():
    assert ofrenda.__all__ == ["__version__"]
    assert sorted(plugins.__all__) == sorted(names(PLUGINS))
    assert_offers(plugins, PLUGINS, "plugins.md")
    assert sorted(editor_plugins.__all__) == sorted(names(EDITOR_PLUGINS))
    assert_offers(editor_plugins, EDITOR_PLUGINS, "plugins.md")
    assert gui.__all__ == ["GridEditor"]


@pytest.mark.parametrize(("base", "members"), BASE_CLASSES.items())
def test_the_classes_that_a_kind_builds_on_keep_their_members(base, members):
    assert_offers(getattr(plugins, base, None) or getattr(gui, base), members, "plugins.md")


@pytest.mark.parametrize("owner", MEMBERS)
def test_what_a_plug_in_is_handed_keeps_its_members(owner):
    goal_text = '[nodes.goal]\ntype = "ScoreGoal"'
    engine = start(board_text(ONE_SWAP, goal_text)).engine
    turn = plugins.BubbleTurn(start(field_text("r r o")), random.random)
    handed = {
        "geometry": engine.board.geometry,
        "board": engine.board,
        "detector": LineDetector(PatternRow(), engine.board.geometry),
        "pattern": PatternRow(),
        "node": plugins.Node(),
        "goal node": ScoreGoal(),
        "goal": engine.rules.goals[0],
        "tally": engine.tally,
        "board turn": plugins.BoardTurn(engine, random.random),
        "bubble turn": turn,
        "field": turn.field,
        "opening": next(iter(turn.openings().values())),
    }
    assert_offers(handed[owner], MEMBERS[owner], "plugins.md")


def test_the_sprites_keep_their_arguments_and_members():
    sprites = pytest.importorskip("ofrenda.pygame")
    assert sorted(sprites.__all__) == sorted(names(SPRITES))
    assert_offers(sprites, SPRITES, "pygame.md")
    player = sprites.Player((0, 0))
    for sprite in (sprites.Entity((0, 0)), player, sprites.Enemy("calaca", (0, 0), (), (), player)):
        assert_offers(sprite, f"{SPRITE_MEMBERS['Entity']} {SPRITE_MEMBERS[type(sprite).__name__]}", "pygame.md")


def test_no_flag_json_key_event_input_key_of_a_file_or_default_is_gone_or_changed(tmp_path):
    assert sorted(set(promised()) - set(offered(tmp_path))) == []


def test_special_items_effects_are_where_they_were():
    assert list(inspect.signature(effects.SpecialEffect.apply).parameters) == ["self", "stats", "total"]
    assert ("health" in effects.Stats._fields, callable(effects.special_effect)) == (True, True)
