"""The colours of the built-in art and effects. Those of menus and panels are a project's own: see `skin`."""

INK = "#2a1233"
CREAM = "#fff3dc"
MARIGOLD = "#ffab2e"
PINK = "#ff5c9a"
LAVENDER = "#c9b8e0"
PIECE_COLORS = {
    "r": "#e5383b",
    "o": "#ff8c1a",
    "y": "#ffd93d",
    "g": "#3fbf5f",
    "b": "#3aa0ff",
    "p": "#b15cff",
    "w": "#eef0f7",
    "k": "#7d7694",
}
"""The colour of each letter of a piece or a bubble."""
