"""What a generated board can be made of."""

from abc import ABC, abstractmethod

from ofrenda_editor.kinds.board.generate.sketch import Sketch


class Mechanic(ABC):
    """A blocker, or a way in which pieces move, that can lay itself on a sketch."""

    id: str
    """That of its row of the blockers table; or else one that no row can have."""
    title: str
    icon = ""
    """A Material Design Icons name, if it is no blocker."""
    family = ""
    """A campaign brings in all the mechanics of a family at once."""
    paint_order: int
    """The lowest are painted first."""
    teaching_order: float
    """A campaign brings in the lowest first."""
    is_slight = True
    """Whether it takes so few cells that a board with nothing else looks bare."""

    def spoils(self, other: "Mechanic") -> bool:
        """Whether it makes the other's goal all but impossible, or hard to see, so that they are kept apart."""
        return False

    @abstractmethod
    def paint(self, sketch: Sketch, share: float) -> None:
        """`share` is its part of the board's density. Raises `NoRoomError`."""
