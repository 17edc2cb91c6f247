"""Picks a submission's files from what was handed in, and reads them as source text."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from grader.errors import SubmissionError
from grader.intake.entries import MAX_ARCHIVE_MIB, MAX_FILES, Entry, unzip
from grader.intake.notebook import read_notebook
from grader.text import listed
from grader.worker import reading
from grader.worker.choosing import CODE_SUFFIX, COPY_MARK, MAX_COMPARED, candidates

MAX_ARCHIVES = 20
MAX_ARCHIVE_DEPTH = 3
MAX_NOTEBOOK_MIB = 50
MAX_SOURCE_MIB = 2
MAX_HELPERS = 200


class Cell(Struct, frozen=True):
    """A whole file, or one cell of a notebook."""

    label: str
    """What tracebacks call it."""
    text: str


class Submission(Struct):
    files: dict[str, list[Cell]]
    """The files that were asked for and found, under the names that were asked for."""
    helpers: dict[str, str]
    """The student's own modules that those import, by relative path."""
    notes: list[str]
    problems: dict[str, str]
    """For each file that was asked for and is not in `files`, why not."""


def read_submission(entries: Sequence[Entry], wanted: Sequence[str]) -> Submission:
    """Raises SubmissionError if a limit is passed, or if none of the wanted files can be read."""
    code = [entry for entry in _unpacked(entries) if CODE_SUFFIX.search(entry.path.name)]
    submission = Submission({}, {}, [], {})
    for name in wanted:
        try:
            entry, rivals = _choose(name, code, wanted)
            _add_file(submission, name, entry, code)
            imported = submission.helpers.keys()
            if rivals := [rival for rival in rivals if rival.path.name not in imported]:
                submission.notes.append(f"{entry.path} was graded, and not {_paths(rivals)}.")
        except SubmissionError as error:
            submission.problems[name] = str(error)
    if not submission.files:
        raise SubmissionError(" ".join(submission.problems.values()))
    return submission


def _unpacked(entries: Sequence[Entry]) -> list[Entry]:
    """The entries, with each zip replaced by the code in it."""
    found: list[Entry] = []
    waiting = [(entry, 0) for entry in entries]
    archives = kept_bytes = 0
    while waiting:
        entry, depth = waiting.pop()
        if not entry.is_archive:
            found.append(entry)
            continue
        archives += 1
        kept_bytes += entry.size
        if depth == MAX_ARCHIVE_DEPTH or archives > MAX_ARCHIVES:
            raise SubmissionError(
                f"The zip files pass the limit of {MAX_ARCHIVES}, nested {MAX_ARCHIVE_DEPTH} deep."
            )
        if kept_bytes > MAX_ARCHIVE_MIB << 20:
            raise SubmissionError(f"The zip files pass the limit of {MAX_ARCHIVE_MIB} MiB in all.")
        try:
            inside = unzip(entry)
        except SubmissionError:
            if len(entries) == 1 and depth == 0:
                raise
            continue  # A broken zip beside the code may be only data.
        waiting += [(Entry(entry.path / e.path, e.size, e.read), depth + 1) for e in inside]
        if len(found) + len(waiting) > MAX_FILES:
            raise SubmissionError(f"There are more than the limit of {MAX_FILES:,} files.")
    return sorted(found, key=lambda entry: entry.path.parts)


def _choose(name: str, code: list[Entry], wanted: Sequence[str]) -> tuple[Entry, list[Entry]]:
    """The file that is meant as `name`, and its rivals. Where two could be, it never guesses."""
    best, rivals = candidates(name, code, wanted, lambda entry: _is_blank(entry, name))
    if not best:
        raise SubmissionError(f"No {name} was found among the files handed in.")
    if len(best) > 1 and not _are_copies(best):
        raise SubmissionError(
            f"Hand in one {name}, under that name: {_paths(best)} could each be it."
        )
    return best[0], [rival for rival in rivals if not _are_copies([best[0], rival])]


def _paths(entries: list[Entry]) -> str:
    return listed([str(entry.path) for entry in entries[:MAX_COMPARED]])


def _are_copies(entries: list[Entry]) -> bool:
    sizes = {entry.size for entry in entries}
    small = len(sizes) == 1 and sizes.pop() * len(entries) <= MAX_SOURCE_MIB << 20
    return small and len({entry.read() for entry in entries}) == 1


def _is_blank(entry: Entry, name: str) -> bool:
    try:
        return reading.is_untouched("\n".join(cell.text for cell in _read_cells(entry, name)[0]))
    except SubmissionError:
        return False


def _read_cells(entry: Entry, name: str) -> tuple[list[Cell], dict[str, str]]:
    """The code, and for a notebook the modules that it writes."""
    label = entry.path.name
    if ".ipynb" not in label.lower() and not reading.is_notebook(text := _read_source(entry)):
        return [Cell(label, text)], {}
    texts, modules = read_notebook(_read(entry, MAX_NOTEBOOK_MIB), label, name)
    return [Cell(*cell) for cell in texts], modules


def _add_file(submission: Submission, name: str, entry: Entry, code: list[Entry]) -> None:
    cells, helpers = _read_cells(entry, name)
    helpers = _imported([cell.text for cell in cells], helpers, entry, code)
    submission.files[name] = cells
    submission.helpers |= helpers
    if entry.path.name != name:
        submission.notes.append(f"{entry.path.name} was graded as {name}.")


def _imported(
    texts: list[str], helpers: dict[str, str], main: Entry, code: list[Entry]
) -> dict[str, str]:
    """`helpers`, and the modules beside `main` whose names stand in an import statement."""
    beside: dict[str, list[tuple[PurePosixPath, Entry]]] = {}
    for entry in code:
        is_module = entry.path.suffix == ".py" and entry is not main
        if is_module and entry.path.is_relative_to(main.path.parent):
            path = entry.path.relative_to(main.path.parent)
            path = path.with_stem(COPY_MARK.sub("", path.stem) or path.stem)
            beside.setdefault(path.parts[0].removesuffix(".py"), []).append((path, entry))
    waiting = [*texts, *helpers.values()]
    size = sum(map(len, waiting))
    while waiting:
        for word in reading.imported_words(waiting.pop()):
            # The file with the exact name is read last, so that it wins over its copies.
            for path, entry in sorted(beside.pop(word, []), key=_has_exact_name):
                helpers[str(path)] = _read_source(entry)
                waiting.append(helpers[str(path)])
                size += entry.size
                _check_total(size, len(helpers))
    _check_total(size, len(helpers))
    return helpers


def _has_exact_name(module: tuple[PurePosixPath, Entry]) -> bool:
    return module[0].name == module[1].path.name


def _check_total(size: int, helpers: int) -> None:
    if size > MAX_SOURCE_MIB << 20 or helpers > MAX_HELPERS:
        raise SubmissionError(
            f"The code passes the limit of {MAX_SOURCE_MIB} MiB in {MAX_HELPERS} modules."
        )


def _read(entry: Entry, limit_mib: int) -> bytes:
    if entry.size > limit_mib << 20:
        raise SubmissionError(f"{entry.path} is larger than the limit of {limit_mib} MiB.")
    return entry.read()


def _read_source(entry: Entry) -> str:
    try:
        return reading.source_text(_read(entry, MAX_SOURCE_MIB))
    except reading.Unreadable as error:
        raise SubmissionError(f"{entry.path} {error}") from None
