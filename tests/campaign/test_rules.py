import pytest

from ofrenda.game.opening import open_path
from ofrenda.game.run import Leave, Run
from ofrenda.game.saves import SaveStore, read_save
from ofrenda.game.snapshot import deserialize_run
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.campaign.level import CampaignLevel, Visit
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.replay.checking import Replay
from ofrenda.rules.travel import VisitResult
from ofrenda_editor.analysis.checks import check
from tests.campaign.support import MAP, WINNING_SWAP, campaign_text, write_game
from tests.support import export_game


@pytest.fixture
def begin(tmp_path):
    return lambda *stops: Run(open_path(write_game(tmp_path, *stops)).project, MAP, 0)


def play(run, number):
    """The types of the events with which the map takes the result."""
    assert [event.type for event in run.tick([Visit(number)])] == ["visited"]
    run.tick([Swap(*WINNING_SWAP)])
    return [event.type for event in run.tick([Leave()])][1:]


def test_a_win_opens_the_next_stop_and_a_loss_does_not(begin):
    run = begin(("one", {}), ("hard", {}), ("three", {}))
    assert [event.type for event in run.tick([Visit(2), Visit(0), Visit(9)])] == ["visit_refused"] * 3
    assert play(run, 1) == ["stop_unlocked"]
    assert play(run, 2) == []
    assert run.state() == {"stars": 1, "score": 30, "won": [1], "unlocked": [1, 2], "complete": False}


def test_stars_open_a_stop_and_an_optional_level_supplies_them(begin):
    run = begin(("one", {}), ("three", {"optional": True}), ("one", {}), ("three", {"stars_needed": 4}))
    play(run, 1)
    play(run, 3)
    assert run.state()["unlocked"] == [1, 2, 3]
    assert play(run, 2) == ["stop_unlocked"]
    assert play(run, 4) == ["campaign_completed"]
    assert play(run, 4) == []
    assert (run.state()["stars"], run.outcome) == (8, "playing")


def test_a_stop_keeps_its_best_and_a_copy_keeps_its_own(begin):
    level = begin(("one", {})).level
    level.tick([Visit(1)])
    level.on_return(VisitResult(True, 2, 500))
    clone = level.copy()
    for result in (VisitResult(True, 1, 700), VisitResult(False, 0, 9000)):
        level.on_return(result)
    assert (level.total_stars, level.score, clone.score) == (2, 700, 500)
    assert level.hash() != clone.hash()


def test_saved_progress_survives_a_level_being_put_in_front(begin, tmp_path):
    run = begin(("three", {}), ("one", {}))
    play(run, 1)
    file = SaveStore(DiskStorage(), tmp_path / "saves").save(run)

    def loaded():
        return deserialize_run(open_path(tmp_path).project, read_save(DiskStorage(), file).snapshot, file)

    assert loaded().hash() == run.hash()
    text = (tmp_path / MAP).read_text()
    added = '[nodes.new]\ntype = "LevelStop"\nlevel = "hard.scene.toml"\n\n[nodes.stop1]'
    (tmp_path / MAP).write_text(text.replace("[nodes.stop1]", added))
    state = loaded().state()
    assert (state["won"], state["unlocked"], state["stars"]) == ([2], [1, 2], 3)


def test_a_typed_replay_plays_an_exported_campaign(tmp_path):
    game = write_game(tmp_path / "game", ("three", {}), ("one", {}))
    (tmp_path / "pack.ofrenda").write_bytes(export_game(open_path(game / MAP)))
    (file := tmp_path / "run.replay.toml").write_text(
        "format = 1\nscene = 'pack.ofrenda'\ninputs = '''\n0 visit 1\n1 swap 2,3 2,4\n2 leave\n'''\n"
        "[expect]\nstars = 3\nunlocked = [1, 2]\n"
    )
    assert Replay(file).run().problems == []


@pytest.mark.parametrize(
    ("stops", "severity", "message"),
    [
        ([], "warning", "has no levels"),
        ([("three", {"level": ""})], "error", "has no level"),
        ([("gone", {})], "error", "is missing"),
        ([("map", {})], "error", "its own campaign"),
        ([("three", {"position": [-50, 0]})], "warning", "off the map"),
        ([("three", {}), ("one", {"stars_needed": 4})], "warning", "only 3 can be earned"),
        ([("one", {"optional": True, "stars_needed": 4}), ("three", {})], "warning", "only 3 can be earned"),
    ],
)
def test_check_finds_what_would_stop_a_player(tmp_path, stops, severity, message):
    (problem,) = check(open_path(write_game(tmp_path, *stops) / MAP))
    assert problem.severity == severity
    assert message in problem.message


def test_an_optional_stop_may_need_stars_from_later_ones(tmp_path):
    (write_game(tmp_path) / MAP).write_text(
        campaign_text(("one", {"optional": True, "stars_needed": 3}), ("three", {}))
    )
    assert check(open_path(tmp_path / MAP)) == []


@pytest.mark.parametrize("best", [[], [1], [1, 2, 3]])
def test_a_damaged_best_result_is_refused_by_the_id_of_its_stop(best):
    with pytest.raises(ValueError, match="`first` holds a value that no game could have written"):
        CampaignLevel([], {"best": {"first": best}})
