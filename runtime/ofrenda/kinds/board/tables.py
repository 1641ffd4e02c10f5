"""The data tables of boards: specials, the patterns that make them, and what pairs of them do."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.detectors import DETECTORS
from ofrenda.kinds.board.effect_table import EFFECTS
from ofrenda.kinds.board.model.tokens import (
    CELL_NAMES,
    COLORS,
    OFFERING,
    PIECE_NAMES,
    SPECIAL_TABLE,
    Piece,
    parse_piece,
)
from ofrenda.kinds.board.powers import POWERS, Power, mask_power
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue, Flag, Integer, Text
from ofrenda.scene.references import Registered
from ofrenda.scene.tables import Family, Row, RowId, Table
from ofrenda.scene.toml_writer import Block

LARGEST_MASK = 7
MAX_TARGETS = 12


class MaskProperty(Text):
    """A property that holds a small drawing: `X` is its anchor, `x` another of its cells, `.` no part of it."""

    def read(self, raw: Any) -> str:
        rows = mask_rows(super().read(raw))
        tokens = [token for row in rows for token in row]
        if len(rows) > LARGEST_MASK or any(len(row) > LARGEST_MASK for row in rows):
            raise BadValue(
                tr("`{key}` is larger than the limit of {limit}×{limit}.", key=self.name, limit=LARGEST_MASK)
            )
        if tokens and (set(tokens) - {"X", "x", "."} or tokens.count("X") != 1 or "x" not in tokens):
            raise BadValue(tr("A mask holds one `X`, at least one `x`, and `.` for any cell, with spaces between."))
        return "\n".join(map(" ".join, rows))

    def write(self, value: str) -> object:
        return Block(value) if value else value


class PowerName(Registered):
    """A property that names a registered power."""


class DetectorName(Registered):
    """A property that names a registered detector."""


def mask_rows(mask: str) -> list[list[str]]:
    return [line.split() for line in mask.splitlines() if line.strip()]


def mask_cells(mask: str) -> list[Cell]:
    """A mask's cells, its `X` first."""
    rows = mask_rows(mask)
    marked = [(token, (x, y)) for y, row in enumerate(rows) for x, token in enumerate(row) if token != "."]
    return [cell for _, cell in sorted(marked)]


def area_property() -> MaskProperty:
    return MaskProperty(
        N_("Area"), N_("If drawn, it is hit in place of the power: `X` is the special, `x` a cell hit."), ""
    )


def rays_property() -> Flag:
    return Flag(
        N_("Rays"), N_("Whether each cell of the area repeats outwards, to the edge of the board."), False
    ).only_if(lambda row: row.area)


def drawn_power(area: str, rays: bool) -> Power:
    (left, top), *cells = mask_cells(area)
    return mask_power([(x - left, y - top) for x, y in cells], rays)


class SpecialRow(Row):
    """A row of the specials table."""

    power = PowerName(N_("Power"), N_("What it hits when it fires."), "square", POWERS).only_if(
        lambda row: not row.area
    )
    area = area_property()
    rays = rays_property()
    seeks = Integer(
        N_("Seeks"),
        N_("It flies to this many cells, those that help the goals most, and hits from each."),
        0,
        0,
        MAX_TARGETS,
        N_("No"),
    )
    colorless = Flag(N_("Colourless"), N_("Whether it has no colour, and so is never part of a match."), False)
    fires_on_swap = Flag(N_("Fires on a swap"), N_("Whether swapping it with any piece fires it."), False)
    fires_on_tap = Flag(N_("Fires on a tap"), N_("Whether the player can tap it to fire it, for a move."), False)
    family = Family(N_("Family"), N_("What combinations call it. Empty: its id."), SPECIAL_TABLE).if_empty(N_("Its id"))
    effect = RowId(N_("Effect"), N_("How it looks and sounds."), "sparkle", EFFECTS)

    @property
    def family_id(self) -> str:
        return self.family or self.id

    def own_power(self) -> Power:
        return drawn_power(self.area, self.rays) if self.area else POWERS[self.power]

    def piece(self, color: int) -> Piece:
        """This special in `color`, unless it is colourless."""
        return Piece(None if self.colorless else color, self.id)

    @property
    def tokens(self) -> list[str]:
        """The token of each piece that it can be, and last that for a random colour."""
        if self.colorless:
            return [Piece(None, self.id).token]
        pieces = [Piece(color, self.id) for color in range(len(COLORS))]
        return [piece.token for piece in (*pieces, Piece(None, self.id, has_random_color=True))]


