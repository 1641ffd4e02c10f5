"""Bubble fields, as a kind of level."""

from pathlib import Path

from ofrenda.kinds.bubbles.bots import BUBBLE_BOTS, BUILTIN_BOTS
from ofrenda.kinds.bubbles.coverage import event_subjects
from ofrenda.kinds.bubbles.goal_nodes import CeilingGoal, ClearGoal, DropGoal, FreeGoal, PopGoal
from ofrenda.kinds.bubbles.labels import LABELS
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.sounds import SOUNDS
from ofrenda.kinds.bubbles.table import BUBBLES_TABLE
from ofrenda.kinds.bubbles.tokens import BUBBLE_NAMES
from ofrenda.kinds.bubbles.tutorial import TutorialShot
from ofrenda.level_kind import LevelKind
from ofrenda.view.presenter import LevelView


def _view() -> LevelView:
    from ofrenda.kinds.bubbles.view.pieces import field_drawing
    from ofrenda.kinds.bubbles.view.presenter import BubblePresenter

    return LevelView(field_drawing, BubblePresenter)


BUBBLES = LevelKind(
    root=BubbleField,
    view=_view,
    level=BubbleLevel,
    labels=LABELS,
    id_names=BUBBLE_NAMES,
    nodes=(ClearGoal, PopGoal, FreeGoal, DropGoal, CeilingGoal, TutorialShot),
    tables=(BUBBLES_TABLE,),
    art=Path(__file__).with_name("art"),
    sounds=SOUNDS,
    event_subjects=event_subjects,
    entries=((BUBBLE_BOTS, BUILTIN_BOTS),),
)
