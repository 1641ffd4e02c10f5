import pytest

from ofrenda_editor.extensions import load_editor_plugins


@pytest.fixture(autouse=True)
def _kinds():
    load_editor_plugins()
