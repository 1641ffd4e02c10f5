"""Files that would take minutes to expand or to parse are refused first, by the limit's name."""

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.data import read_replay_file
from ofrenda.scene import prefabs, toml_reader
from ofrenda.scene.limits import MAX_PADDING
from ofrenda.scene.prefabs import Missing
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda.scene.toml_reader import too_many_nodes
from ofrenda_editor.exchange.importing.draft import ImportOptions
from ofrenda_editor.exchange.importing.importer import draft_import
from tests.support import NO_SWAP, SCENE, board_text, project_of, world_text

BOARD = board_text(NO_SWAP)
PADDINGS = {
    "newlines": "\n",
    "windows newlines": "\r\n\r\n",
    "spaces": " ",
    "tabs and spaces": " \t",
    "lines of a space": " \n",
    "comments": "# a\n",
    "one comment": "#",
}
any_padding = pytest.mark.parametrize("unit", PADDINGS.values(), ids=PADDINGS)


def padding(unit):
    return unit * (MAX_PADDING * 3 // len(unit)) + "\n"


def doubling(levels, *instances):
    """Each prefab instances the one before it twice; the scene instances those that are listed."""

    def node(id, level):
        return f'[nodes.n{id}]\ninstance = "p{level}.scene.toml"\n'

    files = {
        f"p{n}.scene.toml": f'format = 1\ntype = "Group"\n{node(0, n - 1) + node(1, n - 1) if n else ""}'.encode()
        for n in range(levels)
    }
    scene = world_text("..", "".join(node(id, level) for id, level in enumerate(instances)))
    return Project(Overlay(project_of(scene).files, files))


@pytest.fixture
def no_expanding(monkeypatch):
    monkeypatch.setattr(prefabs, "_expand", lambda *_: pytest.fail("a prefab was expanded"))


def test_a_prefab_past_the_limit_is_reported_without_expanding_it(no_expanding):
    project = doubling(40, 39)
    scene = project.load_scene(SCENE)
    [error] = [problem for problem in scene.problems(project) if problem.is_error]
    assert "p39.scene.toml: The scene has more nodes than the limit of 100,000" in error.message
    assert "p0.scene.toml" in scene.sources()  # so that mending any of them brings it back


def test_prefabs_that_pass_the_limit_together_are_refused_without_expanding_them(no_expanding):
    scene = doubling(16, 15, 15).load_scene(SCENE)
    assert {node.cause.message for node in scene.root.find_all(Missing)} == {too_many_nodes()}


def test_prefabs_within_the_limit_are_expanded():
    assert len(list(doubling(8, 7).load_scene(SCENE).node("n0").walk())) == 255


@any_padding
@pytest.mark.parametrize(
    ("text", "after"), [(BOARD, "format = 1\n"), (BOARD, "o y g b o\n"), (world_text("#. .#"), "1 0\n")], ids=range(3)
)
def test_a_padded_scene_is_refused(unit, text, after):
    with pytest.raises(OfrendaError, match="more padding than the limit of 2 MB"):
        project_of(text.replace(after, after + padding(unit), 1)).load_scene(SCENE)


@any_padding
def test_a_padded_table_replay_or_import_is_refused(unit, source, tmp_path):
    [problem] = project_of("", specials=padding(unit)).table_problems()
    assert "limit of 2 MB" in problem.message
    with pytest.raises(OfrendaError, match="limit of 2 MB"):
        read_replay_file(f"format = 1\ninputs = '''\n{padding(unit)}'''\n".encode(), "r")
    with pytest.raises(OfrendaError, match="limit of 2 MB"):
        draft_import([source("a.csv", "1,2\n" + padding(unit))], tmp_path / "game", ImportOptions())


def test_aligned_tiles_are_not_padding():
    tiles = ("      1" * 700 + "\n") * 700
    text = f"format = 1\ntype = 'World'\nsize = [700, 700]\n[nodes.a]\ntype = 'TileLayer'\ntiles = '''\n{tiles}'''\n"
    assert project_of(text).load_scene(SCENE).node("a").tiles.all()


def test_too_much_of_any_other_text_is_refused(monkeypatch):
    monkeypatch.setattr(toml_reader, "MAX_TEXT", 1 << 20)
    with pytest.raises(OfrendaError, match="more text than the limit of 1 MB"):
        project_of(BOARD + f"title = '{'a' * 2**20}'").load_scene(SCENE)
