import itertools
import runpy
import shutil

import pytest

from grader.handout.command import write_handout
from grader.new import start_assignment
from grader.settings import find_assignment
from tests.support import write_files


@pytest.fixture(scope="session")
def shipped(in_turn):
    """The handout of a shipped assignment, written once. Tests must not change it."""

    def handout(name):
        with in_turn(f"handout-{name}") as out:
            if not out.exists():
                write_handout(find_assignment(name), out)
        return out

    return handout


@pytest.fixture
def filled(shipped, tmp_path):
    """A copy of a handout, given by its folder or its assignment's name, with these files in it."""
    counter = itertools.count()

    def fill(handout, files):
        source = shipped(handout) if isinstance(handout, str) else handout
        return write_files(shutil.copytree(source, tmp_path / f"work é {next(counter)}"), files)

    return fill


@pytest.fixture
def self_check(filled):
    def run(handout, files):
        return runpy.run_path(str(filled(handout, files) / "selfcheck/__init__.py"))["check"]()

    return run


@pytest.fixture
def own(tmp_path):
    """A copy of a shipped assignment, with settings other than its title replaced."""

    def start(name, settings):
        folder = tmp_path / f"own_{name}"
        start_assignment(find_assignment(name), folder)
        return write_files(folder, {"assignment.toml": f"format = 1\ntitle = 'Own'\n{settings}"})

    return start


@pytest.fixture
def handout_of(tmp_path):
    def write(folder):
        write_handout(folder, tmp_path / "out")
        return tmp_path / "out"

    return write
