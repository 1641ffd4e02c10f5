"""Adding, removing and rewriting the assertions of a replay's file. Every other line stays as it was written."""

import re
from collections.abc import Callable

import tomlkit

from ofrenda.game.input_log import MARK_VERBS, Assertion
from ofrenda.replay.assertion_language import rows_renamed
from ofrenda.replay.data import read_replay_file
from ofrenda.scene.properties import RowRenamer
from ofrenda.scene.toml_writer import Block, to_toml

_ASSERTION = re.compile(r"^(\s*\d+\s+expect\s+)([^#]*)", re.IGNORECASE)


def with_assertion(data: bytes, label: str, assertion: Assertion) -> bytes:
    """It goes before the inputs of its tick, which is when it is checked."""

    def comes_later(line: str) -> bool:
        words = _words(line)
        if len(words) < 2 or not words[0].isdecimal():
            return False
        tick, is_input = int(words[0]), words[1].lower() not in MARK_VERBS
        return tick > assertion.tick or (tick == assertion.tick and is_input)

    def insert(lines: list[str]) -> None:
        lines.insert(next((row for row, line in enumerate(lines) if comes_later(line)), len(lines)), str(assertion))

    return _with_inputs_edited(data, label, insert)


def without_assertion(data: bytes, label: str, assertion: Assertion) -> bytes:
    def states_it(line: str) -> bool:
        words = _words(line)
        if len(words) < 2 or not words[0].isdecimal() or words[1].lower() != "expect":
            return False
        return Assertion(int(words[0]), " ".join(words[2:])) == assertion

    def remove(lines: list[str]) -> None:
        if line := next(filter(states_it, lines), None):
            lines.remove(line)

    return _with_inputs_edited(data, label, remove)


def with_rows_renamed(data: bytes, label: str, new_id: RowRenamer) -> bytes:
    """Only its assertions follow. The rest of a replay is a record of what was."""

    def rename(lines: list[str]) -> None:
        lines[:] = (_ASSERTION.sub(lambda found: found[1] + rows_renamed(found[2], new_id), line) for line in lines)

    return _with_inputs_edited(data, label, rename)


def _words(line: str) -> list[str]:
    return line.partition("#")[0].split()


def _with_inputs_edited(data: bytes, label: str, edit: Callable[[list[str]], None]) -> bytes:
    """Lines end in `\\n`: whoever writes the file gives it back its own line ends."""
    source = read_replay_file(data, label)[0]
    inputs = str(source.data.get("inputs", ""))
    lines = inputs.removesuffix("\n").split("\n") if inputs else []
    edit(lines)
    edited = "\n".join(lines)
    if edited == inputs.removesuffix("\n"):
        return data
    block = to_toml(edited if "'''" in edited else Block(edited))
    before, found, after = source.text.rpartition(f"\ninputs = '''\n{inputs}'''")
    if found:  # as recordings have it; tomlkit is slow over the long texts of their copy
        return f"{before}\ninputs = {block}{after}".encode()
    document = tomlkit.parse(source.text)
    document["inputs"] = tomlkit.value(block)
    return tomlkit.dumps(document).encode()
