"""The assertions that hold at a tick of a replay, as a menu that adds one with a click."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from math import ceil, floor

from PySide6.QtWidgets import QMenu

from ofrenda.diagnostics import excerpt, printable
from ofrenda.game.run import Run
from ofrenda.i18n import N_, tr
from ofrenda.replay.assertion_language import SAW, RunScope, vocabulary_at
from ofrenda.replay.playback import Playback
from ofrenda.scene.expressions.parser import parsed_or_none
from ofrenda_editor.panels.replay.timeline_entries import entry_of
from ofrenda_editor.widgets.plain import caption

_MAX_EVENTS = 8
_NUMBER_FORMS = (
    (N_("Exactly"), "{name} == {value}"),
    (N_("At least"), "{name} >= {value}"),
    (N_("At most"), "{name} <= {value}"),
    (N_("Within a tenth"), "{low} <= {name} <= {high}"),
)


def fill_offers(menu: QMenu, playback: Playback, run: Run, ticks: int, add: Callable[[str], object]) -> None:
    """`run` is `playback` after that many `ticks`."""

    def offer(parent: QMenu, words: str, condition: str) -> None:
        parent.addAction(f"{caption(printable(excerpt(words, 60)))}\t{condition}", partial(add, condition))

    counts = playback.event_counts(ticks)
    for argument, words in islice(_latest_events(playback, ticks), _MAX_EVENTS):
        offer(menu, words, f"{SAW}({argument})" + (f" >= {counts[argument]}" if counts[argument] > 1 else ""))
    menu.addSeparator()
    scope, vocabulary = RunScope(run, counts), vocabulary_at(run)
    names = vocabulary.known_names(run.project)
    for title, form in _NUMBER_FORMS:
        submenu = menu.addMenu(tr(title))
        for name in dict.fromkeys([*vocabulary.names, *names]):
            value = scope.value_of(name)
            low, high = floor(value - abs(value) / 10), ceil(value + abs(value) / 10)
            offer(submenu, names[name], form.format(name=name, value=_text(value), low=low, high=high))
    items = vocabulary.functions["has"].known_arguments(run.project)
    if held := [id for id in items if scope.call("has", id)]:
        submenu = menu.addMenu(tr("The party holds"))
        for id in held:
            offer(submenu, items[id], f"has({id})")


def _text(value: float) -> str:
    """With every digit, or `==` would not hold."""
    return str(int(value)) if value == int(value) else f"{Decimal(repr(value)):f}"


def _latest_events(playback: Playback, ticks: int) -> Iterator[tuple[str, str]]:
    """`saw`'s argument for each, and its words. An event of a node is told from those of other nodes."""
    seen = set()
    for tick, event in reversed(playback.events_before(ticks)):
        node = getattr(event, "node", "")
        argument = f"{event.type}:{node}" if node else event.type
        if argument not in seen and parsed_or_none(f"{SAW}({argument})"):
            seen.add(argument)
            entry = entry_of(playback, tick, event)
            yield argument, f"{entry.title}: {entry.words.value('node', node)}" if node else entry.title
