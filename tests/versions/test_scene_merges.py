import numpy as np
import pytest

from ofrenda.kinds.board.nodes.blocker_layers import BlockerLayer
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.codes import tile_code
from ofrenda.scene.links import Link
from ofrenda.scene.node import Group
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.merging import merge_versions
from ofrenda_editor.versions.reading import ProjectFile
from tests.support import SCENE, board_text, field_text, full_rows, node_text, project_of, world_text
from tests.versions.support import (
    BOARD,
    OURS,
    ROOM,
    THEIRS,
    add,
    change,
    clean,
    delete,
    edited,
    load,
    merge,
    merge_edits,
    move,
    paint,
    rename,
    resize,
    taking,
)

OPENS_GATE = Link("opened", "gate", "open")
FIELD = field_text("r g . . .\n. b . .\n. . y . .", rows=8)
PUEBLO, TERRAIN = "builtin:pueblo", "builtin:terrenos"
TWO_SETS = edited(ROOM, change("walls", tilesets=(PUEBLO, TERRAIN)), paint(1, 4, tile_code(5, 1)))


@pytest.mark.parametrize(
    ("base", "first", "second"),
    [
        (ROOM, [paint(1, 3, 2)], [paint(2, 3, 3)]),
        (ROOM, [rename("chest", "Prize")], [change("chest", position=(176.0, 48.0))]),
        (ROOM, [move("gate", "things")], [change("gate", position=(144.0, 112.0))]),
        (ROOM, [move("mark", index=0)], [move("things", index=5), rename("mark", "X")]),
        (ROOM, [delete("mark")], [move("gate", index=0)]),
        (ROOM, [change("", title={"en": "Room"})], [change("gate", custom={"a": 1})]),
        (ROOM, [paint(1, 3, 2), change("mark", position=(48.0, 144.0))], [resize(left=2, top=3)]),
        (ROOM, [paint(1, 3, 2), add(Marker, "new", position=(80.0, 80.0))], [resize(left=70, top=1, right=9)]),
        (ROOM, [add(TileLayer, "roof"), paint(4, 4, 7, "roof")], [resize(top=1)]),
        (ROOM, [paint(4, 3, 2)], [resize(left=-1, top=-1)]),
        (ROOM, [paint(4, 3, 2)], [resize(left=2, right=-2)]),
        (ROOM, [paint(4, 3, 2), resize(left=1)], [resize(top=2, right=1)]),
        (ROOM, [change("mark", position=(48.0, 144.0))], [change("", tile_size=16)]),
        (TWO_SETS, [paint(2, 4, tile_code(6, 1))], [change("walls", tilesets=(TERRAIN,))]),
        (BOARD, [paint(3, 2, "y", None), change("", moves=9)], [resize(left=1, top=2)]),
        (BOARD, [add(BlockerLayer, "pots"), paint(3, 2, "2", "pots")], [resize(top=1)]),
        (FIELD, [paint(1, 2, "p", None)], [resize(left=1, top=2)]),
        (FIELD, [paint(1, 2, "p", None)], [resize(bottom=1), paint(2, 3, "o", None)]),
    ],
)
def test_edits_to_different_things_merge_as_if_made_one_after_the_other(base, first, second):
    expected = edited(base, *first, *second)
    assert clean(merge_edits(base, first, second)) == expected
    assert clean(merge_edits(base, second, first)) == expected


def test_nodes_and_links_that_both_sides_add_are_all_kept():
    other = Link("opened", "gate", "close")
    ours, theirs = (
        [add(Marker, "a"), change("chest", links=(OPENS_GATE,))],
        [add(Marker, "b"), change("chest", links=(other,))],
    )
    scene = load(clean(merge_edits(ROOM, ours, theirs)))
    assert [node.id for node in scene.root.children][-2:] == ["a", "b"]
    assert scene.node("chest").links == (OPENS_GATE, other)


