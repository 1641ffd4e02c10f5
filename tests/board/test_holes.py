"""What a plug-in is told of a board's holes."""

from ofrenda.game.opening import load_level
from ofrenda.kinds.board.detectors import DETECTORS, Detector, Shape
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from tests.support import ONE_SWAP, SCENE, board_text, node_text, of_type, project_of

GOAL = node_text("goal", "ScoreGoal", score=1000)
HOLED = board_text(ONE_SWAP.replace("o", "#", 1), GOAL)


class OnHoledBoards(Detector):
    def find(self, match, touched):
        if not self.geometry.cells & self.geometry.bit((0, 0)):
            yield Shape(match, match & -match)


def test_a_detector_knows_the_holes_of_each_board_though_they_are_of_one_size(monkeypatch):
    monkeypatch.setitem(DETECTORS, "holed", OnHoledBoards)
    files = project_of(HOLED, patterns="[holed]\ndetector = 'holed'\npriority = 99").files
    project = Project(Overlay(files, {"whole.scene.toml": board_text(ONE_SWAP, GOAL).encode()}))
    found = []
    for scene in (SCENE, "whole.scene.toml", SCENE):
        events = load_level(project, scene).start(project, 1).tick([Swap((2, 3), (2, 4))])
        found.append(of_type(events, "match")[0].pattern == "holed")
    assert found == [True, False, True]


def test_the_board_that_powers_goals_and_bots_are_given_has_the_holes_too():
    project = project_of(HOLED)
    level = load_level(project, SCENE).start(project, 1)
    level.tick([Swap((2, 3), (2, 4))])
    geometry = level.copy().engine.board.geometry
    assert geometry.cells_of(geometry.rectangle & ~geometry.cells) == ((0, 0),)
    assert geometry.cells_of(geometry.rows(geometry.bit((1, 0)))) == ((1, 0), (2, 0), (3, 0), (4, 0))


def test_boards_of_one_shape_share_a_matcher():
    project = project_of(HOLED)
    node = load_level(project, SCENE)
    assert node.rules(project).matcher is node.rules(project).matcher
