"""Counts by a column, changes, and filters."""

import datetime
import random

import numpy as np
import pytest
from scipy.stats import binomtest

import gistline
from gistline import Document, GistlineError, brief
from gistline.describing import comparison, significance
from gistline.rendering import render

ISSUES = ["Crashes: crashes", "Price: price", "Search: search"]
CRASH, PRICE, SEARCH = "The app crashes on start.", "The price is too high.", "The search finds old notes."


def table(*groups):
    """Rows from groups of (count, text, cells)."""
    rows = [(text, cells) for count, text, cells in groups for _ in range(count)]
    return [
        Document(text, str(n), row=n, date=cells.get("date"), columns={"text": text, **cells})
        for n, (text, cells) in enumerate(rows, 2)
    ]


@pytest.fixture
def versions():
    groups = [(40, text, {"version": v}) for v in ("1.9", "1.10", "2.0") for text in (PRICE, SEARCH)]
    crashes = [(count, CRASH, {"version": v}) for v, count in (("1.9", 2), ("1.10", 3), ("2.0", 30), ("", 4))]
    return table(*groups, *crashes)


def test_the_one_real_change_is_found_and_stated(versions):
    briefing = brief(versions, by="Version", issues=ISSUES)
    assert briefing.totals == {"1.9": 82, "1.10": 83, "2.0": 110, "(blank)": 4}
    assert briefing.issues[0].counts == {"1.9": 2, "1.10": 3, "2.0": 30, "(blank)": 4}
    assert [(c.issue.label, c.value, c.share, c.usual) for c in briefing.changes] == [
        ("Crashes", "2.0", 30 / 110, 5 / 165)
    ]
    assert "Crashes: 27% where Version is 2.0, against 3.0% elsewhere" in render(briefing)


def test_the_test_agrees_with_scipys():
    counts, totals = np.array([2, 3, 30]), np.array([82, 83, 110])
    log_p, rises = significance.binomial_test(counts, totals)
    sides = ["less", "less", "greater"]
    expected = [binomtest(k, 35, n / 275, side).pvalue for k, n, side in zip(counts, totals, sides, strict=True)]
    assert np.exp(log_p) == pytest.approx(expected)
    assert rises.tolist() == [False, False, True]


def test_tests_too_small_to_pass_cost_nothing():
    def passes(others):
        sizes = np.array([7, *others])
        log_p = np.log([2**-7] + [0.5] * len(others))
        return significance.significant(log_p, sizes, np.full(len(sizes), 0.5), np.ones_like(sizes), 0.05)[0]

    # Seven of seven has a chance of 1 in 128, so there is room for six such tests. Six of six never passes that level.
    assert (passes([7] * 5 + [6] * 500), passes([7] * 6)) == (True, False)


def test_the_test_of_means_agrees_with_shuffling():
    rng = np.random.default_rng(0)
    groups = np.repeat([0, 1], [150, 60])
    ratings = rng.integers(1, 6, 210) + 0.4 * groups
    log_p, moves = significance.mean_test(groups, ratings, 2)
    shuffled = rng.permuted(np.tile(ratings, (5000, 1)), axis=1)
    by_chance = shuffled[:, 150:].mean(axis=1) - shuffled[:, :150].mean(axis=1)
    assert moves[1] == pytest.approx(ratings[150:].mean() - ratings[:150].mean())
    assert np.exp(log_p[1]) == pytest.approx((np.abs(by_chance) >= abs(moves[1])).mean(), abs=0.015)


def test_chance_alone_seldom_gives_a_change():
    rng, alarms = np.random.default_rng(0), 0
    everyone, strata = np.ones(2000, bool), np.zeros(2000, int)
    for _ in range(60):
        split = comparison.Breakdown("week", tuple("abcdefghijkl"), rng.integers(12, size=2000))
        members = [(rng.random(2000) < share).nonzero()[0] for share in np.linspace(0.01, 0.3, 20)]
        alarms += bool(comparison.differences(split, members, everyone, strata))
    assert alarms <= 4


