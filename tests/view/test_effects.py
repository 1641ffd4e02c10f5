import itertools

import numpy as np
import pytest

from ofrenda.audio.output import audio
from ofrenda.kinds.board.rules.events import SpecialMade
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view import calaveras
from ofrenda.kinds.board.view import track as reel
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.theme.art import Art
from ofrenda.view.effects import MOTION
from ofrenda.view.particles import Particles
from tests.support import ONE_SWAP, SCENE, board_text, project_of
from tests.view.support import builtin_sound, frame, pixels

SPECIALS = ("r-", "r*", "r+", "@")


def timeline_of(one, other=None, **tables):
    """A special on a quiet board; if there is another, they are swapped."""
    rows = [["oygbp"[(x + 2 * y) % 5] for x in range(6)] for y in range(6)]
    rows[3][2:4] = one, other or "r"
    project = project_of(board_text("\n".join(map(" ".join, rows)), refill=False), **tables)
    level = project.load_scene(SCENE).root.start(project, 0)
    engine = level.engine
    animation = BoardAnimation(engine.board, engine.rules, hud_state_of(engine), project)
    if other:
        animation.add(level.tick([Swap((2, 3), (3, 3))]))
    return animation, level


def fired_at(animation):
    return next(time for time in np.arange(0, 3, 0.01) if animation.reaction_at(time).mood == "cheer")


@pytest.fixture
def reduced_motion(monkeypatch):
    monkeypatch.setattr(MOTION, "reduced", True)


def test_each_combination_has_its_own_name_picture_and_sound(qapp):
    pictures, sounds, names = [], set(), set()
    for pair in itertools.combinations_with_replacement(SPECIALS, 2):
        animation, _ = timeline_of(*pair)
        pictures.append(pixels(frame(animation, fired_at(animation) + 0.4)))
        sounds |= {builtin_sound(heard.name).tobytes() for heard in animation.sounds if heard.name.startswith("pair/")}
        names.add(animation.steps[1].caption.split(", ")[-1])
    assert len(sounds) == len(names) == 10
    for one, other in itertools.combinations(pictures, 2):
        assert (np.abs(one - other).max(axis=2) > 60).mean() > 0.15


@pytest.mark.parametrize("token", [*SPECIALS, "r|"])
def test_a_waiting_special_is_animated_unless_motion_is_reduced(qapp, monkeypatch, token):
    animation, _ = timeline_of(token)
    assert frame(animation, 1) != frame(animation, 1.2)
    monkeypatch.setattr(MOTION, "reduced", True)
    assert frame(animation, 1) == frame(animation, 1.2)


@pytest.mark.parametrize(
    ("token", "name", "at_rest", "thrown"),
    [
        ("r-", "Veladora Rayada Horizontal", {"flame", "glow"}, {"flame"}),
        ("r|", "Veladora Rayada Vertical", {"flame", "glow"}, {"flame"}),
        ("r*", "Veladora Explosiva", {"flame", "glow", "spark"}, {"spark", "flame"}),
        ("r+", "Cruz de Cempasúchil", {"petal"}, {"petal"}),
        ("@", "Copal Arcoíris", {"smoke"}, {"smoke"}),
    ],
)
def test_each_special_has_its_name_its_look_at_rest_and_its_own_particles(
    qapp, monkeypatch, token, name, at_rest, thrown
):
    animation, level = timeline_of(token)
    art = Art.builtin()
    drawn, image = set(), art.image
    monkeypatch.setattr(art, "image", lambda name, *more: drawn.add(name) or image(name, *more))
    frame(animation, 1)
    assert {name.removeprefix("particles/") for name in drawn if name.startswith("particles/")} == at_rest
    animation.add(level.fire((2, 3)))
    sprays = {effect._style.art for effect in animation.effects if isinstance(effect, Particles)}
    assert animation.steps[0].caption == name
    assert {spray.removeprefix("particles/") for spray in sprays} - {"confetti"} == thrown


