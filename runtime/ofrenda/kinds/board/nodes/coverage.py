"""What a suite of replays can cover on a board."""

from collections.abc import Iterator

from ofrenda.i18n import N_
from ofrenda.kinds.board.blocker_table import BLOCKERS
from ofrenda.kinds.board.booster_table import BOOSTERS
from ofrenda.kinds.board.nodes.reachability import reachability
from ofrenda.kinds.board.rules.blocker_events import Broken, Uncovered
from ofrenda.kinds.board.rules.booster_events import Boosted
from ofrenda.kinds.board.rules.events import PowerFired
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.tables import COMBINATIONS, PATTERNS, SPECIALS
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.project import Project

_SPECIAL = CoveragePoint(N_("Specials fired"), (PowerFired.type,), "special")
_COMBINATION = CoveragePoint(N_("Combinations made"), (PowerFired.type,), "combination")
_BLOCKER = CoveragePoint(N_("Blockers hit"), (Broken.type, Uncovered.type), "kind")
_BOOSTER = CoveragePoint(N_("Boosters used"), (Boosted.type,), "booster")


def board_points(rules: BoardRules, patterns_off: tuple[str, ...], project: Project) -> Iterator[CoveragePoint]:
    """Only what play on this board could bring about, so that a row which the game never uses is not asked for."""
    patterns = [row for row in project.table(PATTERNS).values() if row.id not in patterns_off]
    reach = reachability(rules, patterns)
    specials = [row for row in project.table(SPECIALS).values() if row.id in reach.given | reach.made]
    yield from (_SPECIAL.of_row(SPECIALS, row.id) for row in specials)
    families = {row.family_id for row in specials}
    for row in project.table(COMBINATIONS).values():
        if {row.first, row.second} <= families:
            yield _COMBINATION.of_row(COMBINATIONS, row.id)
    if cell_layers := rules.painted.cell_layers:
        for id, blockers in cell_layers.sets.items():
            if blockers.cells and blockers.kind.can_be_removed:
                yield _BLOCKER.of_row(BLOCKERS, id)
    yield from (_BOOSTER.of_row(BOOSTERS, id) for id, count in rules.granted_boosters.items() if count)
