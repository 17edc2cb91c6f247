import errno
import hashlib
from pathlib import Path

import pytest

from grader.batch.output import RECORD, Output
from grader.errors import GraderError
from tests.batch.making import snapshot
from tests.support import write_files

FIRST = {"grades.csv": "1", "students/al/results.json": "a", "students/bo/results.json": "b"}
SECOND = {"grades.csv": "2", "students/al/results.json": "A", "students/cy/results.json": "c"}


def run(out, files):
    with Output(out, files) as output:
        for name, text in files.items():
            output.write(name, text)
        output.publish()


def test_a_rerun_is_like_a_first_run_and_keeps_other_files(tmp_path):
    run(tmp_path / "again", FIRST)
    write_files(tmp_path / "again", {".grader-draft-killed/new-1": ""})
    for out in (tmp_path / "again", tmp_path / "fresh"):
        write_files(out, {"notes.txt": "mine", "students/al/notes.txt": "mine"})
        run(out, SECOND)
    assert snapshot(tmp_path / "again") == snapshot(tmp_path / "fresh")
    assert snapshot(tmp_path / "again")["students/al/notes.txt"] == b"mine"


@pytest.mark.parametrize("name", ["grades.csv", "students/cy/results.json", "students/cy"])
def test_an_edited_or_foreign_file_is_refused_at_once(tmp_path, name):
    run(tmp_path, FIRST)
    before = snapshot(write_files(tmp_path, {name: "mine"}))
    with pytest.raises(GraderError, match=f"{name} is in the way"):
        Output(tmp_path, SECOND)
    assert snapshot(tmp_path) == before


def test_a_file_edited_during_the_run_is_kept(tmp_path):
    run(tmp_path, FIRST)
    with pytest.raises(GraderError, match="in the way"), Output(tmp_path, SECOND) as output:
        output.write("grades.csv", "2")
        (tmp_path / "grades.csv").write_text("mine")
        output.publish()
    assert (tmp_path / "grades.csv").read_text() == "mine"


def test_the_record_cannot_point_outside(tmp_path):
    digest = hashlib.sha256(b"mine").hexdigest()
    record = f"{digest}  ../my.txt\n{digest}  students/../my.txt\n"
    write_files(tmp_path, {"my.txt": "mine", "out/my.txt": "mine", f"out/{RECORD}": record})
    (tmp_path / "out/students").mkdir()
    run(tmp_path / "out", FIRST)
    assert (tmp_path / "my.txt").exists() and (tmp_path / "out/my.txt").exists()


@pytest.mark.parametrize(
    ("step", "good_calls"),
    [*(("write_bytes", n) for n in range(4)), *(("rename", n) for n in range(6))],
)
def test_a_full_disk_at_any_step_leaves_the_earlier_output(tmp_path, monkeypatch, step, good_calls):
    run(tmp_path, FIRST)
    before = snapshot(tmp_path)
    real, calls = getattr(Path, step), iter(range(100))

    def failing(path, argument):
        if next(calls) == good_calls:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    with pytest.raises(OSError, match="No space"):
        run(tmp_path, SECOND)
    assert snapshot(tmp_path) == before
