import tomllib
from pathlib import Path

import pytest

from ofrenda.kinds.board.nodes.checks import painted_matches
from ofrenda.kinds.board.rules.inputs import Swap
from tests.board import naive
from tests.support import SCENE, board_text, of_type, project_of, rows, start

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text())


def cases(kind):
    return pytest.mark.parametrize("case", CASES[kind], ids=lambda case: case["name"])


@cases("detect")
def test_patterns_are_detected(case):
    project = project_of(board_text(case["grid"]))
    found = painted_matches(project.load_scene(SCENE).root.rules(project))
    described = [{"pattern": m.pattern, "size": len(m.cells)} | ({"at": list(m.at)} if m.at else {}) for m in found]
    assert described == case["matches"]


@cases("move")
def test_moves_resolve(case):
    level = start(board_text(case["grid"], refill=False))
    events = level.tick([Swap(*map(tuple, case["swap"]))])
    cleared = of_type(events, "cleared")[0]
    fired = of_type(events[: events.index(cleared)], "power")
    assert {"removed": len(cleared.cells), "fired": len(fired)} == case["first_step"]
    assert [match.pattern for match in of_type(events, "match")] == case["patterns"]
    assert level.state() == {"grid": rows(case["after"]), "score": case["score"], "moves_left": 19}


@cases("move")
def test_the_naive_engine_is_itself_right(case):
    after, score, patterns, _ = naive.play(naive.parse(rows(case["grid"])), *map(tuple, case["swap"]))
    assert (after, score, patterns) == (naive.parse(rows(case["after"])), case["score"], case["patterns"])
