"""The editors of the properties that boards, their tables and themes declare."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QGridLayout, QLabel, QMenu, QToolButton, QToolTip

from ofrenda.board.looks import Colors
from ofrenda.board.tables import SPECIALS, DetectorName, Family, Mask, PowerName, token_title
from ofrenda.board.tokens import COLORS, OFFERING, PIECE_NAMES, RANDOM, Piece, PieceToken, PieceTokens, Weights
from ofrenda.i18n import N_, tr
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue
from ofrenda.scene.references import Registered
from ofrenda.theme.table import MediaName
from ofrenda.view import art
from ofrenda.view.drawing import MARIGOLD
from ofrenda_editor.fields.basic import ChoiceField, NumberField, TextField
from ofrenda_editor.fields.field import FIELDS, Context, Field
from ofrenda_editor.kinds.board.brushes import token_picture
from ofrenda_editor.kinds.board.mask_field import MaskField
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_ICON = 48
_POWERS = {
    "": N_("Its own"),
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
    specials = (Piece(color, id).token for id in project.table(SPECIALS) for color in range(len(COLORS)))
    return list(dict.fromkeys((RANDOM, OFFERING, *COLORS, *specials)))


def _with_icons(field: ChoiceField, pictures: Iterable[QIcon | QPixmap]) -> ChoiceField:
    for index, picture in enumerate(pictures):
        field.box.setItemIcon(index, picture)
    return field


def _piece_field(declared: PieceToken, context: Context) -> Field:
    tokens = _pieces(context.project)
    field = ChoiceField((token, token_title(token, context.project), "") for token in tokens)
    return _with_icons(field, (token_picture(token, _ICON) for token in tokens))


def _button(icon: str, help: str) -> QToolButton:
    button = QToolButton()
    button.setIcon(theme.icon(icon, theme.MUTED))
    button.setToolTip(help)
    button.setAccessibleName(help)
    return button


class PiecesField(TextField):
    """Pieces are typed, or added from a menu. What is no piece is refused, with the reason."""

    def __init__(self, declared: PieceTokens, context: Context) -> None:
        super().__init__()
        self._declared = declared
        self.menu = QMenu(self)
        for token in _pieces(context.project):
            title = token_title(token, context.project).replace("&", "&&")
            action = self.menu.addAction(QIcon(token_picture(token, _ICON)), title)
            action.triggered.connect(lambda _=False, token=token: self._offer(f"{self._value} {token}"))
        adder = _button("plus", tr("Add…"))
        adder.clicked.connect(lambda: self.menu.popup(adder.mapToGlobal(QPoint())))
        self.row.addWidget(adder)

    def _emit(self) -> None:
        self._offer(self.box.text())

    def _offer(self, text: str) -> None:
        try:
            if (value := self._declared.read(text)) != self._value:
                self.edited.emit(value)
        except BadValue as bad:
            QToolTip.showText(self.mapToGlobal(QPoint()), tooltip(bad.message), self)


class WeightsField(Field):
    def __init__(self) -> None:
        super().__init__()
        self._value: tuple[int, ...] = ()
        self.numbers = [NumberField(0, Weights.highest, True) for _ in COLORS]
        grid = QGridLayout()
        for index, (letter, number) in enumerate(zip(COLORS, self.numbers, strict=True)):
            picture = QLabel()
            picture.setPixmap(QIcon(token_picture(letter, _ICON)).pixmap(18))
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
    """A swatch for each colour, and buttons that add one and remove the last."""

    def __init__(self, declared: Colors, context: Context) -> None:
        super().__init__()
        self._value: tuple[str, ...] = ()
        self.swatches = [_button("square", tr("Change this colour")) for _ in range(declared.most)]
        self.adder, self.remover = _button("plus", tr("Add…")), _button("minus", tr("Remove"))
        for index, swatch in enumerate(self.swatches):
            swatch.clicked.connect(lambda _=False, index=index: self._choose(index))
        self.adder.clicked.connect(lambda: self._choose(len(self._value)))
        self.remover.clicked.connect(lambda: self.edited.emit(self._value[:-1]))
        for button in (*self.swatches, self.adder, self.remover):
            button.setFixedWidth(22)
            self.row.addWidget(button)
        self.row.setSpacing(0)
        self.row.addStretch()

    def show_value(self, value: tuple[str, ...]) -> None:
        self._value = value
        for index, swatch in enumerate(self.swatches):
            swatch.setVisible(index < len(value))
        for swatch, color in zip(self.swatches, value, strict=False):
            swatch.setIcon(theme.icon("square-rounded", color))
        self.adder.setVisible(len(value) < len(self.swatches))
        self.remover.setVisible(bool(value))

    def _choose(self, index: int) -> None:
        if (color := QColorDialog.getColor(QColor((*self._value, MARIGOLD)[index]), self.window())).isValid():
            self.edited.emit((*self._value[:index], color.name(), *self._value[index + 1 :]))


def _code_field(declared: Registered, labels: dict[str, str]) -> Field:
    """What a plug-in brings goes by its own name."""
    names = dict.fromkeys((declared.default, *declared.options))
    return ChoiceField((name, tr(labels[name]) if name in labels else name, "") for name in names)


def _family_field(declared: Family, context: Context) -> Field:
    members: dict[str, list[str]] = {}
    for id, row in context.project.table(SPECIALS).items():
        members.setdefault(row.family or id, []).append(id)
    titles = {id: row.title for id, row in context.project.table(SPECIALS).items()}
    field = ChoiceField((family, " / ".join(titles[id] for id in ids), "") for family, ids in members.items())
    return _with_icons(field, (token_picture(Piece(0, ids[0]).token, _ICON) for ids in members.values()))


def _media_field(declared: MediaName, context: Context) -> Field:
    names = declared.names(context.project)
    field = ChoiceField([("", tr("None"), ""), *((name, name, "") for name in names)])
    field.box.setMaxVisibleItems(20)
    icons = (art.pixmap(name, _ICON, MARIGOLD) if name in art.names() else QIcon() for name in names)
    return _with_icons(field, (QIcon(), *icons))


FIELDS.update(
    {
        Mask: lambda declared, context: MaskField(),
        Weights: lambda declared, context: WeightsField(),
        PieceToken: _piece_field,
        PieceTokens: PiecesField,
        Colors: ColorsField,
        PowerName: lambda declared, context: _code_field(declared, _POWERS),
        DetectorName: lambda declared, context: _code_field(declared, _DETECTORS),
        Family: _family_field,
        MediaName: _media_field,
    }
)
