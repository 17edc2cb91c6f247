"""Decodes what a worker sends. A submission can send anything, so all of it is hostile."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from grader.worker.plain import MAX_INT

Text = Annotated[str, Meta(max_length=30_000)]
Notes = Annotated[dict[Text, Text], Meta(max_length=100)]


class Ready(Struct, tag=True):
    problem: str = ""


class Running(Struct, tag=True):
    place: Text


class Loaded(Struct, tag=True):
    calls: dict[str, list[str]]
    notes: Notes


class Returned(Struct, tag=True):
    value: Any
    number: int = 0
    printed: Text = ""
    notes: Notes = field(default_factory=dict)


class Raised(Struct, tag=True):
    kind: Literal["exception", "not_attempted", "memory", "too_big"]
    number: int = 0
    text: Text = ""
    source: Text = ""
    printed: Text = ""


Reply = Ready | Running | Loaded | Returned | Raised


class Garbled(Exception):
    """The bytes are not a reply."""


@dataclass(frozen=True, repr=False)
class Foreign:
    """Stands for a returned object that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        return f"an object of type {self.type_name}"


def decode(data: bytes) -> Reply:
    try:
        message: Reply = msgspec.convert(json.loads(data, object_hook=_revive), Reply)
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError):
        raise Garbled from None
    return message


def _revive(item: dict[str, Any]) -> Any:
    """Undoes `grader.worker.plain` for the three kinds that JSON lacks."""
    match item:
        case {"tuple": list(items)}:
            return tuple(items)
        case {"dict": list(pairs)}:
            return {_key(key): value for key, value in pairs}
        case {"object": str(type_name)}:
            return Foreign(type_name[:80])
    return item


def _key(key: Any) -> Any:
    """Huge integers can be chosen so that all their hashes collide, and nesting can be deep."""
    parts = key if isinstance(key, tuple) else (key,)
    if any(
        isinstance(p, tuple | list | dict) or (isinstance(p, int) and abs(p) > MAX_INT)
        for p in parts
    ):
        return Foreign(type(key).__name__)
    return key
