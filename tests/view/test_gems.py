import pytest

from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.bubbles.view.pieces import draw_gem
from ofrenda.theme.art import Art


class Stamps(list):
    """Stands in for a `SpriteBatch`, and keeps what it is given."""

    side = 48

    def draw(self, picture, *placing, **more):
        self.append(picture)


@pytest.mark.parametrize(("token", "stars"), [("r1", 1), ("r3", 3)])
def test_a_gem_has_one_star_or_three_and_specks_round_it(qapp, monkeypatch, token, stars):
    art = Art.builtin()
    draw_gem(stamps := Stamps(), art, token, Vec2(), 0)  # what it caches is then made of real pictures
    stamps.clear()
    monkeypatch.setattr(art, "image", lambda name, *size: name)
    draw_gem(stamps, art, token, Vec2(), 0)
    names = [picture for picture in stamps if isinstance(picture, str)]
    assert names.count("bubbles/star") == stars
    assert "particles/spark" in names
