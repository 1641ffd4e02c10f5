"""What a slip in a typed rule set or sprite sheet is told."""

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.autotile.rule_sets import open_rule_set
from ofrenda.kinds.world.looks.sheets import sheet_problems
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from tests.support import SCENE, project_of


def project_with(path, text):
    return Project(Overlay(project_of("").files, {path: f"format = 1\n{text}".encode()}))


def test_a_misspelt_built_in_tileset_is_not_taken_for_a_file_outside_the_project():
    project = project_with("a.autotile.toml", 'tilesets = ["builtin:puebo"]')
    with pytest.raises(OfrendaError, match=r"`builtin:puebo` is not built in\. Did you mean `builtin:pueblo`"):
        open_rule_set("a.autotile.toml", SCENE, project)


def test_a_frame_is_not_called_a_width_and_a_height():
    project = project_with("a.sprite.toml", "[animations.walk]\nframes = [0, 1]")
    (problem,) = sheet_problems(project, "a.sprite.toml")
    assert (problem.line, "as [across, down]" in problem.message) == (3, True)
