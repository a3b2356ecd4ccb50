"""Ratings as they are typed, and ratings on several scales."""

import numpy as np
import pytest

import gistline
from gistline import reading
from gistline.index.columns import Columns
from gistline.rendering.wording import overview


def rows(*files, names=("rating", "rating")):
    tables = (
        [f"{name},text", *(f'"{cell}",It works well enough' for cell in cells)]
        for name, cells in zip(names, files, strict=False)
    )
    return reading.read_uploads([(f"{at}.csv", "\n".join(lines).encode()) for at, lines in enumerate(tables)])


@pytest.mark.parametrize(
    "cell",
    ["Rated 4 stars out of five stars", "four out of five", "Rating: 4/5", "Rated 4 stars", "４", "４／５", "4."],
)
def test_a_number_as_people_write_it(cell):
    assert Columns(rows([cell, "2", "5"])).ratings.values.tolist() == [4, 2, 5]


@pytest.mark.parametrize("cell", ["good.", "Good!", "ｇｏｏｄ"])
def test_a_word_as_people_write_it(cell):
    assert Columns(rows([cell, "terrible", "excellent"])).ratings.values.tolist() == [4, 1, 5]


def test_ratings_that_are_dropped_are_counted_and_blanks_are_not():
    columns = Columns(rows(["4", "2", "5", "3"] * 3 + ["meh", "meh", "good", "", "N/A"]))
    assert columns.notes == ("3 of the ratings could not be read or fit no scale, as in 'meh'.",)


def test_a_column_of_ratings_that_is_not_used_is_named():
    columns = Columns(rows(["4", "#DIV/0!", "about 2"]))
    assert columns.ratings is None
    assert columns.notes == ("The column 'rating' was not used, and has cells that are no ratings, as in '#DIV/0!'.",)


def test_files_on_two_scales_are_put_on_the_one_with_more_rows():
    columns = Columns(rows([1, 2, 3, 4, 5] * 2, [1, 10, 7, 4]))
    assert columns.ratings.values[10:].tolist() == pytest.approx([1, 5, 1 + 4 * 6 / 9, 1 + 4 * 3 / 9])
    assert (columns.ratings.high, columns.notes) == (
        5,
        ("Ratings from 1 to 10 were converted to the others' scale, 1 to 5.",),
    )
    assert columns.groups("rating").values[:2] == ("1 of 5", "1 of 10")
    assert np.flatnonzero(columns.matching({"rating": 4})).tolist() == [3, 8, 13]
    assert columns.filtered({"rating": "10 of 10"}).groups("rating").values == ("10 of 10",)


def test_a_scale_that_is_stated_needs_no_other_evidence():
    assert Columns(rows([5], [1, 10], names=("rating (1-5)", "rating"))).ratings.values.tolist() == [10, 1, 10]
    assert Columns(rows(["5/5", "1/10", "10/10"])).ratings.values.tolist() == [10, 1, 10]


def test_a_few_low_ratings_are_taken_to_share_the_longer_scale_and_the_reader_is_told():
    columns = Columns(rows([2, 3], [1, 10, 7, 4]))
    assert columns.ratings.values.tolist() == [2, 3, 1, 10, 7, 4]
    assert columns.notes[0].startswith("2 low ratings that state no scale were taken to be out of 10")


def test_a_file_in_which_nobody_gave_nought_has_the_same_scale():
    columns = Columns(rows([1, 10, 8], [0, 9, 10]))
    assert (columns.ratings.values.tolist(), columns.notes) == ([1, 10, 8, 0, 9, 10], ())


@pytest.mark.parametrize(
    ("cells", "said", "note"),
    [
        (["good", "bad", "bad", "bad"], "25% of ratings positive", "'bad' as 0, 'good' as 1"),
        (
            ["positive", "neutral", "negative"],
            "Mean rating 2.0 out of 3",
            "'negative' as 1, 'neutral' as 2, 'positive' as 3",
        ),
    ],
)
def test_two_or_three_words_are_no_scale_of_five(cells, said, note):
    briefing = gistline.brief(rows(cells))
    assert overview(briefing) == said
    assert f"A mean rating counts {note}." in briefing.notes
