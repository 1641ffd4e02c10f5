"""The steps of a bubble field's tutorial."""

from collections.abc import Iterator
from typing import cast

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.bubbles.goal_nodes import FieldRoot
from ofrenda.kinds.bubbles.setup import ShotLesson
from ofrenda.kinds.bubbles.shot import WIDEST_ANGLE
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Number, Translated

_HANDS = {"aim": N_("Shows the shot"), "swap": N_("Shows a swap, and then the shot"), "none": N_("No hand")}


class TutorialShot(Node):
    """A node that guides one shot: a text, and a hand that shows where to aim. The player may shoot elsewhere."""

    summary = N_("A lesson for one shot: the first of these nodes for the first shot, and so on.")
    icon = "school"
    root_type = "BubbleField"

    text = Translated(N_("Text"), N_("What the player reads."), "")
    hand = Choice(N_("Hand"), N_("What the pointing hand does."), "aim", _HANDS)
    angle = Number(
        N_("Angle"),
        N_("The shot that the hand shows, from straight up. Right is positive."),
        0,
        -WIDEST_ANGLE,
        WIDEST_ANGLE,
        unit="°",
    ).only_if(lambda step: step.hand != "none")

    @property
    def lesson(self) -> ShotLesson:
        return ShotLesson(self.text, None if self.hand == "none" else self.angle, self.hand == "swap")

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        shots = cast(FieldRoot, self.root).cached_rules(project).shots
        if 0 < shots <= self.root.find_all(TutorialShot).index(self):
            yield Diagnostic(
                tr("The shots run out before this step. Delete it, or give the field more shots."),
                code="tutorial-too-long",
            )
