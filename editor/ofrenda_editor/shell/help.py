"""The Help menu's windows."""

from PySide6.QtWidgets import QWidget

from ofrenda import __version__
from ofrenda.i18n import tr
from ofrenda_editor.widgets.dialogs import tell


def show_about(parent: QWidget) -> None:
    text = tr("A scene editor and level designer for match-3 boards, bubble fields and adventure worlds.")
    tell(parent, f"Ofrenda {__version__}", text, "candle")
