"""What is offered when nothing is open: the first screen, and the empty middle of the window."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QCommandLinkButton, QDialog, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, MARIGOLD
from ofrenda.view import hud
from ofrenda_editor.exchange.templates import ProjectTemplate, project_templates
from ofrenda_editor.shell.new_project_dialog import template_icon
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.form import Chooser
from ofrenda_editor.widgets.plain import label, tooltip


class _Banner(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        art = Art.builtin()
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            hud.backdrop(canvas, art, Rect(0, 0, self.width(), self.width() * 9 / 16), "backdrop")
            canvas.draw_image(art.image("logo", round(104 * canvas.pixel_ratio)), Rect(34, 52, 104, 104))
            hud.label(canvas, Rect(156, 60, 420, 56), "Ofrenda", 46, MARIGOLD, "left")
            hud.label(canvas, Rect(158, 116, 480, 26), tr("Paint a level, watch it play, share it."), 16, CREAM, "left")


class _TemplateCard(QCommandLinkButton):
    """A button with a template's picture above its title and its summary."""

    def __init__(self, template: ProjectTemplate) -> None:
        super().__init__()
        self.setIcon(QIcon())
        self.setAccessibleName(tr(template.title))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        picture, title = label(), label(tr(template.title))
        picture.setPixmap(template_icon(template).pixmap(QSize(164, 103)))
        title.setStyleSheet("font-weight: bold")
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 10, 10, 10)
        column.setSpacing(4)
        for part in (picture, title, label(tr(template.summary), wrap=True)):
            column.addWidget(part)
        column.addStretch()


class WelcomeDialog(QDialog):
    """The first screen: start a project from a template, or open the sample or a recent one."""

    sample_chosen = Signal(object)
    new_chosen = Signal(object)
    browse_chosen = Signal()
    recent_chosen = Signal(object)

    def __init__(self, parent: QWidget, recent: Sequence[Path], sample_copy: Path) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Welcome to Ofrenda"))
        self.setFixedWidth(800)
        banner = _Banner()
        banner.setFixedHeight(168)
        self.sample = self._choice(
            "candle", tr("Open the Sample Game"), tr("Your own copy, to play with and to change."),
            lambda: self.sample_chosen.emit(sample_copy),
        )  # fmt: skip
        self.sample.setToolTip(tooltip(str(sample_copy)))
        self.templates = {name: self._card(template) for name, template in project_templates().items()}
        self.browse = self._choice(
            "folder-open-outline", tr("Open…"), tr("A project or a scene."), self.browse_chosen.emit
        )
        self.recent = Chooser((theme.icon("folder-home", theme.NODE), f"{p.name}\n{p.parent}", p) for p in recent)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)

        cards = QHBoxLayout()
        choices = QVBoxLayout()
        recents = QVBoxLayout()
        existing = QHBoxLayout()
        body = QVBoxLayout()
        column = QVBoxLayout(self)
        for card in self.templates.values():
            cards.addWidget(card, stretch=1)
        for button in (self.sample, self.browse):
            choices.addWidget(button)
        recents.addWidget(label(tr("Recent") if recent else tr("Recent projects will be listed here."), "muted"))
        recents.addWidget(self.recent, stretch=1)
        body.setContentsMargins(20, 12, 20, 20)
        body.setSpacing(8)
        cards.setSpacing(8)
        existing.setSpacing(16)
        choices.setSpacing(8)
        recents.setSpacing(6)
        existing.addLayout(choices, stretch=1)
        existing.addLayout(recents, stretch=1)
        body.addWidget(label(tr("New Project"), "muted"))
        body.addLayout(cards)
        body.addSpacing(8)
        body.addLayout(existing)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(banner)
        column.addLayout(body)
        self.ensurePolished()
        self.setMinimumHeight(self.heightForWidth(self.width()))  # the summaries wrap
        (self.recent if recent else self.sample).setFocus()

    def _card(self, template: ProjectTemplate) -> QPushButton:
        card = _TemplateCard(template)
        card.clicked.connect(self.accept)
        card.clicked.connect(lambda: self.new_chosen.emit(template))
        return card

    def _choice(self, icon: str, text: str, description: str, chosen: Callable[[], object]) -> QCommandLinkButton:
        button = QCommandLinkButton(text, description)
        button.setIcon(theme.icon(icon, theme.ACCENT))
        button.setIconSize(QSize(30, 30))
        button.clicked.connect(self.accept)
        button.clicked.connect(lambda: chosen())
        return button

    def _open_recent(self) -> None:
        if self.isVisible():
            self.accept()
            self.recent_chosen.emit(self.recent.value)


class EmptyPage(QWidget):
    """Shown while no scene is open, with a button for each of `actions` that is enabled."""

    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addStretch()
        column.addWidget(label(tr("No scene is open."), "muted"), alignment=Qt.AlignmentFlag.AlignHCenter)
        for action in actions:
            button = QPushButton(action.icon(), action.text())
            button.setMinimumWidth(260)
            button.clicked.connect(action.trigger)
            action.enabledChanged.connect(button.setVisible)
            column.addWidget(button, alignment=Qt.AlignmentFlag.AlignHCenter)
            button.setVisible(action.isEnabled())
        column.addStretch()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.CANVAS))
