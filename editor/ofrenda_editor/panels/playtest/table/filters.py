"""The bar that narrows the table down."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr, trn
from ofrenda.rules.level import STATUSES
from ofrenda.scene.name_order import by_name
from ofrenda_editor.panels.playtest.difficulty import VERDICTS
from ofrenda_editor.panels.playtest.overview import LevelEntry
from ofrenda_editor.widgets.plain import ElidedComboBox, label
from ofrenda_editor.widgets.search import filter_box, matches

_BROKEN = "broken"
_FEW_UNREAD = 20
"""So many are read before anybody would wonder."""


class Facet(ElidedComboBox):
    """A choice among what `values_of` gives for the levels, such as their tags."""

    def __init__(self, any_text: str, values_of: Callable[[LevelEntry], Iterable[str]]) -> None:
        super().__init__()
        self.values_of = values_of
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(24)
        self.addItem(any_text)
        self._offered: Mapping[str, str] = {}

    def accepts(self, entry: LevelEntry) -> bool:
        return not self.currentIndex() or self.currentData() in self.values_of(entry)

    def offer(self, titles: Mapping[str, str]) -> None:
        """By value. The chosen one stays, even if no level has it any more."""
        chosen = self.currentData()
        if chosen is not None and chosen not in titles:
            titles = {**titles, chosen: self.currentText()}
        if list(titles.items()) == list(self._offered.items()) or self.view().isVisible():
            return
        self._offered = titles
        self.model().removeRows(1, self.count() - 1)
        for value, title in titles.items():
            self.addItem(title, value)
        self.setCurrentIndex(max(self.findData(chosen), 0))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 32)


class FilterBar(QWidget):
    """A search, and a choice of pacing, status, tag and mechanic. A level must pass them all."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = filter_box(tr("Filter levels"), lambda text: self.changed.emit())
        self.pacing = Facet(tr("Any win rate"), lambda entry: [_BROKEN if entry.problem else entry.verdict])
        self.status = Facet(tr("Any status"), lambda entry: [entry.node.status] if entry.node else [])
        self.tag = Facet(tr("Any tag"), lambda entry: entry.tags)
        self.mechanic = Facet(tr("Any mechanic"), lambda entry: entry.mechanics)
        self.count = label(style="muted")
        self._facets = (self.pacing, self.status, self.tag, self.mechanic)
        verdicts: dict[str, str] = {id: tr(title) for id, title in VERDICTS.items() if id}
        self.pacing.offer(verdicts | {_BROKEN: tr("Cannot be played")})
        self.status.offer({id: tr(title) for id, title in STATUSES.items()})
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 2, 8, 2)
        row.addWidget(self.search, stretch=3)
        for facet in self._facets:
            facet.activated.connect(self.changed)
            row.addWidget(facet, stretch=2)
        row.addWidget(self.count)

    def accepts(self, entry: LevelEntry) -> bool:
        if not all(facet.accepts(entry) for facet in self._facets):
            return False
        query, notes = self.search.text(), entry.node.notes if entry.node else ""
        return not query or matches(query, " ".join([entry.title, entry.path, notes, *entry.tags]))

    def show_levels(self, entries: Sequence[LevelEntry], shown: int, unread: int) -> None:
        self.tag.offer({tag: excerpt(tag) for tag in by_name({tag for entry in entries for tag in entry.tags})})
        uses = Counter(mechanic for entry in entries for mechanic in entry.mechanics)
        self.mechanic.offer(
            {
                mechanic: trn(
                    "{mechanic}: from level {first}, in {n} level",
                    "{mechanic}: from level {first}, in {n} levels",
                    uses[mechanic],
                    mechanic=excerpt(mechanic),
                    first=entry.number,
                )
                for entry in entries
                for mechanic in entry.new_mechanics
            }
        )
        total = trn("{n} level", "{n} levels", len(entries))
        if unread > _FEW_UNREAD:
            self.count.setText(tr("Reading {n} more…", n=unread))
        else:
            self.count.setText(total if shown == len(entries) else tr("{shown} of {all}", shown=shown, all=total))
