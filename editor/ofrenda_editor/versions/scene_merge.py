"""Merging versions of a scene."""

from collections.abc import Hashable

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.versions.conflicts import Conflict, Picks, Side, Unmergeable, side_picked
from ofrenda_editor.versions.contents import Version
from ofrenda_editor.versions.file_merge import TableMerge
from ofrenda_editor.versions.framing import Framing, reframe
from ofrenda_editor.versions.offsets import Window
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.scene_contents import UNKNOWN_GRID, SceneContents, write_tables
from ofrenda_editor.versions.spare_ids import following_spares
from ofrenda_editor.versions.structure import Structure
from ofrenda_editor.versions.values import UNKNOWN, Cells, NoValue, Tables, same, value_at


class SceneMerge(TableMerge):
    """Aligns the versions, merges their nodes, and sees that the tree holds together."""

    def __init__(
        self, file: ProjectFile, base: SceneContents | NoValue, ours: SceneContents, theirs: SceneContents
    ) -> None:
        super().__init__(file, base, ours, theirs)
        self.aligned = {Side.OURS: ours, Side.THEIRS: theirs}
        """The two sides, both at the size of `framing.frame`."""
        if not isinstance(base, SceneContents):  # two scenes with no common past: each difference is a conflict
            if ours.root.extent != theirs.root.extent:
                raise Unmergeable(tr("The two sides differ in size, and what they began from is not known."))
            base, is_known = SceneContents(ours.version, file.path, file.project), False
        else:
            is_known = True
        if len({(type(each.root), each.type_name(())) for each in (base, ours, theirs)}) > 1:
            raise Unmergeable(tr("One side made it another kind of scene."))
        if (kind := EDITOR_KINDS.for_class(type(ours.root))) and kind.align:
            self.notes += kind.align(base, ours, theirs)
        self.framing = Framing(base, self.aligned)
        self._merge(base if is_known and self._is_frame_sure() else UNKNOWN, ours, theirs)
        self._find_stranded_grids()
        self._structure = Structure(self.three_way, self.aligned)
        if self.framing.conflict:
            self.conflicts.insert(0, self.framing.conflict)
        self._check()

    def window(self, picks: Picks) -> Window:
        """Where the result lies."""
        conflict = self.framing.conflict
        return self.framing.outcomes[side_picked(picks, conflict)] if conflict else self.framing.frame

    def excerpt(self, conflict: Conflict, picks: Picks) -> str:
        if conflict is self.framing.conflict:
            return "×".join(map(str, self.window(picks).extent))
        return self._structure.order_in_words(conflict, picks) or super().excerpt(conflict, picks)

    def _is_frame_sure(self) -> bool:
        for side, fit in self.framing.fits.items():
            if fit.is_doubtful and self.framing.edited[side.other]:
                note = tr(
                    "{side} resized the level, and it is not clear at which edges. So each difference is a conflict."
                )
                self.notes.append(note.format(side=side.title))
                return False
            if fit.is_guess and self.framing.edited[side.other]:
                note = tr(
                    "{side} resized the level, and little shows at which edges. Check that everything is in its place."
                )
                self.notes.append(note.format(side=side.title))
        return True

    def _find_stranded_grids(self) -> None:
        """A grid that nothing here declares cannot follow the other side's resizing."""
        merge = self.three_way
        for side in Side:
            if self.framing.windows[side] == self.framing.frame:
                continue
            for header, table in merge.sides[side].items():
                for key, value in table.items():
                    is_unknown = isinstance(value, Cells) and value.declared is UNKNOWN_GRID
                    if is_unknown and not same(value, value_at(merge.base, (header, key))):
                        cause = tr("It has a grid of an unknown sort, which cannot be resized with the level.")
                        merge.join(Conflict(merge.subject((header,)), cause, {(header,): None}))

    def _identity(self, problem: Diagnostic) -> Hashable:
        """Its message may name cells, which a resize renumbers."""
        return problem.code, problem.node, problem.severity

    def _write(self, tables: Tables, picks: Picks) -> bytes:
        tables = following_spares(tables, picks, self.three_way, self.aligned[Side.THEIRS])
        data = write_tables(self._structure.finished(tables, picks), list(self.aligned.values()))
        if self.window(picks) == self.framing.frame:
            return data
        cropped = SceneContents(Version(data, self.file.path), self.file.path, self.file.project)
        reframe(cropped, self.framing.frame, self.window(picks))
        return write_tables(cropped.tables(), [cropped])
