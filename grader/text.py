"""Keeps other people's text harmless and short."""

import re

# Control characters, lone surrogates, and the marks that reorder the text around them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey written out as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """The same for a name, which may not start a line of its own either."""
    return printable(text).replace("\n", "\\n")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]} [cut]"


def listed(names: list[str]) -> str:
    """Names as a sentence lists them: a, b and c."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
