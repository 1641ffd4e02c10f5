"""The editors of single properties, and the form that the Inspector and the panels make of them."""

from ofrenda_editor.fields import basic, choices, lists, numbers  # noqa: F401 - each registers its fields
