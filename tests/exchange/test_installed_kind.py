"""A kind of level that Ofrenda does not know brings its own importer and export format."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda_editor.cli import main
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.exchange.importing.base import Importer
from ofrenda_editor.exchange_formats import ExchangeFormats, SceneFormat
from ofrenda_editor.lazy import Lazy
from tests.exchange.support import Imported


class SizeImporter(Importer):
    """Reads `size 20 14`."""

    def add_text(self, path, text):
        if not text.startswith("size "):
            return False
        self.draft.add_scene("maps", path.stem, Campaign(size=tuple(map(int, text.split()[1:]))))
        return True


def write_size(root, project, file, rasterise):
    return {file.name: "size {} {}".format(*root.size).encode()}


@pytest.fixture(autouse=True)
def size_format(monkeypatch):
    """Campaigns have no formats of their own, so they stand in for an installed kind."""
    formats = ExchangeFormats(
        importer=Lazy(f"{__name__}:SizeImporter"),
        scene_formats={".size": SceneFormat("Size", Lazy(f"{__name__}:write_size"))},
    )
    monkeypatch.setitem(EDITOR_KINDS, Campaign, replace(EDITOR_KINDS[Campaign], exchange=formats))


def test_the_commands_import_and_export_a_kinds_own_format(source, tmp_path):
    project, output = tmp_path / "project", tmp_path / "out.size"
    imported = CliRunner().invoke(main, ["import", str(source("town.size", "size 20 14")), "--into", str(project)])
    assert imported.exit_code == 0, imported.output
    CliRunner().invoke(main, ["export", str(project / "maps/town.scene.toml"), "-o", str(output)])
    assert output.read_text() == "size 20 14"


def test_other_files_still_reach_their_importer_and_cannot_be_written_in_that_format(source, tmp_path):
    board = Imported(tmp_path / "project", source("board.csv", "r,g,b\ng,b,r\nb,r,g\n"))
    assert board.level.type_name == "MatchBoard"
    with pytest.raises(OfrendaError, match="Only a Campaign can be written as"):
        board.export(tmp_path / "out.size")
    assert not (tmp_path / "out.size").exists()
