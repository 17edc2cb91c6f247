import os
import stat
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.batch.layouts import read_class
from grader.batch.listing import open_class
from grader.batch.roster import Handin, Student, settle_ids
from grader.errors import GraderError, SubmissionError
from tests.batch.making import SAMPLES, write_zip
from tests.support import write_files


def read(path):
    """The layout, each student's files or why there are none, and the submissions."""
    with open_class(path) as root:
        layout, handins = read_class(root, ["agent.py"])
        files = {}
        for handin in handins:
            try:
                found = {str(entry.path): entry.read().decode() for entry in handin.entries()}
            except SubmissionError as error:
                found = str(error)
            files |= dict.fromkeys((student.id for student in handin.students), found)
    return layout, files, handins


def names(files):
    return {student: sorted(own) for student, own in files.items()}


@pytest.fixture(
    params=["zipped", "unzipped", "unzipped into a folder", "zipped again", "zip in a zip"]
)
def sample(request, tmp_path):
    def prepared(name):
        if request.param == "zipped":
            return SAMPLES / name
        if request.param == "zip in a zip":
            return write_zip(tmp_path / "class.zip", {"inner.zip": (SAMPLES / name).read_bytes()})
        with zipfile.ZipFile(SAMPLES / name) as archive:
            files = {member: archive.read(member) for member in archive.namelist()}
        if request.param != "unzipped" and "gradescope" not in name:
            files = {f"download/{member}": content for member, content in files.items()}
        files |= {"__MACOSX/._x": "", ".DS_Store": ""}
        if request.param == "zipped again":
            return write_zip(tmp_path / "class.zip", files)
        return write_files(tmp_path, files)

    return prepared


@pytest.fixture(params=["folder", "zip"])
def make_class(request, tmp_path):
    if request.param == "zip":
        return lambda files: write_zip(tmp_path / "class.zip", files)
    return lambda files: write_files(tmp_path / "class", files)


def test_canvas(sample):
    layout, files, handins = read(sample("canvas/submissions.zip"))
    assert layout == "Canvas download"
    assert names(files) == {
        "31001": ["agent.py", "replay_buffer_2.py"],
        "31002": ["agent.py"],
        "31003": ["agent.py"],
        "31004": ["fenwickdara_31004_text.html"],
        "31999": ["agent.py"],
    }
    assert [h.students[0].name for h in handins if h.late] == ["okorovalebram"]
    assert "núñezzoë" in [h.students[0].name for h in handins]


def test_anonymous_canvas(sample):
    _, _, handins = read(sample("canvas/submissions_anonymous.zip"))
    assert {h.students[0].id: h.late for h in handins} == {"anon_k3Xq9": False, "anon_7bTz2": True}


@pytest.mark.parametrize("name", ["folders", "flat", "folders_trailing_underscore"])
def test_moodle(sample, name):
    layout, files, handins = read(sample(f"moodle/{name}.zip"))
    assert layout == "Moodle download"
    assert [h.students[0].name for h in handins] == ["Avery Quill", "Bram OKoro-Vale", "Zoë Núñez"]
    assert [s for s in files if "agent.py" in files[s]] == ["770001", "770002", "770003"]


def test_a_lone_moodle_team_is_no_wrapping_folder(sample):
    assert names(read(sample("moodle/team.zip"))[1]) == {"412": ["agent.py"]}


def test_gradescope(sample):
    layout, files, handins = read(sample("gradescope/submissions.zip"))
    assert layout == "Gradescope export"
    assert names(files)["znunez@example.edu"] == ["hw3/README.md", "hw3/agent.py"]
    assert [[(s.name, s.known_as["sid"]) for s in h.students] for h in handins] == [
        [("Avery Quill", "00410001")],
        [("Bram O'Koro-Vale", "00410002"), ("Zoë Núñez", "")],
        [("Dara Fenwick", "00410004")],
    ]


def test_gradescope_with_a_stray_marker_and_entries_on_one_side_only(make_class):
    metadata = (SAMPLES / "gradescope/submission_metadata_stray_marker.yml").read_bytes()
    metadata += b"submission_7:\n  :submitters:\n  - :name: !binary |-\n      Wm/Dqw==\n"
    _, files, _ = read(
        make_class({"submission_metadata.yml": metadata, "submission_9/agent.py": "x"})
    )
    assert len(files) == 6
    assert files["submission_9"] == {"agent.py": "x"}
    assert files["Zoë"] == files["dfenwick@example.edu"] == "No files were handed in."


