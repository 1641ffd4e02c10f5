"""The editor's dark theme and its icons."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.style import with_opacity
from ofrenda.platforms.qt.graphics import QtImage, to_qcolor, to_qpixmap
from ofrenda.theme.art import Art
from ofrenda.theme.palette import MARIGOLD
from ofrenda.theme.sprite import Picture
from ofrenda_editor.widgets.icon_font import FontIcon

WINDOW = "#1d2129"
PANEL = "#2c323e"
FIELD = "#21262f"
RAISED = "#3a4251"
HOVER = "#475164"
CANVAS = "#171a21"
TEXT = "#dfe3ec"
MUTED = "#98a1b3"
DISABLED = "#626b7d"
SELECTED = "#44608a"
ACCENT = MARIGOLD
NODE = "#8db7f7"
INHERITED = "#c9a6ff"
GOOD = "#7be495"
WARNING = "#ffd45c"
ERROR = "#ff7a7a"

_GLYPHS = Path(__file__).with_name("glyphs").as_posix()

_STYLE = f"""
QMainWindow, QMenuBar, QStatusBar, #top {{ background: {WINDOW}; }}
QMainWindow::separator {{ background: {WINDOW}; width: 5px; height: 5px; }}
QMainWindow::separator:hover {{ background: {HOVER}; }}
QMenuBar {{ padding: 0 2px; }}
QMenuBar::item {{ padding: 6px 10px; margin: 5px 0; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {RAISED}; }}
QMenu {{ background: {FIELD}; border: 1px solid {RAISED}; padding: 4px; }}
QMenu::item {{ padding: 5px 24px 5px 10px; border-radius: 3px; }}
QMenu::item:selected {{ background: {SELECTED}; }}
QMenu::item:disabled {{ color: {DISABLED}; }}
QMenu::icon, QMenu::indicator {{ margin-left: 6px; }}
QMenu::separator {{ height: 1px; background: {RAISED}; margin: 4px 8px; }}
QToolTip {{ background: {WINDOW}; color: {TEXT}; border: 1px solid {HOVER}; padding: 5px; }}
QStatusBar {{ color: {MUTED}; }}
QStatusBar::item {{ border: none; }}

QDockWidget {{ titlebar-close-icon: url("{_GLYPHS}/close.svg"); titlebar-normal-icon: url("{_GLYPHS}/float.svg"); }}
QDockWidget::title {{ background: {RAISED}; padding: 6px 8px; }}
QDockWidget::close-button, QDockWidget::float-button {{ border: none; icon-size: 16px; }}
#panel, QToolBar {{ background: {PANEL}; }}
QToolBar {{ border: none; padding: 3px; spacing: 2px; }}
QToolBar::separator {{ background: {HOVER}; width: 1px; margin: 5px 4px; }}
QToolButton {{ border: none; border-radius: 4px; padding: 4px; background: transparent; }}
QToolButton:hover {{ background: {HOVER}; }}
QToolButton:checked, QToolButton:pressed {{ background: {WINDOW}; color: {ACCENT}; }}
QToolButton::menu-indicator {{ image: none; }}
#floating {{ border-radius: 6px; }}
#strip {{ background: {WINDOW}; }}
#chip {{ background: {PANEL}; border-radius: 6px; }}
#offer {{ border: 1px dashed {ACCENT}; border-radius: 6px; }}
#offer QToolButton {{ color: {ACCENT}; }}
#chip QToolButton, #offer QToolButton {{ padding: 2px; }}
#chip QAbstractSpinBox {{ font-weight: bold; }}
#swatch {{ background: {FIELD}; border: 2px solid transparent; padding: 0; }}
#swatch:hover {{ border-color: {HOVER}; }}
#swatch:checked {{ border-color: {ACCENT}; }}

QTabWidget::pane {{ border: none; }}
QTabBar {{ background: {WINDOW}; qproperty-drawBase: 0; }}
QTabBar::tab {{ background: {WINDOW}; color: {MUTED}; padding: 6px 10px; border-top: 2px solid transparent; }}
QTabBar::tab:selected {{ background: {PANEL}; color: {TEXT}; border-top-color: {ACCENT}; }}
QTabBar::tab:hover:!selected {{ color: {TEXT}; }}
#sheets {{ background: transparent; }}
#sheets::tab {{ background: transparent; border: none; padding: 3px 10px 3px 0; }}
#sheets::tab:selected {{ color: {ACCENT}; }}
QTabBar QToolButton {{ background: {RAISED}; border-radius: 0; padding: 0; }}
#qt_toolbar_ext_button {{ qproperty-icon: url("{_GLYPHS}/down.svg"); padding: 0; }}
QSplitter::handle {{ background: {WINDOW}; width: 3px; }}
QTabBar::close-button {{ image: url("{_GLYPHS}/close.svg"); }}
QTabBar::close-button:hover {{ background: {HOVER}; border-radius: 3px; }}

