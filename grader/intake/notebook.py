"""Takes the Python out of a Jupyter notebook."""

from typing import Annotated

import msgspec

from grader.errors import SubmissionError
from grader.worker.reading import notebook_code

MAX_CELLS = 5_000


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: Annotated[list[_Cell], msgspec.Meta(max_length=MAX_CELLS)]


def read_notebook(
    data: bytes, label: str, main: str
) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """The label and text of each code cell, and the other modules that cells write."""
    if data.count(b'"cell_type"') > MAX_CELLS:
        raise SubmissionError(f"{label} has more than the limit of {MAX_CELLS:,} cells.")
    try:
        text = data.decode("utf-8-sig", errors="replace")
        cells = msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError) as error:
        raise SubmissionError(
            f"{label} is not a notebook as Jupyter saves one, in UTF-8 ({error})."
        ) from None
    sources = ["".join(cell.source) if cell.cell_type == "code" else None for cell in cells]
    return notebook_code(sources, label, main)
