import pytest

from grader.batch.platforms import read_gradebook
from grader.batch.roster import Handin, Student
from grader.batch.tally import Row
from grader.errors import GraderError
from tests.batch.making import SAMPLES, table

CANVAS = (SAMPLES / "canvas/gradebook_export.csv").read_text("utf-8-sig")
MOODLE = (SAMPLES / "moodle/worksheet.csv").read_text("utf-8-sig")
COLUMN = "Q-learning (52002)"
NOT_FOUND = "Graded, but not found once in the gradebook"


def row(score, name="", **known_as):
    student = Student(next(iter(known_as.values())), name, known_as=known_as)
    return Row(student, Handin([student]), "", score=score)


@pytest.fixture
def fill(tmp_path):
    def filled(sheet, *rows, column=None):
        path = tmp_path / "sheet.csv"
        path.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        return read_gradebook(path, column, ["Control: Q-learning and SARSA"]).fill(rows, 100)

    return filled


def entered(filled, key="ID", column=COLUMN):
    return {line[key]: line[column] for line in table(filled.text)}


def test_canvas_upload_holds_the_graded_students_and_one_assignment(fill):
    rows = [row(87.5, canvas="31001"), row(0, canvas="31003"), row(None, canvas="31004")]
    filled = fill(CANVAS, *rows, row(50, "kimal", canvas="5"))
    assert filled.text.splitlines() == [
        f"\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,{COLUMN}",
        '"Núñez, Zoë",31003,,znunez,RL-01 and RL-02,0.00',
        '"Quill, Avery",31001,00410001,aquill,RL-01,17.50',  # 87.5% of 20
    ]
    assert "scaled from 100 to the gradebook's 20 points" in filled.summary
    absent = ["Fenwick, Dara", "O'Koro-Vale, Bram", "Tarrow, Emil", "Student, Test"]
    assert filled.problems == {
        NOT_FOUND: ["kimal (5)"],
        "In the gradebook, with no graded submission": absent,
    }


def test_canvas_with_semicolons_and_decimal_commas(fill):
    sheet = (SAMPLES / "canvas/gradebook_export_semicolon_bom.csv").read_bytes()
    (line,) = table(fill(sheet, row(87.5, canvas="31001")).text, ";")
    assert (line["Student"], line[COLUMN]) == ("Quill, Avery", "17,50")


@pytest.mark.parametrize(
    "sheet",
    [
        CANVAS.replace("\n", "\r\n"),
        CANVAS.replace("\n", "\r"),
        CANVAS.replace("\n", ",,\n\n"),
        f"sep=,\nGrades for RL-01\n\n{CANVAS}",
        CANVAS.replace(",", "\t"),
        CANVAS.replace("Student,ID,", " student , id ,").replace("    Points", "Points"),
    ],
    ids=["crlf", "cr", "padding", "title", "tabs", "retyped"],
)
def test_canvas_as_spreadsheets_save_it(fill, sheet):
    assert entered(fill(sheet, row(50, canvas="31002"))) == {"31002": "10.00"}


def test_canvas_with_split_names_and_no_points_row(fill):
    filled = fill("LastName,FirstName,ID,Section,HW (1)\nKim,Al,7,A,\n", row(50, canvas="7"))
    assert entered(filled, "Student", "HW (1)") == {"Kim, Al": "50.00"}
    assert "gives no maximum" in filled.summary


@pytest.mark.parametrize(
    "known_as",
    [
        {"sid": "410001", "email": "other@example.org"},
        {"sid": "", "email": "AQuill@example.edu"},
        {"entry": "aquill"},
        {"entry": "00410001"},
        {"entry": "avery_quill"},
    ],
)
def test_other_downloads_find_their_line(fill, known_as):
    assert entered(fill(CANVAS, row(100, **known_as))) == {"31001": "20.00"}
    moodle = MOODLE.replace("Full name,", "ID number,Full name,").replace(",Avery", ",410001,Avery")
    filled = fill("\n".join(moodle.splitlines()[:2]), row(100, **known_as))
    assert entered(filled, "Identifier", "Grade") == {"Participant 770001": "20.00"}


