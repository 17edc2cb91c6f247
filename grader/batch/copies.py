"""Gives code a fingerprint that comments, docstrings and layout do not change.

This runs outside the sandbox, so the code never meets Python's own parser: one pattern, which
cannot backtrack far, splits it into words.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator

from grader.intake.submission import Submission

# A string's closing quote is optional, so that an unclosed one is not searched again and again.
_STRINGS = "|".join(
    rf"{q}{{3}}(?:[^{q}\\]+|\\.|{q}(?!{q}{q}))*{q}{{0,3}}|{q}(?:[^{q}\\\n]+|\\.)*{q}?"
    for q in "\"'"
)
_WORD = re.compile(rf"#[^\n]*|\\\n|(\w+|\n[ \t]*|{_STRINGS}|\S)", re.DOTALL)
_NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


def submission_fingerprint(submission: Submission) -> str:
    cells = [cell.text for cells in submission.files.values() for cell in cells]
    return fingerprint([*cells, *(text for _, text in sorted(submission.helpers.items()))])


def fingerprint(texts: Iterable[str]) -> str:
    """Empty if there is no code."""
    lines = [line for text in texts for line in _statements(text)]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest() if lines else ""


def _statements(text: str) -> Iterator[str]:
    """Each with the depth of its block, which unlike the width of an indent changes its meaning."""
    indents = [0]
    for indent, words in _logical_lines(text):
        while indent < indents[-1]:
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
        if not (len(words) == 1 and words[0][0] in "\"'"):
            yield f"{len(indents)} {' '.join(words)}".replace("'", '"')


def _logical_lines(text: str) -> Iterator[tuple[int, list[str]]]:
    words: list[str] = []
    indent = nesting = 0
    for word in filter(None, _WORD.findall(f"\n{text}")):
        if word[0] != "\n":
            words.append(word)
            nesting += _NESTING.get(word, 0)
        elif nesting <= 0:
            if words:
                yield indent, words
            words, indent = [], len(word.expandtabs()) - 1
    if words:
        yield indent, words
