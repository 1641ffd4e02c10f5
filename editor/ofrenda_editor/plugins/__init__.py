"""What a plug-in may import to add to the editor. These names are public, as `docs/plugins.md` lists them."""

from ofrenda_editor.editor_kind import EditorKind, register_editor_kind
from ofrenda_editor.lazy import Lazy

__all__ = ["EditorKind", "Lazy", "register_editor_kind"]
