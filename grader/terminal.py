"""A report as text for a terminal."""

from collections.abc import Iterator
from textwrap import fill, indent

from click import style

from grader.report import CheckResult, Outcome, Report

_WIDTH = 100


def render(report: Report) -> str:
    lines = [style(report.title, bold=True), ""]
    lines += [f"Note: {note}" for note in report.notes] + [""] * bool(report.notes)
    shown: set[str] = set()
    for exercise, checks in report.by_exercise().items():
        lines += _exercise(exercise, checks, shown)
    total = f"Score: {report.score:g} / {report.max_score:g}"
    if report.faulted:
        total = "No score: the grader itself failed"
    lines += [""] * bool(lines[-1])
    text = "\n".join([*lines, f"{style(total, bold=True)}  (sandbox: {report.sandbox})"])
    return text.replace("\n\n\n", "\n\n")


def _exercise(name: str, checks: list[CheckResult], shown: set[str]) -> Iterator[str]:
    score, worth = sum(c.score for c in checks), sum(c.max_score for c in checks)
    colour = "green" if score == worth else "red"
    heading = style(f"{f'{score:g} / {worth:g}':>9}  {name}", fg=colour, bold=True)
    if all(check.outcome is Outcome.NOT_ATTEMPTED for check in checks):
        yield f"{heading}  {checks[0].example}"
        return
    yield heading
    if score == worth:
        return
    for check in checks:
        passed = check.outcome is Outcome.PASSED
        mark = style(check.outcome.value.replace("_", " "), fg="green" if passed else "red")
        when = "" if check.visibility == "visible" else f", {check.visibility}"
        yield f"    {mark}: {check.title} ({check.score:g} / {check.max_score:g}{when})"
        if passed:
            continue
        cause = check.mistake or _error_in(check)
        if cause and cause in shown:
            what = f"mistake as above ({cause})" if check.mistake else "exception as above"
            helper = f" Mend {check.mend_first} first." if check.mend_first else ""
            yield f"        The same {what}.{helper}"
        else:
            yield from ["", indent(_wrapped(check.feedback), " " * 8), ""]
        shown.add(cause)
    yield ""


def _error_in(check: CheckResult) -> str:
    """The line that raised an exception, and that exception."""
    trace = check.example.partition("It raised an exception:\n\n")[2].partition("\n\n")[0]
    return "\n".join(trace.split("\n")[-3:])


def _wrapped(text: str) -> str:
    """Indented lines are code or tables, which must stay as they are."""
    lines = text.split("\n")
    return "\n".join(line if line.startswith(" ") else fill(line, _WIDTH - 8) for line in lines)
