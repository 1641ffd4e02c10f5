"""A stretch of a replay as a PNG, a GIF or an MP4 file."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.replay.steps import Steps
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.storage import replacing
from ofrenda_editor.exchange.clips.filming import film_steps, still_steps
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import ReplaySurvey
from ofrenda_editor.progress import Progress

SMALLEST_SIDE, LARGEST_SIDE = 160, 3840

_TICKET_MEGABYTES = 10
"""What most trackers take as an attachment."""


class PictureFormat(NamedTuple):
    """A kind of picture file, with the size and the frame rate that suit a ticket."""

    size: tuple[int, int]
    rate: int = 0
    """Frames a second; 0 for a still."""
    highest_rate: int = 0
    writer: str = ""
    """A context manager that takes the file, the size and the rate, and gives a function that adds a frame."""
    library: str = ""
    """What it needs of the extra `video`."""


PICTURE_FORMATS = {
    # Browsers slow a GIF down whose frames last less than a fiftieth of a second.
    ".gif": PictureFormat((768, 432), 12, 50, f"{__package__}.gif:writing_gif"),
    ".mp4": PictureFormat((1280, 720), 30, 60, f"{__package__}.mp4:writing_mp4", "av"),
    ".png": PictureFormat((1280, 720)),
}


def picture_format(file: Path, size: tuple[int, int] | None = None, rate: int | None = None) -> PictureFormat:
    """The format that the name of `file` asks for. Raises `OfrendaError` if that cannot be written."""
    if not (chosen := PICTURE_FORMATS.get(file.suffix.lower())):
        raise OfrendaError.at(file, tr("The picture's name must end in .png, .gif or .mp4."))
    require_portable_name(file)
    if chosen.library and not find_spec(chosen.library):
        message = tr("An MP4 needs PyAV. Install it with: pip install 'ofrenda[video]'. A GIF needs nothing more.")
        raise OfrendaError.at(file, message)
    width, height = size or chosen.size
    if not chosen.rate:
        return chosen._replace(size=(width, height))
    if rate and rate > chosen.highest_rate:
        message = tr("This format shows at most {limit} frames a second.", limit=chosen.highest_rate)
        raise OfrendaError.at(file, message)
    return chosen._replace(size=(width - width % 2, height - height % 2), rate=rate or chosen.rate)


def picture_steps(
    survey: ReplaySurvey, stretch: Stretch, file: Path, format: PictureFormat, on_progress: Progress
) -> Steps[list[Diagnostic]]:
    """A still shows the end of the stretch. Steps that are closed early leave no file. Returns any warnings."""
    with replacing(file) as output:
        if format.rate:
            with resolve_name(format.writer)(output, format.size, format.rate) as add_frame:
                yield from film_steps(survey, stretch, format.size, format.rate, add_frame, on_progress)
        else:
            (yield from still_steps(survey, stretch.end, format.size)).save(output, "PNG")
    return list(_size_warnings(file))


def _size_warnings(file: Path) -> Iterator[Diagnostic]:
    if (megabytes := file.stat().st_size / 1e6) > _TICKET_MEGABYTES:
        message = tr(
            "It takes {size} MB, and many trackers refuse more than {limit}. Try a shorter stretch, a smaller size, "
            "fewer frames a second, or an MP4.",
            size=round(megabytes),
            limit=_TICKET_MEGABYTES,
        )
        yield Diagnostic.in_file(str(file), message, severity="warning")
