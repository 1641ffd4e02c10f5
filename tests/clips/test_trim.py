import random
import shutil

import pytest

from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.replay.checking import Replay
from ofrenda.replay.steps import run_to_end
from ofrenda_editor.exchange.clips.stretch import Stretch, parse_moment
from ofrenda_editor.exchange.clips.survey import survey_steps
from ofrenda_editor.exchange.clips.trimming import trim_steps
from ofrenda_editor.progress import ignore_progress
from tests.clips.support import in_order, ofrenda, typed
from tests.game.support import ALTAR, BACK, BOARD, CRYPT, FIELD, TRIP, VILLAGE, edit, play_randomly, recorder_of
from tests.support import SAMPLE


def trim(file, *options, name="cut"):
    output = file.with_name(f"{name}.replay.toml")
    ofrenda("trim", file, "-o", output, *options)
    return Replay(output)


def lines_of(replay):
    return [line for line in replay.replay_data.input_log.lines() if " hash " not in line]


def check_cuts(file, folder, moment, count=3, length=90):
    """Cuts from seeded ticks at which `moment` holds. Each, alone in `folder`, must match tick for tick."""
    replay = Replay(file)
    survey = run_to_end(survey_steps(replay.project, replay.replay_data, ignore_progress))
    cursor, ticks = survey.keyframes[0].copy(), []
    while cursor.ticks < survey.played:
        if moment(cursor.run):
            ticks.append(cursor.ticks)
        cursor.step()
    for start in random.Random(7).sample(ticks, count):
        stretch = Stretch(start, min(start + length, survey.played))
        trimmed = run_to_end(trim_steps(survey, stretch, replay, ignore_progress))
        (folder / "cut.replay.toml").write_bytes(trimmed.contents)
        cut, original = Replay(folder / "cut.replay.toml"), run_to_end(survey.seek_steps(start))
        assert (cut.is_against_copy, cut.length, trimmed.warnings) == (True, stretch.length, [])
        run = cut.replay_data.start(cut.project)
        for tick in range(cut.length):
            assert run.tick(cut.replay_data.input_log.inputs.get(tick, ())) == original.step()
            assert run.hash() == original.run.hash()
        assert cut.run().problems == []


@pytest.mark.parametrize(
    ("scene", "moment"),
    [
        (BOARD, lambda run: run.state()["score"]),
        (FIELD, lambda run: run.level.flight),
        (FIELD, lambda run: run.level.popping),
        (CRYPT, lambda run: run.state()["health"] < 100 and run.state()["enemies"]),
        (ALTAR, lambda run: run.entries),
    ],
    ids=["board", "flight", "pop", "fight", "retry"],
)
def test_a_cut_of_random_play_goes_exactly_as_its_stretch_did(game, tmp_path, scene, moment):
    edit(game / CRYPT, "[304, 176]", "[144, 80]")  # within sight of the start
    (game / "long.replay.toml").write_bytes(play_randomly(recorder_of(game, scene), 600, seed=3).to_bytes())
    check_cuts(game / "long.replay.toml", tmp_path, moment)


def test_a_cut_may_begin_in_a_visit_or_cross_scenes(game, tmp_path):
    file = typed(game, VILLAGE, TRIP + BACK)
    check_cuts(file, tmp_path, lambda run: run.is_visiting, length=200)
    check_cuts(file, tmp_path, lambda run: not run.is_visiting, length=200)


def test_a_cut_may_begin_in_a_dialogue(tmp_path):
    file = typed(tmp_path, (SAMPLE / "worlds/pueblo.scene.toml").as_posix(), "0 press up\n1 release up")
    talking = (f"{tick} press interact\n{tick} release interact" for tick in (20, 40, 60))
    edit(file, "1 release up", "\n".join(["1 release up", *talking]))
    check_cuts(file, tmp_path, lambda run: run.level.talk.line, count=1)


@pytest.mark.parametrize(
    ("text", "ticks"), [("90", 90), ("1.5s", 90), ("1:30", 5400), ("-10s", -600), ("-0:01.5", -90), ("-7", -7)]
)
def test_a_moment_is_a_tick_or_a_time(text, ticks):
    assert parse_moment(text) == ticks


def test_notes_comments_and_assertions_move_with_the_stretch(game):
    marks = "5 note early\n69 note here\n75 expect saw(match) >= 1 and saw(chest_opened) == 1 # why\n139 expect 0"
    cut = trim(typed(game, VILLAGE, in_order(TRIP, marks), "[expect]\nhealth = 1"), "--from", "69", "--to", "-61")
    assert lines_of(cut) == [
        "0 note here",
        "1 press interact",
        "1 release interact",
        "6 expect (saw(match) + 1) >= 1 and saw(chest_opened) == 1",
        "# why",
    ]
    assert (cut.length, cut.expect, cut.run().problems) == (11, {}, [])
    assert trim(cut.path, "--from", "3", name="again").run().problems == []


