"""Which functions filled this process's registry, so that a worker process can fill its own in the same way."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name

_names: list[str] = []


def record_loader(loader: Callable[[], object]) -> None:
    """A loader calls this on itself. It must be a top-level function that is safe to call twice."""
    _names.append(f"{loader.__module__}:{loader.__name__}")


def loader_names() -> tuple[str, ...]:
    """Each as `module:function`, in the order that they ran."""
    return tuple(_names)


def run_loaders(names: Iterable[str]) -> None:
    for name in names:
        resolve_name(name)()
