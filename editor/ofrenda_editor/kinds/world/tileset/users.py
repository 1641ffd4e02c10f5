"""Renumbering the tiles in the files that use a tileset."""

from functools import partial

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX
from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.document.file_references import FileReferences
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.looks.following import with_looks_changed
from ofrenda_editor.kinds.world.tileset.renumbering import Renumbering, places_of


def renumbered_files(renumbering: Renumbering, workspace: Workspace, tileset: str) -> dict[str, bytes]:
    """The files that use `tileset`, as they must be to look the same. Raises `OfrendaError` if one is unsaved."""
    project, users = Project(workspace.folder), FileReferences(workspace.live).users(tileset)
    rule_sets = (path for path in users if path.lower().endswith(RULES_SUFFIX))
    rewritten = {path: _rule_set(renumbering, RuleSetFile(workspace, path), tileset) for path in rule_sets}
    for path in (path for path in users if path.lower().endswith(SCENE_SUFFIX)):
        if (document := workspace.document(path)) and document.is_modified:
            raise OfrendaError.at(path, tr("Save this scene first: its tiles must be renumbered too."))
        scene = project.load_scene(path)
        before = write_scene(scene)
        for node in scene.root.find_all(TileScenery):
            node.recode_tiles(partial(renumbering.recoded, places_of(node.tilesets, path, tileset)))
        if (data := write_scene(scene)) != before:
            rewritten[path] = data
    return with_looks_changed(workspace, tileset, renumbering.of_look, rewritten)


def _rule_set(renumbering: Renumbering, file: RuleSetFile, tileset: str) -> bytes:
    places = places_of(file.rule_set.tilesets, file.path, tileset)
    file.rule_set.recode_tiles(lambda code: int(renumbering.recoded(places, code)))
    return file.to_bytes()
