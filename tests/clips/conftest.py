import pytest

from tests.game.support import write_game


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "trip")
