import pytest

from ofrenda.audio.output import audio
from tests.player.support import GameWindow, show
from tests.support import SCENE, project_of


@pytest.fixture
def play(qtbot):
    windows = []  # qtbot holds them weakly, and one that is collected while it paints crashes

    def open_window(scene, project=None):
        window = GameWindow(project or project_of(scene), scene if project else SCENE, seed=1)
        qtbot.addWidget(window)
        windows.append(window)
        show(window)
        window.game.pause()  # the tests move the clock
        return window

    yield open_window
    windows.clear()


@pytest.fixture
def heard(monkeypatch):
    sounds = []
    monkeypatch.setattr(audio(), "play", sounds.append)
    return sounds
