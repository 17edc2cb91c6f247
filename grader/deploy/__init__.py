"""The files that install the grader on another machine, for the image and the bundle alike."""

import os
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parents[1]
_PACKAGES = ("grader", "reference", "assignments")
_TOP_FILES = ("Dockerfile", "requirements.txt")
_NEEDED = (".py", ".toml", ".sh", "run_autograder")


def installation_files() -> dict[str, Path]:
    """Each file by its place in a checkout. A wheel keeps the two top-level ones in this folder."""
    top = _HERE if (_HERE / _TOP_FILES[0]).exists() else _ROOT
    files = {name: top / name for name in _TOP_FILES}
    for package in _PACKAGES:
        found = source_files(_ROOT / package).items()
        files |= {f"{package}/{name}": path for name, path in found if name.endswith(_NEEDED)}
    return files


def source_files(folder: Path) -> dict[str, Path]:
    """The files under a package or an assignment, in order, without samples or hidden files."""
    files = {}
    for place, folders, names in os.walk(folder):
        folders[:] = [f for f in folders if f not in ("samples", "__pycache__") and f[0] != "."]
        for path in (Path(place, name) for name in names if name[0] != "."):
            files[path.relative_to(folder).as_posix()] = path
    return dict(sorted(files.items()))
