"""The format's version, and the sizes past which a file is refused."""

FORMAT = 1

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_NODES = 100_000
MAX_DEPTH = 64
MAX_REPORTED_ERRORS = 50
