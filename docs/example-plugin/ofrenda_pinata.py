"""An example plug-in: a detector, a power, a node type and a bot. Importing it registers them."""

from dataclasses import dataclass

from ofrenda.plugins import (
    Detector,
    Finding,
    Goal,
    GoalNode,
    Integer,
    Shape,
    board_bot,
    detector,
    node_type,
    power,
)


@detector("heap")
class Heap(Detector):
    """A match of any shape that has at least the pattern's `length` in cells."""

    def find(self, match, touched):
        cells = self.geometry.cells_of(match)
        if len(cells) >= self.pattern.length:
            yield Shape(match, self.geometry.bit(cells[len(cells) // 2]))


@power("rarest_color")
def rarest_color(board, at, color):
    return min((cells for cells in board.colors if cells), key=int.bit_count, default=0)


@dataclass(frozen=True)
class CollectEach(Goal):
    colors: int

    def progress(self, tally):
        return min(tally.collected[: self.colors])


@node_type
class RainbowGoal(GoalNode):
    summary = "Asks the player for a number of pieces of every colour."
    icon = "looks"

    count = Integer("Count", "How many of each colour.", 5, 1, 1000)

    def goal(self, rules, project):
        return CollectEach(self.count, "Of every colour", "specials/color_bomb", self.root.colors)

    def warnings(self, project):
        if self.count > 10 * self.root.moves:
            yield Finding("That is more than ten of each colour a move. Lower the count.", "count")


@board_bot("lowest", "Lowest swap")
def lowest(turn):
    return max(turn.moves())
