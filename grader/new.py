"""`grader new`: an assignment of the instructor's own, as a copy of another."""

import shutil
from pathlib import Path

from grader.errors import GraderError
from grader.intake.entries import is_clutter
from grader.settings import SETTINGS_FILE
from grader.text import one_line


def start_assignment(source: Path, folder: Path) -> str:
    """The copy keeps the seed, since only for that one is it known to verify."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GraderError(f"{folder} already exists and is not an empty folder.")
    if folder.resolve().is_relative_to(source.resolve()):
        raise GraderError(f"{folder} lies inside the assignment that it would copy.")
    for path in sorted(source.rglob("*")):
        inside = path.relative_to(source)
        if path.is_file() and not any(map(is_clutter, inside.parts)):
            (folder / inside).parent.mkdir(parents=True, exist_ok=True)
            # Modes are not copied, because installed files may be read-only.
            shutil.copyfile(path, folder / inside)
    lines = [
        f"Started {folder} from {source.name}.",
        f"Set the points in {SETTINGS_FILE}, and reword statement.md.",
        "It still has the original's cases. For your own, put a `seed = NUMBER` at the top of "
        f"{SETTINGS_FILE}.",
        "Then run `grader verify`, `grader handout` and `grader bundle` on the folder.",
    ]
    return "\n".join(map(one_line, lines))
