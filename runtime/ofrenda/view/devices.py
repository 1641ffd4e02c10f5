"""The devices that a game is played with, and which of them the player has in hand."""

from dataclasses import dataclass
from typing import Literal

Device = Literal["keys", "mouse", "touch", "pad"]


@dataclass
class Hand:
    """The input device that the player used last. Prompts follow it."""

    device: Device = "keys"


HAND = Hand()
