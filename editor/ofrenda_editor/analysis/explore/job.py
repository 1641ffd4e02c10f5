"""Exploring one game, from its start."""

from typing import NamedTuple

from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.explore.findings import Finding, PlayError
from ofrenda_editor.analysis.explore.monkey import Monkey
from ofrenda_editor.analysis.explore.pilot import pilot_for, win
from ofrenda_editor.analysis.explore.playthrough import Playthrough
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.progress import Progress, ignore_progress

MONKEY_SECONDS = 60


class Exploration(NamedTuple):
    """What to explore, and how."""

    project: Project
    scene: str
    seed: int = 1
    monkey_seconds: int = 0
    """Of play at random, in each scene that the bot comes to."""

    def findings(self, on_progress: Progress = ignore_progress) -> list[Finding]:
        """The win, if there is one, comes first. Raises `OfrendaError` if the first scene cannot be played."""
        play = Playthrough(Run(self.project, self.scene, self.seed), on_progress)
        first = play.run.node
        try:
            win(play)
        except PlayError as error:
            play.report_error(error)
        else:
            words = tr(
                "The bot plays {place} to the end in {time}.", place=place_of(first), time=format_ticks(play.ticks)
            )
            play.findings.insert(0, play.finding("win", first, words))
        if self.monkey_seconds:
            play.rewind(play.stops[self.scene][0])
            Monkey(play, self.seed).roam(self.monkey_seconds * TICKS_PER_SECOND)
        return play.findings

    def lock_findings(self) -> list[Finding]:
        """Of trying the locks of the first scene, with the party that a new game has there."""
        play = Playthrough(Run(self.project, self.scene, self.seed))
        try:
            if finding := pilot_for(play).try_locks():
                play.findings.insert(0, finding)
        except PlayError as error:
            play.report_error(error)
        return play.findings
