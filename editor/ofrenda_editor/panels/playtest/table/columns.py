"""The table's columns: what each shows of a level, how it sorts, and what text that is typed into it means."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.rules.level import STATUSES
from ofrenda.scene.name_order import name_key
from ofrenda.scene.node import Node
from ofrenda.scene.properties import BadValue, Integer
from ofrenda_editor.analysis.playtest.adjustments import Tunable
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.panels.playtest.charts import GRADE_COLORS
from ofrenda_editor.panels.playtest.difficulty import VERDICT_COLORS, VERDICTS
from ofrenda_editor.panels.playtest.overview import LevelEntry
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip
from ofrenda_editor.widgets.search import folded

Role = Qt.ItemDataRole
Place = tuple[Node, str]
"""A node, and the key of one of its properties."""

_NUMBER = re.compile(r"([+-]?)\s*([0-9]{1,10})\s*(%?)")
_STATUS_COLORS = {"draft": theme.MUTED, "review": theme.WARNING, "done": theme.GOOD, "rework": theme.ERROR}


class Column(ABC):
    """One column of the table."""

    is_centred = False
    hint = ""

    def __init__(self, heading: str, width: int) -> None:
        self.heading = heading
        self.width = width
        """In digits."""

    @abstractmethod
    def text(self, entry: LevelEntry) -> str: ...

    def look(self, entry: LevelEntry) -> dict[int, Any]:
        """By role: the cell's colour, icon and tooltip."""
        return {Role.ToolTipRole: tooltip(self.text(entry))}

    def sort_key(self, entry: LevelEntry) -> Any:
        """None for an empty cell, which goes last either way."""
        return name_key(folded(text)) if (text := self.text(entry)) else None

    def place(self, entry: LevelEntry) -> Place | None:
        """What an edit of the cell changes; None if it cannot be edited."""
        return None

    def as_typed(self, entry: LevelEntry) -> str:
        """What an edit begins with, and what is copied."""
        return self.text(entry)

    def value_of(self, typed: str, entry: LevelEntry) -> Any:
        """Only for a cell that has a `place`. Raises `BadValue`."""
        return typed.strip()


class NumberInOrder(Column):
    """The level's place in the order of play."""

    is_centred = True

    def text(self, entry: LevelEntry) -> str:
        return str(entry.number)

    def sort_key(self, entry: LevelEntry) -> int:
        return entry.number


class Title(Column):
    """The level's picture and title."""

    def text(self, entry: LevelEntry) -> str:
        return excerpt(entry.title)

    def look(self, entry: LevelEntry) -> dict[int, Any]:
        icon = QIcon(picture) if (picture := entry.picture) else None
        return {Role.DecorationRole: icon, Role.ToolTipRole: tooltip(entry.path)}


class WinRate(Column):
    """How often the chosen bot wins."""

    is_centred = True

    def text(self, entry: LevelEntry) -> str:
        estimate = entry.estimate
        if entry.problem or not (entry.test and estimate.runs):
            return tr("Cannot be played") if entry.problem else "…"
        warning_sign = "⚠ " if findings(entry.test.results) else ""
        return f"{warning_sign}{percent(estimate.rate)} · {estimate.difficulty}"

    def look(self, entry: LevelEntry) -> dict[int, Any]:
        estimate = entry.estimate
        if entry.problem or not (entry.test and estimate.runs):
            color, tip = theme.ERROR if entry.problem else theme.MUTED, entry.problem
        else:
            color, tip = (
                GRADE_COLORS[estimate.grade],
                "\n".join([estimate.interval_text, *findings(entry.test.results)]),
            )
        return {Role.ForegroundRole: QColor(color), Role.ToolTipRole: tooltip(tip)}

    def sort_key(self, entry: LevelEntry) -> float | None:
        return entry.estimate.rate if entry.estimate.runs else None

    def as_typed(self, entry: LevelEntry) -> str:
        return str(round(100 * entry.estimate.rate)) if entry.estimate.runs else ""


class Introduces(Column):
    """The mechanics that no earlier level has."""

    def text(self, entry: LevelEntry) -> str:
        return ", ".join(entry.new_mechanics)

    def look(self, entry: LevelEntry) -> dict[int, Any]:
        tip = tr("Uses: {mechanics}", mechanics=", ".join(entry.mechanics)) if entry.mechanics else ""
        return {Role.ForegroundRole: QColor(theme.NODE), Role.ToolTipRole: tooltip(tip)}


class NumberColumn(Column):
    """The base of columns of whole numbers, which are set (`25`) or changed (`+2`, `-10%`)."""

    is_centred = True

    def __init__(self, heading: str, width: int) -> None:
        super().__init__(heading, width)
        self.hint = tr("Type a number, or a change such as +2 or -10%.")

    @abstractmethod
    def tunable(self, entry: LevelEntry) -> Tunable | None: ...

    def place(self, entry: LevelEntry) -> Place | None:
        return (tunable.node, tunable.key) if (tunable := self.tunable(entry)) else None

    def sort_key(self, entry: LevelEntry) -> int | None:
        return getattr(*place) if (place := self.place(entry)) else None

    def as_typed(self, entry: LevelEntry) -> str:
        return str(getattr(*place)) if (place := self.place(entry)) else ""

    def value_of(self, typed: str, entry: LevelEntry) -> int:
        """A change stops at the limits. It passes over a value that is a word, such as "All"."""
        place, now = self.place(entry), self.sort_key(entry)
        assert place
        assert now is not None
        declared = _declared(place)
        if not typed.strip():
            return declared.default
        if not (found := _NUMBER.fullmatch(typed.strip())):
            raise BadValue(self.hint)
        sign, digits, is_percentage = found.groups()
        if not sign:
            return declared.read(int(digits))
        if declared.lowest and now == declared.low:
            return now
        change = int(sign + digits)
        changed = now + (round(now * change / 100) if is_percentage and declared.unit != "%" else change)
        least = declared.low + 1 if declared.lowest else declared.low
        return min(max(changed, least), declared.high)


