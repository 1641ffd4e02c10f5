"""Writes converted levels as a project, with a campaign that leads through them in order."""

from dataclasses import dataclass, field

from ofrenda.kinds.campaign.nodes import CELL
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.toml_writer import Block, dump

CAMPAIGN = f"campaign{SCENE_SUFFIX}"

_STOPS_A_ROW = 7
_SQUARES_APART = 4


class ConversionError(Exception):
    """The source holds something that the converter cannot read. The message names the level and the cause."""


@dataclass
class Level:
    """A scene as plain data: the keys of its root, and those of each child node by its id."""

    number: int
    root: dict
    nodes: dict = field(default_factory=dict)

    @property
    def path(self):
        return f"levels/level_{self.number:03}{SCENE_SUFFIX}"

    def to_bytes(self):
        title = {"en": f"Level {self.number}", "es": f"Nivel {self.number}"}
        return _scene({"type": self.root["type"], "title": title} | self.root, self.nodes)


def grid(rows):
    """Rows of tokens, as a scene writes them."""
    width = max(len(token) for row in rows for token in row)
    return Block("\n".join(" ".join(token.ljust(width) for token in row).rstrip() for row in rows))


def write_project(folder, name, levels, tables):
    """`tables` holds, for each data table, its rows by id. The folder must be new or empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ConversionError(f"{folder}: It is not an empty folder. Name a new one.")
    files = {PROJECT_FILE: dump({"name": name, "main_scene": CAMPAIGN}), CAMPAIGN: _campaign(name, levels)}
    files |= {level.path: level.to_bytes() for level in levels}
    for table, rows in tables.items():
        files[f"data/{table}.toml"] = dump({}, (((id,), row) for id, row in rows.items()))
    for path, contents in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(contents)


def _scene(root, nodes):
    return dump(root, ((("nodes", id), node) for id, node in nodes.items()))


def _campaign(name, levels):
    """The stops wind down the map, a row to the right and the next to the left."""
    stops = {}
    for index, level in enumerate(levels):
        row, column = divmod(index, _STOPS_A_ROW)
        if row % 2:
            column = _STOPS_A_ROW - 1 - column
        position = [(column + 1) * _SQUARES_APART * CELL, (row + 2) * _SQUARES_APART * CELL]
        stop = {"type": "LevelStop", "name": str(level.number), "position": position, "level": level.path}
        stops[f"stop-{level.number}"] = stop
    size = [(_STOPS_A_ROW + 1) * _SQUARES_APART, (len(levels) // _STOPS_A_ROW + 4) * _SQUARES_APART]
    return _scene({"type": "Campaign", "title": name, "size": size}, stops)
