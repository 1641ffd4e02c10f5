"""What the merges of all sorts of file share."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.text import with_line_ends_of
from ofrenda_editor.versions.comments import with_comments
from ofrenda_editor.versions.conflicts import (
    BOTH,
    Conflict,
    Parts,
    Picks,
    Side,
    Unmergeable,
    side_picked,
    spares_picked,
)
from ofrenda_editor.versions.contents import Contents, Version
from ofrenda_editor.versions.culprits import culprit
from ofrenda_editor.versions.excerpts import parts_in_words
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.three_way import ThreeWay
from ofrenda_editor.versions.values import UNKNOWN, NoValue, Tables

_LONGEST_TEXT = 50_000
_MOST_SEARCHES = 32
"""If the edits make more errors than this between them, the sides are too unlike to be merged."""


class FileMerge(ABC):
    """Two versions of a file, merged as far as they can be."""

    def __init__(self, file: ProjectFile, sides: dict[Side, Version]) -> None:
        self.file = file
        self.sides = sides
        self.notes: list[str] = []
        """What a designer should look at, though it is no conflict."""

    @property
    @abstractmethod
    def conflicts(self) -> list[Conflict]: ...

    @abstractmethod
    def result(self, picks: Picks) -> bytes:
        """Empty if the file is to be deleted."""

    @abstractmethod
    def excerpt(self, conflict: Conflict, picks: Picks) -> str:
        """What those picks make of the parts that are in conflict."""

    def new_problems(self, data: bytes) -> list[Diagnostic]:
        """Those of a result that neither side had. Raises `OfrendaError` if both could be read, and it cannot."""
        return []

    def all_from(self, side: Side) -> Picks:
        return {conflict: conflict.all_from(side) for conflict in self.conflicts}


class WholeMerge(FileMerge):
    """The merge of versions of which one must be taken whole."""

    def __init__(self, file: ProjectFile, sides: dict[Side, Version], cause: str) -> None:
        super().__init__(file, sides)
        self._conflict = Conflict(tr("The whole file"), cause)

    @property
    def conflicts(self) -> list[Conflict]:
        return [self._conflict]

    def result(self, picks: Picks) -> bytes:
        return self.sides[side_picked(picks, self._conflict)].data

    def excerpt(self, conflict: Conflict, picks: Picks) -> str:
        return excerpt(self.result(picks)[: _LONGEST_TEXT + 1].decode(errors="replace"), _LONGEST_TEXT) or tr("deleted")


class TableMerge(FileMerge, ABC):
    """The merge of versions that could be read. A subclass aligns them, and then calls `_merge` and `_check`."""

    def __init__(self, file: ProjectFile, base: Contents | NoValue, ours: Contents, theirs: Contents) -> None:
        super().__init__(file, {Side.OURS: ours.version, Side.THEIRS: theirs.version})
        self._base_source = base.source if isinstance(base, Contents) else None
        self._as_read = [ours, theirs]
        self._known: set[Hashable] | None = None
        self._with_ours = b""
        """The result if ours is taken in every conflict."""

    @property
    def conflicts(self) -> list[Conflict]:
        return self.three_way.conflicts

    def result(self, picks: Picks) -> bytes:
        takes_theirs = any(Side.THEIRS in values or BOTH in values for values in picks.values())
        data = self._write(self.three_way.resolved(picks), picks) if takes_theirs else self._with_ours
        data = with_comments(data, self._base_source, [side.source for side in self._as_read])
        return with_line_ends_of(self.sides[Side.OURS].data, data)

    def excerpt(self, conflict: Conflict, picks: Picks) -> str:
        own = {conflict: picks[conflict]}
        spares: Parts = {(header,): None for header in spares_picked(own).values()}
        return parts_in_words(self.three_way.resolved(own), conflict.parts | spares)

    def new_problems(self, data: bytes) -> list[Diagnostic]:
        problems = self.file.read(Version(data, self.file.path)).problems()
        if problems and self._known is None:
            sides = (ProjectFile(side.project_then, self.file.path).read(side.version) for side in self._as_read)
            self._known = {self._identity(problem) for side in sides for problem in side.problems()}
        return [problem for problem in problems if self._identity(problem) not in (self._known or ())]

    @abstractmethod
    def _write(self, tables: Tables, picks: Picks) -> bytes: ...

    def _identity(self, problem: Diagnostic) -> Hashable:
        """What stays the same about a problem from one version to another."""
        return problem.code, problem.message

    def _merge(self, base: Contents | NoValue, ours: Contents, theirs: Contents) -> None:
        versions = [ours, theirs, *([base] if isinstance(base, Contents) else [])]
        tables = [version.tables() for version in versions]
        if len(tables) == 2:
            tables.append({(): {}})
        implicit = [header for each in tables for header in each if any(v.is_implicit(header) for v in versions)]
        for own, version in zip(tables, [*versions, ours], strict=False):
            own.update({header: {} for header in implicit if header not in own and version.is_implicit(header)})
        self.three_way = ThreeWay(UNKNOWN if base is UNKNOWN else tables[2], tables[0], tables[1], versions)

    def _check(self) -> None:
        """Make a conflict of each error that the two sides' edits make between them, and a note of each warning."""
        excused: set[Hashable] = set()
        for _ in range(_MOST_SEARCHES):
            tables = self.three_way.resolved({})
            data = self._write(tables, {})
            problems = self._problems(data)
            errors = [p for p in problems if p.is_error and self._identity(p) not in excused]
            if not errors:
                if excused:
                    self.new_problems(data)  # which raises, if one of them keeps it from being read
                self._with_ours = data
                self.notes += (problem.message for problem in problems if not problem.is_error)
                return
            if not self._blame(errors[0], tables):
                excused.add(self._identity(errors[0]))
        raise Unmergeable(tr("Between them, the two sides' edits make too many errors."))

    def _problems(self, data: bytes) -> Sequence[Diagnostic]:
        try:
            return self.new_problems(data)
        except OfrendaError as error:
            return error.problems

    def _blame(self, error: Diagnostic, tables: Tables) -> bool:
        """Add a conflict for `error`. False if taking ours will not mend it."""
        is_faulty = partial(self._has_error, self._identity(error))
        ours, theirs = (culprit(self.three_way, tables, side, is_faulty) for side in Side)
        cause = tr("Together, the two sides make an error. {error}", error=error.message)
        parts = ours | theirs
        for place in ours.keys() & theirs.keys():
            if (one := ours[place]) is not None and (other := theirs[place]) is not None:
                parts[place] = np.union1d(one, other)
        if parts:
            subject = ", ".join(dict.fromkeys(self.three_way.subject(place[:1]) for place in parts))
            self.three_way.join(Conflict(subject, cause, parts))
        else:  # it comes of a change to another file
            self.notes.append(error.message)
        return bool(theirs)

    def _has_error(self, identity: Hashable, tables: Tables) -> bool:
        return identity in map(self._identity, self._problems(self._write(tables, {})))
