"""Joining sittings into players' games. Nothing in a replay names its player."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from ofrenda_editor.analysis.replays.sitting import Sitting, Stop


@dataclass(slots=True)
class PlayerGame:
    """One player's way through the game, over any number of sittings."""

    reached: int = 0
    """A bit for each level."""
    stop: Stop | None = None
    is_finished: bool = False
    has_beginning: bool = False
    """Whether the sitting that began the game was handed over."""
    _latest: tuple[object, ...] = ()

    def add(self, sitting: Sitting, reached: int, stop: Stop | None, order: tuple[object, ...]) -> None:
        """`order` is greater for a later sitting."""
        self.reached |= reached
        self.has_beginning |= not sitting.is_continued
        if stop and order > self._latest:
            self.stop, self._latest = stop, order


class PlayerGames:
    """Sittings, grouped into players' games.

    A saved game keeps its game's random seed, so sittings with one seed belong together. With `by_folder`, so do all
    those under one of the folders in it, whatever their seeds.
    """

    def __init__(self, by_folder: Path | None) -> None:
        self._by_folder = by_folder
        self._all: dict[Hashable, PlayerGame] = {}

    def __len__(self) -> int:
        return len(self._all)

    def values(self) -> list[PlayerGame]:
        return list(self._all.values())

    def add(self, file: Path, sitting: Sitting, reached: int, stop: Stop | None) -> PlayerGame:
        key: Hashable = sitting.seed
        order: tuple[object, ...] = (sitting.entries, sitting.is_continued, file.name)
        if self._by_folder and len(parts := file.relative_to(self._by_folder).parts) > 1:
            key, order = parts[0], (file.name,)  # the game names its replays by the time
        elif not sitting.is_continued and key in self._all and self._all[key].has_beginning:
            key = file  # another new game, with a seed that was chosen
        game = self._all.setdefault(key, PlayerGame())
        game.add(sitting, reached, stop, order)
        return game
