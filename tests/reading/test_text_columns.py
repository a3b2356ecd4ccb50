"""Rows that are read from several text columns."""

import csv
import io
import json

import pandas as pd
import pytest
from click.testing import CliRunner

import gistline
from gistline.cli import main

ROWS = [
    {"team": "north", "pros": "Kind colleagues. Free lunch.", "cons": "The pay is low."},
    {"team": "north", "pros": "NA", "cons": "The shifts are long."},
    {"team": "north", "pros": "A short <b>commute</b>.", "cons": "No comment."},
    {"team": "north", "pros": "-", "cons": "n/a"},
]
CSV = pd.DataFrame(ROWS).to_csv(index=False)
BOTH = {"text": ["pros", "cons"]}
FLAGS = ["--column", "pros", "--column", "cons"]


def parts_of(row):
    return [(name, row.text[start:end]) for name, start, end in row.parts]


@pytest.mark.parametrize("source", ["csv", "json", "frame"])
def test_a_row_is_one_document_of_its_answers(load, source):
    if source == "frame":
        rows = gistline.read(pd.DataFrame(ROWS), column=BOTH)
    else:
        rows = load(f"staff.{source}", CSV if source == "csv" else json.dumps(ROWS), column=BOTH)
    assert rows[0].text == "Kind colleagues. Free lunch.\n\nThe pay is low."
    assert [parts_of(row) for row in rows] == [
        [("pros", "Kind colleagues. Free lunch."), ("cons", "The pay is low.")],
        [("cons", "The shifts are long.")],
        [("pros", "A short commute.")],
        [],
    ]
    assert [dict(row.columns) for row in rows] == ROWS


@pytest.mark.parametrize("column", ["cons", ["cons"], ["cons", "Cons"]])
def test_one_column_has_no_parts(load, column):
    row = load("staff.csv", CSV, column=column)[0]
    assert (row.text, row.parts, gistline.split(row)[0].column) == ("The pay is low.", (), None)


def test_a_title_that_is_named_as_text_is_not_the_title_too(load):
    (row,) = load("r.csv", "title,body\nToo loud,The fan whines all night.\n", column=["title", "body"])
    assert (row.title, row.text) == (None, "Too loud\n\nThe fan whines all night.")


def test_a_column_that_is_not_there_is_named(load):
    with pytest.raises(gistline.GistlineError, match="no column 'advice'"):
        load("staff.csv", CSV, column=["pros", "advice"])
    with pytest.raises(gistline.GistlineError, match="a list of names"):
        load("staff.csv", CSV, column={"text": ["pros", 3]})


def test_each_quote_names_its_column_in_exports(save):
    arguments = ["summarize", str(save("staff.csv", CSV)), *FLAGS, "--sentences", "9", "--format", "csv"]
    output = CliRunner().invoke(main, arguments).stdout.removeprefix("\ufeff")
    quoted = {row["text"]: (row["column"], row["citation"]) for row in csv.DictReader(io.StringIO(output))}
    assert quoted["The pay is low."] == ("cons", "row 2, cons")
    assert quoted["Free lunch."] == ("pros", "row 2, pros")


def test_a_briefing_names_every_text_column(load):
    assert gistline.brief(load("staff.csv", CSV, column=BOTH)).columns["text"] == "pros, cons"


def test_a_batch_of_groups_keeps_the_columns(save, tmp_path):
    path, folder = save("staff.csv", CSV), tmp_path / "out"
    CliRunner().invoke(main, ["batch", str(path), *FLAGS, "--group-by", "team", "--workers", "1", "-o", str(folder)])
    (record,) = [json.loads(line) for part in folder.glob("part*.jsonl") for line in part.read_text().splitlines()]
    quotes = [sentence for issue in record["issues"] for sentence in issue["sentences"]]
    assert quotes
    assert all(
        quote["text"] in ROWS[int(quote["document"]) - 2][quote["column"]].replace("<b>", "").replace("</b>", "")
        for quote in quotes
    )
