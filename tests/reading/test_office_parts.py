"""What office files hold beside their running text: numbers, ruby, formulas, diagrams, charts and inserted files.

LibreOffice saved the samples.
"""

import gzip
import io
import struct
import warnings
from pathlib import Path

import olefile
import pytest

import gistline
from gistline.reading import SkippedWarning

SPACES = " ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in "wmacrp")
CLAUSES = [
    "Part IV Delivery",
    "1. The supplier delivers.",
    "- 1.1 It insures the goods.",
    "- (a) It covers fire.",
    "- (b) It covers theft.",
    "- 1.2 It packs them.",
    "A note stands between.",
    "- Check the seal.",
    "2. The customer pays.",
    "- 2.1 It pays monthly.",
    "The office is in 東京 now.",
]


def sample(name):
    return gzip.decompress((Path(__file__).parent / "files" / f"{name}.gz").read_bytes())


def links(**targets):
    listed = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{path}"/>' for kind, path in targets.items())
    return f"<Relationships>{''.join(listed)}</Relationships>"


def line(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


@pytest.fixture
def word(zipped):
    """A .docx of a body, and of parts that are each a relationship's kind, a name and a content."""

    def word(body, *parts):
        return zipped(
            {
                "word/document.xml": f"<w:document {SPACES}><w:body>{body}</w:body></w:document>",
                "word/_rels/document.xml.rels": links(**{kind: name for kind, name, _ in parts}),
                **{f"word/{name}": content for _, name, content in parts},
            }
        )

    return word


@pytest.fixture
def deck(zipped):
    def deck(slide, chart=""):
        return zipped(
            {
                "ppt/presentation.xml": f'<p:p {SPACES}><p:sldIdLst><p:sldId r:id="slide"/></p:sldIdLst></p:p>',
                "ppt/_rels/presentation.xml.rels": links(slide="slide.xml"),
                "ppt/slide.xml": f"<p:sld {SPACES}>{slide}</p:sld>",
                "ppt/_rels/slide.xml.rels": links(chart="chart.xml"),
                "ppt/chart.xml": chart,
            }
        )

    return deck


@pytest.mark.parametrize("suffix", ["doc", "rtf", "odt"])
def test_clause_numbers_and_words_with_ruby(load, suffix):
    with warnings.catch_warnings(action="ignore"):
        (document,) = load(f"a.{suffix}", sample(f"clauses.{suffix}"))
    assert document.text.split("\n\n")[1:-1] == CLAUSES


def test_a_docx_counts_its_clauses_as_word_does(load, word):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (format, text) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "%3.")])
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    uses = "".join(
        f'<w:num w:numId="{use}"><w:abstractNumId w:val="0"/>{more}</w:num>' for use, more in [(1, ""), (2, restart)]
    )
    numbering = f'<w:numbering {SPACES}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>{uses}</w:numbering>'
    body = "".join(
        line("It holds.", f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{use}"/></w:numPr>')
        for use, depth in [(1, 0), (1, 1), (1, 2), (1, 2), (1, 0), (1, 1), (0, 0), (2, 0), (2, 0)]
    )
    (document,) = load("a.docx", word(body, ("numbering", "numbering.xml", numbering)))
    markers = [paragraph.removesuffix("It holds.").strip() for paragraph in document.text.split("\n\n")]
    assert markers == ["1.", "- 1.1", "i)", "- ii)", "2.", "- 2.1", "", "7.", "8."]
    assert [each.kind for each in gistline.split(document)] == ["item"] * 6 + ["sentence"] + ["item"] * 2


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.md", "3. Pay.\n4. Sign.\n   - Twice.\n", "3. Pay.\n\n4. Sign.\n\n- Twice."),
        ("a.md", '<ol type="a"><li><p>Pay.</p><p>Soon.</p><li value="4">Sign.</ol>', "a) Pay.\n\n- Soon.\n\nd) Sign."),
    ],
)
def test_an_ordered_list_keeps_its_numbers(load, name, content, text):
    assert load(name, content)[0].text == text


def test_a_slide_keeps_its_numbers(load, deck):
    item = '<a:p><a:pPr><a:buAutoNum type="arabicPeriod" startAt="3"/></a:pPr><a:r><a:t>Pay.</a:t></a:r></a:p>'
    assert load("a.pptx", deck(f"<p:sp>{item * 2}</p:sp>"))[0].text == "3. Pay.\n\n4. Pay."


