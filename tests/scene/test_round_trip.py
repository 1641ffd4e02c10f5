"""Whatever values and ids the editor can hold, the scene that it saves opens again, the same."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ofrenda.kinds.board.model.tokens import Piece, PieceToken, PieceTokens, parse_piece
from ofrenda.scene.node import NODE_TYPES
from ofrenda.scene.properties import BadValue, Choice, Data, Flag, Integer, ListOf, Number, Point, Size
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from tests.support import NO_SWAP, SCENE, board_text, node_text, project_of

AWKWARD = ["'''", '"""', "\\", "\n", "\r", "\n<<<<<<< ", "\n=======\n", "= '''\n", "[nodes.", "#", "%20", "–", " ", "r"]
AWKWARD += ["\0", "\x1a", "\x7f", "\x85", "\xa0", "\u2028", "\ufeff", "ñ", "/", ".", ":", "format"]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), min_size=1, max_size=4).map("".join)
plain_data = st.recursive(
    texts | st.booleans() | st.integers() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
BUILT_IN = sorted(name for name, kind in NODE_TYPES.items() if kind.__module__.startswith("ofrenda."))


def entries(declared):
    """What a field might be given for this property."""
    match declared:
        case Flag():
            return st.booleans()
        case Integer():
            return st.integers(declared.low, declared.high)
        case Number():
            return st.floats(declared.low, declared.high)
        case Point():
            return st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=2)
        case Size():
            return st.lists(st.integers(declared.low, min(declared.high, 99)), min_size=2, max_size=2)
        case Choice():
            return st.sampled_from(sorted(declared.options))
        case ListOf():
            return st.lists(entries(declared.item), max_size=2)
        case Data():
            return st.dictionaries(texts, plain_data, max_size=2)
        case PieceToken() | PieceTokens():
            return texts.map(lambda id: Piece(0, id).token)
    return texts | st.dictionaries(texts, texts, max_size=2)


def reopened(scene):
    return project_of(write_scene(scene)).load_scene(SCENE)


@pytest.mark.parametrize("type_name", BUILT_IN)
@settings(max_examples=6, phases=[Phase.generate])
@given(st.data())
def test_a_node_with_any_values_opens_as_it_was_saved(type_name, data):
    kind = NODE_TYPES[type_name]
    root = node = NODE_TYPES[type_name if kind.only_root else kind.root_type or "World"].starter()
    if not kind.only_root:
        node = root.add(kind("node"))
    scene = Scene(root, SCENE)
    node.name = data.draw(texts)
    for key, declared in kind.properties.items():
        if node is root and key == root.extent_key:  # changed only by resizing, together with the grids
            continue
        with suppress(BadValue):  # the field refuses it too
            for change in node.changes_for(key, declared.read(data.draw(entries(declared)))):
                change.node.put(change.key, change.value)
    again = reopened(scene)
    assert write_scene(again) == write_scene(scene)
    assert (again.node(node.id).name, again.node(node.id).write()) == (node.name, node.write())


@given(texts)
def test_a_special_with_any_id_can_be_painted_spawned_and_scripted(id):
    piece = Piece(2, id)
    scene = project_of(board_text(NO_SWAP, node_text("a", "Spawner") + node_text("b", "Refills"))).load_scene(SCENE)
    np.fill_diagonal(scene.root.grid, piece.token)
    scene.node("a").piece, scene.node("b").pieces = piece.token, f"r {piece.token} g"
    again = reopened(scene)
    tokens = [*again.root.grid.diagonal(), again.node("a").piece, again.node("b").pieces.split()[1]]
    assert set(map(parse_piece, tokens)) == {piece}
