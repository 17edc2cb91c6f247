"""The `grader` command. Each subcommand imports what it needs, so that none waits for another's."""

import gc
import io
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import NoReturn

import click

from grader.errors import GraderError
from grader.text import printable

FULL_MARKS, POINTS_LOST, COULD_NOT_GRADE, INTERRUPTED = 0, 1, 2, 130

_PATH = click.Path(path_type=Path, readable=False)
_assignment = click.argument("assignment")
_sandbox = click.option(
    "--sandbox",
    type=click.Choice(["auto", "docker", "local", "none"]),
    default="auto",
    envvar="GRADER_SANDBOX",
    show_default=True,
    show_envvar=True,
    help="Where submissions run. Only `none` runs them unconfined.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rl-grader")
def commands() -> None:
    """Grades reinforcement-learning homework and names the student's mistake.

    ASSIGNMENT is the name of a shipped assignment, or the path of an assignment folder.
    """


@commands.command("list")
@click.argument("assignments", nargs=-1)
def list_assignments(assignments: tuple[str, ...]) -> None:
    """List assignments with their exercises and points. For those given, their checks too."""
    from grader.settings import find_assignment, read_settings, shipped_names

    for name in assignments or shipped_names():
        folder = find_assignment(name)
        settings = read_settings(folder)
        rubric = []
        if assignments:
            from grader.assignment import load_assignment

            rubric = load_assignment(folder, settings).rubric
        heading = f"{settings.title} ({settings.points:g} points; {', '.join(settings.files)})"
        click.echo(f"{click.style(name, bold=True)}: {heading}")
        for exercise, own in settings.graded.items():
            click.echo(f"  {own.points:>5g}  {exercise}")
            for line in (line for line in rubric if line.exercise.name == exercise):
                click.echo(f"  {line.points:>12g}  {line.check.id}: {line.check.title}")


@commands.command()
@_assignment
@click.argument("submission", type=_PATH)
@click.option("--json", "json_file", type=_PATH, help="Also write Gradescope's results.json here.")
@_sandbox
def grade(assignment: str, submission: Path, json_file: Path | None, sandbox: str) -> int:
    """Grade one file, folder, zip or notebook, and print the feedback.

    Exits with 0 for full marks, 1 if points were lost, and 2 if it could not grade.
    """
    from grader.sandbox.forkserver import ForkServer

    server = None
    if sandbox != "docker" and sys.platform == "linux":
        # Its imports take longest, so they begin before ours.
        server = click.get_current_context().with_resource(closing(ForkServer()))

    from grader.intake.entries import list_entries
    from grader.intake.submission import read_submission
    from grader.settings import find_assignment, read_settings
    from grader.stations.choose import Stations
    from grader.terminal import render

    folder = find_assignment(assignment)
    settings = read_settings(folder)
    handed_in = read_submission(list_entries(submission), settings.files)
    if json_file and json_file.exists() and json_file.samefile(submission):
        raise GraderError(f"--json would overwrite the submission {submission}.")
    stations = Stations(folder, settings, sandbox, [submission], server=server)
    with closing(stations.open()) as station:
        report = station.grade(handed_in)
    click.echo(render(report))
    if json_file:
        from grader.files import write_whole
        from grader.results import results_json

        write_whole(json_file, results_json(report))
    if report.faulted:
        return COULD_NOT_GRADE
    return FULL_MARKS if report.score == report.max_score else POINTS_LOST


@commands.command()
@_assignment
@click.argument("class_path", metavar="CLASS", type=_PATH)
@click.option("--out", type=_PATH, required=True, help="The folder for grades and reports.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Graded at once. [default: the cores]")
@click.option("--gradebook", type=_PATH, help="A Canvas or Moodle sheet to fill in.")
@click.option("--column", help="The gradebook's column for this assignment, if it is not clear.")
@_sandbox
def batch(
    assignment: str,
    class_path: Path,
    out: Path,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
    sandbox: str,
) -> int:
    """Grade a class: a folder, or a Gradescope, Canvas or Moodle download, zipped or not.

    Exits with 0 if everyone was graded, 1 if some were not, and 2 if it could not grade.
    """
    from grader.batch.command import grade_class
    from grader.settings import find_assignment

    return grade_class(
        find_assignment(assignment), class_path, out, jobs, gradebook, column, sandbox
    )


@commands.command()
@click.argument("assignments", nargs=-1)
@_sandbox
def verify(assignments: tuple[str, ...], sandbox: str) -> int:
    """Check that assignments are sound. With none given, all the shipped ones."""
    from grader.settings import find_assignment, shipped_names
    from grader.verify import verify_assignment

    sound = True
    for name in assignments or shipped_names():
        finding = verify_assignment(find_assignment(name), sandbox)
        click.echo(printable(f"{name}: {finding}"))
        sound &= not finding.problems
    return 0 if sound else 1


@commands.command()
@_assignment
@click.option("--out", type=_PATH, required=True, help="The folder to write.")
def handout(assignment: str, out: Path) -> None:
    """Write what students get: statement, starter, self-check and a script that draws."""
    from grader.handout.command import write_handout
    from grader.settings import find_assignment

    click.echo(write_handout(find_assignment(assignment), out))


@commands.command()
@_assignment
@click.option("--out", type=_PATH, required=True, help="The zip file to write.")
@_sandbox
def bundle(assignment: str, out: Path, sandbox: str) -> None:
    """Verify an assignment, and write its autograder for Gradescope."""
    from grader.gradescope.bundle import write_bundle
    from grader.settings import find_assignment

    click.echo(write_bundle(find_assignment(assignment), out, sandbox))


@commands.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--from", "assignment", required=True, help="The assignment to start from.")
def new(folder: Path, assignment: str) -> None:
    """Start an assignment of your own from a shipped one."""
    from grader.new import start_assignment
    from grader.settings import find_assignment

    click.echo(start_assignment(find_assignment(assignment), folder))


@commands.command()
@click.argument("assignment", required=False)
@click.option("--base", help="The Debian or Ubuntu image to build on.")
@click.option("--network", help="The Docker network for the build.")
def image(assignment: str | None, base: str | None, network: str | None) -> None:
    """Build the grading image, with an assignment's extra packages if one is given."""
    from grader.settings import find_assignment, read_settings
    from grader.stations.image import build, connect

    packages = read_settings(find_assignment(assignment)).packages if assignment else {}
    click.echo(build(connect(), list(packages.values()), base, network))


def main() -> NoReturn:
    # The judge does no large linear algebra, and starting a thread for each core takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = commands(standalone_mode=False) or 0
    except click.Abort:
        status = INTERRUPTED
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (GraderError, OSError) as error:
        click.echo(printable(_sentence(error)), err=True)
        status = COULD_NOT_GRADE
    # Spares the interpreter from collecting every loaded module on its way out.
    gc.freeze()
    sys.exit(status)


def _sentence(error: GraderError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
