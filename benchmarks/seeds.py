"""Grades right loops with unseeded generators under many assignment seeds, and counts failures."""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import msgspec
from timing import ROOT

from grader.assignment import load_assignment
from grader.intake.entries import list_entries
from grader.intake.submission import read_submission
from grader.judge.grading import grade
from grader.sandbox.forkserver import ForkServer
from grader.settings import find_assignment, read_settings
from grader.verify import as_submission

FOLDER = find_assignment("control")
# The model solution, drawing from a generator that it does not seed.
UNSEEDED = (ROOT / "reference/control.py").read_text().replace("np.random.random", "FRESH.random")
SUBMISSIONS = {
    "default_rng()": as_submission({"control.py": f"{UNSEEDED}\nFRESH = np.random.default_rng()"}),
    "single precision": read_submission(
        list_entries(FOLDER / "samples/right/single_precision.py"), ["control.py"]
    ),
}


def failures(seeds: range) -> list[tuple[int, str]]:
    found = []
    with closing(ForkServer()) as server:
        server.prepare(True, [FOLDER])
        server.prove()
        for seed in seeds:
            settings = msgspec.structs.replace(read_settings(FOLDER), seed=seed)
            for name, submission in SUBMISSIONS.items():
                if (
                    grade(load_assignment(FOLDER, settings), submission, server, "local").score
                    < 100
                ):
                    found.append((seed, name))
    return found


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 500
    with ProcessPoolExecutor(2) as pool:
        failed = [
            x for part in pool.map(failures, [range(n, count, 2) for n in (0, 1)]) for x in part
        ]
    print(
        f"{len(failed)} failures in {count} seeds, each with {len(SUBMISSIONS)} submissions", failed
    )