def test_longer_rows_in_one_month_are_a_change_in_the_mix():
    everything = f"{CRASH} {PRICE} {SEARCH}"
    rows = table(
        *((1, f"{everything} Day {n}.", {"date": "2031-01-05" if n < 10 else "2031-09-05"}) for n in range(110)),
        (190, "Hm, so.", {"date": "2031-01-05"}),
        (100, "Hm, so.", {"date": "2031-09-05"}),
    )
    briefing = brief(rows, issues=ISSUES)
    assert (briefing.issues[0].counts, briefing.changes) == ({"2031-01": 10, "2031-09": 100}, ())
    assert [(each.value, each.kind, each.share, each.usual) for each in briefing.mix_changes] == [
        ("2031-09", "short", 0.5, 0.95)
    ]


@pytest.mark.parametrize(
    ("days", "rows", "period"), [(10, 60, "day"), (100, 320, "week"), (100, 60, "month"), (400, 60, "month")]
)
def test_a_table_with_dates_gets_its_trend_unasked(days, rows, period):
    rng, start = random.Random(0), datetime.date(2031, 3, 3)
    dated = [{"date": str(start + datetime.timedelta(rng.randrange(days)))} for _ in range(rows)]
    briefing = brief(table(*((1, rng.choice([PRICE, SEARCH]), cells) for cells in dated)))
    assert (briefing.by, sum(briefing.totals.values())) == (period, rows)


def test_every_call_states_its_filters_and_what_they_kept(versions):
    where = {"version": ["1.9", "2.0"]}
    results = [
        brief(versions, where=where),
        gistline.summarize(versions, where=where),
        gistline.ask(versions, "When does the app crash?", where=where),
    ]
    for result in results:
        assert {document.columns["version"] for document in result.sources} == {"1.9", "2.0"}
        for format in ("text", "markdown", "csv"):
            assert "Kept 192 of 279 rows: version is 1.9 or 2.0" in render(result, format)


def test_a_query_is_named_with_the_rows_that_it_matched(versions):
    title, scope, *_ = render(brief(versions, query="crashes")).splitlines()
    assert title.startswith("Briefing of 39 rows")
    assert scope == "Kept 39 of 279 rows: about “crashes”"


def test_since_and_until_are_inclusive():
    rows = table(*((5, PRICE, {"date": f"2031-05-0{day}T18:30:00"}) for day in range(1, 6)))
    briefing = brief(rows, since="2031-05-02", until=datetime.date(2031, 5, 4))
    assert (briefing.dates, briefing.scope.kept) == (("2031-05-02", "2031-05-04"), 15)


def test_an_unknown_column_lists_the_known(versions):
    with pytest.raises(GistlineError, match="'version'"):
        brief(versions, by="release")


@pytest.mark.parametrize("kind", ["feedback", "stories", "sections"])
def test_the_kind_can_be_stated(news, kind):
    assert brief(news, kind=kind).kind == kind


def test_the_guessed_kind_is_reported(news, reviews):
    assert (brief(news).kind, brief(reviews).kind) == ("stories", "feedback")


def test_a_change_must_hold_against_all_other_rows_as_it_is_stated():
    # Week 8's 6.7% is far under the early weeks' 30%, but hardly under the 8.9% of all the other weeks.
    counts, totals = [12] * 8 + [80, 66], [40] * 8 + [1200, 1500]
    weeks = np.arange(10).repeat(totals)
    members = np.concatenate([np.flatnonzero(weeks == week)[:count] for week, count in enumerate(counts)])
    split = comparison.Breakdown("week", tuple("0123456789"), weeks)
    assert [each.value for each in comparison.differences(split, [members], weeks >= 0, weeks * 0)] == [9]


def test_a_value_with_most_of_the_rows_is_the_baseline():
    def changed(counts, totals):
        weeks = np.arange(len(totals)).repeat(totals)
        members = np.concatenate([np.flatnonzero(weeks == week)[:count] for week, count in enumerate(counts)])
        split = comparison.Breakdown("week", tuple(map(str, range(len(totals)))), weeks)
        return [each.value for each in comparison.differences(split, [members], weeks >= 0, weeks * 0)]

    assert changed([100, 30, 25], [5000, 300, 300]) == [1, 2]
    assert changed([100] + [3] * 20, [5000] + [50] * 20) == [0]
