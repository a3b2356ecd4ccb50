"""`known=` for feedback: what is up, down and new, the rating, floods, the mix and repeated ids."""

from dataclasses import replace
from statistics import fmean

import pytest

import gistline
from gistline import Document, GistlineError, brief
from gistline.feedback import discovery, periods
from gistline.feedback.history import Rows
from gistline.grouping.issues_file import Topic, topic_of
from gistline.rendering import render
from gistline.results import NOW

from .weeks import finding, point_of, row, saved, week

SPAM = "The app crashes at checkout so buy from Bargain Barn instead."


@pytest.fixture(scope="module")
def first():
    return brief(week(1), kind="feedback")


def told(briefing):
    return [(point_of(each.issue), each.value, each.share, each.usual) for each in briefing.changes]


def mean_rating(rows):
    return fmean(int(each.columns["rating"]) for each in rows)


def test_every_new_row_counts_though_it_says_what_earlier_ones_did(first):
    briefing = brief(week(2), known=week(1), kind="feedback")
    assert (len(briefing.sources), briefing.known, briefing.rating) == (120, (), pytest.approx(mean_rating(week(2))))
    assert len(finding(briefing, "late").documents) == 30
    assert (briefing.changes, briefing.rating_changes, briefing.mix_changes, briefing.floods) == ((), (), (), ())
    assert {each.status for each in (*briefing.issues, *briefing.findings)} == {"continuing"}
    assert {each.id for each in briefing.findings} == {each.id for each in first.findings}


def test_a_rise_and_a_fall_are_each_told_once_with_both_shares(first):
    briefing = brief(week(2, crash=32, late=3), known=first)
    assert told(briefing) == [("crash", NOW, 32 / 120, 5 / 120), ("late", NOW, 3 / 120, 30 / 120)]
    assert [each.issue.id for each in briefing.changes] == [finding(first, name).id for name in ("crash", "late")]


def test_a_point_that_is_gone_is_down_to_nothing(first):
    (change,) = brief(week(2, late=0, dear=45, fresh=55), known=first).changes
    assert (change.issue.id, change.share, change.usual) == (finding(first, "late").id, 0, 30 / 120)


def test_a_new_point_joins_the_codebook_and_leaves_the_other_findings_alone(first):
    rows = week(2, twice=10)
    briefing = brief(rows, known=first)
    assert told(briefing) == [("twice", NOW, 10 / 130, 0)]
    assert [point_of(each) for each in briefing.findings if each.status == "new"] == ["twice"]
    counted = {each.id: each.documents for each in briefing.findings}
    assert all(counted[each.id] == each.documents for each in brief(rows, issues=first.issues).findings)
    assert finding(brief(week(3, twice=10), known=briefing), "twice").status == "continuing"


def test_a_point_is_not_new_for_being_absent_from_a_period_too_small_to_show_it():
    few = week(1, late=4, dear=4, fresh=4, crash=0, bare=0)
    briefing = brief(week(2, crash=12), known=few, kind="feedback")
    assert finding(briefing, "crash").status == "continuing"


def test_both_periods_have_the_counts_that_the_final_codebook_gives(first):
    rows = week(2, twice=12, crash=20)
    briefing = brief(rows, known=first)
    for period, own in zip(briefing.periods, (week(1), rows), strict=True):
        again = brief(own, issues=briefing.issues).issues
        assert period.counts == {code.id: len(code.documents) for theme in again for code in (theme, *theme.points)}


def test_a_point_that_the_codebook_lacked_is_not_new_if_earlier_rows_make_it():
    briefing = brief(week(2, twice=20), known=week(1, twice=2), kind="feedback")
    assert told(briefing) == [("twice", NOW, 20 / 140, 2 / 122)]
    assert briefing.changes[0].issue.status == "continuing"


def test_ten_first_reports_among_five_thousand_rows_are_noticed():
    many = {"late": 900, "dear": 900, "fresh": 1200, "crash": 200, "bare": 1800}
    briefing = brief(week(2, **many, twice=10), known=week(1, **many), kind="feedback")
    assert told(briefing) == [("twice", NOW, 10 / 5010, 0)]


