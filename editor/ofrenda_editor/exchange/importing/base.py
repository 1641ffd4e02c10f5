"""The base class of each kind of level's importer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sheets import Sheet


class Importer:
    """Adds other tools' files to the draft of an import. One is made for each import.

    A file is offered to each importer in turn, until an `add_…` method returns True. A method that knows a file
    for its own, and finds it damaged, raises `OfrendaError`. It must know the file by marks that only its format
    has, and never take what no other wants.
    """

    subjects: ClassVar[Mapping[str, str]] = {}
    """The prefixes of the subjects that it lets the designer map, each with a title that holds `{name}`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @classmethod
    def targets(cls, subject: str, project: Project) -> dict[str, str]:
        """What one of its subjects may become, with a title for each."""
        return {}

    def add_file(self, path: Path, data: bytes) -> bool:
        """Any file, before it is read as text."""
        return False

    def add_xml(self, path: Path, text: str) -> bool:
        return False

    def add_json(self, path: Path, data: Any) -> bool:
        return False

    def add_text(self, path: Path, text: str) -> bool:
        """Text that is neither XML nor JSON. If no importer takes it, it is read as a spreadsheet."""
        return False

    def guess_sheet_type(self, sheet: Sheet) -> str | None:
        """Which of its `ExchangeFormats.sheet_types` a spreadsheet looks like, if any."""
        return None

    def add_sheet(self, path: Path, sheet: Sheet, sheet_type: str) -> bool:
        return False

    def finish(self) -> None:
        """Called after the last file, for levels that are made from several."""
