"""The pages of the journal: the objectives, and what was said."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, bold, with_opacity
from ofrenda.graphics.text import draw_line, font_metrics, wrapped
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.nodes.dialogue import Reply, Speech
from ofrenda.kinds.world.nodes.objective import Objective
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.view.book.page import BookPage
from ofrenda.kinds.world.view.objective_plate import objective_words, paint_badge
from ofrenda.kinds.world.view.touch_buttons import ON_SCREEN
from ofrenda.kinds.world.view.widgets import Target
from ofrenda.rules.travel import Transcript
from ofrenda.scene.project import scene_with_key
from ofrenda.theme.art import Art
from ofrenda.theme.skin import skin
from ofrenda.theme.sprite import Picture
from ofrenda.view import hud
from ofrenda.view.bindings import with_key_names
from ofrenda.view.hud import MARGIN

_NARROW = 500


class Entry(NamedTuple):
    """A paragraph of the journal."""

    text: str
    color: Color
    is_heading: bool = False
    picture: Picture = ""
    badge: Literal["", "open", "done"] = ""


class JournalPage(BookPage):
    """A column of entries that scrolls."""

    button = "journal"

    def __init__(self, art: Art, level: WorldLevel) -> None:
        super().__init__()
        self._art, self._level = art, level

    @abstractmethod
    def entries(self) -> Iterator[Entry]: ...

    def paint(self, canvas: Canvas, area: Rect, targets: list[Target]) -> None:
        size = 15 if area.width < _NARROW or area.height < 300 else 18
        font, indent = bold(size), 2.5 * size
        pitch, width = font_metrics(font).height, area.width - indent - 3 * MARGIN
        rows: list[tuple[Entry, float, tuple[str, ...]]] = []
        height = 0.0
        for entry in self.entries():
            height += size * (0.9 if entry.is_heading and rows else 0.5)
            rows.append((entry, height, lines := wrapped(entry.text, font, width)))
            height += len(lines) * pitch
        self._fit(Vec2(0, height + MARGIN), area.size)
        with canvas.saved():
            canvas.clip(area)
            for entry, top, lines in rows:
                first = Rect(area.x + MARGIN + indent, area.y + top - self.scroll.y, width, pitch)
                if first.bottom > area.y and first.y < area.bottom:
                    self._paint_picture(canvas, Vec2(area.x + MARGIN + size, first.center.y), size, entry)
                for index, line in enumerate(lines):
                    if (place := first.translated((0, index * pitch))).intersects(area):
                        draw_line(canvas, place, line, font, entry.color, "left")
        self._paint_scroll_bar(canvas, area)

    def _paint_picture(self, canvas: Canvas, centre: Vec2, size: float, entry: Entry) -> None:
        if entry.picture:
            hud.picture(canvas, self._art, Rect.around(centre, 2 * size), entry.picture)
        elif entry.badge:
            paint_badge(canvas, self._art, Rect.around(centre, 1.4 * size), is_done=entry.badge == "done")

    def _paint_scroll_bar(self, canvas: Canvas, area: Rect) -> None:
        if self.overflow.y:
            track = Rect(area.right - 6, area.y, 5, area.height)
            length = max(24, area.height**2 / (area.height + self.overflow.y))
            top = area.y + (area.height - length) * self.scroll.y / self.overflow.y
            canvas.draw_rect(track, with_opacity(skin().text, 0.1), radius=2.5)
            canvas.draw_rect(track._replace(y=top, height=length), skin().accent, radius=2.5)


class ObjectivesPage(JournalPage):
    """The objectives that are open, the current one first; and those that are done, the latest first."""

    title = N_("Objectives")

    def entries(self) -> Iterator[Entry]:
        objectives, party = self._level.objectives, self._level.party
        if under_way := objectives.open(party):
            yield Entry(tr("To do"), skin().accent, is_heading=True)
            yield from (Entry(self._words(each), skin().text, badge="open") for each in under_way)
        if done := objectives.done(party):
            yield Entry(tr("Already done"), skin().accent, is_heading=True)
            yield from (Entry(objective_words(each), skin().muted, badge="done") for each in reversed(done))

    def _words(self, objective: Objective) -> str:
        is_elsewhere = objective.target and objective.world is not self._level.world
        remarks = [objective.world.display_title] if is_elsewhere else []
        if objective.optional:
            remarks.append(tr("Optional"))
        return f"{objective_words(objective)} ({', '.join(remarks)})" if remarks else objective_words(objective)


class TalksPage(JournalPage):
    """What was said, under the name of whoever said it. The latest talk comes first."""

    title = N_("Talks")

    def __init__(self, art: Art, level: WorldLevel, transcript: Transcript) -> None:
        super().__init__(art, level)
        own = level.world.scene
        scenes = ((own if key == own.key else scene_with_key(key, level.project), id) for key, id in transcript)
        nodes = (scene.node(id) for scene, id in scenes if scene)
        self._said = [node for node in nodes if isinstance(node, Speech)]

    def entries(self) -> Iterator[Entry]:
        talks = [(speaker, list(said)) for speaker, said in groupby(self._said, lambda speech: speech.speaker)]
        for speaker, said in reversed(talks):
            if speaker:
                picture = speaker.picture_in(self._level.progress, self._level.project)
                yield Entry(speaker.display_title, skin().accent, is_heading=True, picture=picture)
            for speech in said:
                words = with_key_names(localize(speech.text), ON_SCREEN)
                yield Entry(f"— {words}", skin().muted) if isinstance(speech, Reply) else Entry(words, skin().text)
