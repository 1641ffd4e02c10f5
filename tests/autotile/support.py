"""Rule sets and auto layers from text."""

from ofrenda.game.opening import load_level
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from tests.support import SCENE, node_text, project_of

RULES = "own.autotile.toml"
HEAD = """format = 1
tilesets = ["builtin:pueblo"]
palette = [{ number = 1, name = "Wall", solid = true }, { number = 2, name = "Grass" }]
groups = [{ id = "main", name = "Main" }, { id = "extra", optional = true }]
"""


def rules_text(*rules):
    """Each rule is the inside of its curly brackets, and stands on line 6 or below."""
    grouped = (rule if "group =" in rule else f'group = "main", {rule}' for rule in rules)
    return HEAD + "rules = [\n" + "".join(f"    {{ {rule} }},\n" for rule in grouped) + "]\n"


def scene_text(cells, nodes="", rules=RULES, **properties):
    """`cells` has a digit for each cell, and a space between rows."""
    rows = cells.split()
    grid = "\n".join(" ".join(row) for row in rows)
    layer = node_text("auto", "AutoLayer", rules=rules, **properties) + f"tiles = '''\n{grid}\n'''\n"
    return f'format = 1\ntype = "World"\nsize = [{len(rows[0])}, {len(rows)}]\n{layer}{nodes}'


def project_with(scene, rules):
    return Project(Overlay(project_of(scene).files, {RULES: rules.encode()}))


def layer_of(cells, *rules, **properties):
    project = project_with(scene_text(cells, **properties), rules_text(*rules))
    return load_level(project, SCENE).find_all(AutoLayer)[0], project
