"""What a kind of level tells the editor about other tools' files: how to import them, and how to write them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ofrenda_editor.lazy import Lazy

Rasterise = Callable[[bytes, int, int], bytes]
"""(an SVG, a width, a height) → a PNG. It needs Qt."""

JsonSchema = dict[str, Any]

AS_IN_FILES: JsonSchema = {"$comment": "As it is written in a scene or a table."}
"""The schema of a property whose value in resolved JSON is whatever its `write` gives."""


class SceneFormat(NamedTuple):
    """Another tool's format, in which one scene can be written."""

    title: str
    write: Lazy
    """(the root node, its project, the chosen file, a `Rasterise`) → the contents of each file to write, by name."""


class JsonSection(NamedTuple):
    """A top-level member of resolved JSON. It is written for every level, so that all have one shape."""

    values: Lazy
    """(the root node, its project) → the member."""
    schema: Lazy
    """() → its JSON Schema."""


@dataclass(frozen=True)
class ExchangeFormats:
    """The importer and the export formats of one kind of level."""

    importer: Lazy | None = None
    """Its subclass of `Importer`."""
    priority: int = 0
    """Importers are offered each file in order of priority, highest first."""
    sheet_types: Mapping[str, str] = field(default_factory=dict)
    """What its importer can read a spreadsheet as: a name for `ofrenda import --as`, and a title."""
    row_adapters: Mapping[str, Lazy] = field(default_factory=dict)
    """By the name of a table: (a row's id, its values, their file, the `Draft`) → the values in Ofrenda's terms."""
    scene_formats: Mapping[str, SceneFormat] = field(default_factory=dict)
    """By suffix."""
    json_sections: Mapping[str, JsonSection] = field(default_factory=dict)
    property_schemas: Mapping[type[Any], JsonSchema] = field(default_factory=dict)
    """For its own classes of property: how their values look in resolved JSON."""
