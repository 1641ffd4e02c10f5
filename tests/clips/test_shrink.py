import random
from dataclasses import replace

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.input_log import InputLog
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.replay.checking import Replay
from ofrenda.replay.data import ReplayData
from ofrenda.rules.actions import Press
from ofrenda_editor.exchange.clips import log_edits, shrinking
from tests.clips.support import in_order, ofrenda, typed
from tests.game.support import BOARD, CRYPT, TRIP, VILLAGE, play_randomly, recorder_of

NOISE = "".join(f"{tick} press next_spell\n{tick + 2} release next_spell\n" for tick in range(25, 130, 15))


def shrink(file):
    output = file.with_name("short.replay.toml")
    result = ofrenda("trim", file, "-o", output, "--shrink")
    return Replay(output), result


def actions(replay):
    return [str(action) for tick in replay.replay_data.input_log.inputs.values() for action in tick]


def test_only_what_breaks_the_assertion_is_left(game):
    short, result = shrink(typed(game, VILLAGE, in_order(TRIP, NOISE, "72 note oh\n300 expect not saw(chest_opened)")))
    [problem] = short.run().problems
    assert "`not saw(chest_opened)` does not hold" in problem.message
    assert f"It still fails: {problem.message}" in result.stdout
    assert [text for _, text in short.replay_data.input_log.notes] == ["oh"]
    assert actions(short) == ["press right", "press interact"]


def test_a_walk_shrinks_to_one_press_and_the_time_that_it_needs(game):
    walk = "100 press down\n104 release down\n200 press right\n260 release right\n900 expect x < 100"
    short, _ = shrink(typed(game, VILLAGE, in_order(NOISE, walk)))
    assert (actions(short), short.length) == (["press right"], 34)


def test_no_input_of_a_shrunk_board_can_go(game):
    recorder = play_randomly(recorder_of(game, BOARD), 240)
    moves = "\n".join(line for line in recorder.input_log.lines() if "swap" in line)
    short, _ = shrink(typed(game, BOARD, f"{moves}\n240 expect moves_left > 96"))
    assert (len(actions(short)), short.length, short.run().ok) == (3, 3, False)


def test_the_assertions_before_the_failure_keep_their_steps(game):
    walk = "0 press down\n12 release down\n20 press right\n58 release right\n60 press interact\n60 release interact"
    short, result = shrink(typed(game, VILLAGE, f"{walk}\n200 expect saw(chest_opened)"))
    assert (actions(short), "no input at all" in result.stderr) == ([], True)
    short, _ = shrink(typed(game, VILLAGE, f"{walk}\n99 expect saw(chest_locked)\n200 expect saw(chest_opened)"))
    assert [each.holds for each in short.run().assertions] == [True, False]
    assert actions(short) == ["press right", "press interact"]


def test_a_crash_stays_the_same_crash(game, monkeypatch):
    tick = WorldLevel.tick

    def faulty(level, inputs):
        if Press("magic") in inputs:
            if level.player.position[1] > 30:
                raise KeyError(level.player.position)
            raise KeyError("another fault")
        return tick(level, inputs)

    monkeypatch.setattr(WorldLevel, "tick", faulty)
    file = typed(
        game, VILLAGE, in_order(TRIP, NOISE, "150 press down\n170 release down\n200 press magic\n300 note far")
    )
    short, result = shrink(file)
    assert (short.replay_data.scene, actions(short)) == (CRYPT, ["press down", "press magic"])
    assert f"crashes at tick {short.length - 1}: KeyError((" in result.stdout
    with pytest.raises(OfrendaError, match=r"KeyError\(\("):
        short.run()


def test_a_missed_expect_keeps_its_wrong_value(game):
    short, _ = shrink(typed(game, VILLAGE, in_order(TRIP, NOISE), "[expect]\nhealth = 100\nenemies = 2"))
    assert [problem.message for problem in short.run().problems] == ["Enemies should be 2, but is 3."]


def test_shrinking_that_reaches_its_limit_says_so_and_still_fails(game, monkeypatch):
    monkeypatch.setattr(shrinking, "TICK_BUDGET", 100)
    short, result = shrink(typed(game, VILLAGE, in_order(TRIP, NOISE, "140 expect not saw(chest_opened)")))
    assert ("stopped at its limit" in result.stderr, short.run().ok) == (True, False)


def test_taking_idle_time_out_keeps_every_input_in_its_order():
    rng = random.Random(1)
    for _ in range(50):
        log = InputLog.of((tick, Press(str(tick))) for tick in sorted(rng.sample(range(80), 6)))
        data = ReplayData("", 0, replace(log, notes=[(80, "end")]), 80)
        idle = log_edits.idle_stretches(data)
        assert log_edits.without_time(data, idle).length == 6
        gone = rng.sample(idle, len(idle) // 2)
        shorter = log_edits.without_time(data, gone)
        assert list(shorter.input_log.inputs.values()) == list(log.inputs.values())
        assert shorter.input_log.notes == [(shorter.length, "end")]
        assert shorter.length == 80 - sum(each.length for each in gone)
