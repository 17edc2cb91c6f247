"""Describes an exception with the student's own lines only, alike on every Python version."""

import linecache
import traceback
from collections.abc import Collection
from itertools import groupby

_MAX_FRAMES = 6
_MAX_LINE = 200
_MAX_MESSAGE = 500

Frame = tuple[str, int, str]
"""A label, a line number and a function's name."""


def own_frames(error: BaseException, labels: Collection[str]) -> list[Frame]:
    frames = (
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in labels
    )
    return [frame for frame, _ in groupby(frames)][-_MAX_FRAMES:]


def describe(error: BaseException, labels: Collection[str]) -> str:
    lines = []
    for label, line, function in own_frames(error, labels):
        lines += [f"{label}, line {line}, in {function}", f"    {_source(label, line).strip()}"]
    if (
        isinstance(error, SyntaxError)
        and error.filename
        and error.filename in labels
        and error.lineno
    ):
        source = _source(error.filename, error.lineno)
        column = min((error.offset or 1) - 1, _MAX_LINE) - (len(source) - len(source.lstrip()))
        lines += [f"{error.filename}, line {error.lineno}", f"    {source.strip()}"]
        lines.append("    " + " " * column + "^")
    return "\n".join([*lines, last_line(error)])


def last_line(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        message = f"{error.msg} at line {error.lineno}, column {error.offset}"
    else:
        message = str(error)[:_MAX_MESSAGE]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _source(label: str, line: int) -> str:
    return linecache.getline(label, line)[:_MAX_LINE]
