"""The editors of single properties, which the Inspector and the data tables share."""

from ofrenda_editor.fields import basic as _basic  # noqa: F401 - registers its fields
