import os
import sys
from functools import partialmethod
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from PIL import Image

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["OFRENDA_LANGUAGE"] = "en"
os.environ["OFRENDA_SOUND"] = "off"
if sys.platform == "win32":
    os.environ["QT_QPA_FONTDIR"] = os.path.expandvars(r"%WINDIR%\Fonts")  # off screen, Qt looks nowhere else
    Path.write_text = partialmethod(Path.write_text, newline="\n")  # a test's files have the bytes that it shows

from ofrenda.i18n import choose_language
from ofrenda.platforms.qt.application import use_desktop
from ofrenda.theme.skin import Skin, use_skin
from ofrenda.view.devices import HAND
from ofrenda_editor.extensions import load_editor_plugins

load_editor_plugins()

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_WINDOWS_FOLDERS = {
    "USERPROFILE": "",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA": "AppData",
    "WIN_PD_OVERRIDE_PERSONAL": "Documents",
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or changes the real user's settings and documents."""
    monkeypatch.setenv("OFRENDA_LANGUAGE", "en")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home/.config"))
    for variable in ("XDG_DOCUMENTS_DIR", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(variable, raising=False)
    for variable, folder in _WINDOWS_FOLDERS.items():
        monkeypatch.setenv(variable, str(tmp_path / "home" / folder))
    yield tmp_path / "home"
    choose_language(None)
    HAND.device = "keys"
    use_skin(Skin())


@pytest.fixture(scope="session")
def qapp(qapp):
    use_desktop()
    return qapp


@pytest.fixture
def spanish():
    choose_language("es")


@pytest.fixture
def source(tmp_path):
    """Writes a file into a folder that holds `Sheet.png`: a red, a green and a blue tile of 8×8."""
    folder = tmp_path / "source"
    folder.mkdir()
    sheet = Image.new("RGB", (24, 8))
    for index, color in enumerate(("red", "lime", "blue")):
        sheet.paste(color, (index * 8, 0, index * 8 + 8, 8))
    sheet.save(folder / "Sheet.png")

    def write(name, content):
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return write


def pytest_collection_modifyitems(items):
    """The longest test goes first, so that one core is not left to finish it alone."""
    items.sort(key=lambda item: item.path.name != "test_monkey.py")
