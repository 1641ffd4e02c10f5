"""Editing a settings or data file as a person would: its comments, its order and its line ends stay."""

import codecs
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.storage import Folder
from ofrenda.scene.text import with_line_ends_of
from ofrenda.scene.toml_reader import KeyPath, TomlFile
from ofrenda.scene.toml_writer import dump, to_toml

STRING = r"""(?:'''(?:[^']++|'(?!''))*+'{3,5}|"{3}(?s:\\.|[^\\])*?"{3,5}|'[^'\r\n]*+'|"(?:[^"\\\r\n]|\\.)*+")"""
"""A pattern for a text in any of TOML's four kinds of quotes."""
_TOKEN = re.compile(rf"(?P<comment>#[^\n]*)|{STRING}|(?P<open>[\[{{])|(?P<close>[\]}}])")
_LEAD = re.compile(r"(?m)(?:^[ \t]*\n)*(?:^[ \t]*#.*\n)*\Z")


@dataclass(eq=False)
class _Section:
    """A `[table]` with its keys; or, with no header, the keys at the top of a file."""

    path: KeyPath
    lead: str
    """The blank lines and the comments right above the header."""
    header: str
    body: str

    @property
    def text(self) -> str:
        return self.lead + self.header + self.body


def settings_with(folder: Folder, values: Mapping[str, Any]) -> bytes:
    """A project's `project.toml`, with just those settings changed."""
    settings = Project(folder).settings
    before = dump(settings.write())
    settings.values |= values
    return edit_toml(folder.peek(PROJECT_FILE), before, dump(settings.write()), folder.label(PROJECT_FILE))


def edit_toml(original: bytes | None, before: bytes, after: bytes, label: str) -> bytes:
    """The file `original`, with just the changes that lead from `before` to `after`.

    Those two are what the editor would write for it without the edit and with it. No comment is ever dropped: one
    whose key or table goes stays as a line of its own. Raises `OfrendaError` if the edit cannot be made.
    """
    if original is None:
        return after
    if before == after:
        return original
    text = TomlFile(original, label).text
    if text != before.decode():
        text = _edited(text if text.endswith("\n") else text + "\n", before.decode(), after.decode(), label)
        after = text.encode()
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    return mark + with_line_ends_of(original, after)


def _edited(text: str, before: str, after: str, label: str) -> str:
    from tomlkit.exceptions import TOMLKitError

    file, wanted = _Layout(text), tomllib.loads(text)
    changes = dict(_changes(tomllib.loads(before), tomllib.loads(after), wanted, ()))
    for path, value in changes.items():
        _put(wanted, path, value)
    try:
        file.apply(changes, tomllib.loads(before), _Layout(after))
        if _pruned(tomllib.loads(file.text)) == _pruned(wanted):
            return file.text
    except (TOMLKitError, tomllib.TOMLDecodeError):
        pass
    raise OfrendaError.at(label, tr("The editor cannot make this change in the file's layout. Use a text editor."))


def _changes(
    before: Mapping[str, Any], after: Mapping[str, Any], stated: Mapping[str, Any], path: KeyPath
) -> Iterator[tuple[KeyPath, Any]]:
    """Each key that gets a new value; None for one that goes. Tables that the file states are compared key by key."""
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if isinstance(new, dict) and isinstance(stated.get(key), dict):
            yield from _changes(old if isinstance(old, dict) else {}, new, stated[key], (*path, key))
        elif to_toml(old) != to_toml(new):
            yield (*path, key), new


def _put(table: Any, path: KeyPath, value: Any) -> None:
    for key in path[:-1]:
        table = table.setdefault(key, {})
    if value is not None:
        table[path[-1]] = value
    elif path[-1] in table:
        del table[path[-1]]


def _at(table: Any, path: KeyPath) -> Any:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _pruned(value: Any) -> Any:
    """A form of `value` for comparing: a table may vanish with its last key, and `nan` differs from itself."""
    if not isinstance(value, dict):
        return to_toml(value)
    return {key: inner for key, item in value.items() if (inner := _pruned(item)) != {}}


