"""The bot that plays a campaign."""

from ofrenda.i18n import tr
from ofrenda.kinds.campaign.level import MAX_STARS, CampaignLevel, Visit
from ofrenda_editor.analysis.explore.findings import PlayError, StuckError
from ofrenda_editor.analysis.explore.pilot import READING_TICKS, Pilot, win_visit
from ofrenda_editor.analysis.places import place_of

_MOST_VISITS = 8
"""To one stop, in search of more stars."""


class CampaignPilot(Pilot):
    """Wins each stop in turn, and goes back for more stars where the next one asks for them."""

    @property
    def _level(self) -> CampaignLevel:
        level = self.play.run.level
        assert isinstance(level, CampaignLevel)
        return level

    @property
    def has_won(self) -> bool:
        return self._level.is_complete

    def finish(self) -> None:
        visits = [0] * len(self._level.stops)
        while (index := self._next_stop(visits)) is not None:
            visits[index] += 1
            if not self._visit(index):
                visits[index] = _MOST_VISITS
        if not self.has_won:
            raise self._refused()

    def _next_stop(self, visits: list[int]) -> int | None:
        level = self._level
        stars = [level.best[stop.id].stars if stop.id in level.best else None for stop in level.stops]
        playable = [index for index, is_open in enumerate(level.unlocked()) if is_open and visits[index] < _MOST_VISITS]
        new = [index for index in playable if stars[index] is None]
        imperfect = [index for index in playable if stars[index] != MAX_STARS and not level.is_complete]
        return min(new or imperfect, key=visits.__getitem__, default=None)

    def _visit(self, index: int) -> bool:
        """False if the level was not won, and the campaign can do without."""
        play, level, start = self.play, self._level, self.play.now()
        stop = level.stops[index]
        if not play.run.is_visiting:
            play.on_progress(tr("Playing the game"), len(level.best) / len(level.stops))
        try:
            play.wait(READING_TICKS)
            play.tick(Visit(index + 1))
            win_visit(play)
        except PlayError as error:
            if not (stop.optional or stop.id in level.best):
                raise
            play.report_error(error)
            play.rewind(start)
            return False
        return True

    def _refused(self) -> StuckError:
        play, level, campaign = self.play, self._level, self.play.run.node
        if level.reached == len(level.stops):
            return StuckError(campaign, tr("{place} has no stop that the bot can win.", place=place_of(campaign)))
        stop = level.stops[level.reached]
        node = campaign.scene.node(stop.id) or campaign
        play.tick(Visit(level.reached + 1))
        words = tr(
            "{place} asks for more stars than the bot earns: {needed}, against {earned}.",
            place=place_of(node),
            needed=stop.stars_needed,
            earned=level.total_stars,
        )
        return StuckError(node, words)
