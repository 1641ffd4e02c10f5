"""A rule set while it is edited. Each finished edit is saved at once, as one step of the project's history."""

from collections import defaultdict
from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.autotile.checks import entry_problems
from ofrenda.kinds.world.autotile.rule_sets import RuleSet, rule_set_source
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, open_tileset
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.autotile.edits import Place
from ofrenda_editor.toml_edits import edit_toml


class RuleSetFile:
    """A rule set that is open for editing, with the pictures of its tiles.

    Raises `OfrendaError` if the file cannot be read.
    """

    def __init__(self, workspace: Workspace, path: str) -> None:
        self.workspace, self.path = workspace, path
        self.rule_set = RuleSet.from_file(rule_set_source(path, Project(workspace.folder)))
        self._before = self.rule_set.to_bytes()
        self.tilesets: list[OpenTileset | None] = [None] * len(self.rule_set.tilesets)
        for index, reference in enumerate(self.rule_set.tilesets):
            with suppress(OfrendaError):  # `problems` reports it
                self.tilesets[index] = open_tileset(reference, path, workspace.project)
        self.art = TileArt(self.tilesets, "#ffffff", workspace.project)

    @property
    def is_builtin(self) -> bool:
        return self.path.startswith(BUILTIN)

    def problems(self) -> dict[Place, list[str]]:
        rule_set, found = self.rule_set, defaultdict(list)
        for problem in rule_set.diagnostics(self.workspace.project, self.path):
            found[Place()].append(problem.message)
        for problem in entry_problems(rule_set.palette, rule_set.groups, rule_set.rules, self.tilesets):
            found[Place(problem.key or "", problem.row or 0)].append(problem.message)
        return dict(found)

    def to_bytes(self) -> bytes:
        folder = self.workspace.folder
        return edit_toml(folder.peek(self.path), self._before, self.rule_set.to_bytes(), folder.label(self.path))

    def save(self, text: str, gesture: object = None) -> None:
        """Raises `OfrendaError` for what could not be read again, such as too many rules."""
        data = self.to_bytes()
        RuleSet.from_file(TomlFile(data, self.workspace.folder.label(self.path)))
        self.workspace.edits.rewrite(self.path, data, text, gesture)
