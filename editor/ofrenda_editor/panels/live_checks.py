"""The checks of a whole project that kinds of level keep up to date while it is edited."""

from collections.abc import Mapping, Sequence
from typing import Self

from PySide6.QtCore import QObject, Signal

from ofrenda.diagnostics import Diagnostic, Step
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.editor_kind import EDITOR_KINDS


class LiveCheck(QObject):
    """A check that follows a workspace's unsaved edits, and says when its answer has changed."""

    changed = Signal()

    @classmethod
    def of(cls, workspace: QObject | None) -> Self:
        """A workspace has one, which is made when it is first wanted. A document's parent is its workspace."""
        assert isinstance(workspace, Workspace)
        return workspace.findChild(cls) or cls(workspace)

    @property
    def problems(self) -> Mapping[str, Sequence[Diagnostic]]:
        """By the path of a scene."""
        raise NotImplementedError

    def show_steps(self, steps: tuple[Step, ...]) -> None:
        """Draw those of the problem that the user has chosen, in place of any before."""


def live_checks(workspace: Workspace) -> list[LiveCheck]:
    return [kind.live_check.load().of(workspace) for kind in EDITOR_KINDS.values() if kind.live_check]
