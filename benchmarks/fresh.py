"""Grades submissions written from the statements alone, and compares with their labels.

Usage: python benchmarks/fresh.py first|second|third
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import msgspec
from timing import GRADER, ROOT, row, seconds

SAMPLES = ROOT / "benchmarks/samples/fresh" / sys.argv[1]
LABELS = msgspec.toml.decode((SAMPLES / "labels.toml").read_bytes())
COLUMNS = ["right", "false fails", "wrong", "false passes", "named", "wrong names", "unnamed"]


def checks_of(sample):
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder) / "results.json"
        options = ["--sandbox", "local", "--json", results]
        seconds([GRADER, "grade", sample.parent.name, sample, *options])
        return [test["extra_data"] for test in json.loads(results.read_bytes())["tests"]]


def verdicts(checks, label):
    """For each exercise, the columns that it counts in and the ids named."""
    for exercise in dict.fromkeys(check["exercise"] for check in checks):
        own = [check for check in checks if check["exercise"] == exercise]
        passed = all(check["outcome"] == "passed" for check in own)
        named = {check["mistake"] for check in own} - {None}
        if exercise not in label["wrong"]:
            columns = ["right"] if passed else ["right", "false fails"]
        elif passed:
            columns = ["wrong", "false passes"]
        elif named - set(label["ids"]):
            columns = ["wrong", "wrong names"]
        else:
            columns = ["wrong", "named" if named else "unnamed"]
        yield exercise, columns, named


def main():
    counts = {}
    for sample in sorted(SAMPLES.glob("*/*")):
        name = sample.relative_to(SAMPLES).as_posix()
        label = LABELS.get(name, {"wrong": [], "ids": []})
        for exercise, columns, named in verdicts(checks_of(sample), label):
            counts.setdefault(exercise, Counter()).update(columns)
            if columns != ["right"]:
                print(f"{name} {exercise} [{columns[-1]}]", *sorted(named), flush=True)
    counts["all"] = sum(counts.values(), Counter())
    print()
    row("exercise", *COLUMNS)
    row(*["---"] * (1 + len(COLUMNS)))
    for exercise, count in counts.items():
        row(exercise, *(count[column] for column in COLUMNS))


if __name__ == "__main__":
    main()
