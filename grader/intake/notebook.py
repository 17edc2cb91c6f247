"""Takes the Python out of a Jupyter notebook."""

import re
from typing import Annotated

import msgspec

from grader.errors import SubmissionError

MAX_CELLS = 5_000

_CELL_MAGIC = re.compile(r"\A\s*%%(\w+)(.*)")
_PYTHON_MAGICS = {"time", "timeit", "capture", "prun", "python", "python3"}


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: Annotated[list[_Cell], msgspec.Meta(max_length=MAX_CELLS)]


def read_notebook(data: bytes, label: str, main: str) -> tuple[dict[int, str], dict[str, str]]:
    """The code cells by their place in the notebook, and the other modules that cells write."""
    if data.count(b'"cell_type"') > MAX_CELLS:
        raise SubmissionError(f"{label} has more than the limit of {MAX_CELLS:,} cells.")
    try:
        text = data.decode("utf-8-sig", errors="replace")
        cells = msgspec.json.decode(text, type=_Notebook).cells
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