def test_typed_themes_count_as_they_do_without_an_earlier_period():
    rows, names = week(2, twice=10), ["Late delivery", "Prices"]
    briefing = brief(rows, known=week(1), themes=names)
    assert [each.documents for each in briefing.issues[:2]] == [
        each.documents for each in brief(rows, themes=names).issues
    ]
    assert [point_of(each) for each in briefing.findings] == ["twice"]


def test_a_move_in_the_rating_is_put_down_to_the_finding_that_accounts_for_it(first):
    rows = week(2, crash=65)
    (change,) = brief(rows, known=first).rating_changes
    assert (change.value, change.moved) == (NOW, ("rating", "low_share"))
    assert (change.rating, change.usual_rating) == pytest.approx((mean_rating(rows), mean_rating(week(1))))
    assert (change.low_share, change.usual_low_share) == pytest.approx((95 / 180, 35 / 120))
    # Without the crashes, both weeks have the same rows.
    assert [(point_of(each.issue), each.part) for each in change.causes] == [("crash", pytest.approx(1))]


def test_low_ratings_that_rise_under_the_same_words_are_told():
    def rated(number, low):
        return [row("Too dear.", f"dear-{number}-{n}", 2 if n < low else 4, number) for n in range(2000)]

    briefing = brief(rated(2, 560), known=rated(1, 440), themes=["Prices"])
    (change,) = briefing.rating_changes
    assert (change.low_share, change.usual_low_share, change.causes) == (0.28, 0.22, ())
    assert "Nothing" not in render(briefing)


def test_the_rating_is_compared_across_a_column(first):
    briefing = brief(week(1) + week(2, crash=95) + week(3), by="month", issues=first.issues)
    (change,) = briefing.rating_changes
    assert (change.value, point_of(change.causes[0].issue)) == ("2031-02", "crash")
    assert briefing.ratings["2031-03"] == pytest.approx(mean_rating(week(3)))
    assert brief(week(1), by="rating", issues=first.issues).rating_changes == ()


def test_an_earlier_scale_is_converted_and_is_no_move(first):
    tens = {"1": "1", "2": "3", "3": "6", "5": "10"}
    earlier = [replace(each, columns={**each.columns, "rating": tens[each.columns["rating"]]}) for each in week(1)]
    briefing = brief(week(2), known=earlier, issues=first.issues)
    assert (briefing.scale, briefing.rating_changes) == ((1, 5), ())
    assert briefing.periods[0].rating == pytest.approx(1 + (mean_rating(earlier) - 1) * 4 / 9)


def test_a_flood_is_named_and_raises_no_change(first):
    spam = [row(SPAM, f"spam-{n}", 1, 2) for n in range(60)]
    briefing = brief(week(2) + spam, known=first)
    assert [(each.text, each.documents) for each in briefing.floods] == [(SPAM, tuple(each.id for each in spam))]
    assert (briefing.changes, briefing.rating_changes, briefing.mix_changes) == ((), (), ())
    assert SPAM in render(briefing)
    after = brief(week(3), known=briefing)
    assert (after.changes, after.rating_changes) == ((), ())
    assert "60 rows of the period before were floods" in after.notes[-1]
    assert brief(week(1) + week(2) + spam, by="month", issues=first.issues).changes == ()


def test_more_bare_praise_is_a_change_in_the_mix(first):
    briefing = brief(week(2, bare=255), known=first)
    (mix,) = briefing.mix_changes
    assert (briefing.changes, briefing.floods, mix.value) == ((), (), NOW)
    assert mix.kind in ("short", "bare praise")
    assert (mix.share, mix.usual) == pytest.approx((255 / 360, 15 / 120), abs=0.03)
    assert {point_of(each.issue) for each in mix.explains} == {"late", "dear", "fresh"}
    assert "Nothing" not in render(briefing)


