"""The folders that come with the editor: the sample game, the templates and the manual."""

from pathlib import Path


def shipped_folder(name: str) -> Path:
    """A wheel carries it inside this package; a checkout has it at the top."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent.parent / name
