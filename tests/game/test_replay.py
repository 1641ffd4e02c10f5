import os
import subprocess
import sys

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.input_log import MAX_TICKS, InputLog, action_types
from ofrenda.replay.checking import Replay
from ofrenda.scene.properties import BadValue
from tests.support import ONE_SWAP, SAMPLE, board_text, field_text, node_text, world_text


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "board.scene.toml").write_text(board_text(ONE_SWAP, refill=False))
    (tmp_path / "world.scene.toml").write_text(world_text("....", node_text("s", "PlayerStart", position=[16, 16])))

    (tmp_path / "field.scene.toml").write_text(field_text("r r1 _"))

    def load(inputs, more="", scene="board"):
        file = tmp_path / "a.replay.toml"
        file.write_text(f"format = 1\nscene = '{scene}.scene.toml'\ninputs = '''\n{inputs}\n'''\n{more}")
        return Replay(file)

    return load


def test_inputs_may_be_typed_loosely(replay):
    result = replay("\n  # a note\n\t5   SWAP 2, 3  2 ,4 # another").run()
    assert (result.ticks, result.events[0]["tick"], result.final_run.state()["score"]) == (6, 5, 30)


def test_ticks_says_how_long_to_run(replay):
    assert replay("0 press right", "ticks = 10", "world").run().final_run.state()["position"] == [41, 16]


def test_without_ticks_a_blow_is_played_out(replay):
    assert replay("0 press attack\n0 release attack", scene="world").run().ticks == 13


def test_a_missed_expectation_names_its_line_and_the_difference(replay):
    grid = "grid = '''\n_ _ _ b o\no y g y g\ng b o b o\no y g y g\ng b g b p\n'''"
    result = replay("0 swap 2,3 2,4", f"[expect]\nscore = 30\nmoves_left = 5\n{grid}").run()
    assert not result.ok
    assert [(problem.line, problem.message) for problem in result.problems] == [
        (8, "Moves left should be 5, but is 19."),
        (9, "Cell 4,4 should be Purple butterfly, but is Orange marigold."),
    ]


@pytest.mark.parametrize(
    ("inputs", "more", "scene", "line", "cause"),
    [
        ("0 swap 1,1 1,2\n1 dance", "", "board", 5, "Unknown action `dance`"),
        ("0 press left", "", "board", 4, "takes: swap"),
        ("0 press jump", "", "world", 4, "Unknown button `jump`"),
        ("0 shoot nan", "", "field", 4, "in degrees"),
        ("0 swap 1,1", "", "board", 4, "two cells"),
        ("swap 1,1 1,2", "", "board", 4, "a tick and then an action"),
        ("9 swap 1,1 1,2\n\n3 swap 1,1 1,2", "", "board", 6, "must not go back"),
        ("99999999 swap 1,1 1,2", "", "board", 4, "past the limit"),
        ("", "ticks = 99999999999", "board", 6, "`ticks` must be"),
        ("", "", "gone", 2, "`gone.scene.toml` is missing"),
        ("", "[expect]\nscroe = 1", "board", 7, "Did you mean `score`?"),
        ("", "[expected]\nscore = 1", "board", 6, "Did you mean `expect`?"),
    ],
)
def test_a_bad_replay_is_refused_with_its_line(replay, inputs, more, scene, line, cause):
    with pytest.raises(OfrendaError) as raised:
        replay(inputs, more, scene).run()
    assert cause in raised.value.problems[0].message
    assert raised.value.problems[0].line == line


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_samples_replays_pass_under_any_hash_seed_without_qt_or_the_editor(hash_seed):
    replays = [SAMPLE / f"replays/{name}.replay.toml" for name in ("20_regreso", "01_cenote", "whole_game")]
    command = [sys.executable, "-X", "importtime", "-m", "ofrenda", "replay", *replays]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": hash_seed})
    assert (done.returncode, done.stdout.count("passed")) == (0, len(replays))
    assert "ofrenda.game" in done.stderr
    assert "ofrenda_editor" not in done.stderr
    assert "PySide6" not in done.stderr


def test_a_shot_is_played_out(replay):
    result = replay("0 switch\n0 shoot -0,5", "expect.gems = 1", "field").run()
    assert result.ok
    assert [event["type"] for event in result.events][:5] == ["switched", "shot", "stuck", "popped", "gem_collected"]


@pytest.mark.parametrize("verb", ["note", "NOTE"])
def test_the_last_tick_takes_a_note_in_either_case_but_no_input(verb):
    assert InputLog.parse(f"{MAX_TICKS} {verb} the end", action_types()).notes == [(MAX_TICKS, "the end")]
    with pytest.raises(BadValue, match="past the limit"):
        InputLog.parse(f"{MAX_TICKS} retry", action_types())
