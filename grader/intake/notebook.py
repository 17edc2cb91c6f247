"""Takes the Python out of a Jupyter notebook."""

import re

import msgspec

from grader.errors import SubmissionError

MAX_CELLS = 5_000

_CELL_MAGIC = re.compile(r"\A\s*%%(\w+)(.*)")
_PYTHON_MAGICS = {"time", "timeit", "capture", "prun", "python", "python3"}


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    # Left unread until they have been counted.
    cells: list[msgspec.Raw]


def read_notebook(data: bytes, label: str, main: str) -> tuple[dict[int, str], dict[str, str]]:
    """The code cells by their place in the notebook, and the other modules that cells write."""
    too_long = SubmissionError(f"{label} has more than the limit of {MAX_CELLS:,} cells.")
    try:
        text = data.decode("utf-8-sig", errors="replace")
        raw = msgspec.json.decode(text, type=_Notebook).cells
        if len(raw) > MAX_CELLS:
            raise too_long
        cells = [msgspec.json.decode(cell, type=_Cell) for cell in raw]
    except (msgspec.DecodeError, RecursionError) as error:
        raise SubmissionError(
            f"{label} is not a notebook as Jupyter saves one, in UTF-8 ({error})."
        ) from None

    code: dict[int, str] = {}
    modules: dict[str, str] = {}
    for number, cell in enumerate(cells, start=1):
        if cell.cell_type != "code":
            continue
        source = "".join(cell.source).replace("\r\n", "\n")
        magic = _CELL_MAGIC.match(source)
        body = source[magic.end() :] if magic else source
        writes = magic and magic[1] in ("writefile", "file") and re.search(r"\w+\.py\b", magic[2])
        if not magic or magic[1] in _PYTHON_MAGICS or (writes and writes[0] == main):
            code[number] = body
        elif writes:
            modules[writes[0]] = modules.get(writes[0], "") * ("-a" in magic[2].split()) + body
    return code, modules
