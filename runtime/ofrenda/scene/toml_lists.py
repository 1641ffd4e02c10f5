"""Finding the lines on which the tables of a list begin, in either of the ways that TOML writes such a list."""

import re

_TOKEN = re.compile(r"""\#[^\n]*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\[\]{}]""")


def entry_lines(text: str, first_line: int) -> list[int]:
    """`first_line`, counted from 1, holds the list's key or the first of its `[[headers]]`."""
    lines = text.split("\n")[first_line - 1 :]
    if (header := _bare(lines[0])).startswith("[["):
        return [number for number, line in enumerate(lines, first_line) if _bare(line) == header]
    found, depth = [], 0
    for number, line in enumerate(lines, first_line):
        for token in _TOKEN.findall(line):
            if token == "{" and depth == 1:
                found.append(number)
            if token in ("[", "{"):
                depth += 1
            elif token in ("]", "}"):
                depth -= 1
        if depth <= 0:
            break
    return found


def _bare(line: str) -> str:
    return "".join(line.partition("#")[0].split())
