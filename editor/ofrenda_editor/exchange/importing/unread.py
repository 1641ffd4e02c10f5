"""Reporting the fields of a foreign file that its reader never asked for, so that nothing is dropped in silence."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, tr
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject

_UNKNOWN = N_("{name}: the field `{field}` is not carried over.")
_MOST_NAMED = 5


@dataclass(frozen=True)
class UnreadFields:
    """What is known of the fields of one format that its reader leaves alone. Any other gets a general note.

    A field is named `key`, anywhere; `owner.key`, in the objects under the key `owner`; or `.key`, at the top.
    """

    harmless: Collection[str] = ()
    """Those that change neither the picture nor play."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    """The value with which a field has no effect. One that is null or empty never has any."""
    messages: Mapping[str, str] = field(default_factory=dict)
    """What to say in place of the general note. Each holds `{name}`, for the objects that have the field."""

    def report(self, source: SourceObject, draft: Draft) -> None:
        """Call it once `source` has been read. Each field gets one note, however many objects have it."""
        places: dict[str, dict[str, None]] = defaultdict(dict)
        for message, key, place in self._lost(source, ""):
            places[tr(message, name="{name}", field=excerpt(key))][place] = None
        for message, names in places.items():
            draft.note(source.path, message.replace("{name}", some_of(list(names)), 1))

    def _lost(self, source: SourceObject, owner: str) -> Iterator[tuple[str, str, str]]:
        for key in source.unasked():
            names = (f"{owner}.{key}", key)
            idle = [None, "", [], {}, *(self.defaults[name] for name in names if name in self.defaults)]
            if not (any(name in self.harmless for name in names) or _is_among(source.data[key], idle)):
                message = next((self.messages[name] for name in names if name in self.messages), _UNKNOWN)
                yield message, key, source.where or source.path.name
        for key, inner in source.inner_objects():
            yield from self._lost(inner, key)


def _is_among(value: object, values: list[object]) -> bool:
    """XML gives a number as text."""
    try:
        return value in values or (isinstance(value, str) and float(value) in values)
    except ValueError:
        return False


def some_of(names: list[str]) -> str:
    """The first few, and how many more there are."""
    text, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return tr("{names} and {n} more", names=text, n=more) if more > 0 else text
