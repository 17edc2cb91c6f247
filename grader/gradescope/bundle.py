"""Writes the zip that an instructor uploads to Gradescope."""

import io
import zipfile
from pathlib import Path

from grader.deploy import installation_files, source_files
from grader.errors import GraderError
from grader.files import write_whole
from grader.settings import read_settings
from grader.verify import verify_assignment

_MARK = b"An autograder written by rl-grader"
_AT_ROOT = ("setup.sh", "run_autograder")


def write_bundle(folder: Path, out: Path, sandbox: str) -> str:
    if out.exists() and not (out.is_file() and out.read_bytes().endswith(_MARK)):
        raise GraderError(f"{out} exists and is not a bundle: choose another --out.")
    finding = verify_assignment(folder, sandbox)
    if finding.problems:
        raise GraderError(f"No bundle was written, because {folder.name} is {finding}")
    settings = read_settings(folder)
    files = installation_files(settings.packages.values())
    files |= {f"assignment/{name}": data for name, data in source_files(folder).items()}
    files |= {name: files[f"grader/deploy/{name}"] for name in _AT_ROOT}
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, _zipped(files))
    return (
        f"Wrote {out}. Upload it as the autograder of a Gradescope programming assignment "
        f"worth {settings.points:g} points. It holds the solutions, so keep it from students."
    )


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so the same assignment always gives the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = _MARK
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts.
            member.external_attr = (0o100755 if name in _AT_ROOT else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
