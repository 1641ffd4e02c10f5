"""The registry matches subclasses, and tells of what a plug-in replaces."""

from dataclasses import is_dataclass
from importlib.metadata import EntryPoint

import pytest

from ofrenda import extensions
from ofrenda.kinds.board.kind import BOARD
from ofrenda.level_kind import drawing_of, kind_of
from ofrenda.registry import Registry
from ofrenda_editor.editor_kind import EDITOR_KINDS, PANELS, ROW_PREVIEWS, editor_for
from ofrenda_editor.lazy import Lazy
from tests.support import ONE_SWAP, board_text, project_of

COLORS = Registry("Colors")


def add_blue():
    COLORS.add("blue", object())


def replace_red():
    COLORS.add("red", object())


def fail():
    raise RuntimeError("no paint")


@pytest.mark.parametrize(
    ("function", "warnings"),
    [
        (add_blue, []),
        (replace_red, ["The plug-in replaces `red`, in: Colors."]),
        (fail, ["The plug-in failed to load: RuntimeError('no paint')"]),
    ],
)
def test_a_plug_in_that_replaces_something_or_fails_is_a_warning(monkeypatch, function, warnings):
    COLORS.clear()
    COLORS.add("red", object())
    monkeypatch.setattr(EntryPoint, "load", lambda entry: function)
    monkeypatch.setattr(extensions, "entry_points", lambda group: [EntryPoint("paints", "paints:register", group)])
    assert [(each.file, each.message) for each in extensions.load_entry_points("any")] == [
        ("paints", message) for message in warnings
    ]


def test_a_subclass_of_a_root_node_belongs_to_its_kind(qapp):
    class TimedBoard(BOARD.root):
        pass

    root, project = TimedBoard.starter(), project_of(board_text(ONE_SWAP))
    assert kind_of(root) is BOARD
    assert editor_for(root) == editor_for(BOARD.root.starter())
    assert drawing_of(root, project).to_image(40, 40).pixels().any()


def lazy_names(value):
    if isinstance(value, Lazy):
        yield value
    elif is_dataclass(value) and not isinstance(value, type):
        yield from lazy_names(vars(value))
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from lazy_names(each)


def test_every_name_that_a_descriptor_imports_lazily_exists():
    names = list(lazy_names([EDITOR_KINDS, PANELS, ROW_PREVIEWS]))
    assert len(names) > 10
    for name in names:
        name.load()
