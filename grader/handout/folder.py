"""Writes the handout's files, and leaves alone any file that it did not write as it stands."""

import hashlib
from pathlib import Path

import msgspec

from grader.errors import GraderError
from grader.files import write_whole
from grader.handout.support import FOLDER

_RECORD = f"{FOLDER}/written.json"


def write_files(out: Path, files: dict[str, bytes]) -> list[str]:
    """Also removes what an earlier handout wrote and this one lacks. Returns the files kept."""
    earlier = _read_record(out / _RECORD)
    kept = []
    for name in dict.fromkeys([*files, *earlier]):
        path = out / name
        present = path.read_bytes() if path.exists() else None
        if present == files.get(name):
            continue
        if present is not None and _digest(present) != earlier.get(name):
            kept.append(name)
        elif name in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, files[name])
        elif path.resolve().is_relative_to(out.resolve()):
            path.unlink()
    digests = {name: _digest(content) for name, content in files.items()}
    write_whole(out / _RECORD, msgspec.json.format(msgspec.json.encode(digests)))
    return kept


def _read_record(path: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.exists() else {}
    except msgspec.DecodeError:
        raise GraderError(f"{path} is damaged. Delete it, or choose another folder.") from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
