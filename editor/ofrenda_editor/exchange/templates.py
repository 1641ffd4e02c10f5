"""The games that a new project can begin as."""

from pathlib import Path
from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.scene.project import PROJECT_FILE
from ofrenda_editor.shipped import shipped_folder

_FOLDER = shipped_folder("templates")


class ProjectTemplate(NamedTuple):
    """A project to copy. The blank one has no `folder`."""

    name: str
    title: str
    summary: str
    folder: Path | None = None

    @property
    def picture(self) -> Path:
        """It lies beside the folder, so that it is not copied."""
        return _FOLDER / f"{self.name}.png"


BLANK = ProjectTemplate("blank", N_("Blank"), N_("Begin with nothing."))
SAMPLE = ProjectTemplate(
    "sample", N_("Sample game"), N_("Worlds, boards and bubbles, with every feature at work."), shipped_folder("levels")
)
_ALL = (
    BLANK,
    ProjectTemplate(
        "puzzle", N_("Puzzle game"), N_("Thirty boards and bubble puzzles for an upright phone."), _FOLDER / "puzzle"
    ),
    ProjectTemplate(
        "dungeon", N_("Dungeon"), N_("A small pixel-art dungeon with keys, traps and a boss."), _FOLDER / "dungeon"
    ),
    SAMPLE,
)


def project_templates() -> dict[str, ProjectTemplate]:
    """Those whose files are installed, by name."""
    return {each.name: each for each in _ALL if not each.folder or (each.folder / PROJECT_FILE).exists()}
