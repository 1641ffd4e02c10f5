"""A row of the blockers table, in the form that play uses."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ofrenda.kinds.board.model.tokens import Piece

Sits = Literal["cell", "piece", "over", "under", "buried"]
Grows = Literal["never", "unharmed", "cleared"]

MOST_LAYERS = 9
IN_PLACE_OF_PIECES: tuple[Sits, ...] = ("cell", "piece")


class BlockerGift(NamedTuple):
    """What a blocker gives when it breaks, or at each hit."""

    at_each_hit: bool
    pieces: tuple[Piece | None, ...]
    """None is a random piece."""
    blocker: str
    amount: int
    counts_for: str
    """The id of a blocker, the letter of a colour, or `offering`."""


@dataclass(frozen=True, slots=True)
class BlockerKind:
    """The rules of one kind of blocker. A key of its row that does not apply to it has its neutral value here."""

    id: str
    sits: Sits
    layers: int
    size: tuple[int, int]
    harmed_on: bool
    harmed_beside: bool
    harmed_by_blast: bool
    color: int | None
    grows: Grows
    countdown: int
    is_endless: bool
    family: str
    gift: BlockerGift | None

    @property
    def harms(self) -> int:
        """In how many ways it can be harmed."""
        return self.harmed_on + self.harmed_beside + self.harmed_by_blast

    @property
    def can_be_removed(self) -> bool:
        return self.sits == "buried" or (self.harms > 0 and not self.is_endless)

    @property
    def is_for_spreading(self) -> bool:
        """Whether the player's task is to spread it, since it cannot be cleared."""
        return self.grows == "cleared" and not self.can_be_removed


def gift_chain(id: str, kinds: Mapping[str, BlockerKind]) -> list[BlockerKind]:
    """That blocker, the one that it gives, and so on; each only once."""
    chain: dict[str, BlockerKind] = {}
    while id and id not in chain:
        kind = chain[id] = kinds[id]
        id = kind.gift.blocker if kind.gift else ""
    return list(chain.values())


def total_counts(id: str, layers: int, kinds: Mapping[str, BlockerKind]) -> Counter[str]:
    """What goals count once one such blocker is gone, and all the blockers that come of it too."""
    counts: Counter[str] = Counter()
    many = 1
    for kind in gift_chain(id, kinds):
        if not kind.is_endless:
            counts[kind.id] += many
        if not (kind.gift and kind.can_be_removed):
            break
        if kind.gift.at_each_hit:
            many *= layers if kind.id == id else kind.layers
        counts[kind.gift.counts_for] += many * kind.gift.amount
    return counts
