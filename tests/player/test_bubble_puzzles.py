import pytest

from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.kinds.bubbles.view import pieces
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.effects import GoalFlight
from ofrenda.kinds.bubbles.view.pieces import to_scene, view_offset
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from tests.bubbles.support import puzzle
from tests.player.support import run
from tests.player.test_bubbles import click
from tests.support import full_rows, project_of
from tests.view.support import builtin_sound
from tests.view.test_theme import png


def test_a_freed_soul_flies_to_its_goal_and_the_win_shows_its_score_and_stars(play, heard):
    stars = {"one_star": 100, "two_stars": 300, "three_stars": 900}
    window = play(puzzle("g r r:soul _ _", "FreeGoal", shots=3, queue="r", rows=5, **stars))
    click(window, to_scene((2.5, 0.5)))
    run(window, 0.4)
    window.grab()
    animation = window.game.presenter.animation
    (flight,) = (effect for effect in animation.effects if isinstance(effect, GoalFlight))
    assert flight.place(1)[0] == pytest.approx(animation.goal_counters[0])
    assert animation.goal_counters[0].x < 0
    run(window, 2)
    assert (window.menu.heading, window.menu.text, window.game.presenter.stars()) == ("You won!", "Score: 330", 2)
    assert any(sound is builtin_sound("bubble/free") for sound in heard)


@pytest.mark.parametrize(("painted", "is_drawn"), [(8, False), (15, True)])
def test_a_losing_line_is_drawn_only_once_it_has_scrolled_above_the_shooter(play, monkeypatch, painted, is_drawn):
    lines = []
    monkeypatch.setattr(pieces, "paint_danger_line", lambda *arguments: lines.append(arguments))
    play(puzzle(full_rows(painted), "ClearGoal", rows=18, visible_rows=15)).grab()
    assert bool(lines) == is_drawn


def test_spent_shots_end_the_level(play):
    window = play(puzzle("g r b y o", "ClearGoal", shots=1, rows=5, queue="w"))
    click(window, to_scene((2.5, 0.5)))
    run(window, 3)
    assert window.menu.text.splitlines() == ["No shots are left.", "Still to go:"]
    assert [(goal.title, goal.left) for goal in window.menu.goals] == [("Bubbles to clear", 6)]


def test_the_view_glides_up_after_a_pop_and_clicks_are_taken_in_it(play):
    window = play(puzzle(full_rows(8, 5, "g") + "\n" + full_rows(4, 5, "r"), rows=20, visible_rows=8, queue="r b"))
    animation, field = window.game.presenter.animation, window.game.level.field
    first = animation.scroll.y
    click(window, to_scene((2.5, 1)))
    scrolls = []
    for _ in range(30):
        run(window, 0.05)
        scrolls.append(animation.scroll.y)
    assert scrolls == sorted(scrolls, reverse=True)
    assert any(view_offset(field).y < scroll < first for scroll in scrolls)
    assert animation.scroll == view_offset(field)
    click(window, to_scene(field.centre((0, 8))) - animation.scroll)
    run(window, 1)
    assert field.bubbles[0, 8] == "b"


@pytest.mark.parametrize("blast", ["firework", "lightning"])
def test_a_blast_is_drawn_while_it_lasts(play, blast):
    window = play(puzzle(f"x g @:{blast} g x\n_ _ _ _", ("PopGoal", {"count": 99}), rows=5, queue="r r r"))
    window.game.presenter.inputs.append(Shoot(0))
    run(window, 0.3)
    during = window.grab().toImage()
    kinds = {type(effect).__name__ for effect in window.game.presenter.animation.effects}
    assert ("Shockwave" if blast == "firework" else "Beam") in kinds
    run(window, 2)
    assert (window.game.presenter.is_settled, window.grab().toImage() != during) == (True, True)


def pixels(art, token):
    return art.image(token, 48).pixels().tobytes()


def test_every_special_bubble_looks_different_with_or_without_art(qapp):
    rows = '[pot]\nlayers = 2\n[pan]\n[jelly]\nsits = "over"\n[key]\nsits = "inside"\n[bar]\nshape = "wide"'
    art = BubbleArt(project_of("", bubbles=rows))
    tokens = [art.specials.fitted(f"r:{id}") for id in art.specials.known] + [
        "r",
        "@:pot:1",
        "g:jelly",
        "g:key",
        "g:ice",
    ]
    assert len({pixels(art, token) for token in tokens}) == len(tokens)


def test_smoke_hides_its_colour_from_the_player_but_not_from_the_designer(qapp):
    player, designer = BubbleArt(project_of("")), BubbleArt(project_of(""), shows_hidden=True)
    assert pixels(player, "r:smoke") == pixels(player, "g:smoke")
    assert pixels(designer, "r:smoke") != pixels(designer, "g:smoke")


@pytest.mark.parametrize("id", ["crate", "pot"])
def test_a_theme_replaces_the_picture_of_any_row(qapp, id):
    plain = project_of("", bubbles="[pot]", theme=f'[mine]\nreplaces = "bubbles/{id}"\nfile = "../mine.png"')
    project = Project(Overlay(plain.files, {"mine.png": png("#00ff00")}))
    assert list(project.table_problems()) == []
    assert BubbleArt(project).image(f"@:{id}", 48).pixels()[24, 24] == 0xFF00FF00
