import io
import os
import subprocess
import sys
import weakref

import numpy as np
import pytest
from PIL import Image, ImageSequence

from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.platforms.qt.speaker import Speaker
from ofrenda_editor.exchange.clips import pictures
from ofrenda_editor.exchange.clips.gif import writing_gif
from tests.clips.support import ofrenda, typed
from tests.game.support import ALTAR, TRIP, VILLAGE, edit

SMALL = ("--size", "240x160")

pytestmark = pytest.mark.usefixtures("qapp")


def frames_of(file):
    with Image.open(file) as gif:
        return [
            (np.asarray(frame.convert("RGB"), int), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)
        ]


def still(file, *options):
    ofrenda("render", file, "-o", file.with_name("still.png"), *SMALL, *options)
    with Image.open(file.with_name("still.png")) as image:
        return np.asarray(image, int)


def difference(a, b):
    return np.abs(a - b).mean()


@pytest.mark.parametrize("rate", [7, 12])
def test_a_gif_lasts_as_long_as_its_stretch_and_is_silent(game, monkeypatch, rate):
    monkeypatch.setattr(Speaker, "play", lambda *_: pytest.fail("a sound was played"))
    file, gif = typed(game, VILLAGE, TRIP), game / "a.gif"
    ofrenda("render", file, "-o", gif, "--from", "5", "--to", "125", "--fps", rate, *SMALL)
    frames = frames_of(gif)
    assert (len(frames), sum(duration for _, duration in frames)) == (2 * rate, 2000)
    board, world = still(file, "--to", "5"), still(file, "--to", "120")
    assert difference(frames[0][0], board) < 6 < difference(frames[0][0], world)
    assert difference(frames[-1][0], world) < difference(frames[-1][0], board)


def test_the_last_move_of_a_replay_plays_out(game):
    file, gif = typed(game, ALTAR, "0 swap 2,3 2,4"), game / "a.gif"
    ofrenda("render", file, "-o", gif, "--fps", "5", *SMALL)
    frames = frames_of(gif)
    assert sum(duration for _, duration in frames) > 1000
    assert difference(frames[-1][0], still(file)) < difference(frames[0][0], still(file))


def test_a_still_is_of_the_moment_that_is_named(game):
    file = typed(game, VILLAGE, TRIP)
    assert difference(still(file, "--from", "15"), still(file, "--to", "15")) == 0
    assert difference(still(file, "--to", "20"), still(file, "--level", "altar")) == 0
    assert difference(still(file, "--to", "20"), still(file)) > 6


def test_a_gif_holds_each_picture_but_keeps_none_in_memory():
    rng, file = np.random.default_rng(1), io.BytesIO()
    pictures = [np.zeros((20, 30, 3), np.uint8) for _ in range(4)]
    pictures[1][5:9, 7:11] = pictures[2][5:9, 7:11] = rng.integers(0, 2, (4, 4, 3)) * 255
    with writing_gif(file, (30, 20), 10) as add:
        for picture in pictures:
            add(frame := Image.fromarray(picture))
            gone = weakref.ref(frame)
            del frame
            assert gone() is None
        assert file.tell() > 60
    frames = frames_of(file)
    assert [duration for _, duration in frames] == [100, 200, 100]
    assert all((frame == pictures[index]).all() for (frame, _), index in zip(frames, (0, 1, 3), strict=True))


def test_an_mp4_has_even_sides_and_true_speed(game):
    av = pytest.importorskip("av")
    ofrenda(
        "render", typed(game, VILLAGE, TRIP), "-o", game / "a.mp4", "--to", "1s", "--size", "241x161", "--fps", "10"
    )
    with av.open(game / "a.mp4") as video:
        frames = list(video.decode(video=0))
        assert (len(frames), frames[0].width, frames[0].height, video.duration) == (10, 240, 160, av.time_base)


def test_without_its_extra_an_mp4_says_what_to_install(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert "ofrenda[video]" in ofrenda("render", typed(game, VILLAGE, TRIP), "-o", game / "a.mp4", status=2).stderr


def test_the_projects_colours_are_drawn(game):
    with (game / "project.toml").open("a") as settings:
        settings.write('\ntext_color = "#00ff00"\n')
    assert (still(typed(game, VILLAGE, TRIP), "--size", "1280x720") == (0, 255, 0)).all(axis=2).any()


def test_the_projects_art_is_drawn_or_else_asked_for(game, tmp_path):
    Image.new("RGB", (32, 32), "#00ff00").save(game / "green.png")
    edit(game / VILLAGE, 'type = "Chest"', 'type = "Chest"\nlook = "green.png"')
    outside = tmp_path / "cut.replay.toml"
    ofrenda("trim", typed(game, VILLAGE, TRIP), "-o", outside, "--from", "30", "--to", "60")
    assert "holds no art" in ofrenda("render", outside, "-o", tmp_path / "a.png", *SMALL).stderr
    assert not (still(outside) == (0, 255, 0)).all(axis=2).any()
    assert (still(outside, "--project", game) == (0, 255, 0)).all(axis=2).any()


def test_a_replay_that_crashes_is_drawn_as_far_as_it_goes(game, monkeypatch):
    tick = WorldLevel.tick
    monkeypatch.setattr(WorldLevel, "tick", lambda level, inputs: 1 / 0 if inputs else tick(level, inputs))
    file = typed(game, VILLAGE, "29 press up\n900 press up")
    result = ofrenda("render", file, "-o", game / "a.gif", "--fps", "2", *SMALL)
    assert "crashes at tick 29: ZeroDivisionError" in result.stderr
    assert sum(duration for _, duration in frames_of(game / "a.gif")) == 1500


def test_a_file_too_large_for_a_ticket_gets_advice(game, monkeypatch):
    monkeypatch.setattr(pictures, "_TICKET_MEGABYTES", 0)
    result = ofrenda("render", typed(game, VILLAGE, TRIP), "-o", game / "a.gif", "--to", "1", *SMALL)
    assert "a shorter stretch" in result.stderr


def test_no_display_is_needed(game):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    command = ["-m", "ofrenda_editor", "render", typed(game, VILLAGE, TRIP), "-o", game / "a.gif", "--to", "10", *SMALL]
    subprocess.run([sys.executable, *command], env=environment, check=True, capture_output=True)
    assert len(frames_of(game / "a.gif")) == 2


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("long.replay.toml", ["-o", "a.jpg"], "must end in .png, .gif or .mp4"),
        ("long.replay.toml", ["-o", "a.gif", "--fps", "60"], "at most 50 frames"),
        ("long.replay.toml", ["-o", "a.gif", "--size", "9x9"], "from 160 to 3840"),
        ("long.replay.toml", ["-o", "a.gif", "--from", "9:00"], "past the end"),
        ("long.replay.toml", ["-o", "project.toml/a.gif"], "cannot be written"),
        ("gone.replay.toml", ["-o", "a.gif"], "no such file"),
        (VILLAGE, ["-o", "a.png", "--from", "3"], "A scene takes only -o"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(game, monkeypatch, source, options, cause):
    monkeypatch.chdir(game)
    typed(game, VILLAGE, TRIP)
    before = set(game.iterdir())
    assert cause in ofrenda("render", source, *options, status=2).stderr
    assert set(game.iterdir()) == before


def test_a_picture_has_the_colours_of_its_project(game):
    with (game / "project.toml").open("a") as settings:
        settings.write('\npanel_color = "#0044aa"\n')
    assert still(typed(game, VILLAGE, TRIP))[-1, -1].tolist() == [0x00, 0x44, 0xAA]
