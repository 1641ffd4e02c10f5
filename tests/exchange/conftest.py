import pytest

from tests.exchange.support import Imported


@pytest.fixture
def import_files(tmp_path):
    return lambda *sources, **options: Imported(tmp_path / "game", *sources, **options)
