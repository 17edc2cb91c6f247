"""Lists a class one level at a time, so that a bad entry is one student's problem and no more."""

import re
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import GraderError, SubmissionError
from grader.intake.entries import (
    Entry,
    Member,
    is_clutter,
    is_link,
    list_entries,
    member_entries,
    member_entry,
    members_of,
    open_entry,
    open_zip,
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
    members: list[Member] = field(default_factory=list)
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
        if self.is_folder:
            return member_entries(self.archive, [(p.lstrip("/"), m) for p, m in self.members])
        ((_, member),) = self.members
        if is_link(member):
            raise SubmissionError(_IS_LINK)
        return [member_entry(self.archive, self.name, member)]


Item = DiskItem | ZipItem


@contextmanager
def open_class(path: Path) -> Iterator[Item]:
    """The folder or the zip as a whole. Its files can be read until the block ends."""
    if path.is_dir():
        yield DiskItem(path.resolve())
        return
    if not path.is_file():
        raise GraderError(f"There is no folder or zip file {path}.")
    with open_zip(path, str(path)) as archive:
        yield ZipItem(path.name, archive, members_of(archive))


def unzipped(item: Item) -> list[Item]:
    """What is in an item that is a readable zip. For any other, nothing."""
    try:
        match [] if item.is_folder else item.entries():
            case [entry] if entry.is_archive:
                archive = open_entry(entry)
                return ZipItem(item.name, archive, members_of(archive)).children()
    except (SubmissionError, OSError):
        pass  # Grading it as one student's file gives the reason.
    return []


def _tidied(items: list[Item]) -> list[Item]:
    return sorted((item for item in items if not _is_by_tool(item.name)), key=lambda i: i.name)


def _is_by_tool(name: str) -> bool:
    return bool(_HIDDEN_BY_TOOLS.fullmatch(name)) if name[0] == "." else is_clutter(name)


def _is_folder(member: zipfile.ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))
