"""Tables as surveys, databases and spreadsheets export them."""

import csv
import datetime as dt
import io
import json
import random
import subprocess
import sys
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import gistline
from gistline.errors import ReadError

ANSWERS = [
    "The pool is cold in the morning.",
    "More lockers near the showers please.",
    "Lessons fill up within an hour.",
    "The café shuts before the last session.",
]
QUESTION = "What should we change at the pool?"


def as_csv(rows, separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


def as_xlsx(rows, merged=()):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(buffer)
    return buffer.getvalue()


def as_ods(rows, spans=None, styles=""):
    def cell(value, place):
        span = f' table:number-rows-spanned="{spans[place]}"' if place in (spans or {}) else ""
        if value is None:
            return "<table:covered-table-cell/>"
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string"{span}>{lines}</table:table-cell>'

    body = "".join(
        row
        if isinstance(row, str)
        else f"<table:table-row>{''.join(cell(v, (r, c)) for c, v in enumerate(row))}</table:table-row>"
        for r, row in enumerate(rows)
    )
    prefixes = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in prefixes)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}>{styles}<office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{body}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return buffer.getvalue()


def as_parquet(table, **options):
    buffer = io.BytesIO()
    pq.write_table(pa.table(table), buffer, **options)
    return buffer.getvalue()


def texts(documents):
    return [document.text for document in documents]


SURVEYS = {
    "codes": [["StartDate", "Q1", "Q2"], ["Start Date", "How would you rate us?", QUESTION]],
    "own codes": [["when", "happy", "why"], ["Time of answer", "Overall score", "Tell us what to change"]],
    "imports": [["StartDate", "Q1", "Q2"], ["Start Date", "Score", QUESTION], ['{"ImportId":"a"}'] * 3],
    "kinds": [["Start Date", "How would you rate us?", QUESTION], ["", "Response", "Open-Ended Response"]],
    "translated": [["date", "rating", "comment"], ["Datum", "Bewertung", "Kommentar"]],
}


@pytest.mark.parametrize("header", SURVEYS.values(), ids=SURVEYS)
@pytest.mark.parametrize(("name", "write"), [("t.csv", as_csv), ("t.xlsx", as_xlsx)])
def test_a_second_header_row_is_no_answer(load, header, name, write):
    rows = [[f"2024-05-1{n} 09:30:00", str(n + 1), answer] for n, answer in enumerate(ANSWERS)]
    documents = load(name, write(header + rows))
    assert [(d.row, d.text) for d in documents] == list(enumerate(ANSWERS, len(header) + 1))


@pytest.mark.parametrize(
    "header", [[["id", "why"], ["Respondent", QUESTION]], [["name", "why"], ["Your name", QUESTION]]]
)
def test_a_second_header_row_over_no_numbers(load, header):
    assert texts(load("t.csv", as_csv(header + [[f"R_{n}x", answer] for n, answer in enumerate(ANSWERS)]))) == ANSWERS


def test_a_long_question_is_named_as_a_message_shows_it(load):
    question = "Thinking of your last visit, and of any others this year, what should we change?"
    content = as_csv([[QUESTION, question], *([answer[::-1], answer] for answer in ANSWERS)])
    assert texts(load("t.csv", content, column=question[:60])) == ANSWERS


def test_a_scale_in_words_is_not_the_text(load):
    steps = ["Very satisfied", "Neither satisfied nor dissatisfied", "Somewhat dissatisfied", "Very dissatisfied"]
    assert texts(load("t.csv", as_csv([["How was it?", QUESTION], *zip(steps, ANSWERS, strict=True)]))) == ANSWERS


def test_a_persons_id_and_birth_date_are_not_the_rows(load):
    (row,) = load("t.csv", as_csv([["patient_id", "date_of_birth", "comment"], ["P7", "1984-05-01", ANSWERS[0]]]))
    assert (row.id, row.date) == ("2", None)