@pytest.mark.parametrize("text", ["", "a: [", "- 1", "a: !!python/object/apply:os.getpid []"])
def test_bad_gradescope_metadata_is_one_sentence(tmp_path, text):
    with pytest.raises(GraderError, match=r"^submission_metadata.yml is not as Gradescope .*\.$"):
        read(write_files(tmp_path, {"submission_metadata.yml": text}))


def test_canvas_keeps_namesakes_apart_and_takes_the_later_upload(make_class):
    uploads = {"kimal_11_900_agent.py": "old", "kimal_11_1000_agent-1.py": "new"}
    _, files, handins = read(make_class(uploads | {"kimal_12_950_agent.py": "b", "x.py": "c"}))
    assert files == {"11": {"agent.py": "new"}, "12": {"agent.py": "b"}, "x": {"x.py": "c"}}
    assert handins[0].remarks == ["kimal_11_900_agent.py gave way to a later upload."]


def test_a_file_name_cannot_pass_for_another_student_or_platform(make_class):
    odd = "bo_12_7_al_11_assignsubmission_file_agent.py"
    layout, files, _ = read(make_class({"al_11_6_agent.py": "a", odd: "b"}))
    assert (layout, list(files), files["11"]) == (
        "Canvas download",
        ["11", "12"],
        {"agent.py": "a"},
    )


@pytest.mark.parametrize("pattern", ["s{}_2026_11_agent", "hw_{}_2026_agent"])
def test_numbers_in_plain_names_are_not_canvas(make_class, pattern):
    students = [pattern.format(n) for n in (1, 2, 3)]
    layout, files, _ = read(make_class({f"{name}.py": "" for name in students}))
    assert (layout, list(files)) == ("folder", students)


def test_a_zip_may_wrap_the_class_or_hold_one_student(tmp_path):
    wrapped = write_zip(tmp_path / "a.zip", {"class/al.py": "", "class/bo.b/agent.py": ""})
    assert names(read(wrapped)[1]) == {"al": ["al.py"], "bo.b": ["agent.py"]}
    lone = write_zip(tmp_path / "b.zip", {"al/agent.py": "", "al/util.py": ""})
    assert names(read(lone)[1]) == {"al": ["agent.py", "util.py"]}


def test_one_bad_entry_is_one_students_problem(make_class):
    files = {"deep/" + "d/" * 40 + "agent.py": "", ".dot.py": "", "ok/agent.py": "x"}
    path = make_class(files | {"ok/env/pyvenv.cfg": "", "ok/env/a.py": "", "ok/.git/a.py": ""})
    if path.is_dir():
        (path / "empty").mkdir()
        (path / "link.py").symlink_to("ok/agent.py")
    else:
        link = zipfile.ZipInfo("link.py")
        link.external_attr = stat.S_IFLNK << 16
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("empty/", "")
            archive.writestr(link, "ok/agent.py")
    assert read(path)[1] == {
        "_dot": {".dot.py": ""},
        "deep": "Folders are nested deeper than the limit of 32.",
        "empty": "No files were handed in.",
        "link": "It is a link, and links are not followed.",
        "ok": {"agent.py": "x"},
    }


def test_names_that_collide_are_kept_apart(tmp_path):
    entries = ["al.py", "al.zip", "Bo.py", "bo.py", "é.py", "e\u0301.py", "../x.py", "/NUL.py"]
    _, files, handins = read(write_zip(tmp_path / "class.zip", {name: name for name in entries}))
    assert sorted(files) == sorted(
        ["al.py", "al.zip", "Bo.py", "bo.py (2)", "é.py", "é.py (2)", "__", "_NUL"]
    )
    assert sum(bool(handin.remarks) for handin in handins) == 6


def test_a_name_that_is_not_unicode(tmp_path):
    (tmp_path / os.fsdecode(b"Jos\xe9.py")).write_text("x")
    assert read(tmp_path)[1] == {"Jos_udce9": {"Jos\\udce9.py": "x"}}


_PIECES = ["a", "A", ".", " ", "/", "\\", "con", "é", "e\u0301", " (2)", "=", "\n", "ß", "长" * 50]


@given(st.lists(st.lists(st.sampled_from(_PIECES), max_size=3).map("".join), max_size=30))
def test_ids_are_distinct_folder_names_on_every_system(wishes):
    handins = [Handin([Student(wish, wish)]) for wish in wishes]
    settle_ids(handins)
    ids = [handin.students[0].id for handin in handins]
    assert len({unicodedata.normalize("NFD", id).casefold() for id in ids}) == len(wishes)
    for id in ids:
        assert 0 < len(id.encode()) < 255
        assert id == id.strip(". ") and not set(id) & set("/\\\n")
        assert id.split(".")[0].strip().lower() != "con"
