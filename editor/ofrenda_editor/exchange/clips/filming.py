"""Drawing a stretch of a replay as the player saw it, with no window and no sound."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PIL import Image

from ofrenda.audio.output import AudioOutput, audio, use_audio
from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import tr
from ofrenda.player.run_view import RunView, hud_space
from ofrenda.replay.steps import Steps
from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda.theme.palette import INK
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import Cursor, ReplaySurvey
from ofrenda_editor.exchange.images import to_pillow
from ofrenda_editor.progress import Progress

_CAPTION_HEIGHT = 20
_NOTE_TICKS = 3 * TICKS_PER_SECOND
_LEAD_IN_TICKS = 2 * TICKS_PER_SECOND
"""A still is drawn after this much play, so that it has the message that was on screen."""
_SHORTEST_ENDING = TICKS_PER_SECOND
_LONGEST_ENDING = 30 * TICKS_PER_SECOND


class _Viewer:
    """Watches a run from where a cursor stands, and draws it above a caption: the time, and the latest note."""

    def __init__(self, survey: ReplaySurvey, cursor: Cursor, size: tuple[int, int]) -> None:
        self._survey = survey
        self._cursor = cursor
        self._size = size
        self._view = RunView(cursor.run)

    @property
    def is_settled(self) -> bool:
        return self._view.presenter.is_settled

    def pass_tick(self, end: int) -> None:
        """Past `end`, only the animations go on."""
        with _silence():
            if self._cursor.ticks < min(end, self._survey.played):
                self._view.follow(self._cursor.run, self._cursor.step())
            self._view.presenter.advance(1 / TICKS_PER_SECOND)

    def draw(self) -> Image.Image:
        width, height = self._size
        zoom = max(1, min(width, height) / 540)
        window = Vec2(width, height - round(_CAPTION_HEIGHT * zoom))
        image, presenter = new_image(width, height, INK), self._view.presenter
        with image.canvas() as canvas:
            presenter.paint_frame(canvas, window, presenter.camera(window))
            with hud_space(canvas, window) as area:
                presenter.paint_hud(canvas, area)
            canvas.translate(0, window.y)
            canvas.scale(zoom)
            self._paint_caption(canvas, Rect(0, 0, width / zoom, _CAPTION_HEIGHT + 1))
        return to_pillow(image)

    def _paint_caption(self, canvas: Canvas, area: Rect) -> None:
        ticks, survey = self._cursor.ticks, self._survey
        canvas.draw_rect(area, skin().panel)
        area = area.adjusted(hud.MARGIN, 0, -hud.MARGIN, -1)
        time = f"{format_ticks(ticks)} · {tr('tick {tick}', tick=ticks)}"
        hud.label(canvas, area, time, hud.SMALLEST_TEXT, skin().text, "left")
        notes = [text for tick, text in survey.data.input_log.notes if 0 <= ticks - tick < _NOTE_TICKS]
        if survey.crash and ticks == survey.played:
            notes.append(tr("The game crashes here."))
        if notes:
            rest = area.adjusted(hud.label_width(time, hud.SMALLEST_TEXT) + hud.MARGIN, 0, 0, 0)
            hud.label(canvas, rest, notes[-1], hud.SMALLEST_TEXT, skin().accent, "left")


@contextmanager
def _silence() -> Iterator[None]:
    output = audio()
    use_audio(AudioOutput())
    try:
        yield
    finally:
        use_audio(output)


def still_steps(survey: ReplaySurvey, ticks: int, size: tuple[int, int]) -> Steps[Image.Image]:
    """The run after that many ticks, once its animations have caught up with it."""
    cursor = yield from survey.seek_steps(max(0, ticks - _LEAD_IN_TICKS))
    viewer = _Viewer(survey, cursor, size)
    for tick in range(_LEAD_IN_TICKS + _LONGEST_ENDING):
        if tick and cursor.ticks >= min(ticks, survey.played) and viewer.is_settled:
            break
        viewer.pass_tick(ticks)
        yield
    return viewer.draw()


def film_steps(
    survey: ReplaySurvey,
    stretch: Stretch,
    size: tuple[int, int],
    rate: int,
    on_frame: Callable[[Image.Image], None],
    on_progress: Progress,
) -> Steps[None]:
    """`rate` frames for each second of play. Where the replay itself ends, what it ends with is given time to show."""
    viewer = _Viewer(survey, (yield from survey.seek_steps(stretch.start)), size)
    is_ending = stretch.end >= survey.played
    shortest = max(1, stretch.length + (_SHORTEST_ENDING if is_ending else 0))
    longest = stretch.length + (_LONGEST_ENDING if is_ending else 0)
    tick = frames = 0
    while tick < shortest or (tick < longest and not viewer.is_settled):
        if tick * rate >= frames * TICKS_PER_SECOND:
            on_frame(viewer.draw())
            frames += 1
            on_progress(tr("Drawing the frames"), min(1, tick / shortest))
        viewer.pass_tick(stretch.end)
        tick += 1
        yield
