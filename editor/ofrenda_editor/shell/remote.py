"""The Remote dock: the live nodes and values of the game that is running."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QSpinBox, QTreeWidgetItem, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.state_words import StateWords
from ofrenda.i18n import tr
from ofrenda.rules.actions import SetVariable
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.shell.game_commands import GameCommands
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import caption, label, panel, toolbar
from ofrenda_editor.widgets.state_tree import LiveState, StateTree

_LARGEST = 10**9


class RemotePanel(QWidget):
    """Shows the live state of the running game, and sets its variables."""

    def __init__(self, games: GameCommands) -> None:
        super().__init__()
        self._games = games
        self._scene = ""
        self._actors: list[str] = []
        self._variables: dict[str, int] = {}
        self._words = StateWords()
        self.tree = StateTree()
        self.status = label(style="muted", wrap=True)
        self.status.setMargin(6)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(panel(toolbar(games.pause, games.step, games.stop), self.tree, self.status))
        self.tree.itemActivated.connect(self._ask_value)
        games.runner.reported.connect(self._show)
        games.runner.running_changed.connect(self._reset)
        self._reset()

    def _reset(self) -> None:
        self._scene = ""
        self.tree.clear()
        is_running = self._games.runner.process is not None
        self.status.setText(tr("Starting…") if is_running else tr("While a game runs, its nodes and values show here."))

    def _show(self, report: dict[str, Any]) -> None:
        if report["scene"] != self._scene:
            self._enter(report["scene"])
        state = report["state"]
        if "nodes" in state:  # the game keeps only those that have changed, which come first
            at_rest = dict.fromkeys((id for id in self._actors if id not in state["nodes"]), tr("as placed"))
            state = state | {"nodes": state["nodes"] | at_rest}
        is_new, self._variables = not self._variables, state.get("party", {}).get("variables", {})
        if self._variables:  # they come first, unfolded
            party = {key: value for key, value in state["party"].items() if key != "variables"}
            state = {"variables": self._variables, **state, "party": party}
        self.tree.show_state(LiveState(state, self._words))
        if self._variables and is_new and (first := self.tree.topLevelItem(0)):
            first.setExpanded(True)
        where = tr("{scene}, tick {tick}", scene=scene_stem(self._scene), tick=report["tick"])
        if report["paused"]:
            where += f" · {tr('Paused')}"
        elif not self._scene:
            where = tr("In a menu")
        self.status.setText(f"{where}\n{tr('Double-click a variable to set it.')}" if self._variables else where)

    def _ask_value(self, row: QTreeWidgetItem) -> None:
        match self.tree.keys_of(row):
            case ["variables", variable] if variable in self._variables:
                box = QSpinBox(minimum=-_LARGEST, maximum=_LARGEST)
                box.setValue(self._variables[variable])
                box.selectAll()

                def send() -> None:
                    self._games.runner.command(str(SetVariable(variable, box.value())))

                FormDialog(self, tr("Set a Variable"), [(caption(variable), box)], tr("Change"), send).open()

    def _enter(self, path: str) -> None:
        self._scene = path
        self._words = StateWords()
        self._actors = []
        self._variables = {}
        with suppress(OfrendaError):
            if self._games.played and path:
                root = self._games.played.load_scene(path).root
                self._words = StateWords(root)
                self._actors = [node.id for node in root.walk() if node.emits or node.accepts]
        self.tree.clear()
