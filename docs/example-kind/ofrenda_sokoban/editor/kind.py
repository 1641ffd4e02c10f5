"""The editor's descriptor. The command line reads it too, so it names the editor's class without importing it."""

from ofrenda_editor.plugins import EditorKind, Lazy, register_editor_kind
from ofrenda_sokoban.nodes import Sokoban


def register() -> None:
    register_editor_kind(EditorKind(root=Sokoban, editor=Lazy("ofrenda_sokoban.editor.viewport:SokobanEditor")))