def test_doubt_enters_no_grade(fill):
    sheet = CANVAS.replace("Tarrow, Emil", "Fenwick, Dara")
    filled = fill(
        sheet,
        row(1, entry="Dara Fenwick"),
        row(2, entry="aquill"),
        row(3, entry="31001"),
        row(4, sid="00410002", email="znunez"),
        row(5, "Zoë Núñez", sid="9", email="namesake@example.edu"),
    )
    assert entered(filled) == {}
    assert len(filled.problems[NOT_FOUND]) == 3
    assert filled.problems["Left out, as several submissions are theirs"] == ["Quill, Avery"]


@pytest.mark.parametrize("column", ["bandits", "52001", "Bandits (52001)"])
def test_excused_students_stay_so_and_changed_grades_are_listed(fill, column):
    rows = [row(100, canvas=str(user)) for user in (31001, 31002, 31004, 31005)]
    filled = fill(CANVAS, *rows, column=column)
    assert entered(filled, column="Bandits (52001)") == {"31001": "10.00", "31002": "10.00"}
    assert filled.problems["Uploading replaces another grade"] == ["O'Koro-Vale, Bram"]
    assert filled.problems["Left out, as they are excused"] == ["Fenwick, Dara"]


def test_moodle_worksheet_changes_in_its_grade_alone(fill):
    sheet = MOODLE.replace('9:03 PM",-,', '9:03 PM",-,- well done')
    rows = [row(90, "Bram OKoro-Vale", moodle="770002"), row(5, "Zoë Núñez", moodle="770003")]
    before = table(f"\ufeff{sheet}")
    assert table(fill(sheet, *rows).text) == [
        before[1] | {"Grade": "18.00"},
        before[2] | {"Grade": "1.00", "Feedback comments": "- well done"},
    ]


def test_moodle_teams_blind_marking_locks_and_formulas(fill):
    sheet = (
        "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (grade),Online text\n"
        "Participant 412,Al Kim,Team Red,,100,Yes,-,\n"
        "Participant 2,Bo Li,Team Blue,,100,Yes,-,=1+1\n"
        "Participant 3,Cy Ng,Team Blue,,100,Yes,-,\n"
        "Participant 4,Di Oz,Team Blue,,100,No,-,\n"
        "Participant 5,,,,100,Yes,-,\n"
    )
    filled = fill(sheet, row(70, "Team Blue", moodle="412"), row(9, "Participant", moodle="5"))
    assert entered(filled, "Full name", "Grade") == {"Bo Li": "70.00", "Cy Ng": "70.00", "": "9.00"}
    assert table(filled.text)[0]["Online text"] == "'=1+1"
    assert filled.problems["Left out, as their grade is locked"] == ["Di Oz"]


def test_moodle_in_another_language(fill):
    sheet = 'ID,Name,Bewertung,Bestwertung,Geändert\nTeilnehmer/in7,Al Kim,,"1.000,00",-\n'
    filled = fill(sheet, row(25, "Al Kim", moodle="7"), column="Bewertung")
    assert entered(filled, "Name", "Bewertung") == {"Al Kim": "250.00"}


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "neither a Canvas"),
        (CANVAS.encode("cp1252"), "save it as CSV UTF-8"),
        (CANVAS.splitlines()[0], "lists no students"),
        (CANVAS.replace("Q-learning", "Homework 3"), "--column.*'Homework 3 "),
        (CANVAS.replace("Q-learning", "HW").replace("Bandits", "SARSA"), "--column"),
        (CANVAS.replace("20.00", '"1,000"'), "maximum grade '1,000'"),
        (CANVAS.replace("31004", "3.1E+04"), "ID of Fenwick"),
        (CANVAS.replace('"Quill, Avery"', "Quill, Avery"), "line 7: there are more cells"),
        (MOODLE.replace("20.00", "", 1), "maximum grade ''"),
        (MOODLE.replace("Maximum grade", "Scale"), "must use points"),
        (MOODLE.replace("Last modified (grade)", "When"), "which Moodle needs"),
        (MOODLE + "Total\n", "'Total' is not like"),
    ],
    ids=lambda value: value if len(value) < 40 else "sheet",
)
def test_a_sheet_that_cannot_be_trusted_is_refused(fill, sheet, message):
    with pytest.raises(GraderError, match=message):
        fill(sheet)
