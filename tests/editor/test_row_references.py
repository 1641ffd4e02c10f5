"""Finding the uses of a data table's row, and giving it another id."""

import re
import tomllib

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.editor.test_worlds import open_world
from tests.support import board_text, node_text
from tests.world.support import at, chest, node, scene, sets

VAULT = scene(
    "....",
    at(0),
    node(
        "keys", "Gate", at(1), when="keys>0 and has(charm)", refusal="keys", links=[sets("opened", "keys", "keys - 1")]
    ),
    chest(at(2), key="charm", contents=["variables/keys:2", "charm"]),
    node("elder", "Character", at(3)),
    node("line", "Line", parent="elder", text="keys", sets={"keys": 1, "keys_2": "keys"}),
).replace("[nodes.chest]", "# the keys\n[nodes.chest]")
VAULT_TABLES = {
    "variables": "# small ones\n[keys]\n\n[keys_2]\nhigh = 5\n",
    "items": '[charm]\neffect = "key"\n',
    "monsters": '[calaca]\ndrops = [{ item = "variables/keys" }]\n',
    "theme": '[mine]\nreplaces = "items/charm"\n',
}


@pytest.fixture
def vault(editor, folder):
    (folder / "data").mkdir(exist_ok=True)
    for name, text in VAULT_TABLES.items():
        (folder / f"data/{name}.toml").write_text(f"format = 1\n{text}")
    return open_world(editor, folder, VAULT, closed=scene("..", at(0), node("r", "Rule", when="keys_2 or keys")))


def choose_row(editor, table, id):
    panel = editor.window.docks.panels["data"].bring_up()
    panel.show_row(table, id)
    return panel


def rename(editor, table, old, new):
    choose_row(editor, table, old)
    editor.run("row.rename")
    editor.type(editor.dialog.findChild(QLineEdit), new)


def test_renaming_a_variable_and_an_item_mends_every_use_and_is_undone(vault, folder):
    def texts():
        return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.glob("**/*.toml")}

    inputs = "0 expect keys < 9 and not has(charm)  # keys\n0 note keys\n1 expect not saw(item_found:charm)\n"
    (folder / "a.replay.toml").write_text(f"format = 1\nscene = 'world.scene.toml'\ninputs = '''\n{inputs}'''\n")
    before = texts()
    rename(vault, "variables", "keys", "llaves")
    rename(vault, "items", "charm", "amulet")
    gate, box, line = map(vault.node, ("keys", "chest", "line"))
    assert (gate.when, gate.refusal, gate.links[0][-2:]) == (
        "llaves>0 and has(amulet)",
        "keys",
        ("llaves", "llaves - 1"),
    )
    assert (box.key, box.contents) == ("amulet", ("variables/llaves:2", "amulet"))
    assert (line.text, list(line.sets.items())) == ("keys", [("llaves", "1"), ("keys_2", "llaves")])
    after = texts()
    assert after["a.replay.toml"] == before["a.replay.toml"].replace("keys <", "llaves <").replace("charm", "amulet")
    assert "# the keys\n[nodes.chest]" in after["world.scene.toml"]
    assert after["closed.scene.toml"] == before["closed.scene.toml"].replace("or keys", "or llaves")
    assert after["data/variables.toml"] == before["data/variables.toml"].replace("[keys]", "[llaves]")
    assert ("variables/llaves" in after["data/monsters.toml"], "items/amulet" in after["data/theme.toml"]) == (
        True,
        True,
    )
    vault.run("edit.undo")
    vault.run("edit.undo")
    assert (texts(), vault.node("chest").key) == (before, "charm")


def test_a_rename_that_would_break_something_is_refused(vault, folder):
    def refusal(table, old, new):
        rename(vault, table, old, new)
        words = vault.dialog.error.text()
        vault.dialog.reject()
        return words

    assert "with this id already" in refusal("variables", "keys", "keys_2")
    assert "A built-in row keeps its id" in refusal("items", "atole", "drink")
    vault.select("chest")
    vault.type(vault.fields["when"].box, "keys_2")
    assert "Save this scene first" in refusal("variables", "keys_2", "other")
    (folder / "closed.scene.toml").write_text("format = 1\nwhen = keys_2")
    assert "has errors. Correct it first" in refusal("variables", "keys_2", "other")
    assert "[keys_2]" in (folder / "data/variables.toml").read_text()


def test_find_references_lists_the_uses_in_every_file_and_goes_to_one(vault, qtbot):
    choose_row(vault, "variables", "keys")
    vault.run("row.references")
    listed = vault.dialog.search.chooser
    assert sorted(listed.item(row).text().partition("\n")[0] for row in range(listed.count())) == [
        "closed / r",
        "data/monsters.toml / calaca",
        "world / chest",
        "world / keys",
        "world / keys",
        "world / line",
    ]
    vault.confirm("closed / r")
    qtbot.waitUntil(lambda: (vault.document.path, vault.document.selection[0].id) == ("closed.scene.toml", "r"))


COVER = "grid = '''\n0: . . . .\n1: . . . .\n2:jar jar:2 jar_2 1\n3: . . . .\n'''\n"
PUZZLE_FILES = {
    "data/blockers.toml": "format = 1\n[jar]\nlayers = 3\ngives_pieces = 'r r:dart'\n\n[jar_2]\nfamily = 'jar'\n",
    "data/specials.toml": "format = 1\n[dart]\n",
    "data/combinations.toml": "format = 1\n[two]\nfirst = 'dart'\nsecond = 'bomb'\n",
    "data/bubbles.toml": "format = 1\n[shell]\n",
    "board.scene.toml": board_text(
        "r:dart . . .\n. . . .:dart\n. . . .\n. . . .",
        node_text("goal", "BlockerGoal", kind="jar") + node_text("cover", "BlockerLayer") + COVER,
    ),
    "field.scene.toml": "format = 1\ntype = 'BubbleField'\nqueue = 'r @:shell'\ngrid = 'r @:shell:2 x r'\n",
}


@pytest.mark.parametrize(
    ("table", "id", "files"),
    [
        ("blockers", "jar", {"data/blockers.toml", "board.scene.toml"}),
        (
            "specials",
            "dart",
            {"data/specials.toml", "data/blockers.toml", "data/combinations.toml", "board.scene.toml"},
        ),
        ("bubbles", "shell", {"data/bubbles.toml", "field.scene.toml"}),
    ],
)
def test_renaming_a_row_mends_the_grids_that_it_is_painted_in(editor, folder, table, id, files):
    (folder / "data").mkdir()
    for path, text in PUZZLE_FILES.items():
        (folder / path).write_text(text)
    editor.window.projects.open(folder)
    rename(editor, table, id, "mine")
    after = {path: (folder / path).read_text() for path in PUZZLE_FILES}
    assert {path for path, text in PUZZLE_FILES.items() if after[path] != text} == files
    for path, text in PUZZLE_FILES.items():
        assert tomllib.loads(after[path]) == tomllib.loads(re.sub(rf"\b{id}\b", "mine", text))
        assert after[path].count("\n") == text.count("\n")
    editor.run("edit.undo")
    assert {path: (folder / path).read_text() for path in PUZZLE_FILES} == PUZZLE_FILES
