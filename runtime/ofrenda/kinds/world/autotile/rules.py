"""The entries of a rule set: the values that are painted, the groups, and the rules."""

from collections.abc import Iterator

from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.autotile.patterns import MAX_VALUE, NEAREST, Outside, Pattern, PatternText, StampText
from ofrenda.scene.nested import Entry
from ofrenda.scene.properties import Choice, Color, Flag, Integer, ListOf, Number, Size, Text, Translated

MAX_SEED = 999_999_999
MAX_OFFSET = 256
CHECKERS = {"none": N_("None"), "rows": N_("Every other row"), "columns": N_("Every other column")}

_CHANCE = N_("Randomness")
_SPACING = N_("Spacing")
_LOOK = N_("Look")
_PX = N_("px")


class PaintValue(Entry):
    """Something that a cell can be, such as a wall or water."""

    number = Integer(N_("Number"), N_("What layers and patterns store for it."), 0, 1, MAX_VALUE)
    name = Translated(N_("Name"), N_("What the palette calls it."), "")
    color = Color(N_("Colour"), N_("How the editor shows it."), "#8a8fa3")
    solid = Flag(N_("Solid"), N_("Whether its cells are walls."), False)

    @property
    def title(self) -> str:
        return localize(self.name) or tr("Value {number}", number=self.number)


class RuleGroup(Entry):
    """Rules that belong together, and are switched on and off together."""

    id = Text(N_("Id"), N_("What rules and layers name it by."), "")
    name = Translated(N_("Name"), N_("What the editor calls it."), "")
    enabled = Flag(N_("Enabled"), N_("Whether it is used at all."), True)
    optional = Flag(N_("Optional"), N_("Whether only the layers that list it in their `groups` use it."), False)

    @property
    def title(self) -> str:
        return localize(self.name) or self.id


class TileRule(Entry):
    """Lays a tile on each cell whose surroundings match a pattern."""

    group = Text(N_("Group"), N_("The id of its group."), "")
    pattern = PatternText(N_("Pattern"), N_("What the cell, in the middle, and those round it must hold."), Pattern(1))
    tiles = ListOf(StampText(N_("Tiles"), N_("Each match gets one of these tiles or blocks, at random."), ()), most=256)
    enabled = Flag(N_("Enabled"), N_("Whether it is used at all."), True)
    stop = Flag(N_("Stop on match"), N_("Whether later rules skip its cells. If not, their tiles lie under it."), True)
    flip_x = Flag(N_("Mirror across"), N_("Whether it also matches with left and right swapped, flipped."), False)
    flip_y = Flag(N_("Mirror down"), N_("Whether it also matches upside down, flipped."), False)
    outside = Outside(N_("Outside"), N_("What the pattern finds beyond the edge of the layer."), NEAREST)
    chance = Integer(N_("Chance"), N_("How many of its matches count."), 100, 0, 100, unit="%", section=_CHANCE)
    noise = Integer(
        N_("Patches"),
        N_("Confines it to random patches about this many tiles across."),
        0,
        0,
        256,
        N_("Everywhere"),
        section=_CHANCE,
    )
    octaves = Integer(N_("Roughness"), N_("How ragged the patches are."), 2, 1, 5, section=_CHANCE).only_if(
        lambda rule: rule.noise
    )
    seed = Integer(N_("Seed"), N_("Another number gives other random choices."), 0, 0, MAX_SEED, section=_CHANCE)
    every = Size(N_("Every"), N_("It matches only every so many columns and rows."), (1, 1), 1, 256, section=_SPACING)
    start = Size(N_("Start"), N_("The first such column and row."), (0, 0), 0, 255, section=_SPACING).only_if(
        lambda rule: rule.every != (1, 1)
    )
    checker = Choice(
        N_("Checker"), N_("Which of them are shifted by a cell."), "none", CHECKERS, section=_SPACING
    ).only_if(lambda rule: rule.every != (1, 1))
    pivot = Size(
        N_("Pivot"),
        N_("The point of a block that lies on the cell: 0 is its first column or row, and 100 its last."),
        (0, 0),
        0,
        100,
        unit="%",
        section=_LOOK,
    ).only_if(lambda rule: any(len(stamp) * len(stamp[0]) > 1 for stamp in rule.tiles))
    offset = Size(
        N_("Offset"),
        N_("Shifts its tiles, in pixels of the first tileset."),
        (0, 0),
        -MAX_OFFSET,
        MAX_OFFSET,
        unit=_PX,
        section=_LOOK,
    )
    jitter = Size(
        N_("Jitter"), N_("Shifts each by up to this much more."), (0, 0), 0, 2 * MAX_OFFSET, unit=_PX, section=_LOOK
    )
    opacity = Number(N_("Opacity"), N_("From 0, clear, to 1."), 1, 0, 1, section=_LOOK)

    def codes(self) -> Iterator[int]:
        return (code for stamp in self.tiles for row in stamp for code in row if code)

    def mirrorings(self) -> list[tuple[int, int]]:
        """The signs across and down of each way round in which it is tried."""
        across = (1, -1) if self.flip_x else (1,)
        down = (1, -1) if self.flip_y else (1,)
        return [(x, y) for y in down for x in across]

    @property
    def is_certain(self) -> bool:
        """Whether its pattern alone decides where it matches."""
        return self.chance == 100 and not self.noise and self.every == (1, 1)

    def hides(self, later: "TileRule") -> bool:
        """Whether it plainly takes every cell that a later rule could match."""
        return (
            self.pattern.demands <= later.pattern.demands
            and bool(self.enabled and self.stop and self.tiles and self.is_certain)
            and (
                self.pattern.size == 1
                or (self.outside == later.outside and set(self.mirrorings()) >= set(later.mirrorings()))
            )
        )
