import contextlib
import signal
import subprocess
import sys
import time
from pathlib import Path

import docker.errors
import pytest

from grader.batch.command import grade_class
from grader.stations.container import ContainerStation
from tests.batch.making import (
    IGNORES_TERMINATED,
    RIGHT,
    SAMPLES,
    grades,
    small_assignment,
    snapshot,
    table,
    write_zip,
)
from tests.support import GRADER, MODEL, ROOT, grade_path, parse_results, run_grader, write_files

CLASS = {
    "al.py": RIGHT,
    "bo/hw/control.py": f"# Mine.\n{RIGHT}",
    "cy.py": IGNORES_TERMINATED,
    "di.py": "import os\nos._exit(0)",
    "ed.pdf": "",
    "model.py": MODEL,
    "Zoë.py": IGNORES_TERMINATED.replace("alpha", "rate"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A folder with an assignment, a class, and the output of grading it with one job."""
    home = tmp_path_factory.mktemp("batch")
    small_assignment(home / "unit")
    write_files(home / "class", CLASS)
    done = run_grader("batch", "unit", "class", "--out", "out", "--jobs", 1, cwd=home)
    return home, done


def test_everyone_has_a_grade_or_a_reason(graded):
    home, done = graded
    assert (done.returncode, done.stderr) == (1, "")
    assert "Graded 6 of 7 from a folder (sandbox: local)." in done.stdout
    assert "ignores-terminated (2)" in done.stdout and "ed: No control.py" in done.stdout
    rows = grades(home / "out")
    columns = ["student", "name", "email", "score", "max_score", "status", "q_learning_update"]
    assert list(rows["al"])[:7] == columns
    scores = {"al": "10", "bo": "10", "cy": "8", "di": "0", "ed": "", "model": "10", "Zoë": "8"}
    assert {student: row["score"] for student, row in rows.items()} == scores
    assert rows["di"]["status"] == "graded"
    assert rows["ed"]["status"].startswith("not graded: No control.py was found")
    assert list(snapshot(home / "out/students/ed")) == ["feedback.html"]
    report = (home / "out/report.html").read_text()
    assert "same as the model solution" in report and "same as each other" in report


def test_results_are_those_of_grading_one_submission(graded, tmp_path):
    home, _ = graded
    alone = grade_path(home / "class/cy.py", assignment=home / "unit", json_file=tmp_path / "r")
    assert parse_results((home / "out/students/cy/results.json").read_text()) == alone.results


def test_more_jobs_and_an_output_inside_the_class_change_nothing(graded, tmp_path):
    home, _ = graded
    write_files(tmp_path, CLASS | {"out/.keep": ""})
    run_grader("batch", home / "unit", ".", "--out", "out", "--jobs", 3, cwd=tmp_path)
    assert snapshot(tmp_path / "out") == snapshot(home / "out") | {".keep": b""}


def test_a_killed_container_is_replaced_and_none_is_left(
    graded, tmp_path, monkeypatch, engine, grading_image
):
    home, _ = graded
    containers, real_grade = [], ContainerStation.grade

    def grade(station, submission):
        containers.append(station._id)
        if len(containers) == 2:
            engine.kill(station._id)
        return real_grade(station, submission)

    monkeypatch.setattr(ContainerStation, "grade", grade)
    assert grade_class(home / "unit", home / "class", tmp_path, 1, None, None, "docker") == 1
    assert len(set(containers)) == 2
    for container in set(containers):
        with pytest.raises(docker.errors.NotFound):
            engine.inspect_container(container)
    here, there = snapshot(home / "out"), snapshot(tmp_path)
    del here[".written-by-grader"], there[".written-by-grader"]
    there["report.html"] = there["report.html"].replace(b"sandbox: docker", b"sandbox: local")
    assert there == here


def test_a_canvas_download_with_its_gradebook(graded, tmp_path):
    files = {
        "quillavery_31001_71_control-1.py": RIGHT,
        "núñezzoë_LATE_31003_72_control.py": IGNORES_TERMINATED,
    }
    sheet = SAMPLES / "canvas/gradebook_export.csv"
    download, out = write_zip(tmp_path / "submissions.zip", files), tmp_path / "out"
    done = run_grader("batch", graded[0] / "unit", download, "--out", out, "--gradebook", sheet)
    assert done.returncode == 0, done.stderr
    assert "scaled from 10 to the gradebook's 20" in done.stdout and "Tarrow, Emil" in done.stdout
    lines = table((out / "gradebook.csv").read_bytes().decode())
    assert [line["Q-learning (52002)"] for line in lines] == ["16.00", "20.00"]
    assert [grades(out)["31003"][key] for key in ("name", "late")] == ["Núñez, Zoë", "late"]


def test_the_sample_class_shows_each_part_of_the_report(tmp_path):
    done = run_grader("batch", "control", ROOT / "examples/samples/class", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "sarsa-uses-max (3), time-limit-as-terminal (3)" in done.stdout
    report = (tmp_path / "report.html").read_text()
    assert [report.count(text) for text in (">Wrong<", ">Crashed<", "as each other")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere --out out", "There is no folder or zip file nowhere."),
        ("class/al.py --out out", "not a readable zip file"),
        ("empty --out out", "empty holds no submissions."),
        ("class --out class", "would mix the results with the class"),
        ("class --out class/bo/out", "would mix the results with the class"),
        ("class --out class/al.py", "is in the way"),
        ("class --out class/bo", "would mix the results with the class"),
        ("class --out out --gradebook class/al.py", "neither a Canvas"),
        ("class --out out --gradebook none.csv", "none.csv: No such file"),
        ("class --out out --column HW", "--gradebook"),
    ],
)
def test_bad_input_is_one_sentence_and_writes_nothing(tmp_path, arguments, message):
    write_files(tmp_path / "class", CLASS)
    (tmp_path / "empty").mkdir()
    before = snapshot(tmp_path)
    done = run_grader("batch", "control", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and message in done.stderr
    assert snapshot(tmp_path) == before


def test_a_broken_assignment_stops_the_run(graded, tmp_path):
    unit = write_files(small_assignment(tmp_path / "unit"), {"checks.py": "1 / 0"})
    done = run_grader("batch", unit, graded[0] / "class", "--out", tmp_path / "out", "--jobs", 1)
    assert done.returncode == 2 and "checks.py, line 1: ZeroDivisionError" in done.stderr
    assert not (tmp_path / "out").exists()


def descendants(pid):
    """Each with its depth: a station is 1, its fork server 2, and a worker 3."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    found = {pid: 0}
    for depth in (1, 2, 3):
        found |= {c: depth for c, parent in parents.items() if found.get(parent) == depth - 1}
    return found


def wait_for_steady_workers(pid, count):
    earlier = set()
    for _ in range(300):
        family = descendants(pid)
        workers = {child for child, depth in family.items() if depth == 3}
        if len(workers) == count and workers == earlier:
            return family
        earlier = workers
        time.sleep(0.2)
    pytest.fail("the submissions never ran")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_while_submissions_hang_leaves_all_as_it_was(graded, tmp_path, stop):
    out = graded[0] / "out"
    before = snapshot(out)
    limits = "limits = {call_seconds = 600, exercise_seconds = 600}"
    unit = small_assignment(tmp_path / "unit", limits)
    hang = "import select\ndef q_learning_update(*a):\n    select.select([], [], [])"
    hanging = write_files(tmp_path / "class", dict.fromkeys(["al.py", "bo.py", "cy.py"], hang))
    with subprocess.Popen(
        [GRADER, "batch", unit, hanging, "--out", out, "--jobs", "2", "--sandbox", "local"],
        stderr=subprocess.PIPE,
        # A shell starts background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            family = wait_for_steady_workers(process.pid, 2)
            process.send_signal(stop)
            assert process.communicate(timeout=60)[1].strip() == b""
        finally:
            process.kill()
    assert process.returncode == 130
    assert [pid for pid in family if Path(f"/proc/{pid}").exists()] == []
    assert snapshot(out) == before


def test_the_host_imports_nothing_that_only_linux_has():
    blocked = ["fcntl", "resource", "pwd", "landlockpy", "pyseccomp"]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked})); "
        "import grader.batch.command, grader.sources, assignments.control.checks"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_assignment_is_imported_before_any_thread_starts(tmp_path):
    folder = small_assignment(tmp_path / "own")
    with (folder / "checks.py").open("a") as checks:
        checks.write("\nimport threading\nassert threading.active_count() == 1\n")
    write_files(tmp_path / "class", {"al.py": MODEL})
    done = run_grader("batch", folder, tmp_path / "class", "--out", tmp_path / "out")
    assert done.returncode == 0
    assert "Nobody was compared" not in done.stdout
