"""Editing boards. Importing this package registers their fields and previews."""

from ofrenda_editor.kinds.board import fields, previews, theme_preview  # noqa: F401
