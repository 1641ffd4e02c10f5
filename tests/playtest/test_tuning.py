import pytest

from ofrenda.game.opening import load_level
from ofrenda.scene.project import Project
from ofrenda.scene.project_settings import CurvePoint, ProjectSettings
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.playtest.adjustments import TuningLimits, apply_edit, edit_text
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.order import read_ahead
from ofrenda_editor.analysis.playtest.pacing import RatedLevel, along_curve, curve_targets, target_curve, target_of
from ofrenda_editor.analysis.playtest.results import Results
from ofrenda_editor.analysis.playtest.study import run_here
from ofrenda_editor.analysis.playtest.tuning import tune
from ofrenda_editor.analysis.playtest.tuning_text import outcome_text
from ofrenda_editor.analysis.playtest.variants import Variants
from tests.board.support import layer
from tests.playtest.support import collect_goal_board, grid, job_of, run_playtest, underlay_goal_board
from tests.support import SCENE, board_text, field_text, full_rows, node_text, project_of

ROUGH = 0.15
ONLY_MOVES = TuningLimits(goals=0, supply=0)


def tuned(scene, target, limits=ONLY_MOVES, precision=ROUGH, bot="greedy"):
    return run_here(tune(job_of(scene, bot), target, limits, precision))


def answer(study, played):
    results = None
    try:
        while True:
            results = list(map(played, study.send(results).jobs))
    except StopIteration as end:
        return end.value


def dials(scene, **limits):
    variants = Variants(job_of(scene))
    return variants.kind.dials(variants.node, variants.project, TuningLimits(**limits))


def test_the_curve_is_a_line_a_sawtooth_or_runs_through_points():
    line = {"first_win_rate": 80, "last_win_rate": 30}
    assert target_curve(ProjectSettings(**line), 6) == [0.8, 0.7, 0.6, 0.5, 0.4, 0.3]
    teeth = ProjectSettings(curve="sawtooth", tooth_levels=3, tooth_depth=60, **line)
    assert target_curve(teeth, 6) == [1, 0.7, 0.3, 0.8, 0.4, 0.01]
    points = (CurvePoint(level=4, win_rate=20), CurvePoint(level=2, win_rate=60))
    assert target_curve(ProjectSettings(curve="points", curve_points=points), 5) == [0.6, 0.6, 0.4, 0.2, 0.2]
    assert target_curve(ProjectSettings(curve="points"), 2) == [0.9, 0.4]
    assert target_curve(teeth, 0) == []


@pytest.mark.parametrize(("own", "target"), [(0, 0.9), (25, 0.25)])
def test_a_levels_own_target_comes_before_the_curve(own, target):
    project = project_of(collect_goal_board(target_win_rate=own))
    assert target_of(load_level(project, SCENE), curve_targets(project)) == target


@pytest.mark.parametrize(
    ("mechanics", "fixed", "order"),
    [
        (["", "", "", "", ""], (), [4, 3, 2, 1, 0]),
        (["", "", "", "", ""], (1,), [4, 1, 3, 2, 0]),
        (["", "", "a", "", "a"], (), [3, 1, 2, 0, 4]),
        (["a", "a", "b", "ab", "a"], (), [0, 4, 2, 3, 1]),
    ],
)
def test_levels_follow_the_curve_but_none_goes_before_the_lesson_of_its_mechanic(mechanics, fixed, order):
    levels = [RatedLevel(place / 8, 0.9 - place / 10, each) for place, each in enumerate(mechanics)]
    assert along_curve(levels, fixed) == order


def test_reading_ahead_takes_a_step_for_each_level_and_leaves_the_curve_nothing_to_read(tmp_path, monkeypatch):
    for name in "abc":
        (tmp_path / f"{name}.scene.toml").write_text(collect_goal_board())
    (tmp_path / "project.toml").write_text("format = 1")
    project = Project(Folder(tmp_path))
    assert project.settings.curve == "line"
    read, toml = set(), Project.toml
    monkeypatch.setattr(Project, "toml", lambda self, path: read.add(path) or toml(self, path))
    assert [len(read) for _ in read_ahead(project)] == [1, 2, 3]
    read.clear()
    assert (list(curve_targets(project).values()), read) == ([0.9, 0.65, 0.4], set())


def test_a_tuned_level_meets_its_target_and_its_stars_on_other_seeds():
    project = project_of(collect_goal_board(20, moves=3, finale=True))
    node = load_level(project, SCENE)
    found = run_here(tune(PlaytestJob.of(node, project, "greedy", 0, 0), 0.6, precision=0.06))
    assert (found.is_met, node.moves, found.before.rate < 0.3, found.games < 600) == (True, 3, True, True)
    apply_edit(found.edit, node.scene)
    assert (node.moves, node.three_stars) == (found.moves, found.stars[2])
    other = run_playtest(PlaytestJob.of(node, project, "greedy", 77, 300, detailed=True)).results
    assert other.estimate.rate == pytest.approx(0.6, abs=0.09)
    earning = [sum(bar.total for score, bar in other.of("score").items() if score >= star) for star in found.stars]
    assert [count / other.estimate.wins for count in earning] == pytest.approx([1, 0.6, 0.25], abs=0.17)


def test_the_reported_rate_comes_from_seeds_that_chose_nothing():
    rounds = []

    def played(job):
        rounds.append({job.run(job.first + number).seed for number in range(job.runs)})
        return run_playtest(job).results

    found = answer(tune(job_of(collect_goal_board(12)), 0.5, precision=ROUGH), played)
    assert rounds[-1].isdisjoint(set().union(*rounds[:-1]))
    assert (found.check.runs, found.games) == (len(rounds[-1]), sum(map(len, rounds)))


