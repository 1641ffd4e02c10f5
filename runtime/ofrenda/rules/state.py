"""State that is declared once. Copying, hashing, saving, loading and the editor's labels follow from the declaration.

    class Sokoban(Level):
        moves: int = state_field("Moves")
        keeper: tuple[int, int] = state_field("Keeper")
        crates: set[tuple[int, int]] = state_field("Crates")

`__init__` gives each field its first value. An attribute that is not declared is shared with every copy, which suits
what play never changes.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from typing import Any, ClassVar, Self, TypeVar, get_args, get_type_hints

from ofrenda.rules.labels import Label, flatten_labels
from ofrenda.rules.state_codecs import codec_for, unchanged
from ofrenda.rules.state_reader import StateReader

Getter = TypeVar("Getter", bound=Callable[[Any], Any])


@dataclass(frozen=True)
class StateField:
    """One declared part of an object's state. `Stateful` fills in what the declaration leaves out."""

    label: Label | str | None
    """None for a field that is only copied."""
    key: str = ""
    dump: Callable[[Any], Any] | None = None
    load: Callable[[Any, StateReader], Any] | None = None
    copy: Callable[[Any], Any] | None = None
    summary: bool = False
    name: str = ""
    annotation: Any = None
    is_computed: bool = False
    is_loaded: bool = True


def state_field(
    label: Label | str,
    *,
    key: str = "",
    summary: bool = False,
    dump: Callable[[Any], Any] | None = None,
    load: Callable[[Any, StateReader], Any] | None = None,
    copy: Callable[[Any], Any] | None = None,
) -> Any:
    """Declares an attribute that play changes.

    Its annotation says how to copy, write and read it: a number, text, flag, `Literal`, `Rng` or another `Stateful`;
    or a tuple, list, set, optional or dictionary (keyed by text) of those. For any other type, `dump(value)` makes
    plain data, `load(owner, reader)` makes the value from the owner's saved table, and `copy(value)` copies it.

    `key` is its key in hashes and saves, if that is not its name. With `summary`, it is part of `Level.state`.
    """
    return StateField(label, key, dump, load, copy, summary)


def computed_field(label: Label | str, *, key: str = "", summary: bool = False) -> Callable[[Getter], Getter]:
    """Declares a property as state; it goes below `@property`. While it is None, its key is left out.

    It is never copied. It is loaded if it has a setter, or is a `Stateful`.
    """

    def declare(getter: Getter) -> Getter:
        vars(getter)["state_field"] = StateField(label, key, copy=unchanged, summary=summary, is_computed=True)
        return getter

    return declare


def transient_field(*, reset: Callable[[], Any] | None = None) -> Any:
    """Declares an attribute that changes, but is neither hashed nor saved. A copy gets its own, or else `reset()`."""
    if reset is None:
        return StateField(None)
    return StateField(None, copy=lambda _: reset())


