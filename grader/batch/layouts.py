"""Recognises whose download a class is, and sorts its entries into submissions."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath

from grader.batch.listing import DiskItem, Item, ZipItem, unzipped
from grader.batch.roster import Handin, Student, settle_ids
from grader.batch.submitters import METADATA_FILE, read_submitters
from grader.errors import GraderError
from grader.text import one_line

_CANVAS = re.compile(
    r"(?:(?P<name>[^\sA-Z.]*?)_)??(?P<late>LATE_)?(?P<user>anon_[^\W_]+|[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
_CANVAS_COPY_MARK = re.compile(r"-(\d+|[0-9a-f-]{36})$")
_MOODLE = re.compile(
    r"(?P<name>.*?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)

Layout = tuple[str, list[Handin]]


def read_class(root: Item, wanted: Sequence[str], ignored: Collection[Path] = ()) -> Layout:
    """What kind of class it is, and its submissions. Every entry belongs to exactly one."""
    items = [i for i in root.children() if not (isinstance(i, DiskItem) and i.path in ignored)]
    layout = _download(items, wanted)
    if not layout and (inner := _unwrapped(items)):
        layout = _download(inner, wanted)
        # Zipping a class puts its folder around it, but a class may also have one student.
        if isinstance(root, ZipItem) and not any(_is_wanted(i.name, wanted) for i in inner):
            items = inner
    if not layout and len(items) == 1:
        # A download that was put in a folder, or zipped a second time.
        inner = unzipped(items[0])
        layout = _download(inner, wanted) or _download(_unwrapped(inner), wanted)
    kind, handins = layout or ("folder", list(map(_plain, items)))
    if not handins:
        raise GraderError(f"{one_line(root.name)} holds no submissions.")
    settle_ids(handins)
    return kind, handins


def _unwrapped(items: list[Item]) -> list[Item]:
    try:
        return items[0].children() if len(items) == 1 and items[0].is_folder else []
    except OSError:
        return []  # Grading it as one student's folder gives the reason.


def _download(items: list[Item], wanted: Sequence[str]) -> Layout | None:
    """Most entries must fit, so that no student's file name can change how the class is read."""
    return _gradescope(items) or _moodle(items) or _canvas(items, wanted)


def _plain(item: Item) -> Handin:
    name = item.name if item.is_folder else PurePosixPath(item.name).stem
    return Handin([Student(name, name, known_as={"entry": name})], [(item, "")])


def _gradescope(items: list[Item]) -> Layout | None:
    metadata = next((i for i in items if i.name == METADATA_FILE and not i.is_folder), None)
    if not metadata:
        return None
    submitters = read_submitters(metadata.entries()[0])
    handins = {folder: Handin(students) for folder, students in submitters.items() if students}
    strays = []
    for item in items:
        if item.name in handins:
            handins[item.name].items.append((item, ""))
        elif item is not metadata:
            strays.append(_plain(item))
            strays[-1].remarks.append(f"{METADATA_FILE} does not say whose this is.")
    return "Gradescope export", [*handins.values(), *strays]


def _moodle(items: list[Item]) -> Layout | None:
    handins: dict[tuple[str, str], Handin] = {}
    strays = []
    for item in items:
        if not (found := _MOODLE.fullmatch(item.name)):
            strays.append(item)
            continue
        name, number = found["name"], found["id"] or ""
        student = Student(number or name, name, known_as={"moodle": number})
        handin = handins.setdefault((name, number), Handin([student]))
        handin.items.append((item, "" if item.is_folder else found["file"] or ""))
    if 2 * len(strays) >= len(items):
        return None
    return "Moodle download", [*handins.values(), *map(_plain, strays)]


def _canvas(items: list[Item], wanted: Sequence[str]) -> Layout | None:
    uploads: dict[tuple[str, str], list[tuple[Item, re.Match[str]]]] = {}
    strays = []
    for item in items:
        if (found := _CANVAS.fullmatch(item.name)) and not item.is_folder:
            uploads.setdefault((found["name"] or "", found["user"]), []).append((item, found))
        else:
            strays.append(item)
    # A name like ada_2026_11_control.py fits too, but there the numbers are everyone's.
    files = [found["attachment"] or found[0] for own in uploads.values() for _, found in own]
    users = {user for _, user in uploads}
    if len(files) <= len(strays) or 2 * len(users) <= len(uploads):
        return None
    if 2 * len(set(files)) <= len(files):
        return None
    handins = [_canvas_handin(*who, own, wanted) for who, own in uploads.items()]
    return "Canvas download", [*handins, *map(_plain, strays)]


def _canvas_handin(
    name: str, user: str, uploads: list[tuple[Item, re.Match[str]]], wanted: Sequence[str]
) -> Handin:
    """Of two uploads of a file that was asked for, the later counts, though it is the renamed."""
    handin = Handin([Student(user, name, known_as={"canvas": user})])
    seen = set()
    for item, found in sorted(uploads, key=lambda upload: -int(upload[1]["attachment"] or 0)):
        file = PurePosixPath(found["file"] or item.name)
        original = _CANVAS_COPY_MARK.sub("", file.stem) + file.suffix
        if original in seen and _is_wanted(original, wanted):
            handin.remarks.append(f"{one_line(item.name)} gave way to a later upload.")
            continue
        seen.add(original)
        handin.items.append((item, original if original in wanted else str(file)))
        handin.late |= bool(found["late"])
    return handin


def _is_wanted(name: str, wanted: Sequence[str]) -> bool:
    return PurePosixPath(name).stem.lower() in {file.removesuffix(".py").lower() for file in wanted}
