"""Rows between two stray quotes, and cells of several lines, in tables with no number or date to tell them by."""

import csv
import io
import random

import pytest

from gistline.reading import SkippedWarning

OPENS, PLAIN, CLOSES = '"Best screen I have had', "Too dim for me", 'I wanted the 24"'


def texts(load, content):
    return [row.text for row in load("t.csv", content)]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("text_first", [False, True])
@pytest.mark.parametrize(
    "rows",
    [
        [("Ann", "It is fine"), ("Bob", OPENS), ("Cy", PLAIN), ("Di", CLOSES)],
        [("GB", "It is fine"), ("IE", "It is loud"), ("GB", OPENS), ("IE", CLOSES)],
        [("Ann", 'A 9" stand'), ("Bob", OPENS), ("Cy", CLOSES)],
    ],
    ids=["three alike", "familiar values", "no quoting elsewhere"],
)
def test_lines_between_stray_quotes_are_rows(load, rows, text_first, separator):
    lines = [separator.join(row[::-1] if text_first else row) for row in [("who", "comment"), *rows]]
    assert texts(load, "\n".join(lines) + "\n") == [text for _, text in rows]


def test_a_single_column_that_was_never_quoted_has_a_row_a_line(load):
    rows = ['A 9" stand', OPENS, PLAIN, CLOSES]
    assert texts(load, "\n".join(["comment", *rows]) + "\n") == rows


@pytest.mark.parametrize(
    ("content", "cell"),
    [
        ('who,comment\nAnn,It is fine\nBob,"Great\nFast,cheap"\n', "Great\nFast,cheap"),
        ('comment\nIt is fine\n"Great\nFast"\n', "Great\nFast"),
    ],
)
def test_where_it_could_be_either_it_is_a_cell_and_the_reader_is_told(load, content, cell):
    with pytest.warns(SkippedWarning, match="Great' to the next quote were read as one cell, but may be rows"):
        assert texts(load, content) == ["It is fine", cell]


def test_a_single_column_saved_where_commas_need_no_quotes_keeps_its_cells(load):
    with pytest.warns(SkippedWarning, match="may be rows"):
        assert texts(load, 'comment\nFine, but loud\n"Great\nFast"\n') == ["Fine, but loud", "Great\nFast"]


def test_a_single_column_with_proper_quoting_needs_no_notice(load):
    rows = load("t.csv", 'comment\n"Fine, but loud"\n"Great\nFast"\n')
    assert ([row.text for row in rows], rows.skipped) == (["Fine, but loud", "Great\nFast"], ())


def test_in_a_single_column_an_inch_mark_closes_no_quote(load):
    rows = ["It is fine", OPENS, PLAIN, CLOSES]
    assert texts(load, "\n".join(["comment", *rows]) + "\n") == rows


def test_prose_of_several_lines_is_one_cell(load):
    assert texts(load, 'who,comment\nAnn,It is fine\nBob,"Great\nFast, cheap\nWell, mostly"\n') == [
        "It is fine",
        "Great\nFast, cheap\nWell, mostly",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_a_properly_quoted_file_keeps_even_cells_that_look_like_rows(load, seed):
    draw, written = random.Random(seed), io.StringIO()
    cells = [
        "Fine, thanks",
        *("\n".join(draw.choices(["Ann,Good", "Bob,Bad"], k=draw.randint(1, 4))) for _ in range(5)),
    ]
    draw.shuffle(cells)
    csv.writer(written).writerows([("who", "comment"), *((draw.choice(["Ann", "Bob"]), cell) for cell in cells)])
    assert texts(load, written.getvalue()) == cells
