"""Carrying the comments that each side wrote into a merged file."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ofrenda.scene.toml_reader import KeyPath, TomlFile
from ofrenda_editor.toml_edits import STRING

_TOKEN = re.compile(rf"(?P<comment>#[^\n]*)|{STRING}")


class Comment(NamedTuple):
    """One comment of a file."""

    text: str
    line: int
    is_alone: bool
    """Whether it has its line to itself."""


def with_comments(merged: bytes, base: TomlFile | None, sides: list[TomlFile]) -> bytes:
    """`merged`, without the comments that a side deleted, and with all others, each by the key that it was by."""
    if not any(comments_in(side) for side in sides):
        return merged
    target = TomlFile(merged, "")
    old, ours, theirs = (Counter(c.text for c in comments_in(file)) if file else Counter() for file in (base, *sides))
    wanted = (ours & theirs & old) + ((ours - old) | (theirs - old))
    lines: list[str | None] = list(target.text.split("\n"))
    for comment in comments_in(target):
        wanted[comment.text] -= 1
        if wanted[comment.text] < 0:
            rest = (lines[comment.line - 1] or "").rstrip().removesuffix(comment.text).rstrip()
            lines[comment.line - 1] = rest or None
    above: defaultdict[int, list[str]] = defaultdict(list)
    places = dict(_key_lines(target))
    present = set(_anchored(target))
    for side in sides:
        for comment, path in _anchored(side):
            if wanted[comment.text] > 0 and (comment, path) not in present:
                present.add((comment, path))
                wanted[comment.text] -= 1
                index = (target.line(path) if path[:1] in places else len(lines)) - 1
                line = lines[index] or ""
                if comment.is_alone or path not in places or not _is_whole(line):
                    above[index].append(comment.text)
                else:
                    lines[index] = f"{line}  {comment.text}"
    kept = (each for index, line in enumerate(lines) for each in (*above[index], line) if each is not None)
    return "\n".join(kept).encode()


def comments_in(file: TomlFile) -> list[Comment]:
    if "#" not in file.text or not file.has_comments:
        return []
    text, comments, line, counted = file.text, [], 1, 0
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            before = text[text.rfind("\n", 0, counted) + 1 : counted]
            comments.append(Comment(token["comment"].rstrip(), line, not before.strip()))
    return comments


def _anchored(file: TomlFile) -> Iterator[tuple[Comment, KeyPath]]:
    """Each comment, less its line, with the key that follows it or that it ends the line of; `()` at the end."""
    paths: dict[int, KeyPath] = {}
    for path, line in _key_lines(file):
        if line not in paths or file.text.split("\n", line)[line - 1].lstrip().startswith("["):
            paths[line] = path
    lines = sorted(paths)
    for comment in comments_in(file):
        index = bisect_left(lines, comment.line) if comment.is_alone else bisect_left(lines, comment.line + 1) - 1
        yield comment._replace(line=0), paths[lines[index]] if 0 <= index < len(lines) else ()


def _key_lines(file: TomlFile) -> Iterator[tuple[KeyPath, int]]:
    return ((path, file.line(path)) for path in _paths({"format": 0} | file.data, ()))


def _paths(table: dict[str, Any], path: KeyPath) -> Iterator[KeyPath]:
    for key, value in table.items():
        yield *path, key
        if isinstance(value, dict):
            yield from _paths(value, (*path, key))


def _is_whole(line: str) -> bool:
    """Whether a comment can follow it: it has none, and begins no text of several lines."""
    return "'''" not in line and '"""' not in line and not any(token["comment"] for token in _TOKEN.finditer(line))
