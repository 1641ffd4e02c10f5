"""The editor's descriptor. The command line reads it too, so it names its classes without importing them."""

from ofrenda_editor.plugins import EditorKind, Lazy, register_editor_kind
from ofrenda_sokoban.nodes import Sokoban


def register() -> None:
    editor, pilot = "ofrenda_sokoban.editor.viewport:SokobanEditor", "ofrenda_sokoban.editor.pilot:SokobanPilot"
    register_editor_kind(EditorKind(root=Sokoban, editor=Lazy(editor), pilot=Lazy(pilot)))