def test_what_is_expected_of_the_end_goes_with_the_end(game):
    cut = trim(typed(game, VILLAGE, TRIP, "[expect]\nenemies = 3\nticks = 141"), "--from", "-1s")
    assert (cut.expect, cut.run().problems) == ({"enemies": 3, "ticks": 60}, [])


def test_a_level_is_cut_out_by_its_name_and_its_visit(game):
    file = typed(game, VILLAGE, TRIP + BACK)
    altar = trim(file, "--level", "altar")
    assert (lines_of(altar), altar.run().final_run.level.outcome) == (["9 swap 2,3 2,4"], "won")
    assert lines_of(trim(file, "--level", ALTAR, "--from", "4")) == ["5 swap 2,3 2,4"]
    assert lines_of(trim(file, "--level", "village:2"))[0] == "9 press right"
    assert lines_of(trim(file, "--level", "village:-1")) == lines_of(trim(file, "--level", "village:3"))


def test_a_cut_fails_for_an_edit_to_its_own_stretch_and_for_no_other(game):
    file = typed(game, VILLAGE, in_order(TRIP, "75 expect saw(chest_opened)"))
    cut = trim(file, "--from", "30", "--to", "80").path
    edit(game / ALTAR, "count = 3", "count = 30")
    assert (Replay(file).run().ok, Replay(cut).run().ok) == (False, True)
    edit(game / VILLAGE, "key = 'llave_plata'", "key = 'llave_oro'")
    report = ofrenda("replay", cut, status=1).stderr
    assert "first differs at tick 40" in report
    assert "`saw(chest_opened)` does not hold at tick 45" in report


def test_a_cut_from_the_middle_of_a_board_follows_an_edit_to_it(game):
    (game / "long.replay.toml").write_bytes(play_randomly(recorder_of(game, BOARD), 120).to_bytes())
    cut = trim(game / "long.replay.toml", "--from", "60")
    before = cut.run().final_run.state()
    edit(game / BOARD, "moves = 99", "moves = 90")
    result = Replay(cut.path).run()
    assert not result.ok
    assert result.final_run.state() == before | {"moves_left": before["moves_left"] - 9}


def test_a_cut_from_the_start_of_a_world_follows_an_edit_to_its_enemies(game):
    cut = trim(typed(game, VILLAGE, TRIP + BACK), "--level", "crypt", "--to", "5")
    edit(game / CRYPT, "count = 3", "count = 5")
    assert Replay(cut.path).run().final_run.state()["enemies"] == 5


def test_a_replay_that_has_diverged_is_cut_as_it_plays_today_or_as_it_was(game):
    file = trim(typed(game, VILLAGE, TRIP), name="whole").path
    edit(game / ALTAR, "count = 3", "count = 30")
    output = game / "cut.replay.toml"
    assert "no longer plays as recorded" in ofrenda("trim", file, "-o", output, "--level", "altar").stderr
    assert Replay(output).run().ok
    assert not trim(file, "--level", "altar", "--recorded").run().ok
    outside = shutil.copy(file, game.parent)
    assert "no longer plays" in ofrenda("trim", outside, "-o", output, "--project", game).stderr


def test_a_level_that_saves_too_little_is_cut_from_its_start(game, monkeypatch):
    monkeypatch.setattr(WorldLevel, "load_state", lambda level, saved: None)
    output = game / "cut.replay.toml"
    result = ofrenda("trim", typed(game, CRYPT, "0 press down\n50 release down"), "-o", output, "--from", "20")
    assert "the cut begins at tick 0" in result.stderr
    assert Replay(output).length == 51


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", "soon"], "as in 1800, 30s or 1:30"),
        (["--from", "500"], "Tick 500 is past the end, at tick 141"),
        (["--from", "50", "--to", "20"], "ends at tick 20, before it begins"),
        (["--from", "50", "--to", "50"], "The stretch is empty"),
        (["--level", "altr"], "It enters: village, altar, crypt. Did you mean `altar`?"),
        (["--level", "altar:2"], "only 1 visit"),
        (["-o", "cut.gif"], "must end in .replay.toml"),
        (["--shrink"], "Nothing fails in this stretch"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(game, options, cause):
    output = game / "cut.replay.toml"
    assert cause in ofrenda("trim", typed(game, VILLAGE, TRIP), "-o", output, *options, status=2).stderr
    assert not output.exists()
