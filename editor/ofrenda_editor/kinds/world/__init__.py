"""Editing worlds."""

from ofrenda_editor.kinds.world import fields as _fields  # noqa: F401 - it registers itself