class Stateful:
    """An object whose changing state is declared with `state_field`, `computed_field` and `transient_field`."""

    state_fields: ClassVar[dict[str, StateField]] = {}
    """By attribute, in the order of declaration, which is the order in which they are loaded."""
    _copiers: ClassVar[list[tuple[str, Callable[[Any], Any]]]] = []
    _dumpers: ClassVar[list[tuple[str, str, Callable[[Any], Any] | None]]] = []
    _computed_keys: ClassVar[list[str]] = []

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        inherited = [vars(base).get("state_fields", {}) for base in reversed(cls.__mro__[1:])]
        cls.state_fields = {name: field for fields in inherited for name, field in fields.items()}
        cls.state_fields |= {field.name: field for field in _take_fields(cls)}
        fields = cls.state_fields.values()
        cls._copiers = [(field.name, field.copy) for field in fields if field.copy and field.copy is not unchanged]
        cls._dumpers = [
            (field.key, field.name, None if field.dump is unchanged else field.dump) for field in fields if field.label
        ]
        cls._computed_keys = [field.key for field in fields if field.is_computed]

    def copy(self) -> Self:
        """An object that goes on from here exactly as this one would, and apart from it."""
        clone = object.__new__(type(self))
        values = self.__dict__.copy()
        for name, copy in self._copiers:
            values[name] = copy(values[name])
        clone.__dict__ = values
        return clone

    def full_state(self) -> dict[str, Any]:
        """Everything that play changes and later play depends on, as plain data with ids and no names."""
        state = {key: dump(getattr(self, name)) if dump else getattr(self, name) for key, name, dump in self._dumpers}
        for key in self._computed_keys:
            if state[key] is None:
                del state[key]
        return state

    def summary(self) -> dict[str, Any]:
        """The part of `full_state` that is declared with `summary`."""
        summary = {}
        for field in self.state_fields.values():
            if field.summary and field.dump:
                value = field.dump(getattr(self, field.name))
                if value is not None or not field.is_computed:
                    summary[field.key] = value
        return summary

    def load_fields(self, reader: StateReader) -> None:
        """The reverse of `full_state`. Raises `ValueError` if the data is damaged.

        A subclass extends it to drop whatever the project's files no longer have.
        """
        for field in self.state_fields.values():
            if not (field.label and field.is_loaded):
                continue
            if field.load:
                setattr(self, field.name, field.load(self, reader))
            elif _is_stateful(field.annotation):
                getattr(self, field.name).load_fields(reader.table(field.key))
            else:
                raise TypeError(f"{type(self).__name__}.{field.name} cannot be loaded. Pass `load` to its field.")

    @classmethod
    def state_labels(cls) -> dict[str, Label]:
        """The label of each key in `full_state`, however deep."""
        labels: dict[str, Label] = {}
        for field in cls.state_fields.values():
            if field.label:
                for nested in _stateful_types(field.annotation):
                    labels = nested.state_labels() | labels
                labels |= flatten_labels({field.key: field.label})
        return labels


def _take_fields(cls: type[Stateful]) -> Iterator[StateField]:
    """The fields in a class's own body. They are taken off the class, so that they stay plain, fast attributes."""
    for name, member in list(vars(cls).items()):
        if isinstance(member, StateField):
            delattr(cls, name)
            yield _complete(member, cls, name, cls.__annotations__.get(name))
        elif isinstance(member, property) and (field := getattr(member.fget, "state_field", None)):
            field = _complete(field, cls, name, member.fget.__annotations__.get("return"))
            yield replace(field, is_loaded=member.fset is not None or _is_stateful(field.annotation))


def _complete(field: StateField, cls: type[Stateful], name: str, annotation: Any) -> StateField:
    if annotation is None:
        raise TypeError(f"{cls.__name__}.{name} is declared as state, so it needs a type annotation.")
    if isinstance(annotation, str):  # resolved alone, as the class's other annotations may be for type checkers only
        holder = SimpleNamespace(__annotations__={name: annotation})
        annotation = get_type_hints(holder, vars(sys.modules[cls.__module__]), include_extras=True)[name]
    key, codec = field.key or name.lstrip("_"), codec_for(annotation)
    if field.label and not (field.dump or codec.dump):
        raise TypeError(f"{cls.__name__}.{name} has a type that is not plain data. Pass `dump` to its field.")
    load = field.load
    if codec.load and not (load or field.dump):
        load = partial(_load_by_key, codec.load, key)
    dump, copy = field.dump or codec.dump, field.copy or codec.copy
    return replace(field, name=name, key=key, annotation=annotation, dump=dump, load=load, copy=copy)


def _load_by_key(load: Callable[[StateReader, str], Any], key: str, owner: Stateful, reader: StateReader) -> Any:
    return load(reader, key)


def _is_stateful(annotation: Any) -> bool:
    return not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, Stateful)


def _stateful_types(annotation: Any) -> Iterator[type[Stateful]]:
    if _is_stateful(annotation):
        yield annotation
    for argument in get_args(annotation):
        yield from _stateful_types(argument)
