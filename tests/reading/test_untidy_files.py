"""What editors, terminals and gateways do to a file changes nothing that is read from it."""

import pytest

from gistline import GistlineError
from gistline.index.columns import Columns

SAID = "The pier is unsafe."


@pytest.mark.parametrize(
    ("name", "frame"),
    [("a.txt", "{}"), ("a.md", "{}"), ("a.rst", "{}"), ("a.eml", "Subject: Pier\n\n{}"), ("a.csv", "text\n{}\n")],
)
def test_colour_codes_and_nuls_are_no_part_of_a_text(load, name, frame):
    (document,) = load(name, frame.format("The pier is \x1b[32munsafe\x1b[0m.\0"))
    assert document.text == SAID


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("base64", "VGhlIHBpZXIgaXMgdW5zYWZlLg=="), ("quoted-printable", "The pier is un= \nsafe=2E")],
)
def test_a_mail_whose_lines_were_padded_is_decoded(load, encoding, body):
    (mail,) = load("a.eml", f"Subject: Pier \nContent-Transfer-Encoding: {encoding} \n\n{body} \n")
    assert mail.text == SAID


def test_a_no_break_space_may_follow_a_mark_in_markdown(load):
    (document,) = load("a.md", f"#\xa0Pier\n\n-\xa0{SAID}")
    assert (document.title, document.text) == ("Pier", f"- {SAID}")


def test_ratings_may_have_exponents(load):
    def groups(ratings):
        rows = load("a.csv", "text,rating\n" + "".join(f"{SAID},{rating}\n" for rating in ratings))
        return Columns(rows).groups("rating").values

    assert groups(["2.000000000000000000e+00", "5.00E+00", "1e+01"]) == groups([2, 5, 10])


def test_a_column_of_a_few_names_is_not_taken_for_a_missing_text(load):
    rows = "".join(f"{number},{['Pebble speaker', 'Cove kettle'][number % 2]},4\n" for number in range(20))
    with pytest.raises(GistlineError, match="no column holds text"):
        load("a.csv", "id,product,rating\n" + rows)


@pytest.mark.parametrize(("start", "date"), [("46056.375", "2026-02-03T09:00:00"), ("46056", None)])
def test_a_surveys_start_may_be_a_spreadsheets_number(load, start, date):
    (row,) = load("a.csv", f"Start Date,text\n{start},{SAID}\n")
    assert row.date == date
