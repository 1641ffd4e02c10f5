import json
from xml.etree import ElementTree

import pytest

from ofrenda.game.input_log import Assertion
from ofrenda.kinds.world.rules.player import Player
from ofrenda.replay.assertion_edits import with_assertion, without_assertion
from ofrenda.replay.checking import Replay
from ofrenda.replay.playback import Playback
from ofrenda.replay.steps import run_to_end
from tests.game.support import ALTAR, TRIP, VILLAGE, edit, play, recorder_of
from tests.game.test_regression import keep, run, table

REFUSED = "0 press right\n38 release right\n40 press interact\n40 release interact\n"


def typed(game, inputs, scene=VILLAGE, head=""):
    """Its inputs begin on line 5, and are put in the order of their ticks."""
    lines = sorted(filter(None, inputs.split("\n")), key=lambda line: int(line.split()[0]))
    file = game / "typed.replay.toml"
    file.write_text(f"format = 1\nscene = '{scene}'\n{head}\ninputs = '''\n" + "\n".join(lines) + "\n'''\n")
    return file


def verdicts(file):
    return [each.holds for each in Replay(file).run().assertions]


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("0 expect health == 100", True),
        ("0 expect 50 <= health < 100", False),
        ("0 expect 101 > health >= 100 and x == 16 and y == 16", True),
        ("10 expect moves_left == 1 and not saw(swap)", True),
        ("11 expect moves_left == 0 and saw(swap) == 1 and saw(won)", True),
        ("15 expect coins == 7 and not has(llave_plata)", True),
        ("21 expect coins == 7 and count(llave_plata) == 1", True),
        ("70 expect saw(chest_opened)", False),
        ("71 expect saw(chest_opened:chest) and saw(item_found:exp_ranuras_1)", True),
        ("71 expect saw(chest_opened:altar)", False),
        ("500 EXPECT saw(departed) == 1  # past the last input", True),
    ],
)
def test_it_is_checked_before_its_tick_in_whatever_level_is_in_play(game, line, holds):
    table(game, "variables", "[coins]\nstart = 7")
    assert verdicts(typed(game, TRIP + line)) == [holds]


def test_a_chest_that_has_lost_its_lock_fails_by_line_name_and_value(game, tmp_path):
    edit(game / VILLAGE, 'type = "Chest"', 'type = "Chest"\nname = "Silver <chest>"')
    file = typed(game, REFUSED + "41 expect saw(chest_locked:chest) and health > 0")
    assert run(file).stderr == ""
    edit(game / VILLAGE, "key = 'llave_plata'\n", "")
    result = run(file, "--json", "--junit", tmp_path / "report.xml", status=1)
    message = (
        "Silver <chest>: `saw(chest_locked:chest) and health > 0` does not hold at tick 41 (0:00). "
        "`saw(chest_locked:chest)` (Silver <chest>) is 0, `health` is 100."
    )
    assert result.stderr == f"{file}:9: error: {message}\n"
    [reported] = json.loads(result.stdout)["assertions"]
    assert (reported["line"], reported["tick"], reported["ok"], reported["message"]) == (9, 41, False, message)
    assert reported["values"] == {"saw(chest_locked:chest)": 0, "health": 100}
    failure = ElementTree.parse(tmp_path / "report.xml").find(".//failure")
    assert (failure.get("message"), failure.text) == (message, result.stderr.strip())


@pytest.mark.parametrize(
    ("scene", "condition", "cause"),
    [
        (VILLAGE, "", "It ends too soon"),
        (VILLAGE, "health = 5", "character 8 of `health = 5`. Write `==`"),
        (VILLAGE, "helth > 5", "Did you mean `health`?"),
        (VILLAGE, "not saw(chest_lockd:chest)", "Did you mean `chest_locked`?"),
        (VILLAGE, "has(llave_plat)", "Did you mean `llave_plata`?"),
        (VILLAGE, "seen(won)", "Use one of: has, count, saw."),
        (ALTAR, "health > 0", "Unknown name `health`."),
    ],
)
def test_a_mistake_gives_its_file_line_and_cause(game, scene, condition, cause):
    file = typed(game, f"0 note first\n3 expect {condition}", scene)
    said = run(file, status=2).stderr
    assert said.startswith(f"{file}:6: error: `expect` has a mistake")
    assert cause in said


def test_what_cannot_be_checked_never_passes(game):
    said = run(typed(game, TRIP + "15 expect health > 0 or true\n900 expect true", head="ticks = 200"), status=1).stderr
    assert "`health` is not part of this level's state." in said
    assert "The run ends before that, at tick 200." in said
    said = run(typed(game, "5 expect not saw(chest_opened:chets) and not saw(item_found:atole)")).stderr
    assert said.endswith(":5: warning: `chets` is no node of the scenes played, and no row of a table.\n")


@pytest.mark.parametrize("comment", ["", "  # mine"])
def test_an_update_keeps_them_and_does_not_make_them_pass(game, comment):
    recorder = recorder_of(game, VILLAGE)
    play(recorder, REFUSED, 70)
    file = keep(game, recorder)
    edit(file, "\n60 hash", f"\n41 expect saw(chest_locked){comment}\n41 expect health > 0\n60 hash")
    edit(game / VILLAGE, "key = 'llave_plata'\n", "")
    assert "updated, and still FAILED" in run(file, "--update", status=1).stdout
    assert (verdicts(file), Replay(file).run().divergence) == ([False, True], None)
    assert ": FAILED" in run(file, "--update", status=1).stdout


def test_a_branch_keeps_those_that_it_has_passed(game):
    replay = Replay(typed(game, TRIP + "30 expect saw(won)\n100 expect saw(chest_opened)"))
    playback = Playback(replay.project, replay.replay_data)
    run_to_end(playback.load_steps())
    [kept] = Replay(keep(game, playback.branch_at(30))).run().assertions
    assert (str(kept.assertion), kept.holds) == ("30 expect saw(won)", True)


@pytest.mark.parametrize(
    ("inputs", "added"),
    [
        ("", "5 expect true"),
        ("inputs = '5 leave'  # mine\n", "5 expect true\n5 leave"),
        ('inputs = "0 leave\\n5 note a\\n9 leave"\n', "0 leave\n5 note a\n5 expect true\n9 leave"),
        ("inputs = '''\n# first\n\n0 leave  # why\n'''\n", "# first\n\n0 leave  # why\n5 expect true"),
    ],
)
def test_one_is_added_to_and_removed_from_inputs_however_they_are_written(game, inputs, added):
    text = f"format = 1\nscene = '{ALTAR}'\n{inputs}\n[expect]\nscore = 0  # none\n"
    file, assertion = game / "typed.replay.toml", Assertion(5, "true")
    file.write_bytes(with_assertion(text.encode(), "", assertion))
    assert (Replay(file).record.inputs.strip(), verdicts(file)) == (added, [True])
    file.write_bytes(without_assertion(file.read_bytes(), "", assertion))
    assert Replay(file).record.inputs.split() == added.replace(str(assertion), "").split()
    assert file.read_text().count("#") == text.count("#")


def test_those_that_failed_before_a_crash_are_reported_with_it(game, monkeypatch):
    monkeypatch.setattr(Player, "next_hero", lambda player: {}["nobody"])
    said = run(typed(game, "1 expect health < 0\n5 press next_hero"), status=2).stderr
    assert "The game crashes at tick 5: KeyError('nobody')" in said
    assert "`health < 0` does not hold at tick 1" in said
