"""How a student's files are read, by the grader and the self-check alike."""

import io
import re
import tokenize
from collections.abc import Sequence

_IMPORT_LINE = re.compile(r"^[^#\n]{0,200}\bimport\b.*", re.MULTILINE)
_WRITTEN = re.compile(r"^[ \t]*(return\b|(for|while) .*:[ \t]*$)", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\A\s*%%(\w+)(.*)")
_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat)"\s*:')
_PYTHON_MAGICS = {"time", "timeit", "capture", "prun", "python", "python3"}


class Unreadable(Exception):
    """Its message goes after the file's name in a sentence."""


def source_text(data: bytes) -> str:
    """The text by Python's own rules. A stray byte, as in an accented comment, is let through."""
    if b"\0" in data:
        raise Unreadable("is not text that Python can read. Save it as UTF-8.")
    lines = iter(data.decode(errors="replace").encode().splitlines(keepends=True))
    try:
        encoding, _ = tokenize.detect_encoding(lambda: next(lines, b""))
        text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    except (SyntaxError, LookupError, UnicodeError) as error:
        raise Unreadable(f"has a bad coding line ({error}).") from None
    # Some codings yield lone surrogates, which could not be sent on.
    return text.encode(errors="replace").decode()


def is_notebook(text: str) -> bool:
    """Students who are asked for a .py file sometimes just rename their notebook."""
    return bool(_NOTEBOOK.match(text))


def notebook_code(
    sources: Sequence[str | None], label: str, main: str
) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """The label and Python of each code cell, and the modules other than `main` that cells write.

    `sources` has the text of each code cell, and None for any other cell.
    """
    code = []
    modules: dict[str, str] = {}
    for number, source in enumerate(sources, start=1):
        if source is None:
            continue
        source = source.replace("\r\n", "\n")
        magic = _CELL_MAGIC.match(source)
        body = source[magic.end() :] if magic else source
        writes = magic and magic[1] in ("writefile", "file") and re.search(r"\b\w+\.py\b", magic[2])
        if not magic or magic[1] in _PYTHON_MAGICS or (writes and writes[0] == main):
            code.append((f"{label}, cell {number}", body))
        elif writes:
            modules[writes[0]] = modules.get(writes[0], "") * ("-a" in magic[2].split()) + body
    return code, modules


def imported_words(text: str) -> list[str]:
    """Every word of every import statement, among which are the names of the modules."""
    return re.findall(r"\w{1,100}", " ".join(_IMPORT_LINE.findall(text)))


def is_untouched(text: str) -> bool:
    """Whether it still has a starter's gaps, and neither returns nor loops anywhere."""
    return "raise NotImplementedError" in text and not _WRITTEN.search(text)
