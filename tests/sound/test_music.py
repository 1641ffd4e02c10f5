import numpy as np
import pyloudnorm
import pytest

from ofrenda.audio.library import SOUNDS
from ofrenda.audio.mixer import Mixer
from ofrenda.audio.output import FADE_SECONDS
from ofrenda.audio.synth import RATE
from ofrenda.game.opening import open_path
from ofrenda.platforms.qt.decoder import decode
from ofrenda.theme.sounds import SoundBank
from ofrenda.theme.table import THEME
from ofrenda_editor.exchange.templates import project_templates
from tests.support import project_of

FADE = int(FADE_SECONDS * RATE)
RAMP = np.linspace(0.1, 0.5, 10 * RATE, dtype=np.float32)
"""A sound whose every sample tells its place."""


def heard(mixer, frames):
    return np.arctanh(mixer.mix(frames))


def level(value):
    return np.full(RATE, value, np.float32)


@pytest.fixture(scope="module")
def sounds():
    """Those that are built in, and each template's own."""
    found = {name: SoundBank.of(project_of("")).get(name, decode) for name in SOUNDS}
    for template in (each for each in project_templates().values() if each.folder):
        project = open_path(template.folder).project
        own = [row.subject for row in project.table(THEME).values() if row.is_sound]
        found |= {f"{template.name}: {name}": SoundBank.of(project).get(name, decode) for name in own}
    return found


def test_all_music_is_equally_loud(sounds):
    meter = pyloudnorm.Meter(RATE)
    lufs = {name: meter.integrated_loudness(sound) for name, sound in sounds.items() if "music" in name}
    assert len(lufs) == 13
    assert lufs == pytest.approx(dict.fromkeys(lufs, -22), abs=1)


def test_every_sound_can_be_heard_on_a_phone(sounds):
    def share_above_200_hz(sound):
        size = 1 << len(sound).bit_length()
        power = np.abs(np.fft.rfft(sound, size)) ** 2
        return power[np.fft.rfftfreq(size, 1 / RATE) > 200].sum() / power.sum()

    assert [name for name, sound in sounds.items() if share_above_200_hz(sound) < 0.5] == []


def test_music_begins_at_its_beginning_however_long_the_game_has_run():
    mixer = Mixer()
    mixer.mix(12_345)
    mixer.loop(RAMP)
    assert heard(mixer, 100) == pytest.approx(RAMP[:100], abs=1e-6)


def test_the_last_music_fades_out_under_the_next():
    mixer = Mixer()
    mixer.loop(level(0.4))
    mixer.mix(100)
    mixer.loop(level(0.1))
    assert heard(mixer, FADE + 1)[[0, FADE // 2, -1]] == pytest.approx([0.5, 0.3, 0.1], abs=1e-3)


def test_paused_music_fades_out_and_comes_back_where_it_was():
    mixer = Mixer()
    mixer.loop(RAMP)
    mixer.mix(RATE)
    mixer.pause_music()
    assert heard(mixer, FADE + 1)[[0, -1]] == pytest.approx([RAMP[RATE], 0], abs=1e-3)
    assert not mixer.mix(5 * RATE).any()
    mixer.loop(RAMP)
    assert heard(mixer, FADE + 1)[[0, -1]] == pytest.approx([0, RAMP[RATE + 2 * FADE]], abs=1e-3)


def test_music_plays_on_into_a_scene_that_has_the_same_but_begins_again_once_stopped():
    mixer = Mixer()
    mixer.loop(RAMP)
    mixer.mix(RATE)
    mixer.loop(RAMP)
    assert heard(mixer, 1) == pytest.approx(RAMP[RATE], abs=1e-6)
    mixer.loop(None)
    mixer.mix(FADE + 1)
    mixer.loop(RAMP)
    assert heard(mixer, 1) == pytest.approx(RAMP[0], abs=1e-6)


def test_music_that_ends_far_from_its_start_loops_without_a_click():
    mixer = Mixer()
    mixer.loop(RAMP)
    assert np.abs(np.diff(heard(mixer, len(RAMP) + 100))).max() < 0.002
