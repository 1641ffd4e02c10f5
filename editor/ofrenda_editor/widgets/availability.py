"""Disabling a command or a button, and saying why."""

from typing import NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QHelpEvent
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from ofrenda.i18n import tr


class Need(NamedTuple):
    """Something that a command cannot do without."""

    is_met: object
    advice: str
    """What to tell the designer otherwise, marked with `N_`."""


def enable_if(target: QAction | QWidget, *needs: Need) -> None:
    """The advice of the first need that is not met ends the tooltip of `target`, and is its `refusal`."""
    advice = next((tr(need.advice) for need in needs if not need.is_met), "")
    if advice != refusal(target):
        usual = target.toolTip().removesuffix(refusal(target)).rstrip("\n")
        target.setToolTip(f"{usual}\n{advice}".strip("\n"))
        target.setStatusTip(advice)
    target.setEnabled(not advice)


def refusal(target: QAction | QWidget) -> str:
    """Why `enable_if` has disabled it; empty if it has not."""
    return target.statusTip()


class ExplainingMenu(QMenu):
    """A menu that says why the command under the pointer is disabled."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            action = self.actionAt(event.pos())
            QToolTip.showText(event.globalPos(), refusal(action) if action else "", self)
            return True
        return super().event(event)
