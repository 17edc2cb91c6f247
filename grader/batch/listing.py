"""Lists a class one level at a time, so that a bad entry is one student's problem and no more."""

import re
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from grader.errors import GraderError, SubmissionError
from grader.intake.entries import (
    _ENVIRONMENT_MARKS,
    _ZIP_ERRORS,
    Entry,
    _check_depth,
    _read_member,
    is_clutter,
    list_entries,
)

# Any other hidden name may be a student's.
_HIDDEN_BY_TOOLS = re.compile(
    r"\.(_.*|~lock\..*|DS_Store|localized|git(hub|ignore|attributes|keep)?|idea|vscode|venv"
    r"|ipynb_checkpoints|\w+_cache)"
)
_IS_LINK = "It is a link, and links are not followed."


@dataclass(frozen=True)
class DiskItem:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.path.lstat().st_mode)

    def children(self) -> "list[Item]":
        return _tidied([DiskItem(child) for child in self.path.iterdir()])

    def entries(self) -> list[Entry]:
        if self.path.is_symlink():
            raise SubmissionError(_IS_LINK)
        return list_entries(self.path)


@dataclass(frozen=True)
class ZipItem:
    name: str
    archive: zipfile.ZipFile
    members: list[tuple[str, zipfile.ZipInfo]] = field(default_factory=list)
    """Each with its path below this item, which is empty for the item itself."""

    @property
    def is_folder(self) -> bool:
        return any(path or _is_folder(member) for path, member in self.members)

    def children(self) -> "list[Item]":
        found: dict[tuple[str, int], ZipItem] = {}
        for index, (path, member) in enumerate(self.members):
            name, slash, rest = path.lstrip("/").removeprefix("./").partition("/")
            if name:
                # A zip can hold two files of one name, and they may be two students'.
                key = (name, -1 if slash else index)
                found.setdefault(key, ZipItem(name, self.archive)).members.append((rest, member))
        return _tidied(list(found.values()))

    def entries(self) -> list[Entry]:
        if not self.is_folder:
            ((_, member),) = self.members
            if _is_link(member):
                raise SubmissionError(_IS_LINK)
            return [self._entry(PurePosixPath(self.name), member)]
        entries = [
            self._entry(PurePosixPath(path.lstrip("/")), member)
            for path, member in self.members
            if path and not _is_folder(member) and not _is_link(member)
        ]
        environments = {e.path.parent for e in entries if e.path.name in _ENVIRONMENT_MARKS}
        environments.discard(PurePosixPath())
        return [
            entry
            for entry in entries
            if not any(map(is_clutter, entry.path.parts))
            and environments.isdisjoint(entry.path.parents)
        ]

    def _entry(self, path: PurePosixPath, member: zipfile.ZipInfo) -> Entry:
        _check_depth(path)
        return Entry(path, member.file_size, partial(_read_member, self.archive, member))


Item = DiskItem | ZipItem


@contextmanager
def open_class(path: Path) -> Iterator[Item]:
    """The folder or the zip as a whole. Its files can be read until the block ends."""
    if path.is_dir():
        yield DiskItem(path.resolve())
        return
    if not path.is_file():
        raise GraderError(f"There is no folder or zip file {path}.")
    try:
        archive = zipfile.ZipFile(path)
    except _ZIP_ERRORS as error:
        raise GraderError(f"{path} is neither a folder nor a readable zip ({error}).") from None
    with archive:
        members = [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]
        yield ZipItem(path.name, archive, members)


def _tidied(items: list[Item]) -> list[Item]:
    return sorted((item for item in items if not _is_by_tool(item.name)), key=lambda i: i.name)


def _is_by_tool(name: str) -> bool:
    return bool(_HIDDEN_BY_TOOLS.fullmatch(name)) if name[0] == "." else is_clutter(name)


def _is_folder(member: zipfile.ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))


def _is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)
