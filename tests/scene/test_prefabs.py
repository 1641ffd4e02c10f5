import tomllib
from pathlib import Path

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import OpenedPath, load_level
from ofrenda.scene.prefabs import Prefabs
from ofrenda.scene.project import Project
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Folder, Overlay
from ofrenda.scene.toml_reader import too_many_nodes
from ofrenda_editor.analysis.checks import game_problems
from tests.support import node_text, world_text

VAULT = """format = 1
type = "Group"
id = "top"

[nodes.chest]
type = "Chest"
position = [32, 0]
key = "llave_oro"
contents = ["pan_de_muerto"]
links = [{ on = "opened", node = "gate", do = "open" }]

[nodes.gate]
type = "Gate"
"""
WORLD = 'format = 1\ntype = "World"\nsize = [9, 6]\n\n[nodes.start]\ntype = "PlayerStart"\nposition = [16, 16]\n'
ROOM = world_text("## #.")


def instance(id, file, more=""):
    return f'\n[nodes.{id}]\ninstance = "{file}.scene.toml"\n{more}'


def project(**scenes):
    files = {f"{name.replace('__', '/')}.scene.toml": text.encode() for name, text in scenes.items()}
    return Project(Overlay(Folder(Path("nowhere")), files | {"project.toml": b"format = 1"}))


def load(name, **scenes):
    return project(**scenes).load_scene(f"{name}.scene.toml")


def errors(name, **scenes):
    return [p for p in load(name, **scenes).problems(project(**scenes)) if p.is_error]


def test_an_instance_has_its_prefabs_nodes_under_its_own_ids_and_place():
    scene = load("w", w=WORLD + instance("a", "parts/vault", "position = [80, 48]\n"), parts__vault=VAULT)
    chest = scene.node("a/chest")
    assert (chest.origin, chest.key, chest.links[0].target) == ((112, 48), "llave_oro", "a/gate")
    assert scene.files(project()) == {"parts/vault.scene.toml"}


def test_an_override_is_written_even_when_it_is_the_default_and_saving_changes_no_byte():
    text = WORLD + instance("a", "vault") + '\n[nodes."a/chest"]\nkey = ""\n'
    text += '\n[nodes.extra]\ntype = "Gate"\nparent = "a/chest"\n'
    scene = load("w", w=text, vault=VAULT)
    assert (scene.node("a/chest").key, scene.node("extra").origin) == ("", (32, 0))
    assert write_scene(scene).decode() == text


def test_the_outermost_override_of_a_nested_instance_wins_and_paths_follow():
    inner = VAULT + node_text("picture", "ImageLayer", image="../art/a.png")
    hall = (
        'format = 1\ntype = "Node"\n'
        + instance("v", "parts/vault")
        + '[nodes."v/chest"]\nkey = "llave_plata"\npresent = false\n'
    )
    world = WORLD + instance("h", "../../hall") + '[nodes."h/v/chest"]\nkey = "llave_diamante"\n'
    scene = load("a/b/w", a__b__w=world, hall=hall, parts__vault=inner)
    assert (scene.node("h/v/chest").key, scene.node("h/v/chest").present) == ("llave_diamante", False)
    assert scene.node("h/v/picture").image == "../../art/a.png"


def test_a_room_brings_its_walls_to_where_it_is_placed():
    files = project(
        w=WORLD + instance("a", "room", "position = [96, 64]\n") + instance("b", "room", "position = [256, 160]"),
        room=ROOM,
    )
    walls = load_level(files, "w.scene.toml").walls(files)
    assert [(x, y) for y, x in zip(*walls.nonzero(), strict=True)] == [(3, 2), (4, 2), (3, 3), (8, 5)]


