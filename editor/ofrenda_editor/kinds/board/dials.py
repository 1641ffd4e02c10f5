"""What Tune and Explain may change on a board, besides its limit and its goals."""

from statistics import fmean

from ofrenda.i18n import tr
from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds
from ofrenda.kinds.board.model.tokens import COLORS, Weights
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.nodes.blocker_layout import PaintedBlocker
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import CollectGoal
from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.adjustments import TRIAL_SHARE, Adjustment, Dial, Edit, adjust

_STEP = 0.1
_LEAST_TILT = 0.15
"""The effect of uneven weights grows as the square of the tilt, so a smaller one would be lost in the noise."""
_FINE_WEIGHT = 10
"""Small weights are multiplied up to this, so that they can change by a step."""


def weight_dial(board: MatchBoard, most: float) -> Dial:
    return Dial.of(lambda share: eased_weights(board, share), _STEP, most)


def eased_weights(board: MatchBoard, share: float) -> Edit:
    """More of the colours that the goals ask for; or if they favour none, less even weights, for more cascades."""
    dealt = [color for color in range(board.colors) if board.weights[color]]
    wanted = {COLORS.index(goal.piece) for goal in board.find_all(CollectGoal)}.intersection(dealt)
    scale = max(1, _FINE_WEIGHT // max(*board.weights, 1))
    fine = [weight * scale for weight in board.weights]
    if 0 < len(wanted) < len(dealt):
        changed = {color: _scaled(fine[color], share) for color in wanted}
    else:
        changed = _tilted({color: fine[color] for color in dealt}, share)
    weights = [changed.get(color, weight) for color, weight in enumerate(fine)]
    if weights == fine:
        return ()
    return adjust(board, "weights", tuple(weights), show=lambda each: ":".join(map(str, each[: board.colors])))


def _tilted(weights: dict[int, int], share: float) -> dict[int, int]:
    """The commoner half gains and the rarer half loses. Tilting back stops at even weights, which are the hardest."""
    half = len(weights) // 2
    if not half or abs(share) < _LEAST_TILT:
        return {}
    order, even = sorted(weights, key=lambda color: -weights[color]), round(fmean(weights.values()))
    common = {color: max(_scaled(weights[color], share), min(even, weights[color])) for color in order[:half]}
    rare = {color: min(_scaled(weights[color], -share), max(even, weights[color])) for color in order[-half:]}
    return common | rare


def _scaled(weight: int, share: float) -> int:
    """It changes by no more than `share`."""
    return min(max(weight + int(round(weight * share, 6)), 1), Weights.highest)


def board_edits(board: MatchBoard, project: Project) -> list[Edit]:
    """The weights either way, and for each kind of blocker, a layer off every one."""
    kinds = blocker_kinds(project)
    edits = [eased_weights(board, share) for share in (3 * TRIAL_SHARE, -3 * TRIAL_SHARE)]
    for layer in board.find_all(CoverLayer):
        painted = list(layer.painted(kinds))
        for id in dict.fromkeys(blocker.kind.id for blocker in painted):
            alike = [blocker for blocker in painted if blocker.kind.id == id]
            edits.append(_thinned(layer, alike, project.table(BLOCKERS)[id].title))
    return edits


def _thinned(layer: CoverLayer, blockers: list[PaintedBlocker], title: str) -> Edit:
    grid = layer.grid.copy()
    for kind, (x, y), layers, _ in blockers:
        grid[y, x] = layer.mark_for(kind.id, layers - 1) if layers > 1 else NO_MARK
    is_gone = all(blocker.layers == 1 for blocker in blockers)
    text = tr("{blocker}: none", blocker=title) if is_gone else tr("{blocker}: a layer less", blocker=title)
    return (Adjustment(layer.id, "grid", grid, text),)
