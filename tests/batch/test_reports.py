import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

from grader.batch.command import record
from grader.batch.grades import grades_csv
from grader.batch.output import Output
from grader.batch.pages import Run, feedback_page, report_page, score_bands
from grader.batch.pool import Result
from grader.batch.roster import Handin, Student, settle_ids
from grader.batch.tally import Tally
from tests.batch.making import SETTINGS, check, result, table
from tests.support import require

RUN = Run(SETTINGS, "folder", "local", model="model", starter="starter")
MARKUP = "</script><img src=x onerror=alert(1)>#%"


def slip(exercise, mistake, **facts):
    return check(exercise, "wrong", mistake=mistake, mistake_text=f"About {mistake}.", **facts)


def small_class():
    crash = {"example": "It raised\nSyntaxError", "behaviour": "c"}
    return [
        result("al", slip("step", "sign", example="long"), slip("loop", "sign", mend_first="step")),
        result("bo,Zoë", slip("step", "sign", example="own"), fingerprint="group"),
        result("cy", slip("step", "max"), check("loop", "wrong", mend_first="step")),
        result("di", check("loop", "wrong", behaviour="1", example="d"), fingerprint="twin"),
        result("ed", check("loop", "wrong", behaviour="1", example="e"), fingerprint="twin"),
        result("fi", check("loop", "wrong", behaviour="2", example=MARKUP), fingerprint="starter"),
        result("gu", check("step", "crashed", **crash), check("loop", "crashed", **crash)),
        result("ha", check("loop", "not_attempted"), fingerprint="starter"),
        result(MARKUP, fingerprint="model"),
        Result(Handin([Student("io", "io")]), reason="No unit.py was found."),
    ]


def tallied(results):
    tally = Tally()
    for one in results:
        tally.add(one)
    return tally


def ids(students):
    return " ".join(sorted(student.id for student in students))


def test_a_mistake_counts_once_for_each_student_and_shows_its_own_example():
    assert [
        (found.example.mistake, ids(found.students), found.example.text)
        for found in tallied(small_class()).mistakes()
    ] == [("sign", "Zoë al bo", "own"), ("max", "cy", "")]


def test_unnamed_failures_are_grouped_by_behaviour_without_those_of_helpers():
    assert [
        (ids(found.students), found.exercises)
        for found in tallied(small_class()).unnamed_failures()
    ] == [("di ed", {"loop"}), ("fi", {"loop"}), ("gu", {"step", "loop"})]


def test_groups_and_untouched_work_are_no_copies():
    blank = [check("step", "not_attempted"), check("loop", "not_attempted")]
    results = small_class() + [result(name, *blank, fingerprint="blank") for name in "xy"]
    assert list(map(ids, tallied(results).copies(but=["starter"]))) == ["di ed"]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_results_changes_nothing(seed):
    shuffled = small_class()
    random.Random(seed).shuffle(shuffled)
    assert report_page(tallied(shuffled), RUN) == report_page(tallied(small_class()), RUN)


def test_a_score_on_an_edge_belongs_to_the_band_above():
    assert score_bands([0, 0.21, 0.69, 0.7], 0.7) == [1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@A1", " =A1", "\t=A1"])
def test_no_cell_is_a_formula(name):
    (row,) = table(grades_csv(tallied([result(f"{name};=B1")]).rows(), SETTINGS))
    assert row["name"] == f"'{name};'=B1"


def test_feedback_tells_nothing_of_hidden_checks_or_of_other_students():
    pages = set()
    for hidden in (check("loop", visibility="hidden"), slip("loop", "x", visibility="hidden")):
        graded = result("al,partner", slip("step", "sign", example=MARKUP), hidden)
        pages.add(feedback_page(graded.handin.students[0], graded, SETTINGS))
    (page,) = pages
    assert "About sign." in page and "another 6 points" in page
    assert not [text for text in ("loop", "partner", "<img") if text in page]


def test_a_call_with_empty_lines_stays_in_one_box():
    failed = check("loop", "wrong")
    failed.example = "Call:\n\n    class Env:\n        pass\n\n    sarsa(Env())\n\nWrong."
    own = result("al", failed)
    page = feedback_page(own.handin.students[0], own, SETTINGS)
    assert "<pre>class Env:\n    pass\n\nsarsa(Env())</pre>" in page


def test_pages_with_nothing_to_show():
    hidden = result("al", check("step", visibility="hidden"), check("loop", visibility="hidden"))
    assert "another 10 points" in feedback_page(hidden.handin.students[0], hidden, SETTINGS)
    assert "No unit.py was found." in report_page(tallied(small_class()[-1:]), RUN)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    require(program, "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def test_the_report_in_a_browser(browser, tmp_path):
    results, tally = small_class(), Tally()
    settle_ids([one.handin for one in results])
    with Output(tmp_path, []) as output:
        for one in results:
            record(one, SETTINGS, tally, output)
        output.write("report.html", report_page(tally, RUN))
        output.publish()
    page, events = browser.new_page(), []
    for event in ("request", "pageerror", "dialog", "console"):
        page.on(event, lambda what: events.append(getattr(what, "url", what)))
    page.goto((tmp_path / "report.html").as_uri())

    def texts(selector):
        return page.locator(selector).all_inner_texts()

    assert events == [page.url] and page.locator("img").count() == 0
    assert (texts("#mistakes .name"), texts("#mistakes .count")) == (["sign", "max"], ["3", "1"])
    assert texts("#exercises b") == ["50%", "30%"]
    assert texts("#copies a") == [MARKUP, "di", "ed"]
    scores = ["–", "0", "0", "0", "4", "4", "4", "4", "6", "6", "10"]
    for expected in (scores, scores[::-1]):
        page.get_by_role("button", name="Score").click()
        assert texts("tbody td:nth-child(2)") == expected
    page.get_by_role("searchbox").fill("ZOE sign")
    assert texts("tbody a") == ["Zoë"]
    page.get_by_role("searchbox").fill("onerror")
    page.locator("tbody a").click()
    assert page.locator("#score").inner_text() == "10 of 10 points"
    assert texts("bdi") == [MARKUP]


def test_a_large_table_shows_a_part_but_sorts_and_searches_all(browser):
    results = [result(f"s{n:03}") for n in range(450)]
    results += [result(f"z{n}", check("loop", "wrong", behaviour=str(n))) for n in range(50)]
    page = browser.new_page()
    page.set_content(report_page(tallied(results), RUN))
    assert page.locator("#unnamed a").count() == 50
    assert page.locator("tbody tr").count() == 200
    page.get_by_role("button", name="Score").click()
    assert page.locator("tbody a").first.inner_text() == "z0"
    page.get_by_role("button", name="Show more").click()
    assert page.get_by_role("status").inner_text() == "Showing 500 of 500"