SPECIALS = Table(SPECIAL_TABLE, SpecialRow, Path(__file__).parent, N_("Specials"), is_traceable=True)


class PatternRow(Row):
    """A row of the patterns table: a shape, and the special that it makes."""

    detector = DetectorName(N_("Detector"), N_("The kind of shape that it looks for."), "mask", DETECTORS)
    length = Integer(N_("Length"), N_("The shortest run that counts."), 3, 3, 20).only_if(
        lambda row: row.uses("length")
    )
    mask = MaskProperty(
        N_("Mask"), N_("The shape: `x` is a piece, `X` where the special appears, `.` any cell."), ""
    ).only_if(lambda row: row.detector == "mask" or row.mask)
    rotate = Flag(N_("Rotate"), N_("Whether quarter turns of the mask count too."), False).only_if(
        lambda row: row.uses("rotate")
    )
    priority = Integer(N_("Priority"), N_("A match takes the pattern of highest priority in it."), 0, -1000, 1000)
    makes = RowId(N_("Makes"), N_("The special that it leaves behind."), "", SPECIALS)
    at_swap = Flag(
        N_("On the swapped cell"), N_("Whether the special appears where the player's swap made the match."), False
    ).only_if(lambda row: row.makes)

    @property
    def mask_cells(self) -> list[Cell]:
        """The mask's pieces, its `X` first."""
        return mask_cells(self.mask)

    def uses(self, key: str) -> bool:
        return self.detector not in DETECTORS or key not in DETECTORS[self.detector].ignores

    @property
    def is_run_of_three(self) -> bool:
        return self.detector in ("horizontal_line", "vertical_line") and self.length == 3

    @property
    def is_usable(self) -> bool:
        return self.detector != "mask" or bool(self.mask)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not self.is_usable:
            yield Diagnostic(tr("The pattern has no shape. Give it a `mask`."), severity="error", code="no-mask")
        elif self.mask and self.detector != "mask":
            yield Diagnostic(
                tr("Only the `mask` detector uses the mask. Choose it, or erase the drawing."),
                "mask",
                code="unused-mask",
            )


class FamilyName(Family):
    """A property that names a family of specials, as combinations do."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, SPECIAL_TABLE)


class CombinationRow(Row):
    """A row of the combinations table: what two specials do together."""

    first = FamilyName(N_("First"), N_("The family of one special of the pair: on an impact, the striker."))
    second = FamilyName(N_("Second"), N_("The family of the other: the struck one, or of two alike the dragged one."))
    power = PowerName(N_("Power"), N_("What the second fires in place of its own power."), "", POWERS).only_if(
        lambda row: not row.area
    )
    area = area_property()
    rays = rays_property()
    seeks = Integer(
        N_("Seeks"), N_("How many cells the second flies to, and hits from."), 0, 0, MAX_TARGETS, N_("As it does alone")
    )
    absorbs = Flag(N_("Absorbs"), N_("Whether a swap spends the first without firing its own power."), False)
    on_impact = Flag(
        N_("On impact"), N_("Whether it also happens when the first's own power strikes the second."), False
    )
    effect = RowId(N_("Effect"), N_("How it looks and sounds. Empty: as the two specials do."), "", EFFECTS).if_empty(
        N_("Those of both")
    )

    def own_power(self) -> Power | None:
        return drawn_power(self.area, self.rays) if self.area else POWERS.get(self.power)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        families = dict.fromkeys(row.family_id for row in project.table(SPECIALS).values())
        for key, family in (("first", self.first), ("second", self.second)):
            if family not in families:
                known = ", ".join(families)
                yield Diagnostic(
                    tr("No special is of the family `{id}`. Use one of: {known}.", id=excerpt(family), known=known),
                    key,
                    code="unknown-family",
                )


PATTERNS = Table("patterns", PatternRow, Path(__file__).parent, N_("Patterns"), is_traceable=True)
COMBINATIONS = Table("combinations", CombinationRow, Path(__file__).parent, N_("Combinations"), is_traceable=True)


def pattern_title(id: str, project: Project) -> str:
    pattern = project.table(PATTERNS).get(id)
    return pattern.title if pattern else tr("Match")


def token_title(token: str, project: Project) -> str:
    piece = parse_piece(token)
    if piece is None:
        return tr(CELL_NAMES[token])
    if token == OFFERING:
        return tr("Offering")
    names = [tr(PIECE_NAMES[token[0]])] if piece.color is not None else []
    if piece.has_random_color:
        names = [tr("Random colour")]
    if piece.special:
        special = project.table(SPECIALS).get(piece.special)
        names.insert(0, special.title if special else piece.special)
    return " · ".join(names)
