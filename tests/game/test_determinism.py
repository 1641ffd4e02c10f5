import os
import random
import subprocess
import sys

import pytest

from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.replay.checking import Replay
from ofrenda.replay.playback import Playback
from ofrenda.replay.steps import run_to_end
from tests.kept.promises import KEPT

NAMES = ["board", "bubbles", "campaign", "saved_game", "world"]


def kept(name):
    return Replay(KEPT / f"{name}.replay.toml")


@pytest.mark.parametrize("name", NAMES)
def test_the_recordings_that_are_kept_for_good_still_pass(name):
    replay = kept(name)
    assert len(replay.replay_data.input_log.hashes) > 5
    assert replay.run().problems == []


def test_the_hash_seed_and_the_language_change_nothing():
    def output(**variables):
        command = [sys.executable, "-m", "ofrenda", "replay", "--json", str(KEPT)]
        return subprocess.check_output(command, env=os.environ | variables)

    assert output(PYTHONHASHSEED="1") == output(PYTHONHASHSEED="2", OFRENDA_LANGUAGE="es")


@pytest.mark.parametrize("name", NAMES)
def test_seeking_to_any_tick_or_saving_there_gives_the_state_of_playing_there(name):
    replay = kept(name)
    playback = Playback(replay.project, replay.replay_data)
    run_to_end(playback.load_steps())
    ticks = random.Random(1).sample(range(replay.length), min(25, replay.length))
    run, hashes = replay.replay_data.start(replay.project), {}
    for tick in range(replay.length):
        if tick in ticks:
            hashes[tick] = run.hash()
        playback.step(run, tick)
    assert {tick: playback.seek(tick).hash() for tick in ticks} == hashes
    for tick in ticks[:3]:
        loaded = deserialize_run(replay.project, serialize_run(playback.seek(tick)), name)
        for later in range(tick, replay.length):
            playback.step(loaded, later)
        assert loaded.hash() == run.hash()