def test_one_link_that_both_sides_change_is_a_conflict():
    base = edited(ROOM, change("chest", links=(OPENS_GATE,)))
    ours, theirs = (change("chest", links=(OPENS_GATE._replace(when=when),)) for when in ("1 > 0", "2 > 0"))
    assert [conflict.subject for conflict in merge_edits(base, [ours], [theirs]).conflicts] == [
        "chest (Chest), Signals"
    ]


def test_contested_cells_are_picked_one_by_one_and_the_rest_is_merged():
    merged = merge_edits(ROOM, [paint(x, 4, 2) for x in (1, 2, 3)], [paint(x, 4, 3) for x in (2, 3, 4)])
    [conflict] = merged.conflicts
    assert "2,4; 3,4" in conflict.cause
    result = merged.result({conflict: np.array([THEIRS, OURS])}).decode()
    assert load(result).node("walls").tiles[4].tolist() == [1, 2, 3, 2, 3, 0, 0, 1]


@pytest.mark.parametrize(
    ("ours", "theirs", "cause"),
    [
        ([change("", zoom=50)], [change("", zoom=200)], "in another way"),
        ([rename("gate", "A")], [rename("gate", "B")], "in another way"),
        ([delete("gate")], [rename("gate", "B")], "Ours deleted it, and theirs changed it"),
        ([delete("gate")], [change("chest", links=(OPENS_GATE,))], "chest (Chest) needs it"),
        ([add(Marker, "new", "things")], [delete("things")], "new (Marker) needs it"),
        ([move("gate", "things")], [delete("things")], "gate (Gate) needs it"),
        ([add(Marker, "new", kind="a")], [add(Marker, "new", size=(4.0, 4.0))], "under the same id"),
        ([move("mark", "things")], [move("things", "mark")], "inside each other"),
        ([move("gate", "things")], [move("gate", "mark")], "in another way"),
        ([move("mark", index=0)], [move("mark", index=2)], "another order"),
        ([resize(right=1)], [resize(right=2)], "ours is 9×6, theirs 10×6"),
        ([resize(bottom=-1)], [paint(2, 5, 4)], "cut off a part"),
        ([resize(right=-1)], [add(Marker, "new", position=(240.0, 48.0))], "cut off a part"),
        ([paint(1, 4, 1)], [change("start", position=(48.0, 144.0))], "make an error"),
        ([change("", tile_size=16)], [change("", tile_size=8)], "another size"),
    ],
)
def test_edits_that_contradict_each_other_conflict_and_theirs_or_ours_can_be_had_back(ours, theirs, cause):
    for mine, yours in ((ours, theirs), (theirs, ours)):
        merged = merge_edits(ROOM, mine, yours)
        assert len(merged.conflicts) == 1
        assert mine is theirs or cause in merged.conflicts[0].cause
        for side, own in ((OURS, mine), (THEIRS, yours)):
            result = load(taking(merged, side))
            expected = load(edited(ROOM, *own))
            if "cut off" not in cause:
                assert taking(merged, side) == edited(ROOM, *own)
            assert result.root.size == expected.root.size


def test_taking_a_deletion_drops_only_the_link_to_what_was_deleted():
    counts = Link("opened", "", "set", variable="keys", to="1")
    variables = "[keys]\n"
    merged = merge_edits(ROOM, [delete("gate")], [change("chest", links=(OPENS_GATE, counts))], variables=variables)
    assert load(taking(merged, OURS)).node("chest").links == (counts,)


def test_a_node_that_one_side_reparents_and_the_other_moves_ends_where_it_was_moved_to():
    base = edited(ROOM, add(Group, "far", position=(32.0, 32.0)))
    ours = [move("gate", "far"), change("gate", position=(144.0, 80.0))]
    gate = load(clean(merge_edits(base, ours, [change("gate", position=(112.0, 112.0))]))).node("gate")
    assert (gate.parent.id, gate.origin) == ("far", (112, 112))


