import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from gistline.errors import ReadError
from gistline.reading import SkippedWarning

LEFT = [
    "The harbour board approved four repair jobs on",
    "Monday, after two winters of storms had broken",
    "the old pier and had closed the ferry landing for",
    "most of the spring, so that the islanders had to",
]
RIGHT = [
    "travel by way of the northern bridge each day.",
    "Work starts in May and will cost the town about",
    "four million, which it will borrow over the next",
    "twenty years from the regional savings bank.",
]


def column(x, y, lines):
    return [(x, y + 12 * at, line) for at, line in enumerate(lines)]


@pytest.mark.parametrize("order", ["by column", "by row", "right first"])
def test_two_columns_are_read_one_after_the_other(load, pdf, order):
    left, right = column(60, 120, LEFT), column(310, 120, RIGHT)
    drawn = {
        "by column": left + right,
        "by row": sorted(left + right, key=lambda line: line[1]),
        "right first": right + left,
    }
    (paper,) = load("a.pdf", pdf([(150, 70, "Repairs to the harbour and the pier", 20), *drawn[order]]))
    assert (paper.title, paper.text) == ("Repairs to the harbour and the pier", " ".join(LEFT + RIGHT))


def test_a_sentence_runs_over_heads_notes_and_page_numbers(load, pdf, marked):
    def page(number, *lines):
        return [(60, 40, f"Harbour Review, page {number + 10}", 8), *lines, (300, 770, str(number))]

    note = (60, 700, "1 The count is the board's own.", 8)
    last = [(60, 100, "Next steps", 10, "Helvetica-Bold"), (60, 120, "The board meets again in June.")]
    (paper,) = load(
        "a.pdf", pdf(page(1, *column(60, 100, LEFT), note), page(2, *column(60, 100, RIGHT)), page(3, *last))
    )
    assert marked(paper) == [
        (None, " ".join(LEFT + RIGHT)),
        ("caption", note[2]),
        ("heading", "Next steps"),
        (None, "The board meets again in June."),
    ]
    assert [paper.page_at(paper.text.index(word)) for word in ("islanders", "travel", "June")] == [1, 2, 3]


def test_body_lines_that_repeat_are_not_taken_for_running_heads(load, pdf):
    pages = [
        [(60, 100, f"Gauge {n} showed a rise in the night."), (60, 130, "No damage was found.")] for n in (1, 2, 3)
    ]
    assert load("a.pdf", pdf(*pages))[0].text.count("showed a rise") == 3


def test_hyphens_go_unless_they_belong_to_the_word(load, pdf):
    lines = [
        "A long-term plan for the harbour was ap-",
        "proved on Monday, and with it came a long-",
        "term loan from a large bank, the Anglo-",
        "Danish Union.",
    ]
    assert load("a.pdf", pdf(column(60, 100, lines)))[0].text == (
        "A long-term plan for the harbour was approved on Monday, and with it came a long-term loan from a large bank, "
        "the Anglo-Danish Union."
    )


def test_tables_captions_and_code_are_marked(load, pdf, marked):
    table = [
        (x, y, cell)
        for y, row in ((200, "Pier 4 May"), (212, "Quay 2 June"))
        for x, cell in zip((60, 160, 260), row.split(), strict=True)
    ]
    page = [
        *column(60, 100, LEFT + RIGHT)[:5],
        *table,
        (60, 240, "Table 1: Costs."),
        (60, 270, "pump --on", 10, "Courier"),
    ]
    assert marked(load("a.pdf", pdf(page))[0])[1:] == [
        ("table", "Pier | 4 | May\nQuay | 2 | June"),
        ("caption", "Table 1: Costs."),
        ("code", "pump --on"),
    ]


def drawn(*pages):
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(600, 800))
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 600, 800)
    canvas.drawString(60, 20, "Scanned by a phone")


def stamped(canvas):
    canvas.drawString(60, 700, "The board meets again in June.")
    canvas.rotate(45)
    canvas.drawString(300, 0, "DRAFT")


def sideways(canvas):
    canvas.rotate(90)
    for x, y, line in column(60, 100, LEFT):
        canvas.drawString(x, -y, line)


def test_a_watermark_is_dropped_and_a_sideways_page_is_read(load):
    assert load("a.pdf", drawn(stamped, sideways))[0].text == "The board meets again in June.\n\n" + " ".join(LEFT)


def test_scans_are_reported(load):
    with pytest.raises(ReadError, match=r"scan.*OCR"):
        load("a.pdf", drawn(scan))
    with pytest.warns(SkippedWarning, match=r"scans or pictures fill 2 of its 3 pages \(2, 3\)"):
        assert "June" in load("a.pdf", drawn(stamped, scan, scan))[0].text


def test_a_locked_pdf_says_so(load, pdf):
    with pytest.raises(ReadError, match="password"):
        load("a.pdf", pdf(column(60, 100, LEFT), encrypt="secret"))


def test_a_truncated_pdf_says_so(load, pdf):
    with pytest.raises(ReadError, match="cut short"):
        load("a.pdf", pdf(column(60, 100, LEFT))[:700])
