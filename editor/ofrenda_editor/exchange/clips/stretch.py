"""Naming a stretch of a replay: by ticks, by time, from its end, or by level."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.run import Leave, load_level_cached
from ofrenda.i18n import tr, trn
from ofrenda.replay.data import ReplayData
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda.scene.references import suggestion
from ofrenda.scene.scene import scene_stem

_MOMENT = re.compile(r"(-?)(?:([0-9]{1,9})|([0-9]{1,6}(?:\.[0-9]{1,6})?)s|([0-9]{1,4}):([0-5][0-9](?:\.[0-9]{1,6})?))")


class Stretch(NamedTuple):
    """The ticks from `start` up to, and without, `end`."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


class Visit(NamedTuple):
    """One stay in a level, with all its attempts."""

    scene: str
    title: str
    stretch: Stretch


def parse_moment(text: str) -> int:
    """In ticks; negative if it counts from the end. Raises `ValueError` with a message for the user."""
    if not (found := _MOMENT.fullmatch(text.strip())):
        raise ValueError(tr("Give a tick or a time, as in 1800, 30s or 1:30. With a minus, it counts from the end."))
    sign, ticks, seconds, minutes, rest = found.groups()
    count = int(ticks) if ticks else round((60 * int(minutes or 0) + float(seconds or rest)) * TICKS_PER_SECOND)
    return -count if sign else count


def narrowed(whole: Stretch, start: int | None, end: int | None, label: object) -> Stretch:
    """The part of `whole` between two moments, which count from its start or, if negative, from its end."""

    def tick(moment: int) -> int:
        return whole.start + moment if moment >= 0 else max(whole.start, whole.end + moment)

    first, last = tick(start or 0), whole.end if end is None else min(tick(end), whole.end)
    if first > whole.end:
        message = tr("Tick {tick} is past the end, at tick {end}.", tick=start, end=whole.length)
        raise OfrendaError.at(label, message)
    if first > last:
        raise OfrendaError.at(label, tr("The stretch ends at tick {end}, before it begins.", end=last - whole.start))
    return Stretch(first, last)


def list_visits(project: Project, data: ReplayData, scenes: Iterable[tuple[int, str]], length: int) -> list[Visit]:
    """`scenes` has the scene in play after so many ticks, at least whenever it has changed.

    A visit includes the step through an exit, but not a `leave`: that shows only the level which waited.
    """
    entries: list[tuple[int, str]] = []
    for ticks, scene in scenes:
        if not entries or entries[-1][1] != scene:
            entries.append((ticks, scene))
    visits = []
    for (start, scene), (end, following) in pairwise([*entries, (length, "")]):
        if following and Leave() in data.input_log.inputs.get(end - 1, ()):
            end -= 1
        visits.append(Visit(scene, load_level_cached(project, scene).display_title, Stretch(start, end)))
    return visits


def find_visit(visits: Sequence[Visit], name: str, label: object) -> Visit:
    """`name` is a level's file or title. `NAME:2` is the second visit to it, and `NAME:-1` the last."""

    def named(name: str) -> list[Visit]:
        wanted = name.replace("\\", "/").casefold()
        return [
            visit
            for visit in visits
            if wanted == visit.title.casefold() or scene_stem(wanted) == scene_stem(visit.scene).casefold()
            if "/" not in wanted or wanted == visit.title.casefold() or wanted.endswith(visit.scene.casefold())
        ]

    number = 1
    if not named(name) and (found := re.fullmatch(r"(.+):(-?[1-9][0-9]{0,5})", name)):
        name, number = found[1], int(found[2])
    if not (matching := named(name)):
        known = list(dict.fromkeys(scene_stem(visit.scene) for visit in visits))
        message = tr("The run never enters `{name}`. It enters: {known}.", name=excerpt(name), known=", ".join(known))
        raise OfrendaError.at(label, message + suggestion(name, known))
    if abs(number) > len(matching):
        message = trn(
            "The run has only {n} visit to `{name}`.",
            "The run has only {n} visits to `{name}`.",
            len(matching),
            name=name,
        )
        raise OfrendaError.at(label, message)
    return matching[number - 1 if number > 0 else number]
