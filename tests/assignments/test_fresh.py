"""Submissions that were written from the statements alone get the grades that their labels say."""

import msgspec
import pytest

from grader.settings import SHIPPED, read_settings
from tests.batch.making import grades
from tests.support import ROOT, run_grader

FRESH = ROOT / "benchmarks/samples/fresh"
CLASSES = sorted(path for path in FRESH.glob("*/*") if path.is_dir())


@pytest.mark.parametrize("folder", CLASSES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_points_are_lost_exactly_where_a_submission_is_wrong(folder, tmp_path):
    labels = msgspec.toml.decode((folder.parent / "labels.toml").read_bytes())
    exercises = read_settings(SHIPPED / folder.name).graded
    done = run_grader("batch", folder.name, folder, "--out", tmp_path, "--jobs", 1)
    assert done.returncode == 0, done.stdout + done.stderr
    rows = grades(tmp_path)
    for path in folder.iterdir():
        label = labels.get(f"{folder.name}/{path.name}", {})
        lost = {
            name for name, own in exercises.items() if float(rows[path.stem][name]) < own.points
        }
        assert lost == set(label.get("wrong", [])) - set(label.get("passes", [])), path.name
