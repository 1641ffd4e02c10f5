"""What a plug-in may import. These names are public, with the members that `docs/plugins.md` lists."""

from ofrenda.board.board import Board
from ofrenda.board.detectors import Detector, Shape, detector
from ofrenda.board.goal_nodes import GoalNode
from ofrenda.board.goals import Goal, Tally
from ofrenda.board.powers import power
from ofrenda.bots import BoardTurn, BubbleTurn, Move, Shot, board_bot, bubble_bot
from ofrenda.scene.node import Node, node_type
from ofrenda.scene.properties import Choice, Flag, Integer, Number, Text
from ofrenda.scene.record import Finding

__all__ = [
    "Board",
    "BoardTurn",
    "BubbleTurn",
    "Choice",
    "Detector",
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
]
