"""What a plug-in may import. These names are public, with the members that `docs/plugins.md` lists."""

from ofrenda.diagnostics import Diagnostic
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.board.bots import board_bot
from ofrenda.kinds.board.detectors import Detector, Shape, detector
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.kinds.board.powers import power
from ofrenda.kinds.board.rules.goals import Goal, Tally
from ofrenda.kinds.board.turn import BoardTurn, Move
from ofrenda.kinds.bubbles.bots import bubble_bot
from ofrenda.kinds.bubbles.turn import BubbleTurn, Shot
from ofrenda.kinds.world.nodes.appearance import Circle, Gizmo
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, special_item
from ofrenda.level_kind import LevelKind, register_kind
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.buttons import Button
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.grid_level import CellType, GridLevelNode, TokenGrid
from ofrenda.rules.level import Level
from ofrenda.rules.state import state_field
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.node import Node, node_type
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Flag, Integer, Number, Text
from ofrenda.theme.art import Art
from ofrenda.theme.library import add_picture
from ofrenda.view.bindings import arrows_name, key_name
from ofrenda.view.presenter import Drawing, LevelView, Presenter

Finding = Diagnostic
"""The name that `Diagnostic` had in the first release."""

__all__ = [
    "Action",
    "Art",
    "Board",
    "BoardTurn",
    "BubbleTurn",
    "Button",
    "Canvas",
    "CellType",
    "Choice",
    "Circle",
    "CoveragePoint",
    "Detector",
    "Diagnostic",
    "Drawing",
    "Event",
    "Finding",
    "Flag",
    "Gizmo",
    "Goal",
    "GoalNode",
    "GridLevelNode",
    "Integer",
    "Interactable",
    "Level",
    "LevelKind",
    "LevelView",
    "Lost",
    "Move",
    "Node",
    "Number",
    "Presenter",
    "Press",
    "Project",
    "Rect",
    "Release",
    "RequiredObject",
    "Shape",
    "Shot",
    "Tally",
    "Text",
    "TokenGrid",
    "Won",
    "add_picture",
    "arrows_name",
    "board_bot",
    "bubble_bot",
    "detector",
    "key_name",
    "node_type",
    "power",
    "register_kind",
    "special_item",
    "state_field",
]
