"""How two runs differ, in sentences such as "Silver chest was opened, and is locked."

The words come from the labels of declared state, from the names of nodes and rows, and from the nodes themselves.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.game.run import Run
from ofrenda.game.state_words import StateWords
from ofrenda.i18n import tr, trn
from ofrenda.level_kind import kind_of
from ofrenda.replay.differences import Difference, state_differences
from ofrenda.replay.expectations import Unmet, observable_state
from ofrenda.rules.level import LevelNode, format_ticks
from ofrenda.scene.toml_writer import to_toml

_MAX_CELLS_SHOWN = 3
_MAX_WORDS_LENGTH = 80


def level_name(root: LevelNode) -> str:
    return f"{excerpt(root.display_title, _MAX_WORDS_LENGTH)} ({excerpt(root.scene.path, 120)})"


def describe_tick(tick: int) -> str:
    """With its time: `tick 70 (0:01)`."""
    return f"{tr('tick {tick}', tick=tick)} ({format_ticks(tick)})"


def compare_runs(then: Run, now: Run) -> list[str]:
    """What a player would notice comes first."""
    if then.node.scene.key != now.node.scene.key:
        return [was_and_is(tr("The level in play"), level_name(then.node), level_name(now.node))]
    found = state_differences(then.full_state(), now.full_state())
    sentences = describe_differences((each for each in found if each.path[0] != "run"), then, now)
    if any(each.path[0] == "run" for each in found):
        sentences.append(tr("The state carried over from earlier levels has changed."))
    return sentences


def describe_differences(found: Iterable[Difference], then: Run, now: Run) -> list[str]:
    """`found` are in the state of the level in play."""
    narrator = _Narrator(then, now)
    of_nodes: list[str] = []
    of_values: list[str] = []
    of_wholes: list[str] = []
    for path, group in groupby(found, lambda each: each.path):
        if sentence := narrator.about_node(path):
            of_nodes.append(sentence)
        elif sentence := narrator.about_whole(path):
            of_wholes.append(sentence)
        else:
            of_values += narrator.about_values(list(group))
    return list(dict.fromkeys([*of_nodes, *of_values, *of_wholes]))


def describe_unmet(unmet: Unmet, run: Run) -> str:
    """`run` is at its end."""
    if unmet.key not in observable_state(run, 0):
        return tr("`{key}` is not part of this level's state.", key=excerpt(unmet.key))
    return _Narrator(run, run).about_unmet(unmet)


def was_and_is(subject: str, then: str, now: str) -> str:
    return tr("{subject} was {then}, and is {now}.", subject=subject, then=then, now=now)


class _Narrator:
    """Finds the words for the state of one level, in which `then` and `now` both are."""

    def __init__(self, then: Run, now: Run) -> None:
        self._runs = then, now
        self._words = StateWords(then.node, now.node)

    def about_node(self, path: tuple[str, ...]) -> str:
        """Empty unless the path leads to a node that tells its two states apart by itself."""
        if len(path) < 2 or not self._words.label(path[0]).keyed_by_id:
            return ""
        then, now = (run.level.node_state_words(path[1]) for run in self._runs)
        return was_and_is(self._name(*path[:2]), then, now) if then and now and then != now else ""

    def about_whole(self, path: tuple[str, ...]) -> str:
        """Empty unless the path leads into something whose parts would tell a reader nothing."""
        opaque = (self._words.key(key) for key in path if self._words.label(key).is_opaque)
        return next((tr("{subject} has changed.", subject=subject) for subject in opaque), "")

    def about_values(self, group: list[Difference]) -> Iterator[str]:
        """All of `group` have one path: they are one value, or cells of one grid."""
        path, then, now, cell = group[0]
        if cell:
            yield from self._about_cells(group)
        elif changes := list(self._about_members(path, then or [], now or [])):
            yield from changes
        elif not isinstance(table := now if then is None else then, dict):
            yield was_and_is(self._subject(path), self._value(path[-1], then, now), self._value(path[-1], now, then))
        elif any(run.node.scene.node(path[-1]) for run in self._runs):  # a node with no state is still there
            for each in state_differences(then or {}, now or {}):
                yield from self.about_values([each._replace(path=(*path, *each.path))])
        elif table is now:
            yield tr("{subject} is new.", subject=self._subject(path))
        else:
            yield tr("{subject} is gone.", subject=self._subject(path))

    def about_unmet(self, unmet: Unmet) -> str:
        key, indices, expected, actual = unmet
        subject, words = self._words.key(key), [self._value(key, expected), self._value(key, actual, expected)]
        if key == "grid" and len(indices) == 2:
            subject = tr("Cell {x},{y}", x=indices[1], y=indices[0])
            words = [self._token(str(token)) for token in (expected, actual)]
        elif isinstance(expected, dict) and isinstance(actual, dict):
            id = next(id for id in expected | actual if expected.get(id) != actual.get(id))
            subject, expected, actual = self._subject((key, id)), expected.get(id), actual.get(id)
            words = [self._value(id, expected, actual), self._value(id, actual, expected)]
        elif indices:
            subject += "".join(f" #{index + 1}" for index in indices)
        if words[0] == words[1]:  # they differ only in type, or past where the words are cut short
            words = [excerpt(to_toml(value), 200) for value in (expected, actual)]
        return tr(
            "{subject} should be {expected}, but is {actual}.", subject=subject, expected=words[0], actual=words[1]
        )

    def _about_members(self, path: tuple[str, ...], then: Any, now: Any) -> Iterator[str]:
        """Nothing unless both are lists of texts."""
        if all(isinstance(each, list) and all(isinstance(member, str) for member in each) for each in (then, now)):
            subject, old, new = self._subject(path), Counter(then), Counter(now)
            for member in old - new:
                yield tr("{member} is missing from {subject}.", member=self._value(path[-1], member), subject=subject)
            for member in new - old:
                yield tr("{member} is new in {subject}.", member=self._value(path[-1], member), subject=subject)

    def _about_cells(self, cells: list[Difference]) -> Iterator[str]:
        if len(cells) <= _MAX_CELLS_SHOWN:
            yield from map(self._about_cell, cells)
        else:
            more = trn("{n} more cell differs.", "{n} more cells differ.", len(cells) - 1)
            yield f"{self._about_cell(cells[0])} {more}"

    def _about_cell(self, difference: Difference) -> str:
        _, then, now, cell = difference
        assert cell
        return was_and_is(tr("Cell {x},{y}", x=cell[0], y=cell[1]), self._token(then), self._token(now))

    def _token(self, token: str | None) -> str:
        if not token:
            return tr("nothing")
        return title if (title := self._title(token)) != token else f"`{excerpt(token)}`"

    def _subject(self, path: tuple[str, ...]) -> str:
        """The last key, with the nearest thing around it that has a name of its own, or else its table."""
        steps = list(zip(("", *path), path, strict=False))
        words = self._name(*steps[-1])
        if owners := [step for step in steps[:-1] if self._is_id(*step)]:
            return tr("{owner}'s {part}", owner=self._name(*owners[-1]), part=words.lower())
        return f"{words} ({self._name(*steps[-2]).lower()})" if len(steps) > 1 else words

    def _is_id(self, parent: str, key: str) -> bool:
        return self._words.label(parent).keyed_by_id or not self._words.has_label(key)

    def _name(self, parent: str, key: str) -> str:
        if not self._is_id(parent, key):
            return self._words.key(key)
        if key.isdigit():  # a place in a list
            return f"{self._words.key(parent)} #{int(key) + 1}"
        named = self._words.entry(parent, key)
        return excerpt(self._title(key) if named == key else named, _MAX_WORDS_LENGTH)

    def _title(self, id: str) -> str:
        """Of a colour, or of a row of the kind's tables; or else the id itself."""
        if name := kind_of(self._runs[1].node).id_names.get(id):
            return tr(name)
        rows = (table.load(run.project).rows.get(id) for run in self._runs[::-1] for table in kind_of(run.node).tables)
        return next((row.title for row in rows if row), id)

    def _value(self, key: str, value: Any, other: Any = None) -> str:
        """A state leaves out a count of 0, so the `other` run's value tells what is missing."""
        if value is None and isinstance(other, int | float):
            value = type(other)()
        if value in (None, "", [], (), {}):
            return tr("nothing")
        if isinstance(value, dict):
            return excerpt(", ".join(self._value(*part) for part in value.items()), _MAX_WORDS_LENGTH)
        if isinstance(value, list | tuple):
            return excerpt(f"({', '.join(self._value(key, each) for each in value)})", _MAX_WORDS_LENGTH)
        words = self._words.value(key, value)
        return excerpt(self._title(words) if words == value else words, _MAX_WORDS_LENGTH)
