"""The desktop systems for which a standalone game can be made."""

import sys

SYSTEMS = {"windows": "Windows", "macos": "macOS", "linux": "Linux"}
"""Each one's name, by the word that files and commands use."""


def this_system() -> str:
    return {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
