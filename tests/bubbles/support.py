from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.kinds.bubbles.turn import BubbleTurn
from ofrenda.scene.toml_writer import dump
from tests.support import field_text, node_text


def puzzle(grid, *goals, **properties):
    """The text of a field with no clocks. Each goal is a type, or a type and its keys."""
    pairs = [(goal, {}) if isinstance(goal, str) else goal for goal in goals]
    nodes = "".join(node_text(f"goal{index}", type, **keys) for index, (type, keys) in enumerate(pairs))
    quoted = {key: repr(value) if isinstance(value, str) else value for key, value in properties.items()}
    return field_text(grid, **{"row_seconds": 0, "gems_to_win": 0, "first_gem": 3600} | quoted) + nodes


def table_text(rows):
    return dump({}, (((id,), row) for id, row in rows.items())).decode().removeprefix("format = 1\n")


def shoot(level, degrees):
    events = level.tick([Shoot(degrees)])
    while level.is_busy:
        events += level.tick([])
    return events


def shoot_at(level, cell):
    """Aims so that the loaded bubble sticks in `cell`."""
    return shoot(level, round(BubbleTurn(level, lambda: 0).openings()[cell].degrees, 1))


def picture(level):
    """The rows that hold bubbles."""
    return [" ".join(row) for row in level.field.tokens()[: level.field.lowest_row + 1]]