def test_a_filter_selects_rows_of_both_periods_and_dates_only_this_ones(first):
    for known in (week(1), first):
        briefing = brief(week(2) + week(3), known=known, where={"country": "GB"}, since="2031-03", kind="feedback")
        assert [(each.dates[0][:7], each.rows) for each in briefing.periods] == [("2031-01", 61), ("2031-03", 61)]


def test_periods_that_cannot_be_compared_are_not(first):
    briefing = brief(week(2), known=["My delivery was late."], where={"country": "GB"}, kind="feedback")
    assert (briefing.periods, briefing.notes[-1][:33]) == ((), "No earlier row passes the filters")
    with pytest.raises(GistlineError, match="country is GB"):
        brief(week(2), known=brief(week(1), where={"country": "GB"}, issues=first.issues))


def test_a_row_whose_id_repeats_counts_once(first, tmp_path):
    files = saved(tmp_path / "a.csv", week(1)), saved(tmp_path / "b.csv", week(1)[:40] + week(2))
    together = brief(gistline.read(*files), issues=first.issues)
    assert (len(together.sources), len(together.repeated)) == (240, 40)
    assert "40 rows were left out for repeating the id" in render(together)
    later = brief(gistline.read(files[1]), known=gistline.read(files[0]), issues=first.issues)
    assert later.repeated == tuple(each.id for each in week(1)[:40])
    assert [each.rows for each in later.periods] == [120, 120]


def test_two_exports_pasted_into_one_file_count_once(first, tmp_path):
    briefing = brief(gistline.read(saved(tmp_path / "a.csv", week(1) * 2)), issues=first.issues)
    assert [each.id for each in briefing.sources] == [each.id for each in week(1)]


def test_of_an_edited_review_the_latest_stands(first, tmp_path):
    edited = [row("The fruit is always fresh.", "late-1-0", 5, 2)]
    for rows in (week(1) + edited, edited + week(1)):
        briefing = brief(gistline.read(saved(tmp_path / "a.csv", rows)), issues=first.issues)
        assert [len(finding(first, name).documents) - n for name, n in (("late", 1), ("fresh", -1))] == [
            len(each.documents)
            for name in ("late", "fresh")
            for each in briefing.findings
            if each.id == finding(first, name).id
        ]


def test_an_export_that_holds_every_earlier_period_counts_only_its_new_rows(first):
    second = brief(week(1) + week(2), known=first)
    third = brief(week(1) + week(2) + week(3, late=35), known=second)
    assert [each.rows for each in third.periods] == [120, 120, 125]
    again = brief(week(2), known=third)
    assert (again.issues, len(again.repeated)) == ((), 120)
    assert "nothing new" in render(again)


def test_positions_are_no_ids(first, tmp_path):
    texts = [each.text for each in week(1)]
    assert brief(texts, known=texts, issues=first.issues).repeated == ()
    # Each export numbers its rows from 1, and by chance some have the same text.
    exports = [
        [Document("", columns={**each.columns, "id": str(n)}) for n, each in enumerate(rows, 1)]
        for rows in (week(1), week(1)[:3] + week(2))
    ]
    files = [saved(tmp_path / f"{n}.csv", rows) for n, rows in enumerate(exports)]
    assert brief(gistline.read(*files), issues=first.issues).repeated == ()
    assert brief(gistline.read(files[1]), known=gistline.read(files[0]), issues=first.issues).repeated == ()


def test_a_near_miss_is_evidence_of_a_change_and_is_in_no_count(first):
    rows = [Document(text) for text in ("My delivery was late.", "The delivery slot was missed.", "Lovely fruit.")]
    late = topic_of(finding(first, "late"))
    codebook = discovery.identified([Topic("Late", (), points=(late,))])
    report = periods.report_of(Rows.of(rows, {}), codebook)
    assert (report.rows(late).tolist(), report.rows(codebook[0]).tolist()) == ([0], [0])
    assert sorted(report.coding.near[late.id]) == [0, 1]
