import fcntl
import itertools
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings

from grader.errors import GraderError
from grader.stations import image
from tests.support import grade_path, require, write_files

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def grade(tmp_path):
    """Grades the text of control.py, or a dict of files, with the real command."""
    counter = itertools.count()

    def graded(files, *options, **how):
        files = files if isinstance(files, dict) else {"control.py": files}
        folder = write_files(tmp_path / f"submission{next(counter)}", files)
        return grade_path(folder, *options, json_file=tmp_path / "results.json", **how)

    return graded


@pytest.fixture(scope="session")
def engine():
    try:
        connection = image.connect()
    except GraderError:
        connection = None
    require(connection, "a Docker engine")
    return connection


@pytest.fixture(scope="session")
def in_turn(tmp_path_factory):
    """Gives a path that all of this run's test processes share, to one of them at a time."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if own.name.startswith("popen-") else own

    @contextmanager
    def locked(name):
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield shared / name

    return locked


@pytest.fixture(scope="session")
def grading_image(engine, in_turn):
    """The tag of the image, built if need be."""
    with in_turn("image"):
        tag = image.image_tag([])
        return tag if image.is_built(engine, tag) else image.build(engine, [])
