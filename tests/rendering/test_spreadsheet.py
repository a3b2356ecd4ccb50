import csv
import io

import pytest

from gistline import Document, Issue
from gistline.rendering import render


def table(result):
    return list(csv.reader(io.StringIO(render(result, "csv"), newline="")))


def row(number, **cells):
    return Document(cells.get("text", ""), str(number), row=number, columns=cells)


def test_rows_come_back_in_order_with_their_issues(make_briefing):
    rows = [
        row(2, stars="5", text='Loud, "clear"\nand cheap'),
        row(3, stars="1", text=""),
        row(4, stars="3", text="Eh"),
    ]
    issues = [Issue(label, (), (), ("2",), 0.5) for label in ("Sound", "Price")]
    assert table(make_briefing(rows, issues, set_aside=("3",), unassigned=("4",))) == [
        ["stars", "text", "issue", "issue_note"],
        ["5", 'Loud, "clear"\nand cheap', "Sound; Price", ""],
        ["1", "", "", "set aside"],
        ["3", "Eh", "", "in no issue"],
    ]


def test_files_are_listed_by_id_and_title(briefing):
    header, flood, _, reprint, *_ = table(briefing)
    assert header == ["id", "title", "issue", "issue_note"]
    assert (flood, reprint) == (["flood.txt", "Town floods", "Flood", ""], ["copy.txt", "", "Flood", "reprint"])


def test_a_column_already_named_issue_is_kept(make_briefing):
    briefing = make_briefing([row(2, Issue="mine", text="Loud")], [Issue("Sound", (), (), ("2",), 1)])
    assert table(briefing) == [["Issue", "text", "gistline_issue", "issue_note"], ["mine", "Loud", "Sound", ""]]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((formula, f"'{formula}") for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"]),
        *((harmless, harmless) for harmless in ["-5", "+3.5", "-1e3", "-", "a=b"]),
        ("\x00=1", "'=1"),
    ],
)
def test_no_heading_cell_or_label_is_a_formula(make_briefing, cell, written):
    header, cells = table(make_briefing([row(2, **{cell: cell})], [Issue(cell, (), (), ("2",), 1)]))
    assert [header[0], *cells[:2]] == [written] * 3


def test_a_summary_has_a_row_for_each_sentence(summary_of):
    record = dict(zip(*table(summary_of("The river rose.")), strict=True))
    assert (record["text"], record["end"], record["citation"]) == ("The river rose.", "15", "a.txt, ¶1")