def test_a_question_is_named_by_its_code_or_its_words(load):
    content = as_csv([["Q1", "Q2"], ["What do you like?", QUESTION], *([answer[::-1], answer] for answer in ANSWERS)])
    assert texts(load("t.csv", content, column="Q2")) == texts(load("t.csv", content, column=QUESTION)) == ANSWERS


@pytest.mark.parametrize(
    "first", [["a", "N/A", "Why is it so cold?"], ["a", "not sure", "Why?"], ["a", "forty", "Cold."], ["a", "", "Why?"]]
)
def test_an_odd_first_answer_is_no_header(load, first):
    rows = [["name", "age", "comment"], first, *(["b", "30", answer] for answer in ANSWERS)]
    assert texts(load("t.csv", as_csv(rows))) == [first[2], *ANSWERS]


@pytest.mark.parametrize("separator", "\t|")
@pytest.mark.parametrize("place", range(3))
def test_a_file_written_with_no_quoting_keeps_every_row_and_quote(load, separator, place):
    chance = random.Random(place)
    shapes = ['"{}', '{} 12"', '"Best" {}', '"So" {} "called"', '{} "it" is', "{}", "{}"]
    for _ in range(40):
        said = [chance.choice(shapes).format(chance.choice(ANSWERS)) for _ in range(8)]
        rows = [["id", "stars"], *([f"r{n}", "4"] for n in range(8))]
        for row, text in zip(rows, ["comment", *said], strict=True):
            row.insert(place, text)
        assert texts(load("t.tsv", "".join(separator.join(row) + "\n" for row in rows))) == said


MERGED = [["branch", "comment"], ["North", ANSWERS[0]], [None, ANSWERS[1]], ["South", ANSWERS[2]], ["East", None]]


@pytest.mark.parametrize(
    ("name", "content"),
    [("t.xlsx", as_xlsx(MERGED, ["A2:A3", "B4:B5"])), ("t.ods", as_ods(MERGED, {(1, 0): 2, (3, 1): 2}))],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_is_in_every_row_that_it_spans_but_a_text_counts_once(load, name, content):
    found = [(d.columns["branch"], d.text) for d in load(name, content)]
    assert found == [("North", ANSWERS[0]), ("North", ANSWERS[1]), ("South", ANSWERS[2]), ("East", "")]


def test_merged_titles_and_headers_away_from_the_corner(load):
    rows = [[], ["Pool survey"], ["branch", "Answers"], [None, "stars", "comment"], ["North", 4, ANSWERS[0]]]
    rows = [[None, *row] for row in [*rows, [None, 2, ANSWERS[1]]]]
    documents = load("t.xlsx", as_xlsx(rows, ["B2:D2", "B3:B4", "C3:D3", "B5:B6"]))
    assert (documents[1].row, documents[1].columns) == (6, {"branch": "North", "stars": "2", "comment": ANSWERS[1]})


def test_long_ids_keep_every_digit(load, zipped):
    ids = [str(11_000_000_000_000_001 + n) for n in range(4)]
    content = as_xlsx([["id", "comment"], *([700 + n, answer] for n, answer in enumerate(ANSWERS))])
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name).replace(b"<v>70", b"<v>1100000000000000") for name in archive.namelist()}
    assert [d.id for d in load("t.xlsx", zipped(parts))] == ["11000000000000000", *ids[:3]]
    assert [d.id for d in load("t.parquet", as_parquet({"id": list(map(int, ids)), "comment": ANSWERS}))] == ids
    (row,) = load("t.json", json.dumps([{"id": 1.1e16, "share": 1e-05, "sum": 0.1 + 0.2, "comment": ANSWERS[0]}]))
    assert (row.id, row.columns["share"], row.columns["sum"]) == ("11000000000000000", "0.00001", "0.3")


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("<h2>Cold</h2><blockquote>It is <code>very</code> cold.</blockquote>", "Cold\n\nIt is very cold."),
        ('<style>p{color:red}</style><p class="a">It is cold.</p><script>go()</script>', "It is cold."),
        ("We are <del>not</del> happy with it.", "We are happy with it."),
        ("<p>It holds 10<sup>6</sup> litres.</p>", "It holds 10⁶ litres."),
        ("&lt;p&gt;It is cold &amp;amp; wet.&lt;/p&gt;", "It is cold & wet."),
        ("The <table> is wide, and a <script> fails.", "The <table> is wide, and a <script> fails."),
        ("<p>Write to <kim@pool.example> if a<b or 3 < 4.</p>", "Write to <kim@pool.example> if a<b or 3 < 4."),
        ("<b>First</b> part.\n\nSee /a?b=1&copy=2 now.", "First part.\n\nSee /a?b=1&copy=2 now."),
    ],
)
def test_markup_in_a_field_reads_as_a_browser_shows_it(load, cell, shown):
    (row,) = load("t.json", json.dumps([{"body": cell}]))
    assert (row.text, row.columns["body"]) == (shown, cell)


