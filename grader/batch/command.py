"""`grader batch`."""

import os
import statistics
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from grader.batch.copies import fingerprint
from grader.batch.gradebook import GRADEBOOK_FILE, Gradebook
from grader.batch.grades import grades_csv
from grader.batch.layouts import read_class
from grader.batch.listing import open_class
from grader.batch.output import Output, is_only_output
from grader.batch.pages import Run, feedback_file, feedback_page, report_page
from grader.batch.platforms import read_gradebook
from grader.batch.pool import Pool, Result
from grader.batch.roster import Handin, Student
from grader.batch.sheets import number
from grader.batch.signals import interruptible
from grader.batch.tally import Tally
from grader.errors import GraderError
from grader.results import results_json
from grader.settings import Settings, read_settings
from grader.stations.choose import Stations
from grader.text import listed, one_line, shorten

GRADES_FILE, REPORT_FILE = "grades.csv", "report.html"

_NAMES_SHOWN = 8
_MISTAKES_SHOWN = 3


def grade_class(
    folder: Path,
    class_path: Path,
    out: Path,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
    sandbox: str,
) -> int:
    """Gives 0 if everyone was graded, and 1 if some were not."""
    settings = read_settings(folder)
    if column and not gradebook:
        raise GraderError("--column names a column of the sheet that --gradebook gives.")
    book = read_gradebook(gradebook, column, [settings.title, folder.name]) if gradebook else None
    _check_places(class_path, out)
    own_paths = [path.resolve() for path in (out, gradebook) if path]
    with interruptible(), open_class(class_path) as root:
        layout, handins = read_class(root, settings.files, own_paths)
        students = [student for handin in handins for student in handin.students]
        planned = [GRADES_FILE, REPORT_FILE, *[GRADEBOOK_FILE] * bool(book)]
        planned += [*map(feedback_file, students), *map(_results_file, students)]
        if book:
            _take_names(students, book)
        with Output(out, planned) as output:
            stations = Stations(folder, settings, sandbox, [class_path, *own_paths], parallel=True)
            tally = Tally()
            run = Run(settings, layout, stations.sandbox, notes=_notes(handins, settings))
            # Importing NumPy changes the environment, which breaks a thread that starts a process.
            run = _with_known_code(run, folder)
            with Pool(stations.open, handins, settings.files, jobs or _cores()) as pool:
                for result in _with_progress(pool, len(handins)):
                    record(result, settings, tally, output)
            if book:
                filled = book.fill(tally.rows(), settings.points)
                output.write(GRADEBOOK_FILE, filled.text)
                run = replace(run, gradebook=filled)
            output.write(GRADES_FILE, grades_csv(tally.rows(), settings))
            output.write(REPORT_FILE, report_page(tally, run))
            output.publish()
    click.echo("\n".join(map(one_line, _summary(tally, run, out))))
    return int(any(row.score is None for row in tally.rows()))


def record(result: Result, settings: Settings, tally: Tally, output: Output) -> None:
    """Writes the students' own files at once, so that no report has to be kept."""
    tally.add(result)
    results = results_json(result.report) if result.report else None
    for student in result.handin.students:
        output.write(feedback_file(student), feedback_page(student, result, settings))
        if results:
            output.write(_results_file(student), results)


def _results_file(student: Student) -> str:
    return f"students/{student.id}/results.json"


def _check_places(class_path: Path, out: Path) -> None:
    """A folder directly inside the class can be left out of it, unless it may be a student's."""
    handed_in, written = class_path.resolve(), out.resolve()
    is_apart = not written.is_relative_to(handed_in) or (
        written.parent == handed_in and is_only_output(written)
    )
    if not is_apart or handed_in.is_relative_to(written / "students"):
        raise GraderError(f"--out {out} would mix the results with the class: give another folder.")


def _take_names(students: Sequence[Student], book: Gradebook) -> None:
    """Canvas's downloads run a name's words together, and its gradebook has them properly."""
    for student in students:
        if "canvas" in student.known_as and (lines := book.lines_of(student)):
            student.name = one_line(lines[0].name)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _notes(handins: Sequence[Handin], settings: Settings) -> list[str]:
    notes = []
    if late := sum(len(handin.students) for handin in handins if handin.late):
        notes.append(f"Canvas marks {late} as late, and no points are taken off for that.")
    if settings.late:
        notes.append("The late policy is not applied, since a download holds no due dates.")
    return notes


def _with_known_code(run: Run, folder: Path) -> Run:
    # Imported only now, so that bad input is refused without waiting for it.
    from grader.assignment import load_assignment
    from grader.sources import model_files, starter_files

    try:
        assignment = load_assignment(folder, run.settings)
    except GraderError as error:
        # It may need a package that only the image has. If it is broken, the stations say so.
        return replace(run, notes=[*run.notes, f"Nobody was compared with the model: {error}"])
    return replace(
        run,
        model=fingerprint(model_files(assignment).values()),
        starter=fingerprint(starter_files(assignment).values()),
    )


def _with_progress(pool: Pool, count: int) -> Iterator[Result]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        pool, count, "Grading", hidden=hidden, show_pos=True, file=sys.stderr
    ) as results:
        yield from results


def _summary(tally: Tally, run: Run, out: Path) -> Iterator[str]:
    rows = tally.rows()
    scores = [row.score for row in rows if row.score is not None]
    yield f"Graded {len(scores)} of {len(rows)} from a {run.layout} (sandbox: {run.sandbox})."
    if scores:
        mean, median = number(statistics.mean(scores)), number(statistics.median(scores))
        full = scores.count(run.settings.points)
        yield f"Mean {mean}, median {median} of {run.settings.points:g}; {full} with full marks."
    if mistakes := tally.mistakes()[:_MISTAKES_SHOWN]:
        counts = [f"{found.example.mistake} ({len(found.students)})" for found in mistakes]
        yield f"Commonest mistakes: {listed(counts)}."
    yield from run.notes
    for heading, lines in {
        "Not graded": [f"{row.student.label}: {row.reason}" for row in rows if row.score is None],
        "Remarks": [f"{row.student.label}: {row.remarks}" for row in rows if row.remarks],
        **(run.gradebook.problems if run.gradebook else {}),
    }.items():
        if lines:
            yield from ["", f"{heading} ({len(lines)}):"]
            yield from (f"  {shorten(line, 200)}" for line in lines[:_NAMES_SHOWN])
        if len(lines) > _NAMES_SHOWN:
            yield f"  and {len(lines) - _NAMES_SHOWN} more, who are in the report"
    yield from ["", f"Grades:    {out / GRADES_FILE}"]
    if run.gradebook:
        yield from [f"Gradebook: {out / GRADEBOOK_FILE}", f"           {run.gradebook.summary}"]
    yield f"Report:    {out / REPORT_FILE}"
