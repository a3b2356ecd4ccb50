import pytest

import gistline
from gistline import Collection, Document, GistlineError

PLANS = ["Free", "Pro", "Free or Pro"]
BIG = 1234567890123456768  # A float holds it exactly, and takes its neighbours for it.


@pytest.fixture
def rows():
    return [
        Document(f"The {word} broke.", word, date="2024-05-01", columns={"plan": plan, "user": str(BIG + number)})
        for number, (word, plan) in enumerate(zip(["pump", "valve", "hose"], PLANS, strict=True))
    ]


def kept(result):
    return [document.id for document in result.sources]


def test_filters_that_read_alike_are_not_one_filter(rows):
    collection = Collection(rows)
    both, one = (collection.summarize(where={"plan": plan}) for plan in (["Free", "Pro"], "Free or Pro"))
    assert (kept(both), both.scope.filters) == (["pump", "valve"], ("plan is Free or Pro",))
    assert (kept(one), one.scope.filters) == (["hose"], ("plan is “Free or Pro”",))


def test_values_may_come_from_a_generator(rows):
    assert kept(gistline.summarize(rows, where={"plan": iter(PLANS[:2])})) == ["pump", "valve"]
    assert gistline.timeline(rows, where={"plan": iter(PLANS[:2])}).scope.filters == ("plan is Free or Pro",)


def test_a_long_number_never_picks_its_neighbour(rows):
    assert kept(gistline.summarize(rows, where={"user": BIG + 1})) == ["valve"]
    with pytest.raises(GistlineError, match="No row has"):
        gistline.summarize(rows[1:], where={"user": BIG})
    with pytest.raises(GistlineError, match="lost digits"):
        gistline.summarize(rows, where={"user": float(BIG + 1)})
