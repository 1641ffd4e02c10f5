"""Editing worlds."""

from ofrenda_editor.kinds.world import fields, previews  # noqa: F401 - each registers itself
