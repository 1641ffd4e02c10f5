"""An exception in a plug-in is traced to the plug-in's own line."""

import sys
from importlib.metadata import EntryPoint

import pytest

from ofrenda import extensions
from ofrenda.cli.common import report_internal_error
from ofrenda.faults import PLUGIN_PACKAGES


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads source text as the plug-in `torch_node`, and returns the warnings."""

    def load(source):
        (tmp_path / "torch_node.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(extensions, "entry_points", lambda group: [EntryPoint("torch", "torch_node", group)])
        return [warning.message for warning in extensions.load_entry_points("any")]

    yield load
    sys.modules.pop("torch_node", None)
    PLUGIN_PACKAGES.discard("torch_node")


def test_a_failure_to_load_names_the_line_and_the_cause_in_words(load):
    (warning,) = load("from ofrenda.plugins import add_picture\nadd_picture('props/torch', '<svg')")
    assert "props/torch:1: error: This is not an SVG image" in warning
    assert warning.endswith("torch_node.py:2)")


def test_ofrenda_takes_the_blame_only_for_its_own_faults(load, capsys):
    assert load("def light():\n    return flame") == []
    with pytest.raises(NameError) as raised:
        sys.modules["torch_node"].light()
    report_internal_error(raised.value)
    said = capsys.readouterr().err
    assert "A plug-in failed: NameError" in said
    assert "torch_node.py:2" in said
    report_internal_error(KeyError("ours"))
    assert "Internal error in Ofrenda: KeyError('ours')." in capsys.readouterr().err
