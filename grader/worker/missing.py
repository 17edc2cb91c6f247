"""Says why a file has no function of the name that is asked for, or only an empty one."""

import re
from collections.abc import Sequence

from grader.worker.parsing import Statement
from grader.worker.reading import is_untouched


def why_missing(name: str, file: str, statements: Sequence[Statement]) -> Exception:
    said = f"{file} has no function called {name}"
    for statement in statements:
        if statement.error and re.search(rf"^\s*\w*\s*\b{name}\b", statement.source, re.MULTILINE):
            return statement.error
        if re.search(rf"\n\s+def\s+{name}\b", statement.source):
            said += f" at the left margin, only one inside the block at {statement.place}"
            break
        if statement.defines and _letters(statement.defines) == _letters(name):
            said += f", only one called {statement.defines}"
            break
    return NotImplementedError(said)


def why_unwritten(name: str, statements: Sequence[Statement]) -> str:
    """A reason if the unwritten function has replaced an earlier one, which may be the work."""
    match [statement for statement in statements if statement.defines == name]:
        case [*_, earlier, last] if not (earlier.is_empty_function or is_untouched(earlier.source)):
            return f"the unwritten {name} at {last.place} replaces the one at {earlier.place}"
    return ""


def _letters(name: str) -> str:
    return name.replace("_", "").lower()
