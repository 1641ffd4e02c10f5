import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level, open_path
from ofrenda.game.run import Leave, Retry, Run
from tests.game.support import ALTAR, BACK, BOARD, CRYPT, FIELD, TRIP, VILLAGE, play
from tests.support import of_type


@pytest.mark.parametrize("scene", [BOARD, FIELD, CRYPT])
def test_a_run_that_stays_in_its_scene_is_that_level(project, scene):
    run, level = Run(project, scene, 7), load_level(project, scene).start(project, 7)
    assert play(run, "", 200) == play(level, "", 200)
    assert (run.hash(), run.state()) == (level.hash(), level.state())


def test_a_visit_comes_back_with_its_result(project):
    run = Run(project, VILLAGE, 1)
    play(run, TRIP, 15)
    assert (run.scene, run.level.outcome, run.outcome) == (ALTAR, "won", "playing")
    [returned] = of_type(play(run, TRIP, 25, 15), "returned")
    assert (returned.won, returned.score, returned.stars > 0) == (True, 30, True)
    assert (run.scene, run.state()["specials"]) == (VILLAGE, {"llave_plata": 1})


def test_a_visit_that_is_given_up_earns_nothing(project):
    run = Run(project, VILLAGE, 1)
    play(run, "0 press interact\n5 leave", 10)
    assert (run.scene, run.state()["specials"]) == (VILLAGE, {})


def test_leaving_does_nothing_outside_a_visit(project):
    run = Run(project, BOARD, 1)
    assert (run.tick([Leave()]), run.scene) == ([], BOARD)


def test_the_party_and_open_chests_last_across_scenes(project):
    run = Run(project, VILLAGE, 1)
    play(run, TRIP, 150)
    assert (run.scene, run.state()["heroes"][0]["slots"]) == (CRYPT, 8)
    play(run, BACK, 185, 150)
    assert run.scene == VILLAGE
    again = play(run, "0 press right\n38 release right\n40 press interact", 42)
    assert (run.state()["position"][0], again, run.state()["specials"]["exp_ranuras_1"]) == (111, [], 1)


def test_a_retry_deals_anew_unless_it_names_a_seed(project):
    run = Run(project, BOARD, 1)
    deals = [run.state()["grid"]]
    for retry in (Retry(), Retry(), Retry(1)):
        run.tick([retry])
        deals.append(run.state()["grid"])
    assert [deals.index(deal) for deal in deals] == [0, 1, 2, 0]


def test_a_copy_plays_on_alone(project):
    run = Run(project, VILLAGE, 1)
    play(run, TRIP, 5)
    clone, before = run.copy(), run.hash()
    play(clone, TRIP + BACK, 200, 5)
    assert run.hash() == before
    play(run, TRIP + BACK, 200, 5)
    assert run.hash() == clone.hash()


def test_a_broken_scene_beyond_an_exit_is_named(game):
    run = Run(open_path(game).project, VILLAGE, 1)
    (game / CRYPT).write_text("format = 1\ntype = 'World'\nsize = 3")
    with pytest.raises(OfrendaError, match=r"crypt\.scene\.toml:3"):
        play(run, TRIP, 150)