def test_a_node_of_another_type_does_not_take_the_other_sides_edits():
    merged = merge(ROOM, ROOM.replace('"Gate"', '"Marker"'), edited(ROOM, change("gate", locked=True)))
    assert [conflict.subject for conflict in merged.conflicts] == ["gate (Marker)"]


def test_two_large_blockers_that_come_to_overlap_conflict():
    tables = {"blockers": '[pie]\nsits = "cell"\nsize = [2, 2]\nharmed_by = ["beside"]\n'}
    base = edited(board_text("\n".join([". . . . . ."] * 6), node_text("goal", "ScoreGoal")), add(BlockerLayer, "pots"))
    ours, theirs = (
        [paint(0, 0, "1", "pots"), paint(1, 1, "pie", "pots")],
        [paint(2, 2, "pie", "pots"), paint(5, 5, "1", "pots")],
    )
    merged = merge_edits(base, ours, theirs, **tables)
    assert len(merged.conflicts) == 1
    assert load(taking(merged, OURS)).node("pots").marked() == {(0, 0): "1", (1, 1): "pie", (5, 5): "1"}
    assert load(taking(merged, THEIRS)).node("pots").marked() == {(0, 0): "1", (2, 2): "pie", (5, 5): "1"}


def test_a_warning_that_neither_side_had_is_noted():
    merged = merge_edits(BOARD, [paint(1, 0, "r", None)], [paint(2, 0, "r", None)])
    assert clean(merged)
    assert "resolves before the first move" in merged.notes[0]


def test_tilesets_that_both_sides_add_to_a_layer_each_keep_their_tiles():
    base = world_text("... ... ...")
    ours, theirs = ([change("walls", tilesets=(name,)), paint(x, 0, 5)] for x, name in enumerate((PUEBLO, TERRAIN)))
    layer = load(clean(merge_edits(base, ours, theirs))).node("walls")
    assert (layer.tilesets, layer.tiles[0].tolist()) == ((PUEBLO, TERRAIN), [5, tile_code(5, 1), 0])


def test_a_tileset_that_one_side_takes_out_stays_for_what_the_other_painted():
    merged = merge_edits(TWO_SETS, [change("walls", tilesets=(PUEBLO,))], [paint(2, 4, tile_code(6, 1))])
    layer = load(clean(merged)).node("walls")
    assert (layer.tilesets, layer.tiles[4, 1:3].tolist()) == ((PUEBLO, TERRAIN), [0, tile_code(6, 1)])
    assert TERRAIN in merged.notes[0]


def test_a_resize_that_nothing_locates_is_noted_or_is_a_conflict():
    blank = board_text(". . .\n. . .\n. . .", node_text("goal", "ScoreGoal"))
    merged = merge_edits(blank, [resize(left=1)], [paint(0, 0, "r", None)])
    assert load(clean(merged)).root.grid[0].tolist() == ["r", ".", ".", "."]
    assert "little shows at which edges" in merged.notes[0]
    marked = edited(blank, paint(1, 1, "g", None))
    assert merge_edits(marked, [resize(left=1), paint(1, 1, "g", None)], [paint(0, 0, "r", None)]).conflicts


def test_erasing_at_an_edge_is_not_taken_for_a_resize():
    base = board_text("r . .\n. . .\n. . .", node_text("goal", "ScoreGoal"))
    assert load(clean(merge_edits(base, [paint(0, 0, ".", None)], [paint(2, 2, "g", None)]))).root.grid[2, 2] == "g"


UNKNOWN = (
    ROOM + node_text("crank", "Crank", position=[80, 80], turns=1, drives="gate") + "teeth = '''\n0: a a\n1: a a\n'''\n"
)


