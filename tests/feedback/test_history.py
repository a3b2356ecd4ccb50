"""`--memory` for feedback."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from gistline import brief, read
from gistline.briefing import memory
from gistline.cli import main
from gistline.feedback import history
from gistline.rendering import render

from .weeks import row, saved, week


@pytest.fixture
def job(tmp_path):
    """Runs on an export that is gone by the next run. It gives the report, or else the error."""

    def run(rows, *flags, leave_out=()):
        path = saved(tmp_path / "export.csv", rows, leave_out)
        arguments = ["brief", path, "--kind", "feedback", "--memory", str(tmp_path / "m.json"), "--format", "json"]
        result = CliRunner().invoke(main, [*arguments, *flags], catch_exceptions=False)
        return result.stderr if result.exit_code else json.loads(result.stdout)

    return run


def finding(report, point):
    points = (each for theme in report["issues"] for each in theme["points"])
    return next(each for each in points if each["documents"] and each["documents"][0].startswith(point))


def trend(report, point):
    return [each["counts"].get(finding(report, point)["id"]) for each in report["periods"]]


def test_a_weekly_job_draws_its_trend_without_the_old_files(job):
    job(week(1))
    job(week(2, crash=12))
    third = job(week(3, crash=7, twice=11))
    assert (finding(third, "twice")["status"], trend(third, "twice")) == ("new", [None, 0, 11])
    last = job(week(4, twice=9))
    assert (trend(last, "crash"), finding(last, "twice")["status"]) == ([5, 12, 7, 5], "continuing")
    assert [each["dates"][0][:7] for each in last["periods"]] == ["2031-01", "2031-02", "2031-03", "2031-04"]


def test_a_point_that_comes_back_is_not_new(job):
    job(week(1))
    job(week(2, crash=0))
    assert finding(job(week(3, crash=20)), "crash")["status"] == "continuing"


def test_a_memory_gives_what_the_earlier_rows_would(job, tmp_path):
    job(week(1))
    report = job(week(2, crash=40, twice=10))
    rows, earlier = read(str(tmp_path / "export.csv")), read(saved(tmp_path / "earlier.csv", week(1)))
    assert report == json.loads(render(brief(rows, known=earlier, kind="feedback"), "json"))


@pytest.mark.parametrize("leave_out", [(), ("id",)])
def test_a_second_run_on_the_same_rows_adds_no_period_and_keeps_the_comparison(job, tmp_path, leave_out):
    assert job(week(1), leave_out=leave_out) == job(week(1), leave_out=leave_out)
    rows = week(2, crash=40, twice=10)
    report, kept = job(rows, leave_out=leave_out), memory.load(tmp_path / "m.json").history
    assert (len(report["periods"]), len(report["changes"])) == (2, 2)
    assert job(rows, leave_out=leave_out) == report
    assert job(rows[::-1], "--by", "country", leave_out=leave_out)["periods"] == report["periods"]
    assert "nothing new" in job(week(1), leave_out=leave_out)["reason"]
    assert history.stored(memory.load(tmp_path / "m.json").history)["periods"] == history.stored(kept)["periods"]
    assert job(rows, leave_out=leave_out) == report


def test_an_id_from_any_earlier_run_counts_once(job):
    job(week(1))
    job(week(2))
    report = job(week(1)[:15] + week(3))
    assert (report["repeated"], report["periods"][-1]["rows"]) == ([each.id for each in week(1)[:15]], 120)


def test_a_run_with_only_blank_rows_adds_no_period(job):
    job(week(1))
    job([*week(1), row("N/A", "blank-1", 3, 2)], "--since", "2031-02")
    assert [each["rows"] for each in job(week(3))["periods"]] == [120, 120]


def test_the_file_holds_no_personal_detail_and_no_id(job, tmp_path):
    details = ["ana.lind@example.com", "4111 1111 1111 1111", "+44 20 7946 0958"]
    more = [
        row(f"I was charged twice, see {each} for order {n}.", f"ana-{n}-{len(each)}", 1, 1)
        for each in details
        for n in range(4)
    ]
    job([*week(1), *more, row(details[2], "ana-0", 1, 1)])
    assert job(week(2))["notes"] == []
    stored = (tmp_path / "m.json").read_text()
    assert [each for each in (*details, "ana-", "late-1-") if each in stored] == []


def test_of_a_large_period_it_keeps_a_sample_and_the_exact_counts(job, tmp_path, monkeypatch):
    monkeypatch.setattr(history, "_MOST_ROWS", 80)
    job(week(1))
    assert len(json.loads((tmp_path / "m.json").read_text())["feedback"]["texts"]) == 80
    report = job(week(2, crash=45, twice=25))
    assert {each["issue"]: each["usual"] for each in report["changes"]} == {
        finding(report, "crash")["id"]: 5 / 120,
        finding(report, "twice")["id"]: 0,
    }
    assert (trend(report, "twice"), report["notes"][0][:49]) == (
        [None, 25],
        "The memory keeps 80 of the last period's 120 rows",
    )


def test_an_edited_theme_is_counted_again_and_loses_its_older_counts(job, tmp_path):
    path = tmp_path / "issues.txt"
    path.write_text("[aaaaaa] Trouble: delivery\n[bbbbbb] Fruit: fruit\n")
    for number in (1, 2):
        job(week(number), "--issues", str(path))
    path.write_text("[aaaaaa] Trouble: delivery / prices\n[bbbbbb] Fresh fruit: fruit\n")
    report = job(week(3), "--issues", str(path))
    assert [[each["counts"].get(id) for each in report["periods"]] for id in ("aaaaaa", "bbbbbb")] == [
        [None, 60, 60],
        [40] * 3,
    ]
    assert report["changes"] == []


def test_what_joined_the_users_themes_stays_while_they_do(job):
    for rows in (week(1), week(2, twice=10), week(3, twice=10)):
        report = job(rows, "--theme", "Late delivery")
    assert trend(report, "twice") == [0, 10, 10]


def test_a_memory_of_other_rows_is_refused_and_kept(job, tmp_path):
    job(week(1), "--where", "country=GB")
    before = (tmp_path / "m.json").read_bytes()
    assert "country is GB" in job(week(2), "--where", "country=US")
    assert (tmp_path / "m.json").read_bytes() == before


@pytest.mark.parametrize("damage", [{"periods": []}, {"texts": [3]}, {"codebook": []}, {"scale": [1, 1]}, {"ids": 3}])
def test_a_damaged_memory_is_refused(job, tmp_path, damage):
    job(week(1))
    stored = json.loads((tmp_path / "m.json").read_text())
    (tmp_path / "m.json").write_text(json.dumps(stored | {"feedback": stored["feedback"] | damage}))
    assert "damaged" in job(week(2))


def test_a_memory_that_0_2_0_wrote_for_feedback_opens_whole(job, tmp_path):
    path = shutil.copy(Path(__file__).with_name("memory-0.2.0.json"), tmp_path / "m.json")
    old, report = memory.load(path), job(week(1))
    assert (report["known"], [each["rows"] for each in report["periods"]]) == ([], [120])
    assert "holds no counts" in report["notes"][0]
    assert len(job(week(2))["periods"]) == 2
    assert memory.load(path)[:2] == old[:2]
