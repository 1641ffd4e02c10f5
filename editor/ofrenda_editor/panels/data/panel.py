"""A table's rows on the left, and the chosen rows' properties on the right."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSizePolicy, QSplitter, QToolButton

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.i18n import N_, tr
from ofrenda.level_kind import LevelKind, kind_of
from ofrenda.scene.tables import TABLES, Table
from ofrenda.theme.table import THEME
from ofrenda_editor.document.tables import TableFile
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.editor_kind import ROW_PREVIEWS
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import FormEdit, RecordForm
from ofrenda_editor.fields.previews import RowPreview
from ofrenda_editor.panels.data.builtin_rows import BuiltinRowsDialog
from ofrenda_editor.panels.data.grid import RowGrid
from ofrenda_editor.panels.data.references import show_references
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, fill_menu, make_action
from ofrenda_editor.widgets.availability import ExplainingMenu, Need, enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import ScrollPane, label, panel, toolbar

_GRID_WIDTH, _FORM_WIDTH = 250, 290


class DataPanel(Panel):
    """Edits the project's data tables."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self.chooser = QComboBox(maxVisibleItems=20)
        self.grid = RowGrid()
        for table in sorted(TABLES.values(), key=lambda table: table.title):
            self.chooser.addItem(table.title, table.name)
        self.chooser.setMinimumContentsLength(8)  # or it pushes the buttons out of a narrow bar
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.chooser.setMaximumWidth(220)
        self._shown_kind: LevelKind | None = None
        self._show_table_for(tabs.page)
        tabs.page_changed.connect(self._show_table_for)
        self.chooser.currentIndexChanged.connect(lambda: self._show([]))
        self.grid.itemSelectionChanged.connect(self._show_form)
        self.form: RecordForm | None = None
        self.preview: RowPreview | None = None
        self._previews: dict[str, RowPreview] = {}
        self._is_editing = False
        self._add = make_action("row.add", self, lambda: self._ask_id(""))
        self._duplicate = make_action("row.duplicate", self, lambda: self._ask_id(self.grid.chosen[0]))
        self._delete = make_action("row.delete", self, lambda: self._edit(lambda file: file.remove(self.grid.chosen)))
        self._rename = make_action("row.rename", self, lambda: self._ask_new_id(self.grid.chosen[0]))
        self._find = make_action(
            "row.references", self, lambda: show_references(tabs, self.table, self.grid.chosen[0], self.show_row)
        )
        self._keep = make_action("row.builtin", self, self._choose_builtin)
        claim_keys(self.grid, [self._duplicate, self._rename, self._delete])
        self.complaint = label(style="error", wrap=True)
        self._form_holder = ScrollPane(_FORM_WIDTH)
        self.complaint.setMargin(6)
        self._parts = QSplitter(childrenCollapsible=False)
        bar = toolbar(self.chooser, self._add, self._duplicate, self._delete, self._more_button())
        self.grid.setMinimumWidth(max(_GRID_WIDTH, bar.sizeHint().width()))
        self._parts.addWidget(panel(bar, self.grid, self.complaint))
        self._parts.addWidget(self._form_holder)
        self._parts.setStretchFactor(0, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._parts)
        tabs.workspace_changed.connect(self._follow)
        self._follow(tabs.workspace)

    def _more_button(self) -> QToolButton:
        """For the commands that the bar has no room for beside a form and a preview."""
        button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolTip(tr("More Commands"))
        button.setIcon(theme.icon("dots-vertical"))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setMenu(fill_menu(ExplainingMenu(button), [self._rename, self._find, None, self._keep]))
        return button

    def open_file(self, file: Path) -> None:
        self.chooser.setCurrentIndex(self.chooser.findData(file.stem))

    def show_row(self, table: str, id: str) -> None:
        self.chooser.setCurrentIndex(self.chooser.findData(table))
        self._show([id])

    @property
    def table(self) -> Table[Any]:
        return TABLES[self.chooser.currentData()]

    def _show_table_for(self, page: ScenePage | None) -> None:
        """Out of sight, it turns to the first table of a new kind of level. Those without any have the theme."""
        if page and not self.isVisible() and (kind := kind_of(page.document.root)) is not self._shown_kind:
            self._shown_kind = kind
            name = (kind.tables[0] if kind.tables else THEME).name
            self.chooser.setCurrentIndex(self.chooser.findData(name))

    def _follow(self, workspace: Workspace | None) -> None:
        for preview in self._previews.values():  # or those out of sight would keep the closed project in memory
            preview.deleteLater()
        self.preview, self._previews = None, {}
        if workspace:
            workspace.refreshed.connect(self._refresh)
        self._show([])

    def _refresh(self) -> None:
        self._show(self.grid.chosen)

    def _show(self, chosen: list[str]) -> None:
        workspace = self.tabs.workspace
        table = self.table
        self.setEnabled(workspace is not None and not workspace.is_lone_scene)
        if not workspace:
            self.complaint.hide()
            return
        rows = workspace.project.table(table)
        self._diagnostics = {id: list(row.diagnostics(workspace.project, table.path)) for id, row in rows.items()}
        self.grid.show_rows(table, rows, self._diagnostics, chosen, workspace.project)
        self._show_form()
        self.grid.show_cells(rows, self.form.fields if self.form else {})

    def _show_form(self) -> None:
        assert self.tabs.workspace
        project = self.tabs.workspace.project
        table = self.table
        rows = [project.table(table)[id] for id in self.grid.chosen]
        is_one = Need(len(rows) == 1, N_("Select one row."))
        is_traceable = Need(table.is_traceable, N_("The uses of this table’s rows cannot be traced."))
        enable_if(self._duplicate, is_one)
        enable_if(self._delete, is_one._replace(is_met=rows))
        for action in (self._rename, self._find):
            enable_if(action, is_traceable, is_one)
        self._show_errors([diagnostic.message for row in rows for diagnostic in self._diagnostics[row.id]])
        if self._is_editing and self.form and rows:  # the field that is in use keeps the focus
            self.form.records = rows
            self.form.show_values()
        elif rows:
            self.form = form = RecordForm(rows, FieldContext(project, table.path, workspace=self.tabs.workspace))
            form.add_properties(form.shared_properties())
            form.edited.connect(self._set)
            form.revert_by_editing()
            self._form_holder.show_widget(form, keep_place=True)
        else:
            self.form = None
            hint = label(tr("Add a row with the + button."), "muted", wrap=True)
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._form_holder.show_widget(hint)
        self._form_holder.setMinimumWidth(max(_FORM_WIDTH, self._form_holder.width_needed()))
        self._show_preview(table.name if rows else "")
        if self.preview and self.form:
            self.preview.use_form(self.form)
            self.preview.show_row(rows[0], project)

    def _show_preview(self, name: str) -> None:
        if name in ROW_PREVIEWS and name not in self._previews:
            self._previews[name] = ROW_PREVIEWS[name]()
            self._parts.addWidget(self._previews[name])
        self.preview = self._previews.get(name)
        for preview in self._previews.values():
            preview.setVisible(preview is self.preview)

    def _show_errors(self, messages: list[str]) -> None:
        workspace = self.tabs.workspace
        assert workspace
        if workspace.is_lone_scene:
            messages = [tr("A scene on its own has only the built-in tables. Create a project to change them.")]
        elif errors := workspace.project.table_errors(self.table):
            messages = [f"{errors[0].place}: {errors[0].message}"]
        self.complaint.setText("\n".join(map(printable, messages[:3])))
        self.complaint.setVisible(bool(messages))

    def _set(self, edit: FormEdit) -> None:
        if not edit.is_changing:
            self._is_editing = True
            self._edit(lambda file: file.set(edit.key, {row.id: v for row, v in edit.values.items()}, edit.gesture))
            self._is_editing = False

    def _edit(self, edit: Callable[[TableFile], object]) -> None:
        try:
            self._apply(edit)
        except OfrendaError as error:
            tell_error(self, tr("The table was not changed"), error)
        if self.form:
            self.form.show_values()

    def _apply(self, edit: Callable[[TableFile], object]) -> None:
        assert self.tabs.workspace
        edit(TableFile(self.tabs.workspace, self.table))

    def _choose_builtin(self) -> None:
        assert self.tabs.workspace
        BuiltinRowsDialog(self, self.tabs.workspace, self.table).open()

    def _ask_id(self, like: str) -> None:
        id = QLineEdit(f"{like}_2" if like else "")
        id.selectAll()

        def add() -> None:
            self._apply(lambda file: file.add(id.text().strip().lower(), like))
            self._show([id.text().strip().lower()])
            self.grid.scrollToBottom()

        fixed = tr("Scenes and saved games name the row by its id, so it cannot change later.")
        hint = label(
            tr("Scenes and saved games name the row by its id.") if self.table.is_traceable else fixed, "muted"
        )
        FormDialog(self, tr("New Row"), [(tr("Id"), id), ("", hint)], tr("Add"), add).open()

    def _ask_new_id(self, old: str) -> None:
        id = QLineEdit(old)
        id.selectAll()

        def rename() -> None:
            self._apply(lambda file: file.rename(old, id.text().strip().lower()))
            self._show([id.text().strip().lower()])

        hint = label(tr("Scenes and tables follow. Saved games and replays keep the old id."), "muted", wrap=True)
        FormDialog(self, tr("Change the Id"), [(tr("Id"), id), ("", hint)], tr("Change"), rename).open()
