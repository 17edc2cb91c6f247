"""Reads and writes CSV files for spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError

_FORMULA = re.compile(r"\s*[=+@-](?![\d.,]*$)|[\t\r]")


@dataclass(frozen=True)
class Sheet:
    path: Path
    delimiter: str
    header: list[str]
    rows: list[list[str]]
    """As long as the header, and none of them empty."""

    def column(self, *titles: str) -> int | None:
        """The place of the first of these titles that the header has."""
        header = list(map(plain, self.header))
        return next((header.index(t) for t in map(plain, titles) if t in header), None)

    def cell(self, row: list[str], *titles: str) -> str:
        place = self.column(*titles)
        return "" if place is None else row[place].strip()


def plain(text: str) -> str:
    """`text` without the letter case and spacing that people change."""
    return " ".join(text.split()).casefold()


def read_sheet(path: Path, is_header: Callable[[set[str]], bool]) -> Sheet | None:
    """The table under the first row whose plain cells satisfy `is_header`."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GraderError(f"{path} is not text in UTF-8: save it as CSV UTF-8.") from None
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        try:
            header = next((row for row in reader if is_header(set(map(plain, row)))), None)
            if header:
                rows = [(reader.line_num, row) for row in reader if "".join(row).strip()]
                return _sheet(path, delimiter, header, rows)
        except csv.Error as error:
            raise GraderError(f"{path}, line {reader.line_num}: {error}.") from None
    return None


def _sheet(
    path: Path, delimiter: str, header: list[str], rows: list[tuple[int, list[str]]]
) -> Sheet:
    titled = [place for place, title in enumerate(header) if title.strip()]
    for line, row in rows:
        if "".join(row[len(header) :]).strip():
            raise GraderError(f"{path}, line {line}: there are more cells than the header has.")
        row += [""] * (len(header) - len(row))
    titles = [" ".join(header[place].split()) for place in titled]
    table = [[row[place] for place in titled] for _, row in rows]
    return Sheet(path, delimiter, titles, table)


def as_text(cell: str) -> str:
    """With the mark that keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def sheet_text(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    """Without its byte-order mark, Excel would misread accents."""
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return f"\ufeff{stream.getvalue()}"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
