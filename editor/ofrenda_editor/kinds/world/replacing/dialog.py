"""The dialog of Replace Tile."""

from functools import cached_property

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.codes import PICTURE_MASK
from ofrenda.scene.node import Change
from ofrenda.scene.scene import SCENE_SUFFIX, Scene, scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.document import edits
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.replacing.chooser import TileChooser
from ofrenda_editor.kinds.world.replacing.replacement import Replacement, TileName
from ofrenda_editor.viewport.level_editor import StampSource
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.dialogs import may_drop_comments
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label

_SCOPES = {"layer": N_("This layer"), "scene": N_("This scene"), "project": N_("The whole project")}


def replace_tile(page: ScenePage, workspace: Workspace) -> None:
    """Raises `Refused` if no layer of tiles is being painted."""
    surface, source = page.level_editor.surface(), page.level_editor.stamp_source
    if not (surface and source and source.sheets() and isinstance(surface.node, TileLayer)) or _has_rules(surface.node):
        raise edits.Refused(tr("Select a layer of tiles first."))
    ReplaceDialog(page, workspace, surface.node, source).open()


def _has_rules(node: TileScenery) -> bool:
    """Whether its tiles are chosen for it, from tilesets that are not its own."""
    return "tilesets" not in node.properties


class ReplaceDialog(FormDialog):
    """Asks for two tiles of a layer's tilesets and for where to look, and counts as they are chosen."""

    def __init__(self, page: ScenePage, workspace: Workspace, layer: TileLayer, source: StampSource) -> None:
        stamp = page.toolbox.stamp
        self.old = TileChooser(tr("Replace"), source, 0 if stamp is None else int(stamp.flat[0]) & PICTURE_MASK)
        self.new = TileChooser(tr("With"), source, 0)
        self.erases, self.scope, self.found = QCheckBox(tr("With nothing: erase it")), QComboBox(), label(wrap=True)
        for scope, words in _SCOPES.items():
            self.scope.addItem(tr(words), scope)
        both = QWidget()
        row = QHBoxLayout(both)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.old)
        row.addWidget(self.new)
        rows = [("", both), ("", self.erases), (tr("In"), self.scope), ("", self.found)]
        super().__init__(page.window(), tr("Replace Tile"), rows, tr("Replace"), self._replace)
        self._page, self._workspace, self._layer = page, workspace, layer
        self.erases.toggled.connect(self.new.setDisabled)
        for signal in (self.old.changed, self.new.changed, self.erases.toggled, self.scope.currentIndexChanged):
            signal.connect(self._count)
        self._count()

    @cached_property
    def _scenes(self) -> list[Scene]:
        """Those of the project that may hold tiles, as they are edited. Raises `OfrendaError` if one is broken."""
        project = self._workspace.as_edited()
        paths = (path for path in self._workspace.paths() if path.lower().endswith(SCENE_SUFFIX))
        return [project.load_scene(path) for path in paths if b"tile" in project.files.read(path).replace(b"\0", b"")]

    def _replacement(self) -> Replacement:
        new = TileName.on(self._layer, self.new.code) if self.new.code and not self.erases.isChecked() else None
        replacement, scope = Replacement(TileName.on(self._layer, self.old.code), new), self.scope.currentData()
        if scope == "layer":
            replacement.add([self._layer])
        elif scope == "scene":
            replacement.add(self._page.document.root.find_all(TileScenery))
        else:
            for scene in self._scenes:
                replacement.add(scene.root.find_all(TileScenery))
            for path in self._workspace.paths():
                if path.lower().endswith(RULES_SUFFIX):
                    replacement.add_rule_set(RuleSetFile(self._workspace, path))
        return replacement

    def _count(self) -> None:
        self.error.clear()
        try:
            self.found.setText(self._in_words(self._replacement()) if self.old.code else "")
        except OfrendaError as error:
            self.found.setText(error.summary)

    def _in_words(self, replacement: Replacement) -> str:
        words = [trn("It is used {n} time.", "It is used {n} times.", replacement.count)]
        scope, nodes = self.scope.currentData(), self._page.document.root.find_all(TileScenery)
        if scope == "project" and (scenes := len(_by_scene(replacement))):
            words.append(trn("That changes {n} scene.", "That changes {n} scenes.", scenes))
        if rule_sets := len(replacement.rule_sets):
            words.append(trn("That changes {n} rule set.", "That changes {n} rule sets.", rule_sets))
        if scope == "scene" and any(node.inheritance for node in nodes):
            words.append(tr("The tiles of prefabs change only with the whole project."))
        if scope == "scene" and any(map(_has_rules, nodes)):
            words.append(tr("Your auto-tiling rules change only with the whole project."))
        if replacement.locked:
            words.append(trn("{n} more is locked, and stays.", "{n} more are locked, and stay.", replacement.locked))
        return " ".join(words)

    def _replace(self) -> None:
        if not self.old.code:
            raise OfrendaError.at(tr("Replace"), tr("Choose a tile."))
        if self.new.code in (0, self.old.code) and not self.erases.isChecked():
            raise OfrendaError.at(tr("With"), tr("Choose another tile."))
        replacement = self._replacement()
        text = trn("Replace {n} tile", "Replace {n} tiles", replacement.count)
        if self.scope.currentData() != "project":
            edits.change(self._page.document, replacement.changes, text)
        elif not self._rewrite(replacement, text):
            return
        self._page.say(trn("{n} tile was replaced", "{n} tiles were replaced", replacement.count))

    def _rewrite(self, replacement: Replacement, text: str) -> bool:
        workspace, changes = self._workspace, _by_scene(replacement)
        for scene in changes:
            if (document := workspace.document(scene.path)) and document.is_modified:
                raise OfrendaError.at(scene.path, tr("Save this scene first: its file must be rewritten."))
        if not all(may_drop_comments(self, scene.path, workspace.folder.peek(scene.path)) for scene in changes):
            return False
        del self._scenes  # they are about to be changed
        for node, key, value in (change for each in changes.values() for change in each):
            node.put(key, value)
        workspace.edits.rewrite_all({scene.path: write_scene(scene) for scene in changes} | replacement.rule_sets, text)
        return True


def _by_scene(replacement: Replacement) -> dict[Scene, list[Change]]:
    found: dict[Scene, list[Change]] = {}
    for change in replacement.changes:
        found.setdefault(scene_of(change.node), []).append(change)
    return found