def test_nodes_of_unknown_types_merge_by_key_and_by_cell():
    ours = UNKNOWN.replace("turns = 1", "turns = 2").replace("0: a a", "0: b a")
    theirs = UNKNOWN.replace("[80, 80]", "[80, 112]").replace("0: a a", "0: a c")
    expected = (
        "type = \"Crank\"\nposition = [80, 112]\nturns = 2\ndrives = \"gate\"\nteeth = '''\n0: b c\n1: a a\n'''\n"
    )
    assert clean(merge(UNKNOWN, ours, theirs)).endswith(expected)


def test_an_unknown_node_follows_a_resize_and_holds_on_to_what_it_names():
    crank = node_text("crank", "Crank", position=[80, 80], drives="gate")
    assert "position = [112, 80]" in clean(merge(ROOM, edited(ROOM, resize(left=1)), ROOM + crank))
    assert "needs it" in merge(ROOM, edited(ROOM, delete("gate")), ROOM + crank).conflicts[0].cause
    assert "unknown sort" in merge(ROOM, edited(ROOM, resize(left=1)), UNKNOWN).conflicts[0].cause


def test_a_scene_of_an_unknown_kind_merges():
    base = "format = 1\ntype = \"Maze\"\ngrid = '''\n0: . .\n1: . .\n'''\n"
    assert clean(merge(base, base.replace("0: . .", "0: # ."), base.replace("0: . .", "0: . @"))) == base.replace(
        "0: . .", "0: # @"
    )


def test_overrides_of_one_instance_merge_and_conflict_with_its_deletion():
    prefab = 'format = 1\ntype = "Group"\n' + node_text("chest", "Chest") + node_text("gate", "Gate")
    project = Project(Overlay(project_of("").files, {"vault.scene.toml": prefab.encode()}))
    base = ROOM + '\n[nodes.vault]\ninstance = "vault.scene.toml"\nposition = [80, 80]\n'

    def merged(*sides):
        return merge_versions(ProjectFile(project, SCENE), *(Version(text.encode(), SCENE) for text in (base, *sides)))

    key, name = '\n[nodes."vault/chest"]\nkey = "llave_oro"\n', '\n[nodes."vault/chest"]\nlocked = true\n'
    assert clean(merged(base + key, base + name)).endswith('[nodes."vault/chest"]\nlocked = true\nkey = "llave_oro"\n')
    contested = merged(ROOM, base + key)
    assert (taking(contested, OURS), taking(contested, THEIRS)) == (
        edited(ROOM),
        edited(ROOM) + base[len(ROOM) :] + key,
    )


def test_a_typed_scene_keeps_its_comments_and_its_line_ends():
    base = ROOM.replace("[nodes.gate]", "# the way out\n[nodes.gate]")
    ours = base.replace("[48, 48]", "[48, 80]  # by the door").replace("\n", "\r\n")
    result = clean(merge(base, ours, base.replace("[80, 144]", "[80, 112]")))
    assert "# the way out\r\n[nodes.gate]" in result
    assert "position = [48, 80]  # by the door\r\n" in result


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [(ROOM[:-4], "Theirs cannot be read: line"), ("", "Theirs deleted"), (BOARD, "another kind of scene")],
)
def test_a_side_that_cannot_be_merged_is_offered_whole(theirs, cause):
    merged = merge(ROOM, edited(ROOM, paint(1, 1, 2)), theirs)
    assert cause in merged.conflicts[0].cause
    assert taking(merged, THEIRS) == theirs


@pytest.mark.parametrize("base", [None, "", "<<<<<<< ours\n"])
def test_without_a_base_each_difference_is_a_conflict(base):
    merged = merge(base, edited(ROOM, paint(1, 1, 2)), edited(ROOM, delete("mark")))
    assert [conflict.subject for conflict in merged.conflicts] == ["walls (TileLayer)", "mark (Marker)"]


def test_rows_that_are_added_below_a_full_field_do_not_move_it():
    base = field_text(full_rows(4), rows=8)
    assert load(clean(merge_edits(base, [change("", rows=10)], [paint(0, 0, "r", None)]))).root.grid[0, 0] == "r"
