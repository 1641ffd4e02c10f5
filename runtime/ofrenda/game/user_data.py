"""Where a player's saved games and replays are kept."""

import hashlib
import os
import re
from pathlib import Path

from ofrenda.game.storage import Storage
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder


def safe_folder_name(key: str) -> str:
    """`key` comes from a file, so it is never trusted as a path."""
    if re.fullmatch(r"[a-z0-9_]+(-[a-z0-9_]+)+", key) and len(key) <= 60:
        return key
    readable = "-".join(re.findall(r"[a-z0-9]+", key.lower()))[-40:].strip("-") or "game"
    return f"{readable}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:10]}"


def game_folder(storage: Storage, project: Project) -> Path:
    """Keyed on the game's id, so that progress survives a move, a new name and a new export."""
    settings, files = project.settings, project.files
    if settings.id:
        key = settings.id
    elif isinstance(files, Folder):
        key = os.path.realpath(files.root / (project.lone_scene or ""))
    else:  # an export may lie anywhere
        key = f"{settings.name} {settings.main_scene}"
    return storage.games_folder / safe_folder_name(key)
