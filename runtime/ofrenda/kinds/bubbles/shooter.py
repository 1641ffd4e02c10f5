"""The two bubbles in the shooter, and where the next ones come from."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ofrenda.kinds.bubbles.tokens import RANDOM


class Round(NamedTuple):
    """A bubble in the shooter."""

    token: str = ""
    is_scripted: bool = False
    """Whether the field's queue named it. It is then kept even when its colour is no longer on the field."""


class Shooter(NamedTuple):
    """What a shooter holds. Each change gives a new one; `draw` gives a random colour."""

    queue: tuple[str, ...]
    """The scripted bubbles that have not been dealt yet."""
    loaded: Round = Round()
    next: Round = Round()

    def switched(self) -> "Shooter":
        return Shooter(self.queue, self.next, self.loaded)

    def advanced(self, draw: Callable[[], str]) -> "Shooter":
        """The loaded bubble is gone, the next takes its place, and another is dealt."""
        is_scripted = bool(self.queue) and self.queue[0] != RANDOM
        return Shooter(self.queue[1:], self.next, Round(self.queue[0] if is_scripted else draw(), is_scripted))

    def matched_to(self, colors: Collection[str], draw: Callable[[], str]) -> "Shooter":
        """Both places are filled, and a random bubble that has none of `colors` is drawn again."""
        if not self.loaded.token and not self.next.token:
            return self.advanced(draw).advanced(draw)
        if self.loaded.token in colors and self.next.token in colors:
            return self
        loaded, following = (
            each if each.is_scripted or each.token in colors else Round(draw()) for each in (self.loaded, self.next)
        )
        return Shooter(self.queue, loaded, following)
