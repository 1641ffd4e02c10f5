import itertools
import os
import subprocess
import sys
import time

import miniaudio
import numpy as np
import pytest

from ofrenda.audio.library import SOUNDS
from ofrenda.audio.mixer import Mixer
from ofrenda.audio.synth import RATE, tone
from ofrenda.platforms.qt.speaker import Speaker


def test_a_tone_has_its_pitch():
    assert np.abs(np.fft.rfft(tone(440, 1, 1), RATE)).argmax() == 440


def test_every_sound_is_audible_unclipped_its_own_and_free_of_clicks():
    sounds = {name: make() for name, make in SOUNDS.items()}
    assert [name for name, sound in sounds.items() if not 0.04 < np.abs(sound).max() < 0.95] == []
    assert not any(np.array_equal(*pair) for pair in itertools.combinations(sounds.values(), 2))
    for name, sound in sounds.items():
        if name.endswith("/music"):
            assert abs(sound[0] - sound[-1]) <= np.abs(np.diff(sound)).max(), name
        else:
            assert abs(sound[0]) + abs(sound[-1]) < 0.001, name


def test_effects_and_music_have_volumes_of_their_own():
    mixer = Mixer()
    mixer.effects_volume, mixer.music_volume = 0.5, 0.1
    mixer.loop(np.ones(2, np.float32))
    mixer.play(np.ones(1, np.float32))
    assert np.arctanh(mixer.mix(2)) == pytest.approx([0.6, 0.1], abs=1e-6)


def test_voices_add_up_and_end_while_a_loop_goes_round():
    mixer = Mixer()
    mixer.loop(np.array([0.1, 0.2, 0.3], np.float32))
    mixer.play(np.full(3, 0.5, np.float32))
    assert np.arctanh([*mixer.mix(2), *mixer.mix(3)]) == pytest.approx([0.6, 0.7, 0.8, 0.1, 0.2], abs=1e-6)
    mixer.muted = True
    assert not mixer.mix(4).any()


def test_a_device_pulls_what_is_played(monkeypatch):
    monkeypatch.delenv("OFRENDA_SOUND")
    speaker, heard = Speaker([miniaudio.Backend.NULL]), []
    monkeypatch.setattr(speaker, "mix", lambda frames: heard.append(Mixer.mix(speaker, frames)) or heard[-1])
    speaker.play(tone(440, 0.2, 0.5))
    deadline = time.monotonic() + 10
    while not any(block.any() for block in heard) and time.monotonic() < deadline:
        time.sleep(0.01)
    speaker.device.close()
    assert any(block.any() for block in heard)


def test_looking_for_a_device_prints_nothing_whether_or_not_there_is_one():
    script = "import numpy; from ofrenda.platforms.qt.speaker import speaker; speaker().play(numpy.zeros(9))"
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | {"OFRENDA_SOUND": ""}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
