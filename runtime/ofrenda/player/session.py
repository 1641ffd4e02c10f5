"""A player's sitting at a game: its runs, each one recorded, and its saved games."""

import secrets
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from ofrenda.game.opening import links_to_other_scenes
from ofrenda.game.run import Retry, Run, load_level_cached
from ofrenda.game.saves import SaveFile, SaveSearch, SaveStore
from ofrenda.game.storage import Storage
from ofrenda.game.user_data import game_folder, safe_folder_name
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import FileRecorder, replay_name
from ofrenda.scene.project import Project


def first_run_project(project: Project) -> Project:
    """The project as a sitting's first run sees it. A scene that is checked through it is not loaded a second time."""
    return project.remember(first_run_project, lambda: with_file_tracking(project))


class Session:
    """A player's sitting at a game. With no `seed`, every attempt gets a new one.

    A scene that is played on its own keeps its saved games apart from those of the `whole` game. A game that the editor
    `is_testing` keeps them apart from a player's, so that an export never offers them.
    """

    def __init__(
        self, project: Project, scene: str, seed: int | None, storage: Storage, *, whole: bool, is_testing: bool = False
    ) -> None:
        self.project = project
        self.scene = scene
        self.is_whole = whole
        self.is_trying_scene = is_testing and not whole
        """Whether the editor is playing one scene for its designer, who wants to begin at once."""
        self.recorder: FileRecorder | None = None
        self._seed = seed
        self._storage = storage
        self._folder = game_folder(storage, project)
        self._upcoming = first_run_project(project)
        self._first = load_level_cached(self._upcoming, scene)
        apart = "" if whole else safe_folder_name(self._first.scene.key)
        self.saves = SaveStore(storage, self._folder / ("test-saves" if is_testing else "saves") / apart)

    @cached_property
    def loose_levels(self) -> list[str]:
        """The levels to choose from, in a game whose first scene does not lead to them itself."""
        return [] if links_to_other_scenes(self._first, self.project) else self.project.level_paths()

    def level_after(self, scene: str) -> str | None:
        return dict(pairwise(self.loose_levels)).get(scene)

    def begin(self, scene: str) -> FileRecorder:
        return self._record(ReplayData(scene, secrets.randbits(32) if self._seed is None else self._seed))

    def latest_save(self) -> SaveSearch:
        return self.saves.latest(self._upcoming)

    def load(self, save: SaveFile) -> FileRecorder:
        return self._record(ReplayData(self.scene, 0, save=save.snapshot, label=str(save.file)))

    def _record(self, replay_data: ReplayData) -> FileRecorder:
        recorder = FileRecorder(self._upcoming, replay_data, self._storage, self._folder / "replays")
        self._upcoming = with_file_tracking(self.project)  # each replay copies only what its own run uses
        self.end()
        self.recorder = recorder
        return recorder

    def retry(self, run: Run) -> Retry:
        return Retry(None if self._seed is None else run.frames[-1].seed)

    def report(self) -> Path:
        """Save the replay so far where later ones do not push it out."""
        assert self.recorder
        file = self._folder / "reports" / replay_name()
        self._storage.write(file, self.recorder.to_bytes())
        return file

    def end(self) -> None:
        if self.recorder:
            self.recorder.close()
            self.recorder = None
