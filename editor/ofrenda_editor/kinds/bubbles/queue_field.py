"""The Inspector's editor for a field's queue."""

from functools import partial

from PySide6.QtGui import QCursor, QIcon
from PySide6.QtWidgets import QMenu

from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.tokens import COLORS, RANDOM, BubbleQueue
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.ids import id_error
from ofrenda_editor.fields.basic import TextField
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.kinds.bubbles.brushes import token_picture, token_title
from ofrenda_editor.widgets.plain import caption, icon_button

_ICON = 48


class QueueField(TextField):
    """An Inspector field for a list of bubbles, which are typed or added from a menu."""

    def __init__(self, declared: BubbleQueue, context: FieldContext) -> None:
        super().__init__()
        self.box.setPlaceholderText(tr("Random"))
        self.menu = QMenu(self)
        art = BubbleArt(context.project)
        samples = (special.sample_token for id, special in art.specials.known.items() if not id_error(id))
        for token in (*COLORS, RANDOM, *filter(art.specials.can_be_shot, samples)):
            icon = QIcon(to_qpixmap(token_picture(art, token, _ICON)))
            action = self.menu.addAction(icon, caption(token_title(token, art.specials)))
            action.triggered.connect(partial(self._append, token))
        self.row.addWidget(icon_button("plus", tr("Add…"), lambda: self.menu.popup(QCursor.pos())))

    def _append(self, token: str) -> None:
        self.edited.emit(f"{self.box.text()} {token}")
