import pytest
from PySide6.QtCore import QPointF

from ofrenda.view import art
from ofrenda.view.bubbles.pieces import stamp_gem


class Stamps(list):
    """Stands in for a `Stamper`, and keeps what it is given."""

    side = 48

    def stamp(self, picture, *placing, **more):
        self.append(picture)


@pytest.mark.parametrize(("token", "stars"), [("r1", 1), ("r3", 3)])
def test_a_gem_has_one_star_or_three_and_specks_round_it(qapp, monkeypatch, token, stars):
    stamp_gem(stamps := Stamps(), token, QPointF(), 0)  # what it caches is then made of real pictures
    stamps.clear()
    monkeypatch.setattr(art, "pixmap", lambda name, *size: name)
    stamp_gem(stamps, token, QPointF(), 0)
    names = [picture for picture in stamps if isinstance(picture, str)]
    assert names.count("bubbles/star") == stars
    assert "particles/spark" in names
