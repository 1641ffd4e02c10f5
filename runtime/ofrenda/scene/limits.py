"""The format's version, and the sizes past which a file is refused."""

FORMAT = 1

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_TEXT = 64 * 1024 * 1024
"""Characters in a TOML file, apart from its grids of tiles."""
MAX_PADDING = 2 * 1024 * 1024
MAX_NODES = 100_000
MAX_DEPTH = 64
MAX_REPORTED_ERRORS = 50

LARGEST_IMAGE = 8192
MAX_SVG_ELEMENTS = 250_000
MAX_SVG_DEPTH = 128
MAX_SVG_ENTITY_BYTES = 32 * 1024 * 1024
MAX_SVG_STYLE_BYTES = 512 * 1024
MAX_SVG_STYLE_TESTS = 1_000_000
