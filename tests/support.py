"""Runs the real `grader` command for tests."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[1]
GRADER = str(Path(sys.executable).with_name("grader"))
MODEL = (ROOT / "reference/control.py").read_text()
SCHEMA = json.loads((ROOT / "tests/samples/results.schema.json").read_text())
WITHOUT_LANDLOCK = (
    'seccomp={"defaultAction": "SCMP_ACT_ALLOW", "syscalls": '
    '[{"names": ["landlock_create_ruleset"], "action": "SCMP_ACT_ERRNO"}]}'
)


def require(available, what):
    """Skips the test on a user's machine that lacks something. In CI that is a failure."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def run_grader(*arguments, prefix=(), env=None, cwd=None):
    """The sandbox is `local` unless the arguments or `env` say otherwise."""
    return subprocess.run(
        [*prefix, GRADER, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | {"GRADER_SANDBOX": "local"} | (env or {}),
        timeout=600,
    )


def parse_results(text):
    results = json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} in results"))
    jsonschema.validate(results, SCHEMA)
    return results


@dataclass
class Graded:
    results: dict
    output: str = ""
    status: int = 0

    @property
    def score(self):
        return self.results["score"]

    @property
    def notes(self):
        return self.results["output"]

    @property
    def failed(self):
        """The entries of the checks that were not passed."""
        return [t for t in self.results["tests"] if t["extra_data"]["outcome"] != "passed"]

    @property
    def outcomes(self):
        """For each exercise that lost points, the outcome of its first failed check."""
        facts = [test["extra_data"] for test in reversed(self.failed)]
        return {fact["exercise"]: fact["outcome"] for fact in facts}

    @property
    def mistakes(self):
        return {test["extra_data"]["mistake"] for test in self.failed} - {None}

    @property
    def feedback(self):
        return "\n".join(test["output"] for test in self.failed)


def grade_path(path, *options, assignment="control", json_file, **how):
    done = run_grader("grade", assignment, path, "--json", json_file, *options, **how)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return Graded(parse_results(Path(json_file).read_text()), done.stdout, done.returncode)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
