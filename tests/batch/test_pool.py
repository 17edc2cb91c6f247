import pytest

from grader.batch.layouts import read_class
from grader.batch.listing import DiskItem
from grader.batch.pool import TRIES, Pool
from grader.errors import GraderError, SandboxError, StationLost
from tests.batch.making import check, result
from tests.support import write_files


class Station:
    """Does what the submission's text says."""

    def __init__(self, opened, tried):
        self.is_open, self.tried = True, tried
        opened.append(self)

    def grade(self, submission):
        assert self.is_open
        text = submission.files["unit.py"][0].text
        self.tried.append(text)
        if text == "always_lost" or (text == "lost_once" and self.tried.count(text) == 1):
            raise StationLost("Gone.")
        if text == "sandbox_once" and self.tried.count(text) == 1:
            raise SandboxError("the fork server has stopped")
        outcome = "grader_fault" if text == "fault" else "passed"
        return result("x", check("step", outcome, example="Details.")).report

    def close(self):
        self.is_open = False


def handins_of(folder, names):
    write_files(folder, {f"{name}.py": name for name in names})
    return read_class(DiskItem(folder), ["unit.py"])[1]


@pytest.mark.parametrize("jobs", [1, 3, 20])
def test_lost_stations_are_replaced_and_all_are_closed(tmp_path, jobs):
    opened, tried = [], []
    handins = handins_of(tmp_path, ["always_lost", "fault", "lost_once", "ok", "sandbox_once"])
    with Pool(lambda: Station(opened, tried), handins, ["unit.py"], jobs) as pool:
        results = {r.handin.students[0].id: (r.report and r.report.score, r.fault) for r in pool}
    assert results == {
        "always_lost": (None, "Gone."),
        "fault": (None, "step: Details."),
        "lost_once": (10, ""),
        "ok": (10, ""),
        "sandbox_once": (10, ""),
    }
    assert (tried.count("always_lost"), tried.count("ok")) == (TRIES, 1)
    assert not any(station.is_open for station in opened)


def test_the_run_fails_if_no_station_can_replace_a_lost_one(tmp_path):
    opened = []

    def open_one():
        if opened:
            raise GraderError("No engine.")
        return Station(opened, [])

    pool = Pool(open_one, handins_of(tmp_path, ["lost_once"]), ["unit.py"], 1)
    with pytest.raises(GraderError, match="No engine"), pool:
        list(pool)
    assert not opened[0].is_open


def test_leaving_early_closes_stations_whose_results_nobody_takes(tmp_path):
    opened, tried = [], []
    handins = handins_of(tmp_path, [f"s{n}" for n in range(50)])
    with Pool(lambda: Station(opened, tried), handins, ["unit.py"], 2) as pool:
        next(iter(pool))
    assert len(tried) < 50
    assert not any(station.is_open for station in opened)
