"""The bubbles table: every bubble that is not a plain one."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.bubbles.tokens import BUBBLE_TABLE, MOST_LAYERS
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Color, Flag, Integer, ListOf
from ofrenda.scene.tables import Family, Row, Table
from ofrenda.theme.table import ArtName, SoundName

_SITS = {"cell": N_("In its own cell"), "over": N_("Over a bubble"), "inside": N_("Inside a bubble")}
_SHAPES = {"one": N_("One cell"), "wide": N_("Three cells across"), "large": N_("A hexagon of seven")}
HARMS = {"shot": N_("A shot beside it"), "beside": N_("A match beside it"), "blast": N_("A blast")}
_BLASTS = {"none": N_("None"), "around": N_("The bubbles round it"), "row": N_("Its row"), "color": N_("One colour")}
_GOING, _LOOK = N_("When it goes"), N_("Look and sound")


def _takes_hits(row: "BubbleRow") -> bool:
    return not row.matches


class BubbleRow(Row):
    """A row of the bubbles table: where a special bubble sits, what harms it, and what happens when it goes."""

    sits = Choice(
        N_("Sits"),
        N_(
            "In its own cell, it has no colour. Over a bubble, it keeps that from matching until it is broken. "
            "Inside one, it goes when that pops or falls."
        ),
        "cell",
        _SITS,
    )
    wild = Flag(N_("Wild"), N_("Whether it matches every colour."), False).only_if(lambda row: row.sits == "cell")
    shape = Choice(N_("Shape"), N_("The cells that it fills. It is painted at its centre."), "one", _SHAPES).only_if(
        lambda row: row.is_solid
    )
    layers = Integer(N_("Layers"), N_("How many hits it takes. A shot deals one at most."), 1, 1, MOST_LAYERS).only_if(
        _takes_hits
    )
    harmed_by = ListOf(
        Choice(N_("Harmed by"), N_("What takes a layer off it. With none, it can only fall."), "shot", HARMS), most=9
    ).only_if(_takes_hits)
    absorbs = Flag(N_("Bursts the shot"), N_("Whether a shot that harms it pops too."), False).only_if(
        lambda row: _takes_hits(row) and "shot" in row.harmed_by
    )
    hides_color = Flag(N_("Hides the colour"), N_("Whether the player cannot see the bubble beneath."), False).only_if(
        lambda row: row.sits == "over"
    )
    floats = Flag(N_("Floats"), N_("Whether it never falls, and holds bubbles up as the ceiling does."), False)

    blast = Choice(
        N_("Blast"),
        N_("What it hits when it breaks or pops. One colour is its own, or else the shot's."),
        "none",
        _BLASTS,
        section=_GOING,
    )
    radius = Integer(
        N_("Radius"), N_("How far the blast reaches."), 1, 1, 8, unit=N_("bubbles"), section=_GOING
    ).only_if(lambda row: row.blast == "around")
    extra_shots = Integer(
        N_("Extra shots"), N_("Shots that the player gains, in a field with a limit."), 0, 0, 99, section=_GOING
    )
    points = Integer(N_("Points"), N_("What it adds to the score."), 0, 0, 100_000, section=_GOING)
    family = Family(
        N_("Family"),
        N_("A goal counts all the rows of one family together. Empty: its id."),
        BUBBLE_TABLE,
        section=_GOING,
    ).if_empty(N_("Its id"))
    worth = Integer(N_("Counts as"), N_("How many it counts as, for a goal."), 1, 1, 99, section=_GOING)

    picture = ArtName(
        N_("Picture"),
        N_("Empty: the picture `bubbles/ID`, or else a badge with its initials."),
        "",
        "bubbles",
        section=_LOOK,
    ).if_empty(N_("Automatic"))
    tint = Color(N_("Tint"), N_("The colour of its particles, and of its badge."), "#c9b8e0", section=_LOOK)
    particle = ArtName(
        N_("Particle"), N_("Thrown when it is hit or pops."), "particles/shard", "particles", section=_LOOK
    )
    sound = SoundName(N_("Sound"), N_("Heard when it is hit or pops."), "bubble/break", section=_LOOK)

    @property
    def is_solid(self) -> bool:
        """Whether it fills its cell and matches nothing."""
        return self.sits == "cell" and not self.wild

    @property
    def matches(self) -> bool:
        """Whether it pops in a match, and so takes no hits."""
        return not self.is_solid and self.sits != "over"

    @property
    def family_id(self) -> str:
        return self.family or self.id

    @property
    def look(self) -> str:
        """The name of its picture, which need not exist."""
        return self.picture or f"bubbles/{self.id}"

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if self.matches or self.harmed_by:
            return
        if self.blast != "none":
            message = tr("Nothing harms {name}, so its blast never goes off. Choose what harms it.", name=self.title)
            yield Diagnostic(message, "blast", code="unharmable")
        elif self.sits == "over":
            message = tr(
                "Nothing harms {name}, so the bubble beneath is never freed. Choose what harms it.", name=self.title
            )
            yield Diagnostic(message, "sits", code="unharmable")


BUBBLES_TABLE = Table(BUBBLE_TABLE, BubbleRow, Path(__file__).parent, N_("Special bubbles"), is_traceable=True)
