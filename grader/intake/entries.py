"""Lists the files in a folder or a zip. Nothing is unpacked to disk and no link is followed."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from grader.errors import SubmissionError
from grader.text import one_line

MAX_FILES = 100_000
MAX_FOLDER_DEPTH = 32
MAX_ARCHIVE_MIB = 200

_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

Member = tuple[str, zipfile.ZipInfo]
"""An item of a zip, with the path by which it is to be known."""


@dataclass(frozen=True)
class Entry:
    """One regular file, not yet read."""

    path: PurePosixPath
    size: int
    read: Callable[[], bytes]
    """Gives at most `size` bytes, so check the size first."""

    @property
    def is_archive(self) -> bool:
        return self.path.suffix.lower() == ".zip"


def list_entries(path: Path) -> list[Entry]:
    """The files of a folder, or a single file as it is, sorted and without clutter."""
    if path.is_dir():
        return _capped(_walk(path, PurePosixPath()), path.name)
    if not path.is_file():
        raise SubmissionError(f"There is no file or folder {path}.")
    return [_file_entry(path, PurePosixPath(one_line(path.name)))]


def unzip(archive: Entry) -> list[Entry]:
    """The files of a zip that is itself an entry, with paths as they are inside it."""
    opened = open_entry(archive)
    return member_entries(opened, members_of(opened))


def open_entry(archive: Entry) -> zipfile.ZipFile:
    if archive.size > MAX_ARCHIVE_MIB << 20:
        raise SubmissionError(f"{archive.path} is larger than the limit of {MAX_ARCHIVE_MIB} MiB.")
    data = archive.read()
    # Reading a zip's index takes memory for each file, so count them before that.
    if data.count(b"PK\x01\x02") > MAX_FILES:
        raise SubmissionError(f"{archive.path} holds more than the limit of {MAX_FILES:,} files.")
    return open_zip(io.BytesIO(data), archive.path.name)


def open_zip(source: Path | BinaryIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _ZIP_ERRORS as error:
        raise SubmissionError(f"{name} is not a readable zip file ({error}).") from None


def members_of(archive: zipfile.ZipFile) -> list[Member]:
    return [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]


def member_entries(archive: zipfile.ZipFile, members: Iterable[Member]) -> list[Entry]:
    """The regular files among `members`, sorted and without clutter."""
    entries = [
        member_entry(archive, path, member)
        for path, member in members
        if not (path.endswith("/") or is_link(member))
    ]
    environments = {e.path.parent for e in entries if e.path.name in _ENVIRONMENT_MARKS}
    environments.discard(PurePosixPath())
    kept = (
        entry
        for entry in entries
        if entry.path.parts
        and not entry.path.is_absolute()
        and not any(map(is_clutter, entry.path.parts))
        and not (environments and environments.intersection(entry.path.parents))
    )
    return _capped(kept, "The zip")


def member_entry(archive: zipfile.ZipFile, path: str, member: zipfile.ZipInfo) -> Entry:
    _check_depth(PurePosixPath(path))
    return Entry(PurePosixPath(path), member.file_size, partial(_read_member, archive, member))


def is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def is_clutter(name: str) -> bool:
    """Whether a tool, not a person, made this file or folder. `..` counts, as a hidden name."""
    return name.startswith(".") or name in _CLUTTER


def _walk(folder: Path, place: PurePosixPath) -> Iterator[Entry]:
    _check_depth(place)
    if place.parts and any(os.path.lexists(folder / mark) for mark in _ENVIRONMENT_MARKS):
        return
    try:
        with os.scandir(folder) as children:
            for child in children:
                if is_clutter(child.name):
                    continue
                if child.is_dir(follow_symlinks=False):
                    yield from _walk(Path(child), place / one_line(child.name))
                elif child.is_file(follow_symlinks=False):
                    yield _file_entry(Path(child), place / one_line(child.name))
    except OSError as error:
        raise SubmissionError(f"{error.filename} cannot be read ({error.strerror}).") from None


def _check_depth(path: PurePosixPath) -> None:
    if len(path.parts) > MAX_FOLDER_DEPTH:
        raise SubmissionError(f"Folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}.")


def _capped(entries: Iterator[Entry], name: str) -> list[Entry]:
    found = list(islice(entries, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise SubmissionError(f"{name} holds more than the limit of {MAX_FILES:,} files.")
    return sorted(found, key=lambda entry: entry.path.parts)


def _file_entry(file: Path, place: PurePosixPath) -> Entry:
    size = file.stat().st_size

    def read() -> bytes:
        try:
            with file.open("rb") as stream:
                return stream.read(size)
        except OSError as error:
            raise SubmissionError(f"{place} cannot be read ({error.strerror}).") from None

    return Entry(place, size, read)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # zipfile bounds what it inflates at a time for these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SubmissionError(f"{member.filename} has an unusual compression. Use a plain zip.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size)
    except (*_ZIP_ERRORS, OverflowError) as error:
        raise SubmissionError(f"{member.filename} cannot be unzipped ({error}).") from None
