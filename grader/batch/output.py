"""The output folder. A run's files appear together at its end, and replace only our own."""

import contextlib
import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.batch.signals import uninterrupted
from grader.errors import GraderError
from grader.files import write_whole

RECORD = ".written-by-grader"
"""The digest and name of each file that a run wrote."""

_DRAFT_PREFIX = ".grader-draft-"
_RECORD_LINE = re.compile(r"^(\w{64})  ((?:students/[^./\\\n][^/\\\n]*/)?\w+\.\w+)$", re.MULTILINE)

Written = set[tuple[str, str]]


class Output:
    def __init__(self, folder: Path, planned: Collection[str]) -> None:
        """Refuses at once if one of the `planned` files would replace somebody else's."""
        self._folder = folder
        self._written: Written = set()
        self._check(planned, self._earlier())

    def __enter__(self) -> "Output":
        self._is_new = not self._folder.exists()
        self._folder.mkdir(parents=True, exist_ok=True)
        self._draft = Path(tempfile.mkdtemp(prefix=_DRAFT_PREFIX, dir=self._folder))
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            shutil.rmtree(self._draft, ignore_errors=True)
            if self._is_new:
                _remove_if_empty([self._folder])

    def write(self, name: str, text: str) -> None:
        data = text.encode()
        digest = _digest(data)
        try:
            self._draft_of(name, "new").write_bytes(data)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self._folder / name)) from None
        self._written.add((digest, name))

    def publish(self) -> None:
        """Puts the new files in place of the earlier run's, or else leaves all as it was."""
        earlier = self._earlier()
        old, new = ({name for _, name in files} for files in (earlier, self._written))
        self._check(new, earlier)
        moves = [(self._folder / name, self._draft_of(name, "old")) for name in old]
        moves += [(self._draft_of(name, "new"), self._folder / name) for name in sorted(new)]
        with uninterrupted():
            # If the power fails among the moves, the next run still knows both sets as ours.
            self._record(earlier | self._written)
            kept = earlier
            try:
                _move_all(moves)
                kept = self._written
            finally:
                folders = {(self._folder / name).parent for name in old | new if "/" in name}
                _remove_if_empty(folders)
                with contextlib.suppress(OSError):  # The fuller record serves as well.
                    self._record(kept)
            for left_by_killed_run in self._folder.glob(f"{_DRAFT_PREFIX}*"):
                shutil.rmtree(left_by_killed_run, ignore_errors=True)

    def _draft_of(self, name: str, age: str) -> Path:
        return self._draft / f"{age}-{_digest(name.encode())[:24]}"

    def _earlier(self) -> Written:
        """The files that an earlier run wrote and nobody has changed since."""
        record = self._folder / RECORD
        text = record.read_text("utf-8", "replace") if record.exists() else ""
        return {
            (digest, name)
            for digest, name in _RECORD_LINE.findall(text)
            if (path := self._folder / name).is_file()
            and not path.is_symlink()
            and _digest(path.read_bytes()) == digest
        }

    def _check(self, names: Iterable[str], earlier: Written) -> None:
        ours = {_identity(self._folder / name) for _, name in earlier}
        for name in sorted(names):
            path = self._folder / name
            place = next(p for p in (path, *path.parents) if os.path.lexists(p))
            if _identity(path) not in ours if place == path else not place.is_dir():
                raise GraderError(
                    f"{place} is in the way, and the grader did not write it or it was changed "
                    "since: move it, or give another --out."
                )

    def _record(self, files: Written) -> None:
        lines = sorted(f"{digest}  {name}\n" for digest, name in files)
        write_whole(self._folder / RECORD, "".join(lines))


def is_only_output(folder: Path) -> bool:
    """Whether the folder is an earlier run's, or else holds nobody's work."""
    return (folder / RECORD).exists() or all(path.name[0] == "." for path in folder.glob("*"))


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            target.rename(source)
        raise


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            folder.rmdir()


def _identity(path: Path) -> tuple[int, str]:
    """The same for two spellings of one file, on a disk that ignores letter case."""
    return path.lstat().st_ino, str(path).casefold()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
