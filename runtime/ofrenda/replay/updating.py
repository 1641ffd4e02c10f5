"""Rewriting a replay so that it expects what happens today."""

import re
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.checking import Replay, ReplayResult
from ofrenda.replay.expectations import failed_expectations, observable_state, to_file_value
from ofrenda.replay.playback import Playback
from ofrenda.replay.steps import Steps
from ofrenda.rules.events import Won
from ofrenda.rules.level import RULES_VERSION
from ofrenda.scene.toml_writer import to_toml


def loses_a_win(replay: Replay, result: ReplayResult) -> Steps[bool]:
    """Whether the replay expects a win, or recorded one, that `result` lacks. The levels that it visits count too."""
    expect, actual = replay.expect, observable_state(result.final_run, result.ticks)
    if str(expect.get("outcome")).lower() == "won" and actual["outcome"] != "won":
        return True
    if expect.get("complete") is True and not actual.get("complete"):
        return True
    stops = expect.get("won")
    if isinstance(stops, list) and any(stop not in actual.get("won", []) for stop in stops):
        return True
    if not result.divergence:
        return False
    recorded_wins = yield from _count_recorded_wins(replay)
    return recorded_wins > sum(event["type"] == Won.type for event in result.events)


def _count_recorded_wins(replay: Replay) -> Steps[int]:
    """Plays a recording against its own copy, as far as that can be played."""
    wins = 0
    try:
        if recorded := replay.recorded_run():
            project, replay_data = recorded
            run = replay_data.start(project)
            for tick in range(replay_data.length):
                wins += sum(isinstance(event, Won) for event in run.tick(replay_data.input_log.inputs.get(tick, ())))
                yield
    except OfrendaError:  # today's checks refuse a scene of the copy
        pass
    return wins


def update_steps(replay: Replay, result: ReplayResult, expect: dict[str, object] | None = None) -> Steps[bytes]:
    """The replay's file, made to pass as `result` went. With no `expect`, it goes on expecting the same keys.

    Comments are kept. Lines end in `\\n`: whoever writes the file gives it back its own line ends.
    """
    if expect is None:
        actual = observable_state(result.final_run, result.ticks)
        failed = [each.key for each in failed_expectations(replay.expect, result.final_run, result.ticks)]
        expect = {key: actual[key] if key in failed else old for key, old in replay.expect.items() if key in actual}
    if replay.record.start:
        playback = Playback(replay.project, replay.replay_data)
        yield from playback.load_steps()
        recording = playback.recorder.to_bytes(expect, replay.record.unknown)
        if not replay.source.has_comments:  # tomlkit is slow over the long texts of a copy
            return recording
        document = tomlkit.parse(replay.source.text)
        _update(document, tomlkit.parse(recording))
    else:
        document = tomlkit.parse(_with_new_hashes(replay, result))
        if replay.record.has_other_rules:
            document["rules"] = RULES_VERSION
        values = {key: tomlkit.value(to_toml(to_file_value(key, value))) for key, value in expect.items()}
        if values or "expect" in document:
            _update(document.setdefault("expect", tomlkit.table()), values)
    return tomlkit.dumps(document).encode()


def _with_new_hashes(replay: Replay, result: ReplayResult) -> str:
    source, input_log = replay.source, replay.replay_data.input_log
    lines = source.text.split("\n")
    for tick, now in result.hashes.items():
        number = source.line(("inputs",), input_log.rows[tick]) - 1
        lines[number] = re.sub(input_log.hashes[tick], now, lines[number], flags=re.IGNORECASE)
    return "\n".join(lines).rstrip() + "\n"


def _update(table: MutableMapping[str, Any], new: Mapping[str, Any]) -> None:
    """Make `table` equal to `new`, touching only what differs."""
    for key, value in new.items():
        if key in ("copy", "expect") and key in table:
            _update(table[key], value)
        elif key not in table or table[key] != value or isinstance(table[key], bool) != isinstance(value, bool):
            table[key] = value
    for key in [key for key in table if key not in new]:
        del table[key]