@pytest.mark.parametrize(
    ("instruction", "shown"),
    [
        (r'EQ \* jc2 \* "Font:MS Mincho" \* hps10 \o\ad(\s\up 9(とう),東京)', "東京"),
        (r"EQ \* jc0 \o\ad(\s\up 9(dōng);东)", "东"),
        (r"EQ \f(a+1,2)", "(a+1)/2"),
        (r"eq \r(3,\f(1,x))", "³√(1/x)"),
    ],
)
def test_a_field_that_word_draws_itself(load, word, instruction, shown):
    begin, end = (f'<w:fldChar w:fldCharType="{stage}"/>' for stage in ("begin", "end"))
    body = f"<w:p><w:r><w:t>See </w:t>{begin}<w:instrText>{instruction}</w:instrText>{end}<w:t>.</w:t></w:r></w:p>"
    assert load("a.docx", word(body))[0].text == f"See {shown}."


def math(**parts):
    return "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (
            f'<m:d><m:e><m:f><m:fPr><m:type m:val="noBar"/></m:fPr>{math(num="n", den="k")}</m:f></m:e></m:d>',
            "(n choose k)",
        ),
        (f"<m:f>{math(num='1', den='2')}</m:f>", "1/2"),
        (f"<m:rad>{math(deg='3', e='8')}</m:rad>", "³√8"),
        (f"<m:m><m:mr>{math(e='1')}{math(e='2')}</m:mr><m:mr>{math(e='3')}{math(e='4')}</m:mr></m:m>", "1, 2; 3, 4"),
    ],
)
def test_a_formula_reads_alike_in_word_and_powerpoint(load, word, deck, formula, shown):
    formula = f"<m:oMath>{formula}</m:oMath>"
    assert load("a.docx", word(f"<w:p>{formula}</w:p>"))[0].text == shown
    assert load("a.pptx", deck(f"<p:sp><a:p><a:m>{formula}</a:m></a:p></p:sp>"))[0].text == f"- {shown}"


def test_a_binomial_coefficient_in_mathml(load):
    formula = '<math><mo>(</mo><mfrac linethickness="0"><mn>5</mn><mn>2</mn></mfrac><mo>)</mo></math>'
    assert load("a.md", f"There are {formula} ways.")[0].text == "There are (5 choose 2) ways."


def drawing(content):
    return f"<w:p><w:r><w:drawing>{content}</w:drawing></w:r></w:p>"


def test_smartart_is_read_where_it_stands(load, word):
    data = f"<a:model {SPACES}><a:pt><a:p><a:r><a:t>Finance pays.</a:t></a:r></a:p></a:pt></a:model>"
    body = line("Before.") + drawing('<a:relIds r:dm="diagramData"/>') + line("After.")
    assert load("a.docx", word(body, ("diagramData", "d.xml", data)))[0].text == "Before.\n\n- Finance pays.\n\nAfter."


def points(*values):
    return "".join(f'<c:pt idx="{at}"><c:v>{value}</c:v></c:pt>' for at, value in enumerate(values) if value)


def series(name, *figures):
    return (
        f"<c:ser><c:tx><c:v>{name}</c:v></c:tx><c:cat><c:strCache>{points('North', 'South')}</c:strCache></c:cat>"
        f"<c:val><c:numCache><c:formatCode>0%</c:formatCode>{points(*figures)}</c:numCache></c:val></c:ser>"
    )


def test_a_chart_gives_its_title_and_figures(load, word, deck, marked):
    title = "<c:title><a:p><a:r><a:t>Late deliveries</a:t></a:r></a:p></c:title>"
    chart = f"<c:chartSpace {SPACES}>{title}{series('2023', None, 0.5)}{series('2024', 0.25, 0.3)}</c:chartSpace>"
    shown = '<c:chart r:id="chart"/>'
    expected = [("caption", "Late deliveries"), ("table", "| 2023 | 2024\nNorth | | 25%\nSouth | 50% | 30%")]
    assert marked(load("a.docx", word(drawing(shown), ("chart", "c.xml", chart)))[0]) == expected
    assert marked(load("a.pptx", deck(shown, chart))[0]) == expected


def test_a_chart_in_opendocument(load, marked):
    assert marked(load("a.odp", sample("chart.odp"))[0])[-2:] == [
        ("caption", "Late deliveries; Share of orders"),
        ("table", "| 2023 | 2024\nNorth | 0.25 | 0.301\nSouth | 0.5"),
    ]


