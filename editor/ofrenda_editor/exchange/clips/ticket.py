"""The files for a ticket, made in one go: a cut of a replay, a picture of it, or both."""

from dataclasses import dataclass, field
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.replay.checking import Replay
from ofrenda.replay.steps import Steps
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.exchange.clips.pictures import PictureFormat, picture_steps
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import ReplaySurvey, survey_steps
from ofrenda_editor.exchange.clips.trimming import Trimmed, trim_steps
from ofrenda_editor.progress import Progress


@dataclass(frozen=True)
class TicketOrder:
    """What to make, and where."""

    stretch: Stretch
    replay_file: Path | None
    shrink: bool
    picture: tuple[Path, PictureFormat] | None

    @property
    def files(self) -> list[Path]:
        return [file for file in (self.replay_file, self.picture and self.picture[0]) if file]


@dataclass
class Ticket:
    """What came of an order."""

    order: TicketOrder
    trimmed: Trimmed | None = None
    warnings: list[Diagnostic] = field(default_factory=list)


def ticket_steps(
    survey: ReplaySurvey, replay: Replay | None, order: TicketOrder, on_progress: Progress
) -> Steps[Ticket]:
    """With a cut, the picture is of that, so that their ticks agree. Steps that are closed early write nothing."""
    ticket, stretch = Ticket(order), order.stretch
    if order.replay_file:
        ticket.trimmed = yield from trim_steps(survey, stretch, replay, on_progress, shrink=order.shrink)
        ticket.warnings += ticket.trimmed.warnings
    else:
        ticket.warnings += survey.warnings(stretch)
    if order.picture:
        if ticket.trimmed:
            survey = yield from survey_steps(survey.project, ticket.trimmed.cut.data, on_progress)
            stretch = survey.whole
        ticket.warnings += yield from picture_steps(survey, stretch, *order.picture, on_progress)
    if order.replay_file and ticket.trimmed:
        write_atomically(order.replay_file, ticket.trimmed.contents)
    return ticket
