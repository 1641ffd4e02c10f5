"""Which rule set is open, and saving what its tree, its rule editor and its forms do to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout
from shiboken6 import isValid

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.autotile.patterns import CellTest
from ofrenda.kinds.world.autotile.rule_sets import DEFAULT_RULES, RULES_SUFFIX, RuleSet, rule_set_title
from ofrenda.kinds.world.autotile.rules import PaintValue, TileRule
from ofrenda.scene.references import BUILTIN
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.autotile import edits
from ofrenda_editor.kinds.world.autotile.assistant import WallAssistant
from ofrenda_editor.kinds.world.autotile.creation import ask_for_rule_set, copy_builtin
from ofrenda_editor.kinds.world.autotile.details import Details
from ofrenda_editor.kinds.world.autotile.edits import Place
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.autotile.painting import ValuePainting
from ofrenda_editor.kinds.world.autotile.rule_editor import RuleEditor
from ofrenda_editor.kinds.world.autotile.tree import RuleTree
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.plain import ElidedComboBox, centred, label, labelled_button, panel, toolbar

_HINTS = {
    "": N_("Paint the values on an auto layer. The groups and their rules are tried from the top down."),
    "palette": N_("Solid values are walls, whatever tiles they get."),
    "groups": N_("Drag rules and groups to reorder them. An earlier rule's tiles lie on top."),
    "rules": N_(
        "Pattern: click for “is”, right-click for “is not”, again to ignore. "
        "Tiles: click one or drag a block; Shift adds a random choice."
    ),
}


class RulesPanel(Panel):
    """The panel in which auto-tiling rules are made."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self.file: RuleSetFile | None = None
        self.place = Place()
        self._problems: dict[Place, list[str]] = {}
        self._painting: ValuePainting | None = None
        self.chooser = ElidedComboBox(minimumContentsLength=14)
        self.tree, self.rule_editor, self.details = RuleTree(), RuleEditor(), Details()
        self.hint = label(style="muted", wrap=True)
        self._actions = {name: make_action(f"autotile.{name}", self, run) for name, run in self._commands().items()}
        self._lay_out()
        self.chooser.activated.connect(lambda: self._open(self.chooser.currentData()))
        self.tree.chosen.connect(self._choose)
        self.tree.switched.connect(self._switch)
        self.tree.moved.connect(self._move)
        self.rule_editor.edited.connect(self._set)
        self.details.edited.connect(self._set)
        tabs.workspace_changed.connect(self._follow_workspace)
        tabs.page_changed.connect(self._follow_page)
        self._follow_workspace(tabs.workspace)
        self._follow_page()

    def _commands(self) -> dict[str, Callable[[], object]]:
        return {
            "new": lambda: ask_for_rule_set(self, self._workspace, self._open),
            "copy": self._copy,
            "use": self._add_layer,
            "assistant": self._start_assistant,
            "value": lambda: self._run("value", edits.add_value),
            "group": lambda: self._run("group", partial(edits.add_group, name=tr("New group"))),
            "rule": lambda: self._run(
                "rule", partial(edits.add_rule, near=self.place, middle=self.rule_editor.pattern.test)
            ),
            "duplicate": lambda: self._run("duplicate", partial(edits.duplicate, place=self.place)),
            "up": lambda: self._run("up", partial(edits.step, place=self.place, by=-1)),
            "down": lambda: self._run("down", partial(edits.step, place=self.place, by=1)),
            "delete": lambda: self._run("delete", partial(edits.delete, place=self.place)),
        }

    def _lay_out(self) -> None:
        def named(*names: str) -> list[QAction]:
            return [self._actions[name] for name in names]

        adding, arranging = named("value", "group", "rule", "assistant"), named("duplicate", "up", "down", "delete")
        bar = toolbar(self.chooser, *named("new", "use"), None, *adding, None, *arranging)
        self._copy_button = bar.addWidget(labelled_button(self._actions["copy"]))
        self._middle, self._body = QStackedWidget(), QSplitter(childrenCollapsible=False)
        self._next_steps = centred(*map(labelled_button, named("assistant", "rule", "use")))
        self._first_steps = centred(*map(labelled_button, named("use", "new")))
        for page in (self._first_steps, self._next_steps, self.rule_editor):
            self._middle.addWidget(page)
        for part in (self.tree, self._middle, self.details):
            self._body.addWidget(part)
        self._body.setStretchFactor(1, 1)
        self._body.setSizes([210, 500, 270])
        self.hint.setMargin(5)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(panel(bar))
        column.addWidget(self._body, stretch=1)
        column.addWidget(self.hint)

    @property
    def _workspace(self) -> Workspace:
        assert self.tabs.workspace
        return self.tabs.workspace

    def open_file(self, file: Path) -> None:
        if (workspace := self.tabs.workspace) and file.is_relative_to(workspace.folder.root):
            self._open(file.relative_to(workspace.folder.root).as_posix())

    def showEvent(self, event: QShowEvent) -> None:
        self._highlight()

    def hideEvent(self, event: QHideEvent) -> None:
        self._highlight()

    def _follow_workspace(self, workspace: Workspace | None) -> None:
        if workspace:
            workspace.refreshed.connect(self._refresh)
        self._open("")

    def _follow_page(self) -> None:
        """The panel shows the rule set of the layer that is being painted."""
        page = self.tabs.page
        self._painting = page.level_editor.findChild(ValuePainting) if page else None
        if self._painting:
            self._painting.rule_set_taken.connect(self._take_up, Qt.ConnectionType.UniqueConnection)
            self._take_up(self._painting.rule_set_path)
        self._enable_actions()
        self._highlight()

    def _take_up(self, path: str) -> None:
        if path and path != self.chooser.currentData():
            self._open(path)

    def _refresh(self) -> None:
        self._load(self.chooser.currentData() or "")

    def _open(self, path: str) -> None:
        self.place = Place()
        self._load(path)

    def _load(self, path: str) -> None:
        workspace = self.tabs.workspace
        own = [path for path in workspace.paths() if path.lower().endswith(RULES_SUFFIX)] if workspace else []
        self.chooser.clear()
        for each in own:
            self.chooser.addItem(rule_set_title(each), each)
        self.chooser.addItem(tr("{name} (built in)", name=DEFAULT_RULES.removeprefix(BUILTIN)), DEFAULT_RULES)
        self.chooser.setCurrentIndex(max(self.chooser.findData(path), 0))
        self.file = None
        try:
            self.file = RuleSetFile(workspace, self.chooser.currentData()) if workspace else None
        except OfrendaError as error:
            self.hint.setText(printable(f"{error.problems[0].place}: {error.problems[0].message}"))
        self._body.setVisible(self.file is not None)
        if self.file:
            self.place = self.place if self.place.exists_in(self.file.rule_set) else Place()
            self._problems = self.file.problems()
            self.tree.show_file(self.file, self._problems, self.place)
            self.rule_editor.show_file(self.file)
            self._show_place(is_new=False)
        self._enable_actions()

    def _choose(self, place: Place) -> None:
        self.place = place
        self._show_place(is_new=True)
        self._enable_actions()

    def _show_place(self, *, is_new: bool) -> None:
        assert self.file
        record, pattern = self.place.record_in(self.file.rule_set), self.rule_editor.pattern
        steps = self._first_steps if self.file.is_builtin else self._next_steps
        self._middle.setCurrentWidget(self.rule_editor if isinstance(record, TileRule) else steps)
        if isinstance(record, TileRule):
            self.rule_editor.show_rule(record, self.file, is_new=is_new)
        elif isinstance(record, PaintValue):
            pattern.hold(CellTest.of(record.number))
        self.details.show_place(self.file, self.place, max(pattern.test.values) or 1)
        usual = tr("A built-in rule set cannot be changed. Copy it first.") if self.file.is_builtin else ""
        self.hint.setText(" ".join(self._problems.get(self.place, ())) or usual or tr(_HINTS[self.place.key]))
        self._highlight()

    def _enable_actions(self) -> None:
        file, key, workspace = self.file, self.place.key, self.tabs.workspace
        can_create = workspace is not None and not workspace.is_lone_scene
        is_own, is_builtin = bool(file and not file.is_builtin), bool(file and file.is_builtin)
        enabled = {
            "new": can_create,
            "copy": can_create and is_builtin,
            "use": bool(file and self._painting),
            "assistant": is_own and bool(file and file.rule_set.palette and any(file.tilesets)),
            "duplicate": is_own and key in ("groups", "rules"),
            **dict.fromkeys(("up", "down", "delete"), is_own and bool(key)),
        }
        for name, action in self._actions.items():
            action.setEnabled(enabled.get(name, is_own))
        self._copy_button.setVisible(is_builtin)

    def _highlight(self) -> None:
        if self._painting and isValid(self._painting):
            is_shown = self.file is not None and self.isVisible()
            self._painting.highlight(self.file.path if self.file and is_shown else "", self.place)

    def _add_layer(self) -> None:
        if self._painting and self.file and self.tabs.page:
            self._painting.add_layer(self.file.path)
            self.tabs.page.setFocus()  # painting comes next

    def _copy(self) -> None:
        assert self.file
        builtin, path = self.file.path, copy_builtin(self.file)
        if self._painting:
            self._painting.replace_rule_set(builtin, path)
        self._load(path)

    def _start_assistant(self) -> None:
        assert self.file
        assistant = WallAssistant(self, self.file, self._add_walls)
        assistant.choose_value(max(self.rule_editor.pattern.test.values))
        assistant.open()

    def _add_walls(self, add: Callable[[RuleSet], Place]) -> None:
        """Their group is left unselected, or its frames would hide the walls that it makes."""
        self._save(add, tr("Wall Assistant"))
        self._open(self.chooser.currentData())

    def _set(self, key: str, value: object, gesture: object = None) -> None:
        self._save(partial(edits.change, place=self.place, key=key, value=value), tr("Edit the rule set"), gesture)

    def _switch(self, place: Place, is_enabled: bool) -> None:
        self._save(partial(edits.change, place=place, key="enabled", value=is_enabled), tr("Edit the rule set"))

    def _move(self, place: Place, target: Place, is_after: bool) -> None:
        self._save(partial(edits.move, place=place, target=target, is_after=is_after), tr("Reorder"))

    def _run(self, name: str, change: Callable[[RuleSet], Place]) -> None:
        self._save(change, self._actions[name].text())

    def _save(self, change: Callable[[RuleSet], Place], text: str, gesture: object = None) -> None:
        if not (file := self.file):
            return
        try:
            self.place = change(file.rule_set)
            file.save(text, gesture)
        except OfrendaError as error:
            tell_error(self, tr("The rule set was not changed"), error)
        if self.file is file:  # or else saving has loaded it again
            self._refresh()
