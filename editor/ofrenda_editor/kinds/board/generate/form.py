"""The form in which a designer says what boards to generate."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.view.goal_art import counted_image
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda_editor.analysis.playtest.designer import MOST_LEVELS
from ofrenda_editor.analysis.playtest.simulator import PlaytestOptions
from ofrenda_editor.document.files import free_path
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import direct_form
from ofrenda_editor.kinds.board.generate.destination import NEW_CAMPAIGN, Destination
from ofrenda_editor.kinds.board.generate.goals import GOALS
from ofrenda_editor.kinds.board.generate.mechanic import Mechanic
from ofrenda_editor.kinds.board.generate.pin_board import PinBoard
from ofrenda_editor.kinds.board.generate.recipe import LARGEST, SMALLEST, Recipe, all_mechanics
from ofrenda_editor.kinds.board.generate.symmetry import MIXED, SYMMETRIES
from ofrenda_editor.kinds.board.simulator import BoardSimulator
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedComboBox, icon_button, label, tooltip

_USUAL = Recipe()
_CURVE = [key for key, each in ProjectSettings.properties.items() if each.section == ProjectSettings.curve.section]
_MECHANIC_COLUMNS = 7


class RecipeForm(QWidget):
    """How many boards, where they go, and what they are like: an example, or a size, mechanics and goals."""

    def __init__(self, workspace: Workspace, open_scene: str) -> None:
        super().__init__()
        self._workspace = workspace
        project = workspace.project
        self.count = _spin(1, MOST_LEVELS, 12)
        self.seed = _spin(0, 999_999_999, 0)
        self.folder = QLineEdit(free_path(workspace.folder, tr("generated")))
        self.campaign = _combo([(tr("None"), ""), (tr("A new campaign"), NEW_CAMPAIGN), *_scenes(project, Campaign)])
        self.win_rate = _spin(1, 100, 60, " %")
        self.bot = _combo((tr(bot.title), id) for id, bot in BoardSimulator.bots.items())
        self.bot.setCurrentIndex(self.bot.findData(PlaytestOptions().bot))
        self._settings = ProjectSettings(**project.settings.values)
        others = tuple(key for key in ProjectSettings.properties if key not in _CURVE)
        self.curve = direct_form(self._settings, FieldContext(project, PROJECT_FILE), others)
        self.curve.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.example = _combo([(tr("None"), ""), *_scenes(project, MatchBoard)])
        self.pin_board = PinBoard()
        self.columns, self.rows = (_spin(SMALLEST, LARGEST, side) for side in _USUAL.size)
        self.varies_size = _check_box(tr("Or less"), True)
        self.symmetry = _combo([(tr("Mixed"), -1), *((tr(each.title), n) for n, each in enumerate(SYMMETRIES))])
        self.colors = _spin(MatchBoard.colors.low, MatchBoard.colors.high, MatchBoard.colors.default)
        self.mechanics = {each: _mechanic_box(each, project) for each in all_mechanics(project)}
        self.is_gradual = _check_box(tr("Bring them in one by one"), True)
        self.goals = {name: _check_box(tr(title), name in _USUAL.goals) for name, title in GOALS.items()}
        self.fewest_moves, self.most_moves = (_spin(3, 240, moves) for moves in _USUAL.moves)
        self.problem = label(style="error", wrap=True)
        self._lay_out()
        self.campaign.currentIndexChanged.connect(self._show_rows)
        self.example.currentIndexChanged.connect(self._show_example)
        for chooser in (self.campaign, self.example):
            chooser.setCurrentIndex(max(chooser.findData(open_scene), 0))
        self._show_rows()

    def _lay_out(self) -> None:
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 8, 0)
        form.setVerticalSpacing(4)
        form.addRow(tr("Boards"), _row(self.count, label(tr("Seed")), self.seed))
        form.addRow(tr("Folder"), self.folder)
        form.addRow(tr("Campaign"), self.campaign)
        form.addRow(tr("Win rate"), self.win_rate)
        form.addRow(self.curve)
        form.addRow(tr("Bot"), self.bot)
        form.addRow(tr("Moves"), _row(self.fewest_moves, label("–"), self.most_moves))
        form.addRow(tr("Example"), self.example)
        hint = label(tr("Click or drag to pin the cells that every board keeps."), "muted", wrap=True)
        self._example_rows: list[QWidget] = [hint, self.pin_board]
        for widget in self._example_rows:
            form.addRow(widget)
        size = _row(self.columns, label("×"), self.rows, self.varies_size)
        captioned = {tr("Size"): size, tr("Symmetry"): self.symmetry, tr("Colours"): self.colors}
        for words, widget in captioned.items():
            form.addRow(words, widget)
        heading = _row(
            label(tr("Mechanics")), icon_button("checkbox-multiple-outline", tr("All or none"), self._tick_all)
        )
        wide = [heading, _grid(self.mechanics.values(), _MECHANIC_COLUMNS), self.is_gradual]
        wide += [label(tr("Goals")), _grid(self.goals.values(), 2)]
        for widget in wide:
            form.addRow(widget)
        self._recipe_rows = [*captioned.values(), *wide]

    def _tick_all(self) -> None:
        is_any_off = not all(box.isChecked() for box in self.mechanics.values())
        for box in self.mechanics.values():
            box.setChecked(is_any_off)

    def _show_rows(self) -> None:
        has_campaign, has_example = bool(self.campaign.currentData()), bool(self.example.currentData())
        shown: dict[QWidget, bool] = {self.win_rate: not has_campaign, self.curve: has_campaign}
        shown |= dict.fromkeys(self._example_rows, has_example) | dict.fromkeys(self._recipe_rows, not has_example)
        shown[self.is_gradual] = has_campaign and not has_example
        for widget, is_shown in shown.items():
            self._form.setRowVisible(widget, is_shown)

    def _show_example(self) -> None:
        self.problem.clear()
        project = self._workspace.as_edited()
        try:
            example = self._example(project)
        except OfrendaError as error:
            self.example.setCurrentIndex(0)
            self.complain(error)
            return
        if example:
            self.pin_board.show_board(example, project)
        fewest, most = (Recipe.like(example, project) if example else _USUAL).moves
        self.fewest_moves.setValue(fewest)
        self.most_moves.setValue(most)
        self._show_rows()

    def complain(self, error: OfrendaError) -> None:
        self.problem.setText(error.summary)

    def _example(self, project: Project) -> MatchBoard | None:
        level = load_level(project, path) if (path := self.example.currentData()) else None
        return level if isinstance(level, MatchBoard) else None

    def destination(self) -> Destination:
        campaign, stored = self.campaign.currentData(), self._workspace.project.settings
        curve = {key: value for key in _CURVE if (value := getattr(self._settings, key)) != getattr(stored, key)}
        return Destination(self._workspace, self.folder.text(), campaign, curve if campaign else {})

    def recipe(self, project: Project, destination: Destination) -> Recipe:
        fewest, most = sorted((self.fewest_moves.value(), self.most_moves.value()))
        if example := self._example(project):
            return replace(Recipe.like(example, project, self.pin_board.pins), moves=(fewest, most))
        symmetry = self.symmetry.currentData()
        return Recipe(
            size=(self.columns.value(), self.rows.value()),
            varies_size=self.varies_size.isChecked(),
            symmetries=MIXED if symmetry < 0 else (SYMMETRIES[symmetry],),
            mechanics=tuple(mechanic for mechanic, box in self.mechanics.items() if box.isChecked()),
            is_gradual=bool(destination.campaign) and self.is_gradual.isChecked(),
            known=destination.known_mechanics(),
            goals=frozenset(name for name, box in self.goals.items() if box.isChecked()),
            moves=(fewest, most),
            values={**_USUAL.values, "colors": self.colors.value()},
        )


def _scenes(project: Project, root: type) -> list[tuple[str, str]]:
    """The name and the path of each level of that kind. Problems reports those that cannot be read."""
    found = []
    for path in project.level_paths():
        with suppress(OfrendaError):
            if project.toml(path).data.get("type") == root.__name__:
                found.append((path.removesuffix(SCENE_SUFFIX), path))
    return found


def _mechanic_box(mechanic: Mechanic, project: Project) -> QToolButton:
    box = QToolButton()
    box.setObjectName("swatch")
    box.setCheckable(True)
    box.setChecked(True)
    picture = theme.icon(mechanic.icon, theme.NODE) if mechanic.icon else None
    box.setIcon(picture or QIcon(to_qpixmap(counted_image(mechanic.id, project, 56))))
    box.setIconSize(QSize(28, 28))
    box.setToolTip(tooltip(mechanic.title))
    box.setAccessibleName(mechanic.title)
    return box


def _spin(low: int, high: int, value: int, suffix: str = "") -> QSpinBox:
    spin = QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix)
    spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return spin


def _check_box(text: str, is_checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(is_checked)
    return box


def _combo(entries: Iterable[tuple[str, object]]) -> QComboBox:
    combo = ElidedComboBox()
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in entries:
        combo.addItem(text, value)
    return combo


def _row(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget, isinstance(widget, QSpinBox))
    return row


def _grid(widgets: Iterable[QWidget], columns: int) -> QWidget:
    grid = QWidget()
    layout = QGridLayout(grid)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(index, columns))
    return grid
