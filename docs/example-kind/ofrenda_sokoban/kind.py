"""The descriptor: all that Sokoban brings to the runtime."""

from pathlib import Path

import numpy as np
import numpy.typing as npt

from ofrenda.plugins import Button, LevelKind, register_kind
from ofrenda_sokoban.nodes import Sokoban
from ofrenda_sokoban.rules import SokobanLevel
from ofrenda_sokoban.view import VIEW


def _thud() -> npt.NDArray[np.float32]:
    time = np.arange(5000) / 44_100
    return (0.5 * np.sin(2 * np.pi * 220 * time) * np.exp(-40 * time)).astype(np.float32)


SOKOBAN = LevelKind(
    root=Sokoban,
    view=lambda: VIEW,
    level=SokobanLevel,
    labels={"cell": "Cell"},
    art=Path(__file__).with_name("art"),
    sounds={"sokoban/push": _thud},
    buttons={"undo": Button("Undo a move", "Z")},
)


def register() -> None:
    register_kind(SOKOBAN)
