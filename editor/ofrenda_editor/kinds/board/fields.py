"""The editors of the properties that boards, their tables and themes declare."""

from functools import partial

from PySide6.QtGui import QColor, QCursor, QIcon
from PySide6.QtWidgets import QColorDialog, QGridLayout, QLabel, QMenu

from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.effect_table import ColorList
from ofrenda.kinds.board.model.tokens import (
    COLORS,
    OFFERING,
    PIECE_NAMES,
    RANDOM,
    PieceToken,
    PieceTokens,
    Weights,
)
from ofrenda.kinds.board.tables import (
    SPECIALS,
    DetectorName,
    FamilyName,
    MaskProperty,
    PowerName,
    SpecialRow,
    token_title,
)
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.project import Project
from ofrenda.scene.references import Registered
from ofrenda.theme.art import Art
from ofrenda.theme.palette import MARIGOLD
from ofrenda_editor.fields.basic import TextField
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import Field, FieldContext
from ofrenda_editor.fields.numbers import NumberField
from ofrenda_editor.kinds.board.brushes import token_picture
from ofrenda_editor.kinds.board.mask_field import MaskField
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import caption, icon_button, label

_ICON = 48
_POWERS = {
    "": N_("Its own"),
    "cell": N_("Its cell"),
    "row": N_("Its row"),
    "column": N_("Its column"),
    "square": N_("The 3×3 round it"),
    "cross": N_("Its row and column"),
    "giant_cross": N_("Three rows and three columns"),
    "color": N_("One colour"),
    "convert_color": N_("One colour, turned into its partner"),
    "board": N_("The whole board"),
}
_DETECTORS = {
    "horizontal_line": N_("A run in a row"),
    "vertical_line": N_("A run in a column"),
    "crossing": N_("Two runs in a T or a plus"),
    "corner": N_("Two runs in an L"),
    "mask": N_("The drawn mask"),
}


def _pieces(project: Project) -> list[str]:
    specials = (token for row in project.table(SPECIALS).values() for token in row.tokens)
    return list(dict.fromkeys((RANDOM, OFFERING, *COLORS, *specials)))


def _icon(token: str, project: Project) -> QIcon:
    return QIcon(to_qpixmap(token_picture(Art.of(project), token, _ICON)))


def piece_field(declared: PieceToken, context: FieldContext) -> Field:
    return ChoiceField(
        (token, token_title(token, context.project), _icon(token, context.project))
        for token in _pieces(context.project)
    )


class PiecesField(TextField):
    """An Inspector field for a list of pieces, which are typed or added from a menu."""

    def __init__(self, declared: PieceTokens, context: FieldContext) -> None:
        super().__init__()
        self.menu = QMenu(self)
        for token in _pieces(context.project):
            action = self.menu.addAction(_icon(token, context.project), caption(token_title(token, context.project)))
            action.triggered.connect(lambda _=False, token=token: self.edited.emit(f"{self.box.text()} {token}"))
        self.row.addWidget(icon_button("plus", tr("Add…"), lambda: self.menu.popup(QCursor.pos())))


class WeightsField(Field):
    """An Inspector field with a number for each colour."""

    def __init__(self, declared: Weights, context: FieldContext) -> None:
        super().__init__()
        self._value: tuple[int, ...] = ()
        self.numbers = [NumberField(0, Weights.highest, True) for _ in COLORS]
        grid = QGridLayout()
        for index, (letter, number) in enumerate(zip(COLORS, self.numbers, strict=True)):
            picture = QLabel()
            picture.setPixmap(_icon(letter, context.project).pixmap(18))
            number.boxes[0].setAccessibleName(tr(PIECE_NAMES[letter]))
            number.edited.connect(lambda weight, index=index: self._set(index, weight))
            grid.addWidget(picture, index // 2, index % 2 * 2)
            grid.addWidget(number, index // 2, index % 2 * 2 + 1)
            grid.setColumnStretch(index % 2 * 2 + 1, 1)
        self.row.addLayout(grid)

    def show_value(self, value: tuple[int, ...]) -> None:
        self._value = value
        for number, weight in zip(self.numbers, value, strict=True):
            number.show_value(weight)

    def _set(self, index: int, weight: int) -> None:
        self.edited.emit((*self._value[:index], weight, *self._value[index + 1 :]))


class ColorsField(Field):
    """An Inspector field with a swatch for each colour, and buttons that add one and remove the last."""

    def __init__(self, declared: ColorList, context: FieldContext) -> None:
        super().__init__()
        self._value: tuple[str, ...] = ()
        changes = (partial(self._choose, index) for index in range(declared.most))
        self.swatches = [icon_button("square", tr("Change this colour"), change) for change in changes]
        self.adder = icon_button("plus", tr("Add…"), lambda: self._choose(len(self._value)))
        self.remover = icon_button("minus", tr("Remove"), lambda: self.edited.emit(self._value[:-1]))
        self._empty = label(style="muted")
        for widget in (self._empty, *self.swatches, self.adder, self.remover):
            self.row.addWidget(widget)
        self.row.setSpacing(0)
        self.row.addStretch()

    def name_empty(self, words: str) -> None:
        self._empty.setText(words)

    def show_value(self, value: tuple[str, ...]) -> None:
        self._value = value
        for index, swatch in enumerate(self.swatches):
            swatch.setVisible(index < len(value))
        for swatch, color in zip(self.swatches, value, strict=False):
            swatch.setIcon(theme.icon("square-rounded", color))
        self.adder.setVisible(len(value) < len(self.swatches))
        self.remover.setVisible(bool(value))
        self._empty.setVisible(not value)

    def _choose(self, index: int) -> None:
        if (color := QColorDialog.getColor(QColor((*self._value, MARIGOLD)[index]), self.window())).isValid():
            self.edited.emit((*self._value[:index], color.name(), *self._value[index + 1 :]))


def _code_field(declared: Registered, labels: dict[str, str]) -> Field:
    """What a plug-in brings goes by its own name."""
    names = dict.fromkeys((declared.default, *declared.options))
    return ChoiceField((name, tr(labels[name]) if name in labels else name, "") for name in names)


def family_field(declared: FamilyName, context: FieldContext) -> Field:
    families: dict[str, list[SpecialRow]] = {}
    for row in context.project.table(SPECIALS).values():
        families.setdefault(row.family_id, []).append(row)
    return ChoiceField(
        (family, " / ".join(row.title for row in rows), _icon(rows[0].tokens[0], context.project))
        for family, rows in families.items()
    )


def power_field(declared: PowerName, context: FieldContext) -> Field:
    return _code_field(declared, _POWERS)


def detector_field(declared: DetectorName, context: FieldContext) -> Field:
    return _code_field(declared, _DETECTORS)


def mask_field(declared: MaskProperty, context: FieldContext) -> Field:
    return MaskField(Art.of(context.project))