@pytest.mark.parametrize("suffix", ["doc", "rtf", "docx"])
def test_an_object_that_cannot_be_read_is_reported(load, word, suffix):
    content = word(line("Kept.") + drawing("<w:OLEObject/>")) if suffix == "docx" else sample(f"clauses.{suffix}")
    with pytest.warns(SkippedWarning, match="left out an embedded object"):
        load(f"a.{suffix}", content)


MHT = 'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
MHT += "Content-Transfer-Encoding: quoted-printable\n\n<p>Finance =\npays.</p>\n--b--\n"


@pytest.mark.parametrize("suffix", ["mht", "rtf", "txt", "docx"])
def test_an_inserted_file_is_read_in_its_place(load, word, suffix):
    contents = {
        "mht": MHT,
        "rtf": r"{\rtf1 Finance pays.}",
        "txt": "Finance pays.",
        "docx": word(line("Finance pays.")),
    }
    body = line("Before.") + '<w:altChunk r:id="aFChunk"/>' + line("After.")
    (document,) = load("a.docx", word(body, ("aFChunk", f"in.{suffix}", contents[suffix])))
    assert document.text == "Before.\n\nFinance pays.\n\nAfter."


def test_a_file_with_no_text_keeps_the_reason(load, word):
    with pytest.raises(gistline.GistlineError, match="inserted in it"):
        load("a.docx", word("<w:altChunk/>"))


def test_a_ppt_that_lost_its_strike_through_says_so(load):
    with pytest.warns(SkippedWarning, match="first on slide 1, so words that were struck out may be quoted"):
        load("a.ppt", sample("struck.ppt"))


def test_a_ppt_that_kept_its_strike_through_loses_the_words(load):
    """The run "500 " gets a style with the spare bit, and a second typeface, in the room of its colour."""
    plain = struct.pack("<IIHHIH", 4, 0xF0000, 1, 32, 0xFE000000, 0)
    struck = struct.pack("<IIHHHHH", 4, 0x2B0100, 0x100, 1, 1, 32, 0)
    (document,) = load("a.ppt", sample("struck.ppt").replace(plain, struck))
    assert document.text == "- The fee is 750 pounds."


def records_in(stream):
    """The place, options, type and body of each record of a .ppt."""
    at = 0
    while at < len(stream):
        options, kind, size = struct.unpack_from("<HHI", stream, at)
        yield at, options, kind, stream[at + 8 : at + 8 + size]
        at += 8 + size


def with_modern_shape(package):
    """`struck.ppt` with a package on its text's shape. The larger slide takes the room of the master slide."""

    def record(options, kind, body):
        if options & 0xF == 0xF:
            body = b"".join(record(*each[1:]) for each in records_in(body))
        if kind == 0xF004 and "The fee".encode("utf-16-le") in body:
            body += record(0x23, 0xF122, struct.pack("<HIHI", 0x1BF, 0x10001, 0xC3A9, len(package)) + package)
        return struct.pack("<HHI", options, kind, len(body)) + body

    file = io.BytesIO(sample("struck.ppt"))
    with olefile.OleFileIO(file, write_mode=True) as streams:
        stream = bytearray(streams.openstream("PowerPoint Document").read())
        slide, master, directory = (next(r for r in records_in(stream) if r[2] == kind) for kind in (1006, 1016, 6002))
        changed = record(*slide[1:])
        stream[master[0] : master[0] + len(changed)] = changed
        struct.pack_into("<I", stream, stream.index(struct.pack("<I", slide[0]), directory[0]), master[0])
        streams.write_stream("PowerPoint Document", bytes(stream))
        return file.getvalue()


@pytest.mark.filterwarnings("ignore::gistline.reading.SkippedWarning")
@pytest.mark.parametrize(
    ("runs", "read"),
    [
        (("The fee is ", "500 ", "750 pounds."), "- The fee is 750 pounds."),
        (("___ ___ __ ", "___ ", "___ _______"), "- The fee is 750 pounds."),
        (("The fee is ", "200 ", "500 pounds."), "- The fee is 500 750 pounds."),
    ],
    ids=["whole", "masked", "out of date"],
)
def test_a_ppt_loses_the_words_that_a_shapes_modern_copy_strikes_out(load, zipped, runs, read):
    text = '<a:r><a:t>{}</a:t></a:r><a:r><a:rPr strike="sngStrike"/><a:t>{}</a:t></a:r><a:r><a:t>{}</a:t></a:r>'
    shape = f"<p:sp {SPACES}><p:txBody><a:p>{text.format(*runs)}</a:p></p:txBody></p:sp>"
    (document,) = load("a.ppt", with_modern_shape(zipped({"drs/shapexml.xml": shape})))
    assert document.text == read