class _Layout:
    """A file split into sections.

    tomlkit edits each on its own, since it gives a header's comments to the table before.
    """

    def __init__(self, text: str) -> None:
        self.sections = [_Section((), "", "", "")]
        done = 0
        for last_value, start in _header_starts(text):
            lead = _LEAD.search(text, max(done, last_value), start)
            assert lead, "it matches nothing too"
            self.sections[-1].body = text[done : lead.start()]
            done = text.index("\n", start) + 1
            self.sections.append(_Section(_header_path(text[start:done]), lead[0], text[start:done], ""))
        self.sections[-1].body = text[done:]

    @property
    def text(self) -> str:
        return "".join(section.text for section in self.sections)

    def within(self, path: KeyPath) -> list[_Section]:
        return [section for section in self.sections if section.path[: len(path)] == path]

    def around(self, path: KeyPath) -> _Section:
        """The section whose body would state the key `path`."""
        outer = (s for s in self.sections if len(s.path) < len(path) and path[: len(s.path)] == s.path)
        return max(outer, key=lambda section: len(section.path))

    def apply(self, changes: dict[KeyPath, Any], before: dict[str, Any], after: "_Layout") -> None:
        if self._renamed(changes, before, after):
            return
        for path, value in changes.items():
            for section in self.within(path):
                self._drop(section)
            holder = self.around(path)
            is_in_body = path[len(holder.path)] in tomllib.loads(holder.body)
            if after.within(path) and not is_in_body:
                for section in after.within(path):
                    self._insert(section, after)
            elif value is not None or is_in_body:
                self._set(holder, path, value, after)

    def _renamed(self, changes: dict[KeyPath, Any], before: dict[str, Any], after: "_Layout") -> bool:
        """If the changes only give one table another name, it gets that, and keeps its place."""
        if len(changes) != 2:
            return False
        (old, gone), (new, value) = changes.items()
        if gone is not None or value != _at(before, old) or not len(self.within(old)) == len(after.within(new)) == 1:
            return False
        section = self.within(old)[0]
        section.header = "  ".join([after.within(new)[0].header.rstrip(), *_comments(section.header)]) + "\n"
        return True

    def _drop(self, section: _Section) -> None:
        index = self.sections.index(section)
        del self.sections[index]
        if comments := _comments(section.text):
            self.sections[index - 1].body += "\n" + "".join(f"{comment}\n" for comment in comments)

    def _insert(self, section: _Section, after: "_Layout") -> None:
        """Insert `section` behind the table that it follows in `after`."""
        earlier = after.sections[1 : after.sections.index(section)]
        found = next(filter(None, (self.within(other.path) for other in reversed(earlier))), self.sections[:1])
        self.sections.insert(self.sections.index(found[-1]) + 1, section)

    def _set(self, section: _Section, path: KeyPath, value: Any, after: "_Layout") -> None:
        import tomlkit

        keys, model = path[len(section.path) :], after.around(path)
        if value is not None and len(path) == len(model.path) + 1 and not after.within(path):
            styled: Any = tomlkit.parse(model.body).item(path[-1])  # laid out as the editor writes it
            value = tomlkit.value(styled.as_string())
        elif value is not None:
            value = tomlkit.value(to_toml(value))
        body = tomlkit.parse(section.body)
        if len(keys) > 1 and keys[0] not in body:  # a header further down has made the table
            body.add(tomlkit.key(keys), value)
        else:
            _put(body, keys, value)
        text = body.as_string()
        lost = Counter(_comments(section.body)) - Counter(_comments(text))
        section.body = text + "".join(f"{comment}\n" for comment in lost.elements())


def _header_starts(text: str) -> Iterator[tuple[int, int]]:
    """For each header, where the last text before it ends, whose lines may look like comments; and where it starts."""
    depth = last_value = 0
    for token in _TOKEN.finditer(text):
        if token["open"]:
            line = text.rfind("\n", 0, token.start()) + 1
            if depth == 0 and not text[line : token.start()].strip():
                yield last_value, line
            depth += 1
        elif token["close"]:
            depth -= 1
        elif not token["comment"]:
            last_value = token.end()


def _header_path(header: str) -> KeyPath:
    path, table = [], tomllib.loads(header)
    while isinstance(table, dict) and table:
        [(key, table)] = table.items()
        path.append(key)
    return tuple(path)


def _comments(text: str) -> list[str]:
    return [token["comment"] for token in _TOKEN.finditer(text) if token["comment"]]
