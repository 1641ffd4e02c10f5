"""Naming a class or a function without importing it, so that a start loads only the code that it uses."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Lazy:
    """A class or a function, named as `module:name`, which is imported when it is first used."""

    name: str

    def load(self) -> Any:
        return resolve_name(self.name)

    def __call__(self, *arguments: Any) -> Any:
        return self.load()(*arguments)