QTreeView, QListView {{ background: {FIELD}; border: none; outline: none; }}
QTreeView::item, QListView::item {{ padding: 3px 2px; }}
QTreeView::item:hover, QListView::item:hover {{ background: {PANEL}; }}
QTreeView::item:selected, QListView::item:selected {{ background: {SELECTED}; color: white; }}
QTreeView::item:selected:!active {{ background: {RAISED}; }}
QTreeView::branch {{ background: {FIELD}; }}
QTreeView::branch:has-children:closed {{ image: url("{_GLYPHS}/right.svg"); }}
QTreeView::branch:has-children:open {{ image: url("{_GLYPHS}/down.svg"); }}
#files::item {{ padding: 1px 2px; }}
QTreeView QLineEdit {{ padding: 0 2px; }}
QHeaderView::section {{ background: {PANEL}; color: {MUTED}; border: none; padding: 4px 6px; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {HOVER}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}

QLineEdit, QAbstractSpinBox, QComboBox {{
    background: {FIELD}; border: 1px solid {FIELD}; border-radius: 4px; padding: 4px 6px;
}}
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus {{ border-color: {ACCENT}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url("{_GLYPHS}/down.svg"); width: 12px; height: 12px; }}
QComboBox {{ combobox-popup: 0; }}
QCheckBox::indicator, QAbstractItemView::indicator {{
    width: 15px; height: 15px; border-radius: 3px; background: {FIELD}; border: 1px solid {HOVER};
}}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {ACCENT}; image: url("{_GLYPHS}/check.svg");
}}
QAbstractItemView::indicator {{ width: 12px; height: 12px; }}
QCheckBox::indicator:indeterminate {{ background: {MUTED}; border: 4px solid {FIELD}; width: 9px; height: 9px; }}
QPushButton {{
    background: {RAISED}; border: 1px solid {RAISED}; border-radius: 4px; padding: 6px 16px; outline: none;
}}
QPushButton:hover {{ background: {HOVER}; }}
QPushButton:focus {{ border-color: {TEXT}; }}
QPushButton:default {{ background: {ACCENT}; color: {WINDOW}; }}
QCommandLinkButton:default {{ background: {RAISED}; }}
QCommandLinkButton:hover {{ background: {HOVER}; }}
QCommandLinkButton:focus {{ background: {HOVER}; border-color: {ACCENT}; }}
QPushButton:disabled {{ background: {FIELD}; color: {DISABLED}; }}
QFileDialog #backButton {{ qproperty-icon: url("{_GLYPHS}/left.svg"); }}
QFileDialog #forwardButton {{ qproperty-icon: url("{_GLYPHS}/right.svg"); }}
QFileDialog #toParentButton {{ qproperty-icon: url("{_GLYPHS}/up.svg"); }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSlider::groove:horizontal {{ height: 4px; background: {FIELD}; border-radius: 2px; }}
QSlider::sub-page:horizontal {{ background: {ACCENT}; border-radius: 2px; }}
QSlider::handle:horizontal {{ background: {TEXT}; width: 12px; margin: -4px 0; border-radius: 6px; }}

QProgressBar {{ background: {FIELD}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {ACCENT}; border-radius: 3px; }}
#muted {{ color: {MUTED}; }}
#own {{ color: {ACCENT}; }}
#error {{ color: {ERROR}; }}
#section {{ background: {RAISED}; border-radius: 3px; padding: 4px 6px; font-weight: bold; text-align: left; }}
#quiet {{ background: transparent; border-color: {RAISED}; color: {MUTED}; padding: 3px; }}
#quiet:hover {{ background: {RAISED}; }}
#small {{ padding: 0; }}
#prefab {{ background: {FIELD}; border-radius: 4px; padding: 0 0 0 6px; }}
#canvas, #canvas > QWidget {{ background: {CANVAS}; }}
#qt_msgbox_informativelabel {{ min-width: 400px; }}
#type, #qt_msgbox_label {{ font-size: 15px; font-weight: bold; }}
#notice {{ background: {WARNING}; color: {WINDOW}; padding: 5px 12px; border-radius: 5px; font-weight: bold; }}
"""


def apply_theme(app: QApplication) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(RAISED), QColor(PANEL))
    for color, roles in {
        TEXT: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        FIELD: (role.Base, role.AlternateBase),
        SELECTED: (role.Highlight,),
        MUTED: (role.PlaceholderText,),
        ACCENT: (role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(DISABLED))
    app.setPalette(palette)
    app.setStyleSheet(_STYLE)


@cache
def icon(name: str, color: str = TEXT) -> QIcon:
    """A Material Design icon. It takes the accent colour while its button is checked."""
    return QIcon(FontIcon(name, color, ACCENT if color == TEXT else color, DISABLED))


def icon_image(name: str, color: str, side: int) -> Image:
    """An icon, to be drawn on a canvas."""
    return QtImage(icon(name, color).pixmap(QSize(side, side), 1))


def art_icon(art: Art, picture: Picture) -> QIcon:
    """One of the game's pictures, or its first frame; an empty icon if none has that name."""
    return QIcon(to_qpixmap(art.frame(picture, 64))) if art.has(picture) else QIcon()


def translucent(color: str, opacity: float) -> QColor:
    return to_qcolor(with_opacity(color, opacity))


def severity_icon(is_error: bool) -> QIcon:
    return icon("close-circle", ERROR) if is_error else icon("alert", WARNING)