def test_parquet_times_that_datetime_cannot_hold(load):
    far = 400_000_000_000
    table = {
        "comment": ANSWERS[:1],
        "created": pa.array([1_714_557_600_123_456_789], pa.timestamp("ns", "UTC")),
        "until": pa.array([far], pa.timestamp("s")),
        "day": pa.array([-800_000], pa.date32()),
        "wait": pa.array([90_000_000_001], pa.duration("ns")),
        "clock": pa.array([1], pa.time64("ns")),
        "log": pa.array([[{"at": 1}]], pa.list_(pa.struct([("at", pa.timestamp("ns"))]))),
        "seen": pa.array([[("a", 1)]], pa.map_(pa.string(), pa.timestamp("ns"))),
    }
    (row,) = load("t.parquet", as_parquet(table))
    assert (row.text, row.date, row.columns["clock"]) == (ANSWERS[0], "2024-05-01T10:00:00+00:00", "00:00:00.000000001")
    assert row.columns["wait"] == "0:01:30"
    assert row.columns["log"] == '[{"at": "1970-01-01 00:00:00.000000001"}]'
    spark = as_parquet(
        {"comment": ANSWERS[:1], "until": [dt.datetime(9999, 12, 31)]}, use_deprecated_int96_timestamps=True
    )
    assert load("t.parquet", spark)[0].columns["until"] == "9999-12-31"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("part-0.parquet", as_parquet({"comment": ANSWERS})),
        ("part-0.csv", as_csv([["comment"], *([answer] for answer in ANSWERS)])),
        ("part-0.json", json.dumps([{"comment": answer} for answer in ANSWERS])),
    ],
    ids=["parquet", "csv", "json"],
)
def test_partition_folders_are_columns(save, tmp_path, name, content):
    save(f"rows/date=2024-05-01/town=New%20York/{name}", content)
    save(f"rows/date=2024-05-02/town=__HIVE_DEFAULT_PARTITION__/{name}", content)
    found = [(d.date, d.columns["town"], d.text) for d in gistline.read(tmp_path / "rows")][::4]
    assert found == [("2024-05-01", "New York", ANSWERS[0]), ("2024-05-02", "", ANSWERS[0])]


@pytest.mark.parametrize("fault", [lambda *_: None + 1, lambda *_: dt.date.max + dt.timedelta(1), int])
def test_a_readers_own_bug_is_not_called_damage(load, monkeypatch, fault):
    monkeypatch.setattr("gistline.reading.tables.rows.prose_of", fault)
    with pytest.raises(ReadError, match=r"Gistline's reader failed on it \(\w+Error"):
        load("t.csv", as_csv([["comment"], ANSWERS[:1]]))


def run(program, *arguments):
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, timeout=60)
    return done.stdout.strip() or done.stderr


def test_reading_a_long_cell_leaves_the_csv_modules_limit_alone(save):
    path = save("t.csv", "id,text\n1," + "word " * 40_000)
    program = "import csv, sys, gistline; print(len(gistline.read(sys.argv[1])[0].text), csv.field_size_limit())"
    assert run(program, path) == "199999 131072"


