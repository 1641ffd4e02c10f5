"""The row in `docs/contributing/blocker.md`."""

import re

from ofrenda.kinds.board.rules.inputs import Swap
from tests.board.support import layer
from tests.support import ROOT, board_text, node_text, of_type, problems, start

PAGE = (ROOT / "docs/contributing/blocker.md").read_text("utf-8")
CRATE = re.search(r"(?s)```toml\n(.*?)```", PAGE)[1]


def test_a_crate_takes_two_hits_leaves_a_candle_and_counts_for_its_goal():
    nodes = layer("BlockerLayer", ". . . .\ncrate:1 crate . .\n. . . .") + node_text("g", "BlockerGoal", kind="crate")
    scene = board_text("r r g r\ng b y o\ny o b p", nodes, refill=False)
    assert not problems(scene, blockers=CRATE)
    level = start(scene, blockers=CRATE)
    events = level.tick([Swap((2, 0), (3, 0))])
    assert [(hit.at, hit.layers_left) for hit in of_type(events, "broken")] == [((0, 1), 0), ((1, 1), 1)]
    (goal,) = level.engine.rules.goals
    assert (level.state()["grid"][1][0], goal.progress(level.engine.tally), goal.target) == ("r-", 1, 2)