def test_where_the_limit_may_not_move_the_goal_does_and_only_as_far_as_it_may():
    fixed = TuningLimits(5, 5, goals=0.5, supply=0, stars=False)
    (change,) = tuned(collect_goal_board(20, moves=5), 0.7, fixed).edit
    assert (change.node, change.key, 10 <= change.value < 20) == ("goal", "count", True)
    short = tuned(collect_goal_board(20, moves=5), 0.9, fixed._replace(goals=0.1))
    assert (short.is_met, [change.value for change in short.edit]) == (False, [18])
    assert outcome_text(short).startswith("90 % cannot be met: the nearest is ")


def test_where_the_goal_may_not_move_either_the_weights_do():
    found = tuned(collect_goal_board(20, moves=5), 0.75, TuningLimits(5, 5, goals=0, supply=0.9, stars=False))
    (change,) = found.edit
    assert (change.key, change.value[0] > 10, change.value[1:]) == ("weights", True, (10,) * 5)
    assert found.check.rate > found.before.rate


def test_a_level_that_is_on_target_is_left_alone():
    scene = collect_goal_board(15, moves=5)
    rate = run_playtest(job_of(scene, runs=50)).results.estimate.rate
    assert tuned(scene, rate, TuningLimits(stars=False)).edit == ()


def test_each_kind_has_its_own_dials_and_a_goal_of_all_stays():
    goals, weights = dials(underlay_goal_board(), supply=0.2)
    assert (goals.easier, goals.harder, weights.harder) == ([], [], [])
    assert edit_text(weights.easier[-1]) == "Weights 1:1:1:1:1 → 12:12:10:8:8"
    gems, pace = dials(field_text(full_rows(2, 6), gems_to_win=10, row_seconds=20), supply=0.1)
    assert [edit_text(edit) for edit in gems.harder] == ["Gems 10 → 11", "Gems 10 → 12"]
    assert [edit[0].value for edit in pace.easier] == [21, 22]


def test_an_edit_that_makes_a_goal_impossible_is_not_sound():
    scene = underlay_goal_board().replace('type = "UnderlayGoal"', 'type = "UnderlayGoal"\ncount = 13')
    harder = dials(scene)[0].harder
    assert [(edit[0].value, Variants(job_of(scene)).is_sound(edit)) for edit in harder] == [(14, True), (15, False)]


def test_a_win_with_less_than_the_bots_ever_scored_earns_a_star():
    scene = collect_goal_board(12, moves=2, one_star=50, two_stars=60, three_stars=70)
    project = project_of(scene)
    node = load_level(project, SCENE)
    apply_edit(tuned(scene, 0.9).edit, node.scene)
    assert node.start(project, 0).engine.rules.stars(0) == 1


def test_tuned_stars_allow_for_the_finale():
    plain, grand = (tuned(collect_goal_board(12, moves=2, finale=finale), 0.9) for finale in (False, True))
    assert plain.moves == grand.moves
    assert plain.stars[1] < grand.stars[1]


def test_tuning_looks_further_ahead_and_then_says_that_no_limit_will_do():
    assert tuned(collect_goal_board(130), 0.6, precision=0.3, bot="random").moves > 60
    never = tuned(collect_goal_board(100_000), 0.5, TuningLimits(most_moves=50, goals=0, supply=0), bot="random")
    assert (never.is_met, never.edit, never.check.wins, never.moves) == (False, (), 0, 50)


def test_a_level_that_breaks_down_says_why_after_a_few_runs():
    found = tuned(board_text(". # .\n# . #\n. # .", node_text("goal", "CollectGoal")), 0.5, TuningLimits())
    assert (found.edit, found.games < 20) == ((), True)
    assert "even after shuffling" in outcome_text(found)


def test_a_dial_that_only_eases_is_turned_from_the_limit_that_is_too_low():
    variants = Variants(job_of(underlay_goal_board()))
    study = tune(variants.job, 0.62, TuningLimits(stars=False))

    def played(job):
        """Half of the runs take 5 moves and a fifth 6; with uneven weights, a tenth more take 5."""
        quick = 10 if job.files == variants.job.files else 12
        results = Results(runs=job.runs)
        for run in range(job.first, job.first + job.runs):
            results.won_in[run] = 5 if run % 20 < quick else 6 if run % 20 < 14 else 9
            results.note("ending", "won" if results.won_in[run] <= job.options.limit else "out_of_moves", run)
        return results

    found = answer(study, played)
    assert (found.moves, [change.key for change in found.edit], found.is_met) == (5, ["moves", "weights"], True)


def test_explain_thins_each_kind_of_blocker_by_a_layer():
    marks = {(0, 6): "3", (1, 6): "1", (2, 6): "w"}
    variants = Variants(job_of(collect_goal_board() + layer("BlockerLayer", grid(lambda *at: marks.get(at, ".")))))
    clay, web = (edit[0] for edit in variants.kind.trial_edits(variants.node, variants.project)[-2:])
    assert (clay.text.endswith(": a layer less"), list(clay.value[6, :3])) == (True, ["2", ".", "w"])
    assert (web.text.endswith(": none"), list(web.value[6, :3])) == (True, ["3", "1", "."])


def test_a_field_with_no_limit_is_tuned_by_its_gems():
    scene = field_text(full_rows(3, 6), rows=6, colors=4, gems_to_win=4, row_seconds=4)
    found = tuned(scene, 0.9, TuningLimits(goals=0.25, supply=0.1), precision=0.2)
    assert (found.moves, found.edit[0].text, found.check.rate > found.before.rate) == (0, "Gems 4 → 3", True)
