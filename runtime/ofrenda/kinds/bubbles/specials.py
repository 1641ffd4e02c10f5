"""The rows of the bubbles table, in the form that play reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from ofrenda.kinds.bubbles.layout import Bits, HexLayout
from ofrenda.kinds.bubbles.table import BUBBLES_TABLE, BubbleRow
from ofrenda.kinds.bubbles.tokens import NO_COLOR, RANDOM, Bubble, parse_bubble
from ofrenda.scene.project import Project

_CELLS_IN = {"one": 1, "wide": 3, "large": 7}


@dataclass(frozen=True)
class Special:
    """A type of special bubble. The keys of its row that do not apply to it have their defaults."""

    row: BubbleRow
    sits: str
    wild: bool
    shape: str
    layers: int
    harmed_by: frozenset[str]
    absorbs: bool
    hides_color: bool
    floats: bool
    blast: str

    @classmethod
    def of(cls, row: BubbleRow) -> Self:
        def value(key: str) -> Any:
            declared = row.properties[key]
            return getattr(row, key) if declared.applies_to(row) else declared.default

        return cls(
            row=row,
            sits=row.sits,
            wild=value("wild"),
            shape=value("shape"),
            layers=value("layers"),
            harmed_by=frozenset(value("harmed_by")),
            absorbs=value("absorbs"),
            hides_color=value("hides_color"),
            floats=row.floats,
            blast=row.blast,
        )

    @property
    def sample_token(self) -> str:
        """One that shows it, with no colour."""
        return Bubble(NO_COLOR, self.row.id).token

    def body(self, centre: Bits, layout: HexLayout) -> Bits:
        """The cells that it fills, as far as the field has them."""
        if self.shape == "one":
            return centre
        return layout.grown(centre) if self.shape == "large" else (centre | centre << 1 | centre >> 1) & layout.all

    def fits(self, centre: Bits, layout: HexLayout) -> bool:
        body = self.body(centre, layout)
        return body.bit_count() == _CELLS_IN[self.shape] and not body & layout.rows[-1]


class Specials:
    """A project's special bubbles. An unknown id, which the checks report, plays as a bubble that does nothing."""

    def __init__(self, rows: Iterable[BubbleRow] = ()) -> None:
        self.known = {row.id: Special.of(row) for row in rows}
        self._by_token: dict[str, Special | None] = {}

    @classmethod
    def of(cls, project: Project) -> "Specials":
        return project.remember(Specials, lambda: cls(project.table(BUBBLES_TABLE).values()))

    def named(self, id: str) -> Special:
        return self.known.get(id) or Special.of(BubbleRow(id))

    def in_token(self, token: str) -> Special | None:
        if token not in self._by_token:
            id = parse_bubble(token).special
            self._by_token[token] = self.named(id) if id else None
        return self._by_token[token]

    def family_of(self, id: str) -> list[Special]:
        """The special with that id, and those that a goal counts with it."""
        family = self.named(id).row.family_id
        return [special for special in self.known.values() if special.row.family_id == family]

    def can_be_shot(self, token: str) -> bool:
        special = self.in_token(token)
        return not special or (special.sits == "cell" and special.shape == "one")

    def layers_of(self, token: str) -> int:
        """How many hits it still takes. 0 for a plain bubble."""
        special = self.in_token(token)
        return (parse_bubble(token).layers or special.layers) if special else 0

    def after_hit(self, token: str) -> str:
        """What a special bubble becomes when it loses a layer; empty if nothing is left."""
        bubble, layers = parse_bubble(token), self.layers_of(token) - 1
        if layers:
            return bubble._replace(layers=layers).token
        return "" if bubble.color == NO_COLOR else bubble.color

    def fitted(self, token: str) -> str:
        """`token` as its row would have it, should the row have changed since it was painted."""
        if not (special := self.in_token(token)):
            return token
        color, id, layers = parse_bubble(token)
        if special.sits == "cell":
            color = NO_COLOR
        elif color == NO_COLOR:
            color = RANDOM
        return Bubble(color, id, 0 if special.row.matches else layers).token