def test_parquet_without_its_extra_says_how_to_install_it(save):
    path = save("t.parquet", as_parquet({"comment": ANSWERS}))
    program = "import sys; sys.modules['pyarrow'] = None; import gistline; gistline.read(sys.argv[1])"
    assert "Parquet needs the parquet extra; in Gistline's environment, run: pip install" in run(program, path)


def test_an_opendocument_sheet_with_a_stray_cell_is_refused(load):
    gap = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    with pytest.raises(ReadError, match="sheet 'Data' reaches row 1,000,003 and column 9"):
        load("t.ods", as_ods([["comment"], ANSWERS[:1], gap, [None] * 8 + ["x"]]))


def test_an_opendocument_row_that_repeats_a_million_times_is_refused(load):
    cell = '<table:table-cell office:value-type="string"><text:p>It is cold.</text:p></table:table-cell>'
    with pytest.raises(ReadError, match="expands to over"):
        load("t.ods", as_ods([f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>']))


SHOWN = ["We are happy with it.", "It holds 10⁶ litres.", "", "It is cold."]


@pytest.mark.parametrize("inline", [False, True])
def test_struck_out_and_raised_text_in_excel(tmp_path, inline):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"constant_memory": inline}) as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["comment", "shop"])
        sheet.write_rich_string(1, 0, "We are ", struck, "not", " happy with it.")
        sheet.write_rich_string(2, 0, "It holds 10", book.add_format({"font_script": 1}), "6", " litres.")
        sheet.write(3, 0, "It was warm.", struck)
        sheet.write(3, 1, "North")
        sheet.write_rich_string(4, 0, "It is ", book.add_format({"bold": True}), "cold.")
    assert texts(gistline.read(tmp_path / "t.xlsx")) == SHOWN


def test_struck_out_and_raised_text_in_opendocument(load):
    def row(text, style=""):
        cell = f'<table:table-cell office:value-type="string" table:style-name="{style}">'
        cell += "<text:p>{}</text:p></table:table-cell>"
        return f"<table:table-row>{cell.format(text)}{cell.format('North').replace('out', '')}</table:table-row>"

    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:{look}/></style:style>'
        for name, look in [("out", 'text-line-through-style="solid"'), ("up", 'text-position="super 58%"')]
    )
    rows = [
        ["comment", "shop"],
        row('We are <text:span text:style-name="out">not</text:span> happy with it.'),
        row('It holds 10<text:span text:style-name="up">6</text:span> litres.'),
        row("It was warm.", "out"),
        row("It is cold."),
    ]
    assert texts(load("t.ods", as_ods(rows, styles=styles))) == SHOWN


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


WRITERS = {
    "t.csv": as_csv,
    "t.tsv": lambda rows: as_csv(rows, "\t"),
    "t.xlsx": as_xlsx,
    "t.ods": as_ods,
    "t.json": lambda rows: json.dumps(records(rows)),
    "t.jsonl": lambda rows: "\n".join(map(json.dumps, records(rows))),
    "t.parquet": lambda rows: as_parquet(pa.Table.from_pylist(records(rows))),
}


@pytest.mark.parametrize("name", WRITERS)
def test_whatever_is_written_in_a_format_reads_back(load, name):
    chance = random.Random(name)
    pieces = ["good value", "naïve", "电池", "😀", ", ", "; ", '"', "'", "\n", " | ", " a < b ", " & ", "\\", "=1", "?"]
    for _ in range(25):
        order = chance.sample(range(5), 5)
        rows = [["id", "comment", "date", "stars", "shop"]]
        for n in range(chance.randint(1, 12)):
            text = f"It is {''.join(chance.choices(pieces, k=6))} here"
            day = dt.date(2024, 1, 1) + dt.timedelta(chance.randrange(400))
            rows.append([f"r{n}", text, str(day), str(chance.randint(1, 5)), chance.choice(["North", "a,b", "007"])])
        documents = load(name, WRITERS[name]([[row[at] for at in order] for row in rows]))
        assert [[d.id, d.text, d.date] for d in documents] == [row[:3] for row in rows[1:]]
        assert [d.columns for d in documents] == records(rows)
