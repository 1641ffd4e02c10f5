"""What a menu holds."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError, excerpt, printable
from ofrenda.i18n import tr
from ofrenda.player.text_entry import TextEntry
from ofrenda.view.bindings import Key
from ofrenda.view.status_panel import GoalStatus

Callback = Callable[[], object]

HOLD_BACK_SECONDS = 1.2


class MenuItem(NamedTuple):
    """A row of a menu."""

    text: str
    on_choose: Callback
    value: str = ""
    """Shown at the right."""
    on_adjust: Callable[[int], object] | None = None
    """For a setting with several values: given -1 for the one before, and 1 for the next."""
    is_link: bool = False
    """Whether it is small words and no button, for what few players want."""


@dataclass(eq=False)
class Menu:
    """A heading, a text and a list of items, of which one is selected."""

    heading: str
    text: str
    items: Sequence[MenuItem]
    on_back: Callback | None
    """What Esc does."""
    _: KW_ONLY
    row: int = 0
    """The selected item."""
    stars: int | None = None
    """Of three, shown in place of the logo."""
    goals: Sequence[GoalStatus] = ()
    """Shown below the text, each with what is left of it. There is then no logo."""
    entry: TextEntry | None = None
    on_key: Callable[[Key], object] | None = None
    """If set, it is given the next key, which does nothing else."""
    holds_back: bool = False
    """For a menu that interrupts frantic play, where a shot meant for the level would choose an item.

    Space does nothing in it, and the arrows and clicks do nothing until the clicking has stopped for a while.
    """

    def __post_init__(self) -> None:
        self.is_typing = self.entry is not None
        """Whether the keys go to the entry, and not to the selected item."""
        self._seconds_held_back = HOLD_BACK_SECONDS if self.holds_back else 0

    @property
    def is_held_back(self) -> bool:
        return self._seconds_held_back > 0

    def restart_hold_back(self) -> None:
        self._seconds_held_back = HOLD_BACK_SECONDS

    def advance(self, seconds: float) -> None:
        self._seconds_held_back -= seconds

    @property
    def selected(self) -> MenuItem:
        return self.items[self.row]

    def select(self, row: int) -> None:
        """Past either end, the selection goes round."""
        self.row, self.is_typing = row % len(self.items), False

    def tab(self, step: int) -> None:
        """Select the next item, or the one before. The entry, if any, comes before the first."""
        if self.is_typing:
            self.select(0 if step > 0 else -1)
        elif self.entry and not 0 <= self.row + step < len(self.items):
            self.is_typing = True
        else:
            self.select(self.row + step)


def error_menu(heading: str, error: OfrendaError, way_on: MenuItem) -> Menu:
    problem = error.problems[0]
    text = f"{excerpt(printable(problem.message), 300)}\n\n{path_text(problem.place)}"
    return Menu(heading, text, [way_on], way_on.on_choose)


def back_item(on_back: Callback) -> MenuItem:
    return MenuItem(tr("Back"), on_back)


def path_text(path: object) -> str:
    """As much of the end of a path as a menu has room for."""
    return printable(str(path))[-240:]
