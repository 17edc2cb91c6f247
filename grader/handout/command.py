"""`grader handout`."""

from pathlib import Path

from grader.assignment import import_from, load_assignment
from grader.errors import GraderError
from grader.handout.folder import write_files
from grader.handout.notebook import notebook
from grader.handout.public import homework
from grader.handout.statement import statement_page
from grader.handout.support import FOLDER, WATCH_FILE, support_files
from grader.settings import SETTINGS_FILE, read_settings
from grader.sources import starter_files, starter_parts
from grader.text import listed, one_line

STATEMENT_FILE = "statement.html"


def write_handout(folder: Path, out: Path) -> str:
    if (out / SETTINGS_FILE).exists():
        raise GraderError(f"{out} holds an assignment, which students must not get.")
    assignment = load_assignment(folder, read_settings(folder))
    has_pictures = (folder / WATCH_FILE).is_file()
    texts = {STATEMENT_FILE: statement_page(assignment, has_pictures)} | starter_files(assignment)
    hooks = import_from(folder, "public", "PUBLIC") if (folder / "public.py").is_file() else {}
    public = homework(assignment, hooks)
    for file, parts in starter_parts(assignment).items():
        texts[f"{Path(file).stem}.ipynb"] = notebook(
            assignment.settings.title, parts, STATEMENT_FILE, has_pictures
        )
    support = support_files(assignment, public)
    if taken := texts.keys() & {*support, f"{FOLDER}.py"}:
        raise GraderError(f"The handout needs the name {min(taken)}, so students' files cannot.")
    files = {name: text.encode() for name, text in texts.items()} | support
    kept = write_files(out, files)

    written = [name for name in files if "/" not in name and name not in kept]
    lines = [f"Wrote {listed([*written, f'{FOLDER}/'])} to {out}."]
    if kept:
        lines.append(f"Kept {listed(kept)}, which someone changed. Delete a file to renew it.")
    if unchecked := [name for name, exercise in public.exercises.items() if not exercise.checks]:
        lines.append(
            f"The self-check skips {listed(unchecked)}: it uses only visible checks, and a driver "
            "or a form of your own needs cases in public.py."
        )
    lines.append(f"Read {out / STATEMENT_FILE}, then give students the whole folder.")
    return "\n".join(map(one_line, lines))
