"""Merging versions of a data table, a tileset or another file of rows. Its layout stays as it was typed."""

from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.toml_edits import edit_toml
from ofrenda_editor.versions.conflicts import Picks
from ofrenda_editor.versions.file_merge import TableMerge
from ofrenda_editor.versions.lists import interleaved, is_reordered
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.row_contents import RowContents, write_rows
from ofrenda_editor.versions.values import NoValue, Tables


class RowMerge(TableMerge):
    """The merge of a file of rows.

    The result is made by editing the text of ours; or of theirs, if only that side put the rows in another order.
    """

    def __init__(self, file: ProjectFile, base: RowContents | NoValue, ours: RowContents, theirs: RowContents) -> None:
        super().__init__(file, base, ours, theirs)
        old = list(base.stated) if isinstance(base, RowContents) else []
        moved = [each for each in (ours, theirs) if is_reordered(old, each.stated)]
        if len(moved) == 2 and is_reordered(ours.stated, theirs.stated):
            self.notes.append(tr("Both sides put the rows in another order. That of ours is kept."))
        model, other = (theirs, ours) if moved == [theirs] else (ours, theirs)
        self._text, self._stated = model.source.text.encode(), write_rows(model.stated)
        if isinstance(base, RowContents) and ours.file_type and ours.file_type.align:
            ours.file_type.align(base, ours, theirs)
        self._order = interleaved(
            [h for h in model.stated if h in other.stated], list(ours.stated), list(theirs.stated)
        )
        self._is_implicit = ours.is_implicit
        self._merge(base, ours, theirs)
        self._check()

    def _write(self, tables: Tables, picks: Picks) -> bytes:
        kept = (header for header in dict.fromkeys([*self._order, *tables]) if header in tables)
        data = write_rows({h: tables[h] for h in kept if tables[h] or not (h and self._is_implicit(h))})
        with suppress(OfrendaError):  # a layout that cannot be edited gives way to the editor's
            return edit_toml(self._text, self._stated, data, self.file.path)
        return data
