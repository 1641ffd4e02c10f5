"""The Assertions tab: what a replay asserts and how each fares, and a box that adds one at the cursor."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidgetItem, QMenu, QToolButton, QVBoxLayout, QWidget

from ofrenda.diagnostics import printable
from ofrenda.game.input_log import Assertion
from ofrenda.i18n import tr
from ofrenda.replay.assertion_edits import with_assertion, without_assertion
from ofrenda.replay.assertion_language import vocabulary_at
from ofrenda.replay.assertions import AssertionResult
from ofrenda.scene.expressions.vocabulary import Vocabulary
from ofrenda.scene.project import Project
from ofrenda_editor.fields.expressions import ExpressionBox
from ofrenda_editor.panels.replay.assertion_offers import fill_offers
from ofrenda_editor.panels.replay.difference_list import WrappingList
from ofrenda_editor.panels.replay.loader import ReplayLoader
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.writing import rewrite
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, make_action
from ofrenda_editor.widgets.plain import label, labelled_button


class AssertionList(QWidget):
    """Lists, adds and removes the assertions of the replay on show."""

    def __init__(self, tabs: SceneTabs, loader: ReplayLoader, playback_view: PlaybackView) -> None:
        super().__init__()
        self._tabs = tabs
        self._loader = loader
        self._playback_view = playback_view
        self._results: list[AssertionResult] = []
        self.offers = QMenu(self)
        self.offer_action = make_action("replay.expect_here", self, lambda: None)
        self.offer_action.setMenu(self.offers)
        self._remove = make_action("replay.remove_assertion", self, self._remove_chosen)
        self.box = ExpressionBox(self._language)
        self.box.setPlaceholderText(tr("Such as health >= 50"))
        self.remark = label(wrap=True)
        self.rows = WrappingList()
        claim_keys(self.rows, [self._remove])
        self._lay_out()
        self.offers.aboutToShow.connect(self._list_offers)
        self.box.textChanged.connect(self._show_remark)
        self.box.returnPressed.connect(self._add_typed)
        self.rows.currentRowChanged.connect(self._enable)
        self.rows.itemClicked.connect(self._go_to_chosen)
        self.rows.itemActivated.connect(self._go_to_chosen)
        playback_view.moved.connect(self._show_remark)
        loader.replaced.connect(self._show_results)
        loader.grew.connect(self._show_results)
        self._show_results()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.box, 1)
        offer, remove = labelled_button(self.offer_action), labelled_button(self._remove)
        offer.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        remove.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        top.addWidget(offer)
        top.addWidget(remove)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 0, 0)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self.remark)
        column.addWidget(self.rows, 1)

    # Showing

    @property
    def _has_file(self) -> bool:
        return bool(self._loader.session and self._loader.session.replay and self._loader.file)

    def _show_results(self) -> None:
        session, row = self._loader.session, self.rows.currentRow()
        results = session.now.assertion_results() if session else []
        if results != self._results:
            self._results = results
            self.rows.clear()
            for result in results:
                icon = theme.icon("check-circle", theme.GOOD) if result.holds else theme.severity_icon(is_error=True)
                lines = [str(result.assertion), *([] if result.holds else [result.finding])]
                QListWidgetItem(icon, "\n".join(map(printable, lines)), self.rows)
            self.rows.setCurrentRow(min(row, len(results) - 1))
        self._enable()

    def _enable(self) -> None:
        self.box.setEnabled(self._has_file)
        self.offer_action.setEnabled(self._has_file)
        self._remove.setEnabled(self._has_file and self.rows.currentRow() >= 0)
        self._show_remark()

    def _show_remark(self) -> None:
        text, color = self._remark()
        self.remark.setText(printable(text))
        if (style := f"color: {color};") != self.remark.styleSheet():
            self.remark.setStyleSheet(style)

    def _remark(self) -> tuple[str, str]:
        """On what is typed, as it would fare at the cursor; and its colour."""
        session, view = self._loader.session, self._playback_view
        if not (session and view.screens):
            return "", theme.MUTED
        if not session.replay:
            return tr("Save this run as a replay to give it assertions."), theme.MUTED
        if not self._typed or view.is_playing:
            return tr("Enter adds a condition at the cursor."), theme.MUTED
        if mistake := self._mistake():
            return mistake, theme.ERROR
        result = session.now.check(Assertion(view.ticks, self._typed))
        verdict = tr("It holds here.") if result.holds else tr("It does not hold here.")
        return f"{verdict} {result.finding}", theme.GOOD if result.holds else theme.WARNING

    @property
    def _typed(self) -> str:
        return " ".join(self.box.text().split())

    def _language(self) -> tuple[Vocabulary, Project]:
        run = self._playback_view.now.run
        return vocabulary_at(run), run.project

    def _mistake(self) -> str:
        vocabulary, project = self._language()
        return error.message if (error := vocabulary.check(self._typed, project)) else ""

    def _list_offers(self) -> None:
        for submenu in self.offers.findChildren(QMenu):
            submenu.deleteLater()
        self.offers.clear()
        self._playback_view.pause()
        screen = self._playback_view.now
        fill_offers(self.offers, screen.playback, screen.run, screen.ticks, self._add)

    def _go_to_chosen(self) -> None:
        self._playback_view.pause()
        self._playback_view.seek(self._results[self.rows.currentRow()].assertion.tick)

    # Editing

    def _add_typed(self) -> None:
        self._playback_view.pause()
        self._show_remark()
        if self._typed and not self._mistake() and self._add(self._typed):
            self.box.clear()
            self.rows.setFocus()  # a text box keeps Undo for itself

    def _add(self, condition: str) -> bool:
        playback, assertion = self._playback_view.now.playback, Assertion(self._playback_view.ticks, condition)
        if all(result.assertion != assertion for result in self._results):
            if not self._rewrite(with_assertion, assertion, tr("Add an Assertion")):
                return False
            playback.add_assertion(assertion)
            self._loader.reload_edited()
        self.rows.setCurrentRow([result.assertion for result in self._results].index(assertion))
        return True

    def _remove_chosen(self) -> None:
        assertion = self._results[self.rows.currentRow()].assertion
        if self._rewrite(without_assertion, assertion, tr("Remove the Assertion")):
            self._playback_view.now.playback.remove_assertion(assertion)
            self._loader.reload_edited()

    def _rewrite(self, edit: Callable[[bytes, str, Assertion], bytes], assertion: Assertion, text: str) -> bool:
        file = self._loader.file
        assert file
        return rewrite(self._tabs, file, lambda data: edit(data, str(file), assertion), text)
