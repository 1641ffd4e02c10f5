"""What `tune` and `explain` share: a study of each level, played wherever the options say."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from ofrenda.cli.common import UNUSABLE, print_error
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.sample import precision_for
from ofrenda_editor.analysis.playtest.study import Study, run_studies
from ofrenda_editor.cli.bot_options import RunOptions
from ofrenda_editor.cli.levels import FoundLevel, find_levels, require_bot
from ofrenda_editor.cli.workers import results_of

T = TypeVar("T")


class LevelStudies:
    """Finds levels and plays their studies. One that cannot be played is reported, and the others go on."""

    def __init__(self, options: RunOptions, effort: int) -> None:
        require_bot(options.bot)
        self.options = options
        self.precision = precision_for(effort)
        self.status = 0

    def refuse(self, what: Diagnostic | OfrendaError) -> None:
        print_error(what)
        self.status = UNUSABLE

    def find(self, paths: Iterable[Path]) -> list[FoundLevel]:
        """Each once, however often it is named."""
        levels: dict[str, FoundLevel] = {}
        for path in paths:
            for found in find_levels(path, self.options, 0):
                if isinstance(found, FoundLevel):
                    levels.setdefault(os.path.realpath(found.file), found)
                else:
                    self.refuse(found)
        return list(levels.values())

    def play(self, studies: Sequence[tuple[FoundLevel, Study[T]]]) -> Iterator[tuple[FoundLevel, T]]:
        if not studies:
            return
        play = partial(run_studies, [study for _, study in studies])
        for (level, _), run in zip(studies, results_of(play, self.options, tr("Playing"), len(studies)), strict=True):
            if run.answer is None:
                self.refuse(Diagnostic.in_file(level.file, run.failure))
            else:
                yield level, run.answer
