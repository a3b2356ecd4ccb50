import csv
import gzip
import io
import json
import random
import tracemalloc

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import gistline
from gistline import reading
from gistline.errors import ReadError

HEADER = ["stars", "review", "shop"]
ROWS = [
    ["5", "The battery lasts all week, and the café grinder is quiet.", "North"],
    ["2", 'It leaks at the seam; support said "wait".\nI did not.', "South"],
    ["3", "", "North"],
    ["4", "Setup took ten minutes.", "East"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
TEXTS = [row[1] for row in ROWS]


def written(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def texts(documents):
    return [document.text for document in documents]


CLEAN = written([HEADER, *ROWS])
GRIDS = {
    "clean.csv": CLEAN,
    "bom.CSV": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.encode("cp1252"),
    "unicode.txt": written([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "semicolons.csv": written([HEADER, *ROWS], delimiter=";"),
    "declared.csv": "sep=|\n" + written([HEADER, *ROWS], delimiter="|"),
    "quoted.tsv": written([HEADER, *ROWS], delimiter="\t", quoting=csv.QUOTE_ALL),
    "title.csv": "Reviews, spring\n\nExported:,2024-05-01\n" + CLEAN,
    "groups.csv": "Score,Details,\n" + CLEAN,
    "gaps.csv": written([[], HEADER, ROWS[0], ["", "", ""], *ROWS[1:], ["Total", "", ""], []]),
    "joined.csv": written([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "trailing.csv": written([[*row, ""] for row in [HEADER, *ROWS]]),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "packed.csv.gz": gzip.compress(CLEAN.encode(), mtime=0),
    "book.xlsx": workbook(Data=[HEADER, *([int(stars), *rest] for stars, *rest in ROWS)]),
    "lowered.xlsx": workbook(Data=[[], [], HEADER, *ROWS]),
    "notes.xlsx": workbook(Notes=[["Exported by the shop on Monday. " * 9]], Data=[["Reviews"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", GRIDS)
def test_a_table_reads_as_the_clean_file_does(load, name):
    documents = load(name, GRIDS[name])
    assert texts(documents) == TEXTS
    assert [document.columns for document in documents] == RECORDS


MOVED = {
    "title.csv": [5, 6, 7, 8],
    "groups.csv": [3, 4, 5, 6],
    "gaps.csv": [3, 5, 6, 7],
    "joined.csv": [2, 3, 5, 6],
    "notes.xlsx": [4, 5, 6, 7],
    "lowered.xlsx": [4, 5, 6, 7],
}


@pytest.mark.parametrize("name", GRIDS)
def test_a_row_has_the_number_that_a_spreadsheet_shows(load, name):
    assert [(d.id, d.row) for d in load(name, GRIDS[name])] == [(str(n), n) for n in MOVED.get(name, [2, 3, 4, 5])]


LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
JSON = {
    "list.json": json.dumps(RECORDS, indent=1),
    "lines.jsonl": LINES,
    "lines.json": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "list.jsonl": json.dumps(RECORDS),
    "one-a-line.json": "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
    "indented.jsonl": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "edited.json": "// export\n" + json.dumps(RECORDS, indent=1)[:-2] + ",\n]",
    "api.json": json.dumps({"status": "ok", "data": {"tags": ["a"], "items": RECORDS}}),
    "split.json": json.dumps({"columns": HEADER, "data": ROWS}),
    "lists.json": json.dumps({name: [record[name] for record in RECORDS] for name in HEADER}),
    "pandas.json": json.dumps({name: dict(enumerate(record[name] for record in RECORDS)) for name in HEADER}),
}


@pytest.mark.parametrize("name", JSON)
def test_records_read_the_same_in_every_layout(load, name):
    documents = load(name, JSON[name])
    assert [(d.row, d.text, d.columns) for d in documents] == list(zip(range(1, 5), TEXTS, RECORDS, strict=True))


def test_parquet(tmp_path):
    pq.write_table(
        pa.table({"id": [7, 9], "meta": [{"stars": 4.0}, {"stars": None}], "body": TEXTS[:2]}), tmp_path / "t.parquet"
    )
    documents = gistline.read(tmp_path / "t.parquet")
    assert [(d.id, d.text, d.columns["meta.stars"]) for d in documents] == [("7", TEXTS[0], "4"), ("9", TEXTS[1], "")]


def test_known_columns_fill_the_fields(load):
    (row,) = load(
        "t.csv", "user_id,ReviewID,Title,URL,Date,Body\nu1,R9,Loud,https://shop.example/9,2024-05-01,It hums all night."
    )
    assert (row.id, row.title, row.link, row.date) == ("R9", "Loud", "https://shop.example/9", "2024-05-01")
    assert row.text == "It hums all night."


def test_ids_stay_unique(save):
    rows = [[f"r{n}", "It works as it should."] for n in range(30)] + [["r1", "Again."], ["", "No id."]]
    first = save("a.csv", written([["id", "text"], *rows]))
    assert [document.id for document in gistline.read(first)][-3:] == ["r29", "r1 (2)", "row 33"]
    assert [d.id for d in gistline.read(first, save("b.csv", CLEAN))][::32] == ["a.csv:r0", "b.csv:2"]


SURVEY = "Name,What did you like?,What should change?\nAnn Lee,The staff were kind to us,The queue was much too long\n"


def test_an_unclear_text_column_is_asked_for(load):
    with pytest.raises(
        ReadError, match=r"columns 'What did you like\?', 'What should change\?'; name one with --column"
    ):
        load("t.csv", SURVEY)
    assert texts(load("t.csv", SURVEY, column="what should change")) == ["The queue was much too long"]
    with pytest.raises(ReadError, match=r"no column 'text'; give one of 'Name', "):
        load("t.csv", SURVEY, column="text")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("review\nGood, but dear\nToo loud, too big\n", ["Good, but dear", "Too loud, too big"]),
        (
            "It broke in a day.\nWorks well, mostly.\nI like it.\n",
            ["It broke in a day.", "Works well, mostly.", "I like it."],
        ),
        ("Name,Tell us why.\nAnn Lee,It broke in a day\n", ["It broke in a day"]),
        ("product,review\n" + "The small speaker with a clock,Great\n" * 4, ["Great"] * 4),
        (
            "content,replyContent\nIt crashes,We are very sorry to hear that; please write to our support team\n",
            ["It crashes"],
        ),
        ("5,It broke in a day\n3,It works well enough\n", ["It broke in a day", "It works well enough"]),
        (
            "ham,See you at the station.\nham,Call me when you land\n",
            ["See you at the station.", "Call me when you land"],
        ),
        (",remark\n0,It broke in a day\n1,It works well enough\n", ["It broke in a day", "It works well enough"]),
        ("id,text,stars\n1,Good, but dear,4\n2,It is too loud,2\n", ["Good, but dear", "It is too loud"]),
        ('id, text\n1, "Good, but dear"\n2, It is too loud\n', ["Good, but dear", "It is too loud"]),
        (
            'id\ttext\n1\t"Best" it is not\n2\t"Oh dear me\n3\tIt is fine\n',
            ['"Best" it is not', '"Oh dear me', "It is fine"],
        ),
        ('id,text\n1,"He said \\"no\\" twice, then left"\n', ['He said "no" twice, then left']),
        ("id,text\n1,Good.<br /><br />Loud &amp; <b>big</b> for x < y\x00\n", ["Good.\n\nLoud & big for x < y"]),
        (
            "编号,评分,意见\n1,5,电池很耐用，一周充一次\n2,1,声音太小了听不清楚\n",
            ["电池很耐用，一周充一次", "声音太小了听不清楚"],
        ),
        (
            'Q1,Q2\nAge,Why did you leave?\n"{""ImportId"":""a""}",x\n31,The price went up again\n',
            ["The price went up again"],
        ),
    ],
)
def test_tables_as_people_type_them(load, content, expected):
    assert texts(load("t.csv", content)) == expected


def test_a_very_long_cell(load):
    cell = "A long line of text.\n" * 20_000 + "The end."
    assert texts(load("t.csv", written([["id", "text"], ["1", cell], ["2", "Short."]]))) == [cell, "Short."]


@pytest.mark.parametrize("separator", ",;\t")
def test_whatever_the_csv_module_writes_reads_back(separator):
    chance = random.Random(separator)
    for _ in range(100):
        pieces = ["good value", "too loud", ", ", "; ", '"', "\n", "\t", " ", "|"]
        cells = [f"It is {''.join(chance.choices(pieces, k=6))} here" for _ in range(chance.randint(1, 6))]
        content = written([["n", "text"], *enumerate(cells)], delimiter=separator)
        assert texts(reading.read_uploads([("t.csv", content.encode())])) == cells


def test_sheets_with_the_same_columns_are_all_read_and_others_are_named(load):
    other = [["product", "description"], *([f"p{n}", f"A lid {n}"] for n in range(25))]
    with pytest.warns(reading.SkippedWarning, match="sheet 'Parts'"):
        documents = load("t.xlsx", workbook(May=[HEADER, *ROWS * 9], June=[HEADER, ROWS[3]], Parts=other))
    assert [document.id for document in documents][-2:] == ["May!37", "June!2"]


def test_a_bad_line_is_named_and_the_rest_go_on(save):
    path = save("t.jsonl", '{"text": "First one \\ud83d"}\n{"text": \n{"text": "Third one"}\n')
    skipped = []
    assert [(d.row, d.text) for d in reading.stream(path, on_skip=skipped.append)] == [
        (1, "First one \ufffd"),
        (3, "Third one"),
    ]
    assert skipped == [(str(path), "line 2 is not valid JSON and was left out; correct it")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "id,text\n", "no rows"),
        ("t.csv", "x,y\n1,2\n3,4\n", "no column holds text"),
        ("t.csv", 'id,text\n1,"Whole, this one"\n2,"Cut sho', "cut short"),
        ("t.json", json.dumps(RECORDS)[:-30], "cut short"),
        ("t.json", '[{"text": "a"},\n {"text" "b"}]', "line 2, column 10"),
        ("t.json", "[]", "no rows"),
        ("t.csv", "id,product,text\n1,Pebble speaker,\n2,Pebble speaker,\n", "column 'text' is empty"),
    ],
)
def test_faulty_tables_say_why(load, name, content, cause):
    with pytest.raises(ReadError, match=cause):
        load(name, content)


@pytest.mark.parametrize(
    ("name", "head", "line"), [("t.csv", "n,text\n", "1,{}\n"), ("t.jsonl", "", '{{"text": "{}"}}\n')]
)
def test_streaming_takes_flat_memory(save, name, head, line):
    path = save(name, head + line.format("It works well. " * 100) * 12_000)
    tracemalloc.start()
    count = sum(1 for _ in reading.stream(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 12_000
    assert peak < path.stat().st_size / 2


def test_a_sheet_of_notes_is_not_read_in_place_of_the_data(load):
    notes = [["field", "comment"], ["Source", "Sent by the shop on Monday"]]
    assert (
        texts(load("t.xlsx", workbook(Notes=notes, Data=[["review"], *([text] for text in TEXTS * 2)])))[0] == TEXTS[0]
    )
    header, answers = (line.split(",") for line in SURVEY.splitlines())
    with pytest.raises(ReadError, match="could be in any of the columns"):
        load("t.xlsx", workbook(Notes=notes + notes[1:] * 25, Data=[header, *[answers] * 30]))


def test_a_shops_replies_are_not_the_text(load):
    content = "content,replyContent\nIt logs me out daily,We are sorry to hear that you have had trouble\n"
    assert texts(load("t.csv", content)) == ["It logs me out daily"]
