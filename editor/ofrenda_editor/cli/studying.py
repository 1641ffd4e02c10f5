"""What `tune` and `explain` share: a study of each level, played wherever the options say."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from ofrenda.cli.common import UNUSABLE, clear_progress, print_error, progress
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.executors import BatchExecutor
from ofrenda_editor.analysis.playtest.sample import precision_for
from ofrenda_editor.analysis.playtest.study import Study, run_studies
from ofrenda_editor.cli.levels import FoundLevel, find_levels, require_bot

T = TypeVar("T")


class LevelStudies:
    """Finds levels and plays their studies. One that cannot be played is reported, and the others go on."""

    def __init__(
        self, bot: str, seed: int, effort: int, make_executor: Callable[[], BatchExecutor], *, extra_moves: bool
    ) -> None:
        require_bot(bot)
        self.bot, self._seed, self._extra_moves = bot, seed, extra_moves
        self.precision = precision_for(effort)
        self.status = 0
        self._make_executor = make_executor

    def refuse(self, what: Diagnostic | OfrendaError) -> None:
        print_error(what)
        self.status = UNUSABLE

    def find(self, paths: Iterable[Path]) -> list[FoundLevel]:
        """Each once, however often it is named."""
        levels: dict[str, FoundLevel] = {}
        for path in paths:
            for found in find_levels(path, self.bot, self._seed, 0, extra_moves=self._extra_moves):
                if isinstance(found, FoundLevel):
                    levels.setdefault(os.path.realpath(found.file), found)
                else:
                    self.refuse(found)
        return list(levels.values())

    def play(self, studies: Sequence[tuple[FoundLevel, Study[T]]]) -> Iterator[tuple[FoundLevel, T]]:
        if not studies:
            return
        with (
            closing(self._make_executor()) as executor,
            progress(len(studies), tr("Playing"), worth_showing=True) as advanced,
        ):
            runs = run_studies((study for _, study in studies), executor)
            for (level, _), run in zip(studies, runs, strict=True):
                clear_progress()
                if run.answer is None:
                    self.refuse(Diagnostic.in_file(level.file, run.failure))
                else:
                    yield level, run.answer
                advanced(1)
