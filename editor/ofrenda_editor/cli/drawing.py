"""Starting Qt for the commands that draw, and open no window."""

from ofrenda.platforms.qt.display import require_qt


def start_drawing() -> None:
    """Call it before importing anything that needs Qt. Raises `OfrendaError` if Qt's libraries do not load."""
    require_qt()
    from ofrenda.platforms.qt.application import application

    application(windowless=True)
