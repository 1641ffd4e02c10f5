"""Where a player's saved games and replays are kept."""

import hashlib
import os
import re
from pathlib import Path

import platformdirs

from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder


def folder_name(key: str) -> str:
    """`key` comes from a file, so it is never trusted as a path."""
    if re.fullmatch(r"[a-z0-9_]+(-[a-z0-9_]+)+", key) and len(key) <= 60:
        return key
    readable = "-".join(re.findall(r"[a-z0-9]+", key.lower()))[-40:].strip("-") or "game"
    return f"{readable}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:10]}"


def games_folder() -> Path:
    return platformdirs.user_data_path("Ofrenda", appauthor=False) / "games"


def game_folder(project: Project) -> Path:
    """Keyed on the game's id, so that progress survives a move, a new name and a new export."""
    settings, files = project.settings, project.files
    if settings.id:
        key = settings.id
    elif isinstance(files, Folder):
        key = os.path.realpath(files.root / (project.lone_scene or ""))
    else:  # an export may lie anywhere
        key = f"{settings.name} {settings.main_scene}"
    return games_folder() / folder_name(key)


def latest_replays(most: int = 20) -> list[Path]:
    """Of any game, the latest first. Their names begin with the time."""
    found = (file for folder in ("replays", "reports") for file in games_folder().glob(f"*/{folder}/*{REPLAY_SUFFIX}"))
    return sorted(found, key=lambda file: file.name, reverse=True)[:most]
