"""The files that install the grader on another machine, for the image and the bundle alike."""

import os
from collections.abc import Iterable
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_ROOT = _HERE.parents[1]
_PACKAGES = ("grader", "reference", "assignments")
_SOURCES = (".py", ".toml", ".sh", "run_autograder")


def installation_files(extra_packages: Iterable[str]) -> dict[str, bytes]:
    """Each file by its place in a checkout. A wheel keeps the two top-level ones in this folder."""
    top = _HERE if (_HERE / "Dockerfile").exists() else _ROOT
    extras = "".join(f"{package}\n" for package in sorted(extra_packages))
    files = {
        "Dockerfile": (top / "Dockerfile").read_bytes(),
        "requirements.txt": (top / "requirements.txt").read_bytes() + extras.encode(),
    }
    for package in _PACKAGES:
        files |= {f"{package}/{name}": data for name, data in source_files(_ROOT / package).items()}
    return files


def source_files(folder: Path) -> dict[str, bytes]:
    """What grading needs of a package or an assignment: its code, settings and `data` folder.

    Whatever else lies there, such as a class's submissions or grades, stays at home.
    """
    paths = [path for path in (folder / "data").rglob("*") if path.is_file()]
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if Path(place, name, "__init__.py").exists()]
        paths += [Path(place, name) for name in names if name.endswith(_SOURCES)]
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))
