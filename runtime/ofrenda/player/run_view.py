"""A run on screen, through the presenter of whichever level it holds. The player and the Replay panel share it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ofrenda.game.run import Returned, Run
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.level_kind import presenter_of
from ofrenda.rules.events import Event
from ofrenda.view.hud import hud_area, hud_scale


class RunView:
    """Keeps a presenter for the level that a run is in."""

    def __init__(self, run: Run) -> None:
        self._present(run)

    def _present(self, run: Run) -> None:
        presenter = presenter_of(run.node, run.level, run.project)
        presenter.transcript = run.transcript
        self.run, self.level, self.presenter = run, run.level, presenter

    def follow(self, run: Run, events: Sequence[Event] = ()) -> bool:
        """Show `run`, in which `events` have just happened. Returns whether it holds another level than before."""
        changed = run.level is not self.level
        if changed:
            self._present(run)
        self.presenter.transcript = run.transcript
        # A level that has just been left told what it had to; one that is returned to tells of its reward.
        if events and (not changed or isinstance(events[0], Returned)):
            self.presenter.show(events[1:] if changed else events)
        return changed


@contextmanager
def hud_space(canvas: Canvas, window: Vec2) -> Iterator[Rect]:
    """Scales the canvas for the heads-up display, and gives the window's area at that scale."""
    with canvas.saved():
        canvas.scale(hud_scale(window))
        yield hud_area(window)
