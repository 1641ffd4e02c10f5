"""What a plug-in may import. These names are public, with the members that `docs/plugins.md` lists."""

from ofrenda.diagnostics import Diagnostic
from ofrenda.kinds.board.bots import board_bot
from ofrenda.kinds.board.detectors import Detector, Shape, detector
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.kinds.board.powers import power
from ofrenda.kinds.board.rules.goals import Goal, Tally
from ofrenda.kinds.board.turn import BoardTurn, Move
from ofrenda.kinds.bubbles.bots import bubble_bot
from ofrenda.kinds.bubbles.turn import BubbleTurn, Shot
from ofrenda.rules.state import state_field
from ofrenda.scene.node import Node, node_type
from ofrenda.scene.properties import Choice, Flag, Integer, Number, Text

Finding = Diagnostic
"""The name that `Diagnostic` had in the first release."""

__all__ = [
    "Board",
    "BoardTurn",
    "BubbleTurn",
    "Choice",
    "Detector",
    "Diagnostic",
    "Finding",
    "Flag",
    "Goal",
    "GoalNode",
    "Integer",
    "Move",
    "Node",
    "Number",
    "Shape",
    "Shot",
    "Tally",
    "Text",
    "board_bot",
    "bubble_bot",
    "detector",
    "node_type",
    "power",
    "state_field",
]
