"""Decodes what a worker sends. A submission can send anything, so all of it is hostile."""

import json
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from grader.worker.plain import revive

Text = Annotated[str, Meta(max_length=30_000)]
Notes = Annotated[dict[Text, Text], Meta(max_length=100)]

_JSON = json.JSONDecoder(object_hook=revive)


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


def decode(data: bytes) -> Reply:
    try:
        message: Reply = msgspec.convert(_JSON.decode(data.decode()), Reply)
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError):
        raise Garbled from None
    return message
