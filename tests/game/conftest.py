import pytest

from ofrenda.game.opening import open_path
from tests.game.support import write_game


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game")


@pytest.fixture
def project(game):
    return open_path(game).project
