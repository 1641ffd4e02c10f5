"""Match-3 boards, as a kind of level."""

from pathlib import Path

from ofrenda.kinds.board.blocker_table import BLOCKERS
from ofrenda.kinds.board.booster_table import BOOSTERS
from ofrenda.kinds.board.bots import BOARD_BOTS, BUILTIN_BOTS
from ofrenda.kinds.board.detectors import BUILTIN_DETECTORS, DETECTORS
from ofrenda.kinds.board.effect_table import EFFECTS
from ofrenda.kinds.board.labels import LABELS
from ofrenda.kinds.board.model.tokens import PIECE_NAMES
from ofrenda.kinds.board.nodes.blocker_goals import BlockerGoal, UnderlayGoal
from ofrenda.kinds.board.nodes.blocker_layers import BlockerLayer, LockLayer, UnderlayLayer
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.exits import ExitLayer
from ofrenda.kinds.board.nodes.flow_layers import ConveyorLayer, GravityLayer, WallLayer
from ofrenda.kinds.board.nodes.goals import CollectGoal, OfferingGoal, ScoreGoal, SpecialGoal
from ofrenda.kinds.board.nodes.portals import PortalLayer
from ofrenda.kinds.board.nodes.spawners import Refills, Spawner
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.kinds.board.powers import BUILTIN_POWERS, POWERS
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.kinds.board.sounds import SOUNDS
from ofrenda.kinds.board.tables import COMBINATIONS, PATTERNS, SPECIALS
from ofrenda.level_kind import LevelKind
from ofrenda.view.presenter import LevelView


def _view() -> LevelView:
    from ofrenda.kinds.board.view.pieces import board_drawing
    from ofrenda.kinds.board.view.presenter import BoardPresenter

    return LevelView(board_drawing, BoardPresenter)


BOARD = LevelKind(
    root=MatchBoard,
    view=_view,
    level=BoardLevel,
    labels=LABELS,
    id_names=PIECE_NAMES,
    nodes=(
        BlockerLayer,
        LockLayer,
        UnderlayLayer,
        ExitLayer,
        PortalLayer,
        WallLayer,
        GravityLayer,
        ConveyorLayer,
        Spawner,
        Refills,
        TutorialStep,
        CollectGoal,
        ScoreGoal,
        UnderlayGoal,
        BlockerGoal,
        OfferingGoal,
        SpecialGoal,
    ),
    art=Path(__file__).with_name("art"),
    tables=(BLOCKERS, EFFECTS, SPECIALS, PATTERNS, COMBINATIONS, BOOSTERS),
    sounds=SOUNDS,
    entries=((DETECTORS, BUILTIN_DETECTORS), (POWERS, BUILTIN_POWERS), (BOARD_BOTS, BUILTIN_BOTS)),
)
