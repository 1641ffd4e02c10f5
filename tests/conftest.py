import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["OFRENDA_LANGUAGE"] = "en"
os.environ["OFRENDA_SOUND"] = "off"

from ofrenda.i18n import choose_language

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or changes the real user's settings and documents."""
    monkeypatch.setenv("OFRENDA_LANGUAGE", "en")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home/.config"))
    monkeypatch.delenv("XDG_DOCUMENTS_DIR", raising=False)
    yield tmp_path / "home"
    choose_language(None)


@pytest.fixture
def spanish():
    choose_language("es")