@pytest.mark.parametrize(
    ("scenes", "cause"),
    [
        ({}, "`vault.scene.toml` is missing"),
        ({"vault": "format = 1\ntype = "}, "`vault.scene.toml` cannot be used"),
        ({"vault": VAULT + instance("back", "w")}, "w.scene.toml → vault.scene.toml → w.scene.toml"),
        ({"vault": VAULT + instance("me", "vault")}, "cannot hold itself"),
    ],
)
def test_a_prefab_that_cannot_be_used_is_an_error_and_saving_keeps_all_that_named_it(scenes, cause):
    text = WORLD + instance("a", "vault", "position = [48, 48]\n") + '\n[nodes."a/chest"]\nkey = ""\n'
    (error,) = errors("w", w=text, **scenes)
    assert (cause in error.message, error.line in (9, 10)) == (True, True)
    assert write_scene(load("w", w=text, **scenes)).decode() == text


def test_an_override_of_a_node_that_the_prefab_dropped_is_kept_with_a_warning():
    text = WORLD + instance("a", "vault", "position = [80, 48]\n") + '\n[nodes."a/gone"]\nkey = "llave_oro"\n'
    scene = load("w", w=text, vault=VAULT)
    assert [(p.severity, p.line) for p in scene.problems(project()) if p.node == "a/gone"] == [("warning", 13)]
    assert write_scene(scene).decode() == text


def test_prefabs_that_double_at_every_level_stop_at_the_limit():
    scenes = {
        f"p{n}": 'format = 1\ntype = "Node"\n' + "".join(instance(f"i{k}", f"p{n + 1}") for k in range(60))
        for n in range(3)
    }
    assert "limit of 100,000" in errors("w", w=WORLD + instance("a", "p0"), **scenes, p3=VAULT)[0].message


def test_a_boards_node_cannot_come_into_a_world():
    with pytest.raises(OfrendaError, match=r"w.scene.toml:9: .*A CollectGoal cannot stand inside a World"):
        load("w", w=WORLD + instance("a", "goal"), goal='format = 1\ntype = "CollectGoal"')


def test_a_prefab_is_no_level_and_has_no_placement_problems_of_its_own():
    files = project(w=WORLD, vault=VAULT.replace("[32, 0]", "[-32, 0]"))
    assert files.level_paths() == ["w.scene.toml"]
    assert list(files.load_scene("vault.scene.toml").problems(files)) == []


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ('on = "opened", node = "gat", do = "open"', "`gat`, which is not a node of this scene. Did you mean `gate`?"),
        ('on = "burnt", node = "gate", do = "open"', "chest has no signal `burnt`. It has: "),
        ('on = "opened", node = "gate", do = "fly"', "gate has no action `fly`. It has: "),
    ],
)
def test_a_signal_that_leads_nowhere_is_an_error_at_its_line(link, cause):
    (error,) = errors("vault", vault=VAULT.replace('on = "opened", node = "gate", do = "open"', link))
    assert (cause in error.message, error.line, error.node) == (True, 10, "chest")


def doubling(count):
    scenes = {
        f"p{n}": 'format = 1\ntype = "Group"\n' + instance("a", f"p{n - 1}") + instance("b", f"p{n - 1}")
        for n in range(1, count)
    }
    return {"p0": VAULT, **scenes}


def test_a_scene_whose_prefabs_have_grown_past_the_limit_opens_and_loses_nothing():
    text = WORLD + instance("a", "p14") + instance("b", "p14") + '\n[nodes."a/a"]\nhidden = true\n'
    files = project(w=text, **doubling(15))
    scene = files.load_scene("w.scene.toml")
    assert [(problem.node, "limit of 100,000" in problem.message) for problem in scene.problems(files)] == [
        ("a", True),
        ("b", True),
    ]
    assert tomllib.loads(write_scene(scene).decode()) == tomllib.loads(text)


def test_checking_a_project_refuses_an_oversized_prefab_before_it_expands_any(monkeypatch):
    monkeypatch.delattr(Prefabs, "instance")
    problems = game_problems(OpenedPath(project(w=WORLD, **doubling(41)), None))
    assert (len(problems), {problem.message for problem in problems}) == (26, {too_many_nodes()})
