"""Reads who handed in each submission of a Gradescope export."""

import io
import re
from collections.abc import Iterator
from typing import Any

import msgspec
import yaml
from msgspec import Struct

from grader.batch.roster import Student
from grader.errors import GraderError
from grader.intake.entries import Entry

METADATA_FILE = "submission_metadata.yml"

_MAX_MIB = 2000
_KEY = re.compile(rb"""\w+:|  ['"]?:(?P<inner>\w+)['"]?:""")
_SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_SafeLoader):  # type: ignore[misc]
    """Ruby tags some accented text as `!binary`."""


_Loader.add_constructor(
    "!binary", lambda loader, node: loader.construct_yaml_binary(node).decode(errors="replace")
)


# Ruby's symbols arrive as strings that begin with a colon.
class _Submitter(Struct, rename=":{}".format):
    name: Any = None
    sid: Any = None
    email: Any = None


class _Submission(Struct, rename=":{}".format):
    submitters: list[_Submitter] | None = None


def read_submitters(metadata: Entry) -> dict[str, list[Student]]:
    """The students of each submission's folder."""
    if metadata.size > _MAX_MIB << 20:
        raise GraderError(f"{METADATA_FILE} is larger than the limit of {_MAX_MIB} MiB.")
    try:
        table = yaml.load(b"".join(_needed_lines(metadata.read())), _Loader)
        submissions = msgspec.convert(table, dict[str, _Submission])
    except (yaml.YAMLError, ValueError, msgspec.ValidationError) as error:
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise GraderError(
            f"{METADATA_FILE} is not as Gradescope writes it ({problem}): export the class again."
        ) from None
    return {
        folder: [_student(submitter, folder) for submitter in submission.submitters or []]
        for folder, submission in submissions.items()
    }


def _needed_lines(text: bytes) -> Iterator[bytes]:
    """Drops the stored results, which are nearly all of the file, and stray document marks."""
    needed = True
    for line in io.BytesIO(text):
        if key := _KEY.match(line):
            needed = key["inner"] in (None, b"submitters")
            if not needed:
                yield key[0] + b"\n"
        if needed and line.rstrip() not in (b"---", b"..."):
            yield line


def _student(submitter: _Submitter, folder: str) -> Student:
    name, sid, email = (str(value or "").strip() for value in msgspec.structs.astuple(submitter))
    return Student(email or sid or name or folder, name, email, {"sid": sid, "email": email})
