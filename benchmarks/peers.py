"""Grades the same class with rl-grader, a plain gradescope-utils suite and Otter, on two cores.

Usage: python benchmarks/peers.py OTTER [STUDENTS]
OTTER is the `otter` command of a virtual environment with otter-grader, ipykernel and Gymnasium.
"""

import csv
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import conventional
from students import write_class
from timing import GRADER, row, seconds, yardstick

OTTER_TEST = """\
from otter.test_files import test_case

OK_FORMAT = False
name = "{name}"

@test_case(points=1)
def test({name}):
    import runpy
    runpy.run_path({tests!r})["{name}"]({name})
"""


def build_otter(otter: str, work: Path) -> None:
    (work / "tests").mkdir()
    for test in conventional.TESTS:
        text = OTTER_TEST.format(name=test.__name__, tests=conventional.__file__)
        (work / f"tests/{test.__name__}.py").write_text(text)
    seconds([otter, "generate", "-o", "autograder.zip"], [0], cwd=work)


def has_full_marks(results: Path) -> bool:
    tests = json.loads(results.read_text())["tests"] if results.exists() else []
    return sum(test.get("score", 0) for test in tests) == len(conventional.TESTS)


def compare(otter: str, count: int, work: Path) -> None:
    labels = write_class(work / "class", count)
    right = {name for name, label in labels.items() if label == "right"}
    build_otter(otter, work)

    def report(title: str, one, whole_class) -> None:
        base = yardstick()
        single = statistics.median(one(name) for name in sorted(right)[:7])
        started = time.perf_counter()
        passed = whole_class()
        assert passed, f"{title} passed nobody, so it is not set up rightly"
        each = (time.perf_counter() - started) / count
        false_passes = f"{len(passed - right)} of {count - len(right)}"
        false_fails = f"{len(right - passed)} of {len(right)}"
        row(title, f"{single / base:.1f}×", f"{each / base:.2f}×", false_passes, false_fails)

    def ours(sandbox: str) -> None:
        def whole_class() -> set[str]:
            batch = ["batch", "control", work / "class", "--out", work / sandbox, "--jobs", 2]
            seconds([GRADER, *batch, "--sandbox", sandbox], [0])
            with (work / sandbox / "grades.csv").open(encoding="utf-8-sig") as grades:
                return {r["student"] for r in csv.DictReader(grades) if float(r["score"]) == 100}

        def one(name: str) -> float:
            file = work / f"class/{name}.py"
            return seconds([GRADER, "grade", "control", file, "--sandbox", sandbox], [0])

        one(min(right))
        report(f"rl-grader, `{sandbox}`", one, whole_class)

    def peer(title: str, command) -> None:
        def one(name: str) -> float:
            (work / title / name).mkdir(parents=True, exist_ok=True)
            return seconds(command(work / f"class/{name}.py", work / title / name), cwd=work)

        def whole_class() -> set[str]:
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(one, labels))
            return {name for name in labels if has_full_marks(work / title / name / "results.json")}

        report(title, one, whole_class)

    row("Grader", "One submission", "Each of a class", "False passes", "False fails")
    ours("local")
    ours("docker")
    suite = [sys.executable, conventional.__file__]
    peer("gradescope-utils", lambda file, out: [*suite, file, out / "results.json"])
    peer("Otter", lambda file, out: [otter, "run", "-a", "autograder.zip", "-o", out, file])


with tempfile.TemporaryDirectory() as temporary:
    compare(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100, Path(temporary))
