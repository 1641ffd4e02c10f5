"""The window in which boards are generated, looked over and kept."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QProgressBar, QPushButton, QScrollArea, QSlider

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr, trn
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.board.generate.batch import Batch, Card
from ofrenda_editor.kinds.board.generate.destination import Destination
from ofrenda_editor.kinds.board.generate.form import RecipeForm
from ofrenda_editor.kinds.board.generate.gallery import LARGEST_CARD, SMALLEST_CARD, Gallery
from ofrenda_editor.kinds.board.simulator import BoardSimulator
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import ask, choose_file_to_write, tell, tell_error
from ofrenda_editor.widgets.plain import label, tooltip

_SIZE = QSize(1500, 900)
_SCREEN_MARGIN = QSize(16, 48)
_FORM_WIDTH = 330


def open_generator(tabs: SceneTabs) -> None:
    if not tabs.workspace or tabs.workspace.is_lone_scene:
        tell(tabs, tr("Generating needs a project"), tr("Open or create one from the Project menu first."))
        return
    try:
        tabs.workspace.project.settings  # noqa: B018 - raises if they cannot be read
    except OfrendaError as error:
        tell_error(tabs, tr("That cannot be opened"), error)
    else:
        GenerateDialog(tabs, tabs.workspace).open()


class GenerateDialog(QDialog):
    """The Generate Boards dialog: the form beside the gallery. Nothing is written until the boards are kept."""

    def __init__(self, tabs: SceneTabs, workspace: Workspace) -> None:
        super().__init__(tabs)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Generate Boards"))
        self._tabs, self._workspace = tabs, workspace
        self._service = PlaytestService(self)
        self._destination: Destination | None = None
        self.batch: Batch | None = None
        self.form = RecipeForm(workspace, tabs.page.document.path if tabs.page else "")
        self.gallery = Gallery()
        self.details = label(wrap=True)
        self.progress, self.status = QProgressBar(textVisible=False), label(style="muted")
        self.generate = _button(tr("Generate"), "creation", self._generate)
        self.generate.setDefault(True)
        self.stop = _button(tr("Stop"), "stop", self._stop)
        self.discard = _button("", "", lambda: self._toggle(self.gallery.selected_places))
        self.vary = _button(tr("Vary"), "shuffle-variant", lambda: self._redo(Batch.vary))
        self.vary.setToolTip(tooltip(tr("Other shapes of the same mechanics, on the same outline.")))
        self.replace = _button(tr("Replace"), "refresh", lambda: self._redo(Batch.replace))
        self.replace.setToolTip(tooltip(tr("A wholly new board for this place.")))
        self.save_sheet = _button(tr("Save Sheet…"), "image-outline", self._save_sheet)
        self.keep = _button("", "", self.accept)
        self._lay_out()
        self.gallery.toggled.connect(self._toggle)
        self.gallery.itemSelectionChanged.connect(self._show_state)
        tabs.workspace_changed.connect(self._abandon)
        self._show_state()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - _SCREEN_MARGIN))

    def _lay_out(self) -> None:
        pane = QScrollArea(widgetResizable=True)
        pane.setFrameShape(QScrollArea.Shape.NoFrame)
        pane.setWidget(self.form)
        pane.setFixedWidth(max(_FORM_WIDTH, self.form.minimumSizeHint().width() + 16))
        zoom = QSlider(Qt.Orientation.Horizontal)
        zoom.setRange(SMALLEST_CARD, LARGEST_CARD)
        zoom.setFixedWidth(120)
        zoom.valueChanged.connect(self.gallery.zoom)
        tools, ending, starting = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for button in (self.discard, self.vary, self.replace):
            tools.addWidget(button)
        tools.addWidget(self.details, 1)
        ending.addWidget(self.status)
        ending.addWidget(self.progress, 1)
        for widget in (
            label(tr("Zoom"), "muted"),
            zoom,
            self.save_sheet,
            _button(tr("Close"), "", self.reject),
            self.keep,
        ):
            ending.addWidget(widget)
        starting.addWidget(self.generate, 1)
        starting.addWidget(self.stop)
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.form.problem.setFixedWidth(pane.width())
        grid = QGridLayout(self)
        grid.addWidget(pane, 0, 0)
        grid.addWidget(self.form.problem, 1, 0)
        grid.addLayout(starting, 2, 0)
        grid.addWidget(self.gallery, 0, 1)
        grid.addLayout(tools, 1, 1)
        grid.addLayout(ending, 2, 1)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(1, 1)

    def accept(self) -> None:
        if self.batch and self._destination and self.batch.kept:
            try:
                self._destination.keep(self.batch.kept, self._tabs.open_scene)
            except OfrendaError as error:
                tell_error(self, tr("The boards were not written"), error)
            else:
                super().accept()

    def reject(self) -> None:
        if self._may_lose_boards():
            super().reject()

    def done(self, result: int) -> None:
        self._stop()
        self._service.shut_down()
        super().done(result)

    def _abandon(self) -> None:
        self.done(QDialog.DialogCode.Rejected)

    def _may_lose_boards(self) -> bool:
        if not (self.batch and self.batch.kept):
            return True
        text = tr("The boards in the gallery have not been added to the project.")
        return ask(self, tr("Discard the boards?"), text, [tr("Discard"), tr("Cancel")], default=1) == 0

    def _generate(self) -> None:
        form, project = self.form, self._workspace.as_edited()
        form.problem.clear()
        try:
            destination = form.destination()
            recipe = form.recipe(project, destination)
            orders = destination.orders(form.count.value(), form.win_rate.value() / 100)
            if not self._may_lose_boards():
                return
            batch = Batch(recipe, project, orders, form.seed.value(), form.bot.currentData(), self._service)
        except OfrendaError as error:
            form.complain(error)
            return
        self._stop()
        self.batch, self._destination = batch, destination
        self.gallery.show_batch(batch)
        batch.changed.connect(self._show_state)
        batch.refused.connect(self.details.setText)
        self._show_state()

    def _stop(self) -> None:
        if self.batch:
            self.batch.stop(tr("It was stopped before it was ready. Replace goes on with it."))

    def _toggle(self, places: list[int]) -> None:
        if self.batch:
            self.batch.set_kept(places, not any(self.batch.cards[place].is_kept for place in places))

    def _redo(self, how: Callable[[Batch, list[int]], None]) -> None:
        if self.batch:
            how(self.batch, self.gallery.selected_places)

    def _save_sheet(self) -> None:
        suggested = self._workspace.folder.root.parent / (tr("sheet") + ".png")
        file = choose_file_to_write(self, tr("Save Sheet"), suggested, tr("Pictures"), ".png")
        if file and not self.gallery.sheet().save(str(file)):
            tell(self, tr("The sheet was not saved"), tr("{file} cannot be written. Choose another place.", file=file))

    def _show_state(self) -> None:
        cards = self.batch.cards if self.batch else []
        done, kept = (self.batch.done_count, len(self.batch.kept)) if self.batch else (0, 0)
        chosen = [cards[place] for place in self.gallery.selected_places if place < len(cards)]
        is_busy = done < len(cards)
        self.progress.setRange(0, max(len(cards), 1))
        self.progress.setValue(done)
        met = sum(card.commission.is_met for card in cards)
        self.status.setText(tr("{met} of {count} on target", met=met, count=len(cards)) if cards else "")
        is_idle = Need(not is_busy, N_("Wait until the boards are done, or stop them."))
        has_boards = Need(done, N_("Generate some boards first."))
        finished = N_("Select a finished board first.")
        enable_if(self.generate, is_idle)
        enable_if(self.stop, Need(is_busy, N_("Nothing is being generated.")))
        self.discard.setText(tr("Keep") if chosen and not any(card.is_kept for card in chosen) else tr("Discard"))
        enable_if(self.discard, has_boards, Need(any(card.can_be_kept for card in chosen), finished))
        enable_if(self.vary, has_boards, Need(any(card.commission.is_done and card.board for card in chosen), finished))
        enable_if(self.replace, has_boards, Need(any(card.commission.is_done for card in chosen), finished))
        enable_if(self.save_sheet, has_boards)
        self.keep.setText(trn("Add {n} Board", "Add {n} Boards", kept))
        enable_if(self.keep, is_idle, has_boards, Need(kept, N_("Keep at least one board.")))
        failed = [card for card in cards if card.commission.is_done and not card.commission.is_met]
        details = self._details_of((chosen or failed)[0]) if chosen or failed else self._hint()
        self.details.setText(f"{details} {self._gap_warning(cards)}".strip())

    def _gap_warning(self, cards: list[Card]) -> str:
        """The boards after a gap move up, with the targets of their old places."""
        has_gap = any(a.commission.is_done and not a.is_kept and b.is_kept for a, b in pairwise(cards))
        if has_gap and self._destination and self._destination.campaign:
            return tr("A gap moves the later boards off the curve; Replace fills it.")
        return ""

    def _hint(self) -> str:
        if self.batch:
            bot = tr(BoardSimulator.bots[self.batch.bot].title)
            return tr("Select a board for its moves and goals. The rates are the {bot} bot's, on fresh seeds.", bot=bot)
        return tr("Say what the boards are to be like, and press Generate.")

    def _details_of(self, card: Card) -> str:
        commission, board = card.commission, card.board
        if not (board and commission.tuned and commission.is_done):
            return f"{commission.order.title}: {commission.failure or tr('Tuning…')}"
        assert self.batch
        goals = ", ".join(f"{goal.title} × {goal.target}" for goal in board.rules(self.batch.project).goals)
        moves = trn("{n} move", "{n} moves", board.move_budget)
        return f"{commission.order.title}: {moves}; {goals}. {commission.outcome_text()}"


def _button(text: str, icon: str, run: Callable[[], object]) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    if icon:
        button.setIcon(theme.icon(icon))
    button.clicked.connect(lambda: run())
    return button
