"""The hash of a state. Its form is part of the replay format."""

import hashlib
import json
from typing import Any

_ALREADY_CANONICAL = frozenset({str, int, bool})


def state_hash(state: dict[str, Any]) -> str:
    text = json.dumps(canonicalize(state), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def canonicalize(value: Any) -> Any:
    """Zero, false and empty fields are left out, so that a new field changes no old hash."""
    # Most items are simple, and passing over them without a call makes hashing faster.
    if isinstance(value, dict):
        return {
            key: kept
            for key, item in value.items()
            if item and (kept := item if type(item) in _ALREADY_CANONICAL else canonicalize(item))
        }
    if isinstance(value, list | tuple):
        return [item if type(item) in _ALREADY_CANONICAL else canonicalize(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
