"""A point that is put in many ways is told as a finding, though few rows say it plainly."""

import numpy as np

from gistline import Document, brief
from gistline.describing.comparison import Breakdown, differences

from .weeks import week

WET = """The bags were left out in the rain.
He left my order in the rain.
Left in the rain again.
My groceries were soaked, left outside in the rain.
Everything was left on the wet doorstep.
The paper bags were soaking wet.
My shopping sat outside in a downpour.
The driver dumped the bags in a puddle.
The boxes were drenched when I found them.
Please stop leaving food outside in bad weather.
It was pouring and he put it all on the lawn.
Bags left outside got wet through.
The cereal box was soggy from the rain.
Rain got into the bags on the porch.""".splitlines()


def wet(name):
    return [Document(text, f"{name}-{number}") for number, text in enumerate(WET)]


def test_a_finding_of_few_rows_rises_when_its_whole_group_does():
    (change,) = brief(week(2) + wet("now"), known=week(1), kind="feedback").changes
    assert (change.issue.kind, change.issue.label) == ("problem", "The bags were left out in the rain.")
    assert {"now-0", "now-3"} <= set(change.issue.documents) < {each.id for each in wet("now")}
    assert (change.share, change.usual) == (len(change.issue.documents) / 134, 0)


def test_it_does_not_where_the_group_was_there_before():
    assert brief(week(2) + wet("now"), known=week(1) + wet("then"), kind="feedback").changes == ()


def test_a_backed_issue_must_still_rise_beyond_chance_by_itself():
    split, counted = Breakdown("period", ("before", "now"), np.repeat([0, 1], 500)), np.ones(1000, bool)
    steady = [np.arange(first, 1000, 20) for first in range(20)]
    # Six rows of six fall in one half once in 64 times, and four of four once in 16.
    members = [np.arange(500, 506), np.arange(500, 504), np.arange(6), *steady]

    def told(backed):
        return [each.issue for each in differences(split, members * 3, counted, np.zeros(1000, int), 1, backed)]

    assert (told([]), told([0, 1, 2])) == ([], [0])