def _declared(place: Place) -> Integer:
    declared = place[0].properties[place[1]]
    assert isinstance(declared, Integer)
    return declared


class Target(NumberColumn):
    """The level's own target, or else the curve's."""

    def tunable(self, entry: LevelEntry) -> Tunable | None:
        return Tunable(entry.node, "target_win_rate") if entry.node else None

    def text(self, entry: LevelEntry) -> str:
        return " · ".join(filter(None, (percent(entry.target), tr(VERDICTS[entry.verdict]))))

    def look(self, entry: LevelEntry) -> dict[int, Any]:
        whose = tr("The level's own target") if entry.own_target else tr("From the project's curve")
        color = theme.TEXT if entry.own_target and not entry.verdict else VERDICT_COLORS[entry.verdict]
        return {Role.ForegroundRole: QColor(color), Role.ToolTipRole: whose}

    def sort_key(self, entry: LevelEntry) -> int:
        return round(100 * entry.target)


class TunableColumn(NumberColumn):
    """One of the numbers that make a level hard: the `index`th of a kind of tunable."""

    def __init__(self, heading: str, width: int, kind: str, index: int = 0) -> None:
        super().__init__(heading, width)
        self._kind, self._index = kind, index

    def tunable(self, entry: LevelEntry) -> Tunable | None:
        tunables = entry.tunables.get(self._kind, [])
        return tunables[self._index] if self._index < len(tunables) else None

    def text(self, entry: LevelEntry) -> str:
        if not (tunable := self.tunable(entry)):
            return ""
        value, declared = getattr(tunable.node, tunable.key), _declared((tunable.node, tunable.key))
        text = tr(declared.lowest) if value == declared.low and declared.lowest else str(value)
        return f"{text} · {tunable.caption}" if tunable.caption else text


class Notes(Column):
    """The designers' notes."""

    def place(self, entry: LevelEntry) -> Place | None:
        return (entry.node, "notes") if entry.node else None

    def text(self, entry: LevelEntry) -> str:
        return " ".join(entry.node.notes.split()) if entry.node else ""


class Tags(Column):
    """Tags, which are set (`boss, ice`), or added and removed (`+boss, -ice`)."""

    def __init__(self, heading: str, width: int) -> None:
        super().__init__(heading, width)
        self.hint = tr("Put commas between tags. +tag adds one to those that are there, and -tag removes it.")

    def place(self, entry: LevelEntry) -> Place | None:
        return (entry.node, "tags") if entry.node else None

    def text(self, entry: LevelEntry) -> str:
        return ", ".join(entry.tags)

    def value_of(self, typed: str, entry: LevelEntry) -> tuple[str, ...]:
        words = [word.strip() for word in typed.split(",") if word.strip()]
        kept = entry.tags if words and all(word[0] in "+-" for word in words) else ()
        removed = {word[1:].strip() for word in words if word[0] == "-"}
        added = (word.removeprefix("+").strip() for word in words if word[0] != "-")
        return tuple(tag for tag in dict.fromkeys([*kept, *added]) if tag and tag not in removed)


class Status(Column):
    """How far the work on the level has come."""

    is_centred = True

    def place(self, entry: LevelEntry) -> Place | None:
        return (entry.node, "status") if entry.node else None

    def text(self, entry: LevelEntry) -> str:
        return tr(STATUSES[entry.node.status]) if entry.node else ""

    def look(self, entry: LevelEntry) -> dict[int, Any]:
        return {Role.ForegroundRole: QColor(_STATUS_COLORS[entry.node.status])} if entry.node else {}

    def sort_key(self, entry: LevelEntry) -> int | None:
        return list(STATUSES).index(entry.node.status) if entry.node else None

    def value_of(self, typed: str, entry: LevelEntry) -> str:
        assert entry.node
        declared = entry.node.properties["status"]
        ids = {folded(tr(title)): id for id, title in STATUSES.items()} | {"": declared.default}
        status: str = declared.read(ids.get(folded(typed.strip()), typed))
        return status


def columns_for(entries: Sequence[LevelEntry]) -> list[Column]:
    goals = max((len(entry.tunables.get("goals", ())) for entry in entries), default=0)
    return [
        NumberInOrder("#", 3),
        Title(tr("Level"), 20),
        WinRate(tr("Win rate"), 14),
        Target(tr("Target"), 12),
        TunableColumn(tr("Moves"), 6, "moves"),
        Status(tr("Status"), 9),
        Tags(tr("Tags"), 10),
        Introduces(tr("Introduces"), 20),
        Notes(tr("Notes"), 24),
        TunableColumn(tr("Colours"), 4, "colors"),
        *(TunableColumn("★" * (n + 1), 6, "stars", n) for n in range(3)),
        *(TunableColumn(tr("Goal {number}", number=n + 1), 18, "goals", n) for n in range(goals)),
    ]
