import pytest

from grader.errors import GraderError
from grader.new import start_assignment
from grader.settings import SHIPPED
from tests.support import run_grader, write_files


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_copies_an_assignment_with_its_samples(tmp_path):
    done = run_grader("new", "course/hw", "--from", "deep", cwd=tmp_path)
    assert done.returncode == 0 and "seed" in done.stdout
    original = {k: v for k, v in contents(SHIPPED / "deep").items() if "__pycache__" not in k}
    assert contents(tmp_path / "course/hw") == original


def test_leaves_out_caches_and_makes_the_copy_writable(tmp_path):
    files = {"assignment.toml": "a", "__pycache__/checks.pyc": "b", ".git/config": "c"}
    source = write_files(tmp_path / "source", files)
    (source / "assignment.toml").chmod(0o444)
    (tmp_path / "empty").mkdir()
    start_assignment(source, tmp_path / "empty")
    assert contents(tmp_path / "empty") == {"assignment.toml": b"a"}
    assert (tmp_path / "empty/assignment.toml").stat().st_mode & 0o200


@pytest.mark.parametrize("target", ["used", "used/notes.txt", "source/inside"])
def test_refuses_a_place_that_is_taken(target, tmp_path):
    write_files(tmp_path, {"source/assignment.toml": "a", "used/notes.txt": "mine"})
    before = contents(tmp_path)
    with pytest.raises(GraderError, match=target):
        start_assignment(tmp_path / "source", tmp_path / target)
    assert contents(tmp_path) == before
