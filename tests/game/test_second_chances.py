"""Playing on in a puzzle whose moves, time or shots have run out."""

import pytest

from ofrenda.game.run import Retry, Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.rules.second_chances import PlayedOn, PlayOn
from tests.support import ONE_SWAP, SCENE, board_text, field_text, full_rows, node_text, project_of

REDS = node_text("reds", "CollectGoal", piece="r", count=500)
SETTINGS = "second_chances = 1\nchance_moves = 1\nchance_seconds = 2\nchance_shots = 3"
PUZZLES = [
    (board_text(ONE_SWAP, REDS, moves=1), "moves_left", 1),
    (board_text(ONE_SWAP, REDS, time_limit=1), "seconds_left", 2),
    (field_text(full_rows(3), shots=1), "shots_left", 3),
]


def lose(run):
    while run.outcome == "playing":
        engine = getattr(run.level, "engine", None)
        run.tick([Swap(*engine.swaps.cells(engine.board.geometry)[0]) if engine else Shoot(0)])
    return run


def lost_run(scene, settings):
    return lose(Run(project_of(scene, settings=settings), SCENE, 1))


@pytest.mark.parametrize(("scene", "key", "count"), PUZZLES)
def test_each_attempt_has_the_projects_second_chances_and_a_save_keeps_count(scene, key, count):
    run = lost_run(scene, SETTINGS)
    assert run.tick([PlayOn()])[0] == PlayedOn(count)
    assert (run.outcome, run.state()[key]) == ("playing", count)
    run = lose(deserialize_run(run.project, serialize_run(run), "save"))
    assert (run.tick([PlayOn()]), run.outcome) == ([], "lost")
    run.tick([Retry()])
    assert lose(run).level.second_chance == count


@pytest.mark.parametrize("scene", [scene for scene, *_ in PUZZLES])
def test_a_project_has_none_unless_it_asks_and_an_offer_changes_no_hash(scene):
    plain, offered = lost_run(scene, ""), lost_run(scene, SETTINGS)
    assert plain.hash() == offered.hash()
    assert (plain.tick([PlayOn()]), plain.outcome) == ([], "lost")


def test_there_is_none_during_play_or_for_a_loss_that_more_would_not_undo():
    run = Run(project_of(PUZZLES[0][0], settings=SETTINGS), SCENE, 1)
    assert (run.tick([PlayOn()]), run.state()["moves_left"]) == ([], 1)
    crossed = lost_run(field_text(full_rows(3, token="r"), rows=3, shots=1, queue='"b"'), SETTINGS)
    assert (crossed.level.loss, crossed.level.second_chance) == ("line_crossed", 0)
