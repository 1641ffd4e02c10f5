"""Plain pictures, which take the place of the sample's in a game that shows only its own art."""

from ofrenda.theme.sprite import PictureFile

_SPECKS = {"bone": "#e8e8e8", "petal": "#ffffff", "spark": "#ffe066", "flame": "#ff8a30", "smoke": "#a8a8b0"}


def _drawing(name: str, shapes: str) -> PictureFile:
    return PictureFile(name, f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{shapes}</svg>'.encode(), True)


PLAIN_PICTURES = (
    _drawing("backdrop", '<path d="M0 0h8v8H0z" fill="#15131c"/>'),
    _drawing("logo", ""),
    *(_drawing(f"particles/{name}", f'<path d="M2 2h4v4H2z" fill="{color}"/>') for name, color in _SPECKS.items()),
)
