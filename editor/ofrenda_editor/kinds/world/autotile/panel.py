"""The Auto-tiling panel, which opens a rule set and saves what its tree, rule editor and forms do to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout
from shiboken6 import isValid

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.autotile.patterns import CellTest
from ofrenda.kinds.world.autotile.rule_sets import DEFAULT_RULES, RULES_SUFFIX, RuleSet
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
from ofrenda_editor.panels.file_panel import FilePanel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.plain import centred, label, labelled_button, panel, toolbar

_IS_BUILTIN = N_("A built-in rule set cannot be changed. Copy it first.")
_HINTS = {
    "": N_("Paint the values on an auto layer. The groups and their rules are tried from the top down."),
    "palette": N_("Solid values are walls, whatever tiles they get."),
    "groups": N_("Drag rules and groups to reorder them. An earlier rule's tiles lie on top."),
    "rules": N_(
        "Pattern: click for “is”, right-click for “is not”, again to ignore. "
        "Tiles: click one or drag a block; Shift adds a random choice."
    ),
}


class RulesPanel(FilePanel):
    """The panel in which auto-tiling rules are made."""

    suffix = RULES_SUFFIX

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs, 14)
        self.file: RuleSetFile | None = None
        self.place = Place()
        self._problems: dict[Place, list[str]] = {}
        self._painting: ValuePainting | None = None
        self.tree, self.rule_editor, self.details = RuleTree(), RuleEditor(), Details()
        self.hint = label(style="muted", wrap=True)
        self._actions = {name: make_action(f"autotile.{name}", self, run) for name, run in self._commands().items()}
        self._new = self._actions.pop("new")
        self._lay_out()
        self.tree.chosen.connect(self._choose)
        self.tree.switched.connect(self._switch)
        self.tree.moved.connect(self._move)
        self.rule_editor.edited.connect(self._set)
        self.details.edited.connect(self._set)
        tabs.page_changed.connect(self._follow_page)
        self._follow_workspace()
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
        bar = toolbar(self.chooser, self._new, *named("use"), None, *adding, None, *arranging)
        self._copy_button = bar.addWidget(labelled_button(self._actions["copy"]))
        self._middle, self._body = QStackedWidget(), QSplitter(childrenCollapsible=False)
        self._next_steps = centred(*map(labelled_button, named("assistant", "rule", "use")))
        self._first_steps = centred(*map(labelled_button, [*named("use"), self._new]))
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

    def _builtin_files(self) -> list[tuple[str, str]]:
        return [(tr("{name} (built in)", name=DEFAULT_RULES.removeprefix(BUILTIN)), DEFAULT_RULES)]

    def showEvent(self, event: QShowEvent) -> None:
        self._highlight()

    def hideEvent(self, event: QHideEvent) -> None:
        self._highlight()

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

    def _open(self, path: str) -> None:
        self.place = Place()
        self._list(path)

    def _load(self) -> None:
        workspace = self.tabs.workspace
        if self.file and self.file.path != self.chooser.currentData():
            self.place = Place()
        self.file = None
        try:
            self.file = RuleSetFile(workspace, self.chooser.currentData()) if workspace else None
        except OfrendaError as error:
            self.hint.setText(error.summary)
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
        usual = tr(_IS_BUILTIN) if self.file.is_builtin else ""
        self.hint.setText(" ".join(self._problems.get(self.place, ())) or usual or tr(_HINTS[self.place.key]))
        self._highlight()

    def _enable_actions(self) -> None:
        file, key = self.file, self.place.key
        is_builtin = bool(file and file.is_builtin)
        is_read = Need(file, N_("The rule set cannot be read."))
        is_own = Need(not is_builtin, _IS_BUILTIN)
        has_parts = file and file.rule_set.palette and any(file.tilesets)
        is_chosen = Need(key, N_("Select a row of the list first."))
        needs = {
            "copy": [self.tabs.needs_project, Need(is_builtin, N_("It is in the project already."))],
            "use": [Need(self._painting, N_("Open a world first."))],
            "assistant": [is_own, Need(has_parts, N_("Give the rule set a value and a tileset first."))],
            "duplicate": [is_own, Need(key in ("groups", "rules"), N_("Select a rule or a group first."))],
            **{name: [is_own, is_chosen] for name in ("up", "down", "delete")},
        }
        for name, action in self._actions.items():
            enable_if(action, self.tabs.needs_workspace, is_read, *needs.get(name, [is_own]))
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
        self.file = None  # the copy keeps the place
        self._list(path)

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
