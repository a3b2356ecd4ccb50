"""Which column is a row's date, and how it is read."""

import datetime as dt
import json
import random

import pytest

from gistline import reading
from gistline.errors import OptionError, ReadError


def read(name, cells, column=None, format="csv"):
    if format == "csv":
        content = f'"{name}",comment\n' + "".join(f'"{cell}",It works well enough\n' for cell in cells)
    else:
        content = "\n".join(json.dumps({name: cell, "comment": "It works well enough"}) for cell in cells)
    return [document.date for document in reading.read_uploads([(f"t.{format}", content.encode())], column)]


@pytest.mark.parametrize(
    ("cell", "iso"),
    [
        *(
            (cell, "2018-07-31")
            for cell in [
                *("31-Jul-18", "31JUL2018", "July 31st, 2018", "Tuesday, 31 July 2018", "2018/7/31", "20180731"),
                *("31.07.18", "7/31/2018", "43312", "2018年7月31日", "2018. 7. 31.", "2018-07-31 00:00:00"),
                *("31. Juli 2018", "mar. 31 juil. 2018", "31 de julio de 2018", "31 июля 2018 г.", "31 lipca 2018"),
                "Reviewed in Canada on July 31, 2018",
            ]
        ),
        *(
            (cell, "2018-07-31T18:00:00")
            for cell in [
                *("1533060000", "1533060000123", "1533060000123456789", "1.53306E+12", "43312.75", "43312,75"),
                *("7/31/2018 6:00 PM", "31-07-2018 18:00", "2018-07-31 18:00:00.5", "2018/7/31 下午6:00:00"),
                *("20180731180000", "Jul 31, 2018 at 6:00 p.m."),
            ]
        ),
        ("Tue Jul 31 18:00:00 +0000 2018", "2018-07-31T18:00:00+00:00"),
        ("2018/07/31 12:10:00 AM GMT+2", "2018-07-31T00:10:00+02:00"),
        ("2018-07-31T18:00:00Z", "2018-07-31T18:00:00+00:00"),
        ("July 2018", "2018-07"),
        *((cell, cell) for cell in ["Q3 2018", "2018-W07", "1 hour 20 minutes ago", "31/02/2018", "2018-13-45"]),
        ("N/A", None),
    ],
)
def test_a_date_is_iso_where_it_can_be_read(cell, iso):
    assert read("date", [cell]) == [iso]


@pytest.mark.parametrize(
    "pattern", ["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%y", "%m/%d/%y", "%y/%m/%d", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y"]
)
def test_any_run_of_days_reads_back(pattern):
    chance = random.Random(pattern)
    for _ in range(10):
        start = dt.date(2013, 1, 1) + dt.timedelta(chance.randrange(5000))
        days = [start + dt.timedelta(chance.randrange(300)) for _ in range(40)]
        assert read("date", [day.strftime(pattern) for day in days]) == list(map(str, days))


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize(("last", "first"), [("13/02/2024", "2024-02-01"), ("02/13/2024", "2024-01-02")])
def test_the_last_row_can_settle_day_and_month_for_the_first(format, last, first):
    found = read("date", ["01/02/2024"] * 1500 + [last], format=format)
    assert found == [first] * 1500 + ["2024-02-13"]


def test_day_and_month_are_not_guessed_but_can_be_named():
    cells = ["01/02/2024", "03/04/2024"]
    assert read("date", cells) == cells
    assert read("date", cells, {"date_order": "mdy"}) == ["2024-01-02", "2024-03-04"]


@pytest.mark.parametrize(
    "name",
    "at|Date|create_date|createdon|createdAt|review_date|Date received|Submitted At (UTC)|Date (dd/mm/yyyy)"
    "|unixReviewTime|tweet_created|fields.created|Zeitstempel|Erstellt am|Bewertungsdatum|Date de création|Fecha"
    "|Data da avaliação|评论时间|投稿日"
    "|Дата отзыва".split("|"),
)
def test_names_for_when_a_row_was_written(name):
    assert read(name, ["2024-05-01"]) == ["2024-05-01"]


@pytest.mark.parametrize(
    "name",
    "date_of_birth|Birth Date|DOB|Geburtsdatum|Date de naissance|Fecha de nacimiento|出生日期|生年月日|Date (of birth)"
    "|user.created_at|account_created|signup_date|due date|Expiry date|order_date|Date of stay|repliedAt|start_date"
    "|Date of death|admission_date|Export date|last_login|patient.date".split("|"),
)
def test_no_other_date_is_a_rows_date(name):
    assert read(name, ["1984-05-01"]) == [None]


def test_the_date_of_writing_wins_wherever_it_stands(load):
    (row,) = load("t.csv", "date_of_birth,updated,created,comment\n1984-05-01,2024-06-01,2024-05-01,It works well")
    assert row.date == "2024-05-01"


def test_the_date_column_can_be_named_or_turned_off():
    assert read("Date of stay", ["2024-05-01"], {"date": "date of stay"}) == ["2024-05-01"]
    assert read("date", ["2024-05-01"], {"date": ""}) == [None]
    with pytest.raises(ReadError, match="no column 'day' for the date; give one of 'date', 'comment'"):
        read("date", ["2024-05-01"], {"date": "day"})
    with pytest.raises(ReadError, match="'shop' holds no dates"):
        read("shop", ["North"], {"date": "shop"})
    with pytest.raises(OptionError, match="no key 'when'"):
        read("date", ["2024-05-01"], {"when": "date"})