def test_a_new_special_turns_and_glows_as_it_appears(qapp, monkeypatch):
    animation, _ = timeline_of("r")
    animation.add([SpecialMade("bomb", (2, 3), "r*")])
    seen = []
    monkeypatch.setattr(reel, "paint_board", lambda canvas, art, rows, sprites, *layers: seen.extend(sprites))
    light = [pixels(frame(animation, time))[89, 64, 3] for time in (0.1, 0.2, 9)]
    early, later, still = (abs(sprite.angle) for sprite in seen if sprite.token == "r*")
    assert early > 90 > later > still == 0
    assert light[0] > 150 > light[2]


def test_the_calaveras_gasp_through_the_anticipation_and_cheer_as_the_power_fires(qapp):
    animation, _ = timeline_of("r-", "o*")
    time = fired_at(animation)
    assert [animation.reaction_at(moment).mood for moment in (0.1, time - 0.35, time - 0.02)] == [
        "calm",
        "gasp",
        "gasp",
    ]
    assert min(effect.start for effect in animation.effects) == pytest.approx(time, abs=0.011)
    assert calaveras.pose(animation.reaction_at(time), time + 0.2).arms > 0.8


def test_sounds_are_heard_as_their_moment_passes_and_a_seek_skips_them(qapp, monkeypatch):
    heard = []
    monkeypatch.setattr(audio(), "play", heard.append)
    animation, _ = timeline_of("r-", "o*")
    time = fired_at(animation)
    animation.play_sounds(time - 0.011, time + 0.001)
    animation.play_sounds(0, 60)
    assert [samples.tobytes() for samples in heard] == [builtin_sound("pair/candle_bomb").tobytes()]


def test_effects_grow_with_the_multiplier(qapp):
    def lit(multiplier):
        project = project_of(board_text(ONE_SWAP, refill=False))
        level = project.load_scene(SCENE).root.start(project, 0)
        animation = BoardAnimation(level.engine.board, level.engine.rules, hud_state_of(level.engine), project)
        _, match, cleared, *_ = level.tick([Swap((2, 3), (2, 4))])
        animation.add([match, type(cleared)(cleared.cells, multiplier, 0, ())])
        return (pixels(frame(animation, 0.33)) != pixels(frame(animation, 9))).any(axis=2).sum(), animation.sounds[0]

    (low, first), (high, sixth) = lit(1), lit(6)
    assert high > 1.5 * low
    assert (sixth.volume > first.volume, sixth.semitones > first.semitones) == (True, True)


def test_an_effect_is_changed_apart_from_what_its_power_does(qapp):
    effects = "[candle_bomb]\nlight = 'none'\nparticle = ''\nanticipation = 1\nsound = 'board/lock'"
    (usual, level), (own, same) = timeline_of("r-", "o*"), timeline_of("r-", "o*", effects=effects)
    assert level.hash() == same.hash()
    assert fired_at(own) - fired_at(usual) == pytest.approx(0.6, abs=0.011)
    assert "board/lock" in [heard.name for heard in own.sounds]
    assert all(isinstance(effect, Particles) for effect in own.effects)


def test_reduced_motion_keeps_a_combination_to_the_cells_that_it_hits(qapp, reduced_motion):
    animation, _ = timeline_of("o*", "r*")
    corner = [pixels(frame(animation, time))[135:, :15] for time in (0, fired_at(animation) + 0.2)]
    assert (corner[0] == corner[1]).all()


def test_a_timeline_that_is_played_on_keeps_nothing_of_the_past(qapp):
    animation, _ = timeline_of("@", "@")
    animation.forget(animation.end + 1)
    assert (
        max(len(kept) for kept in vars(animation).values() if isinstance(kept, list) and kept is not animation._rows)
        == 1
    )


def test_a_combination_is_announced_for_a_moment(qapp):
    animation, _ = timeline_of("o*", "r*")
    assert [bool(animation.banner_at(time)) for time in (0, 0.45, 5)] == [False, True, False]
