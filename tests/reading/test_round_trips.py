"""Known paragraphs are written into each format, with the marks that people use, and exactly those are read back."""

import random
from html import escape
from typing import NamedTuple

import pytest

SEEDS = range(12)
WORDS = (
    "harbour board pier ferry winter storm repair council timber bridge market ticket island survey budget café "
    "naïve R&D Zoë’s approved delayed crossed funded inspected closed"
).split()
# Runs of (mark, text), and how they read.
PHRASES = [
    ([("", "is "), ("struck", "not "), ("", "liable")], "is liable"),
    ([("", "costs "), ("struck", "500"), ("", "750")], "costs 750"),
    ([("", "on "), ("deleted", "Monday"), ("inserted", "Friday")], "on Friday"),
    ([("", "agreed"), ("hidden", " but offer no more")], "agreed"),
    ([("", "held 10"), ("sup", "6"), ("", " cells")], "held 10⁶ cells"),
    ([("", "about 10"), ("sup", "-3"), ("", " grams")], "about 10⁻³ grams"),
    ([("", "covers 40 m"), ("sup", "2")], "covers 40 m²"),
    ([("", "emits CO"), ("sub", "2")], "emits CO₂"),
    ([("", "adds H"), ("sub", "2"), ("", "O")], "adds H₂O"),
    ([("", "since 2019"), ("sup", "4")], "since 2019"),
    ([("", "as reported,"), ("sup", "12"), ("", " too")], "as reported, too"),
    ([("", "the 4"), ("sup", "th"), ("", " time")], "the 4th time"),
    ([("", "for 10"), ("hyphen", ""), ("", "15 years")], "for 10-15 years"),
    ([("", "just 50 "), ("symbol", "m"), ("", "g")], "just 50 µg"),
    ([("", "a "), ("bold", "firm"), ("", " date")], "a firm date"),
    ([("", "if 3 < 5")], "if 3 < 5"),
]


class Part(NamedTuple):
    kind: str
    """One of prose, item, heading, code and table."""
    content: list
    """Runs; for code, lines; for a table, rows of cells of runs."""
    text: str
    level: int = 0


def sentence(rng):
    pieces = [([("", word)], word) for word in rng.choices(WORDS, k=rng.randint(8, 14))]
    for phrase in rng.sample(PHRASES, 3):
        pieces.insert(rng.randint(1, len(pieces) - 1), phrase)
    runs = [("", "The"), *(run for own, _ in pieces for run in [("", " "), *own]), ("", ".")]
    return runs, "The " + " ".join(text for _, text in pieces) + "."


def table(rng):
    header = [([("", word)], word) for word in ("Job", "Cost", "Note")]
    rows = [
        [([("", text)], text) for text in (rng.choice(WORDS).title(), rng.choice(["", "1,204", "3.5"]))] + [note]
        for note in rng.sample(PHRASES, rng.randint(2, 4))
    ]
    rows[0][1] = [("", "17")], "17"
    text = "\n".join(" | ".join(text for _, text in row).replace("|  |", "| |") for row in (header, *rows))
    return Part("table", [[runs for runs, _ in row] for row in (header, *rows)], text)


def manuscript(seed):
    rng, parts = random.Random(seed), []
    for level in (2, *rng.choices([2, 3], k=3)):
        heading = " ".join(rng.sample(WORDS, 3)).capitalize()
        parts += [Part("heading", [("", heading)], heading, level), Part("prose", *sentence(rng))]
        for kind in rng.sample(["item", "code", "table", "prose"], 3):
            if kind == "code":
                lines = [f"pump --rate {rng.randint(1, 99)} \\", "    --to  sea", "echo {done}"]
                parts.append(Part("code", lines, "\n".join(lines)))
            else:
                parts.append(table(rng) if kind == "table" else Part(kind, *sentence(rng)))
        parts.append(Part("prose", *sentence(rng)))
    return parts


def expected(parts):
    return [
        (None if part.kind in ("prose", "item") else part.kind, "- " * (part.kind == "item") + part.text, part.level)
        for part in parts
    ]


def found(document):
    blocks = {document.text[block.start : block.end]: block for block in document.blocks}
    return [
        (blocks[text].kind, text, blocks[text].level) if text in blocks else (None, text, 0)
        for text in document.text.split("\n\n")
    ]


def written(parts, rng, forms, marks, quote=escape):
    """The parts in a format, given its forms for each kind of part and its ways of writing each mark."""

    def inline(runs):
        return "".join(rng.choice(marks[mark]).replace("@", quote(text)) for mark, text in runs)

    def block(part):
        if part.kind == "code":
            return forms["code"].replace("@", "".join(forms["line"].replace("@", quote(line)) for line in part.content))
        if part.kind == "table":
            rows = ["".join(forms["cell"].replace("@", inline(cell)) for cell in row) for row in part.content]
            rows = [forms["head" if at == 0 else "row"].replace("@", row) for at, row in enumerate(rows)]
            return forms["table"].replace("@", "".join(rows))
        return forms[part.kind + str(part.level or "")].replace("@", inline(part.content))

    return "".join(map(block, parts))


CSS = ".gone { text-decoration: line-through } span.up { vertical-align: super } .secret { display: none }"
HTML_FORMS = {
    **{"prose": "<p>@</p>\n", "item": "<ul><li>@</li></ul>", "heading2": "<h2>@</h2>", "heading3": "<h3>@</h3>"},
    **{"code": "<pre><code>@</code></pre>", "line": "@\n", "table": "<table>@</table>", "cell": "<td>@</td>"},
    **{"head": "<thead><tr>@</tr></thead>", "row": "<tr>@</tr>"},
}
HTML_MARKS = {
    "": ["@", "@", "<span>@</span>"],
    "struck": [
        "<s>@</s>",
        "<strike>@</strike>",
        '<span style="TEXT-DECORATION: line-through">@</span>',
        '<i class="gone">@</i>',
    ],
    "deleted": ["<del>@</del>"],
    "inserted": ["<ins>@</ins>"],
    "hidden": ['<span hidden="">@</span>', '<span style="visibility:hidden">@</span>', '<b class="x secret">@</b>'],
    "sup": ["<sup>@</sup>", '<span class="up">@</span>'],
    "sub": ["<sub>@</sub>", '<span style="vertical-align: sub">@</span>'],
    "hyphen": ["&#8209;"],
    "symbol": ["&#181;", '<font face="Symbol">@</font>'],
    "bold": ["<b>@</b>", '<a href="https://town.example/">@</a>'],
}


def html(parts, rng, _):
    sections = (written(parts[at : at + 7], rng, HTML_FORMS, HTML_MARKS) for at in range(0, len(parts), 7))
    body = '<div class="ad">Advertisement</div>'.join(
        f'<div><div class="story">{text}</div></div>' for text in sections
    )
    return f"<html><head><style>{CSS}</style></head><body><nav>Home</nav><main>{body}</main><footer>Contact</footer>"


def epub(parts, rng, zipped):
    head = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>'
    head += '<link rel="stylesheet" href="../a.css"/></head><body><a id="top"/>'
    note = '<aside epub:type="footnote"><p>A note.</p></aside>'
    chapters = {"b b": parts[:9], "a": parts[9:]}
    items = "".join(f'<item id="{name[0]}" href="text/{name.replace(" ", "%20")}.xhtml"/>' for name in chapters)
    spine = '<spine><itemref idref="b"/><itemref idref="a"/></spine>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/a.opf"/></rootfiles></container>',
            "b/a.opf": f"<package><manifest>{items}</manifest>{spine}</package>",
            "b/a.css": CSS,
        }
        | {
            f"b/text/{name}.xhtml": f"{head}{written(own, rng, HTML_FORMS, HTML_MARKS)}{note}</body></html>"
            for name, own in chapters.items()
        }
    )


def markdown(parts, rng, _):
    forms = {"prose": "@\n\n", "item": "- @\n\n", "heading2": "## @\n\n", "heading3": "### @\n\n"}
    forms |= {"code": "```sh\n@```\n\n", "line": "@\n", "table": "@\n", "cell": "| @ ", "row": "@|\n"}
    forms["head"] = "@|\n|---|--:|---|\n"
    marks = {"": ["@"], "struck": ["~~@~~", "<s>@</s>"], "deleted": ["<del>@</del>", "{--@--}"], "bold": ["**@**"]}
    marks |= {"inserted": ["<ins>@</ins>", "{++@++}"], "hidden": ["<!--@-->", "<span hidden>@</span>"]}
    marks |= {
        "sup": ["<sup>@</sup>", "^@^"],
        "sub": ["<sub>@</sub>", "~@~"],
        "hyphen": ["\u2011"],
        "symbol": ["&micro;"],
    }
    return written(parts, rng, forms, marks, str).replace("not ~~", "not~~ ")


OOXML = "http://schemas.openxmlformats.org"


def relations(*links):
    link = f'<Relationship Id="{{0}}" Type="{OOXML}/officeDocument/2006/relationships/{{1}}" Target="{{2}}"/>'
    items = "".join(link.format(*values) for values in links)
    return f'<Relationships xmlns="{OOXML}/package/2006/relationships">{items}</Relationships>'


def docx(parts, rng, zipped):
    def run(properties=""):
        return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">@</w:t></w:r>'

    def paragraph(style):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>@</w:p>'

    def style(id, name, kind, properties):
        return f'<w:style w:type="{kind}" w:styleId="{id}"><w:name w:val="{name}"/>{properties}</w:style>'

    field = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    forms = {"prose": "<w:p>@</w:p>", "heading2": paragraph("Titre2"), "heading3": paragraph("Own")}
    forms |= {"item": '<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>@</w:p>', "code": "@"}
    forms |= {"line": paragraph("Code").replace("@", run()), "table": "<w:tbl>@</w:tbl>", "row": "<w:tr>@</w:tr>"}
    forms |= {"head": "<w:tr><w:trPr><w:tblHeader/></w:trPr>@</w:tr>", "cell": "<w:tc><w:p>@</w:p></w:tc>"}
    marks = {
        "": [run(), run('<w:strike w:val="0"/>'), f"<w:sdt><w:sdtContent>{run()}</w:sdtContent></w:sdt>"],
        "struck": [run("<w:strike/>"), run("<w:dstrike/>"), run('<w:rStyle w:val="Older"/>')],
        "deleted": ["<w:del><w:r><w:delText>@</w:delText></w:r></w:del>", f"<w:moveFrom>{run()}</w:moveFrom>"],
        "inserted": [f"<w:ins>{run()}</w:ins>", f"<w:moveTo>{run()}</w:moveTo>"],
        "hidden": [run("<w:vanish/>"), run('<w:rStyle w:val="Secret"/>')],
        "sup": [run('<w:vertAlign w:val="superscript"/>')],
        "sub": [run('<w:vertAlign w:val="subscript"/>')],
        "hyphen": ["<w:r><w:noBreakHyphen/></w:r>"],
        "symbol": ['<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', run('<w:rFonts w:ascii="Symbol"/>')],
        "bold": [
            f"{field('begin')}<w:r><w:instrText>REF a</w:instrText></w:r>{field('separate')}"
            + run("<w:b/>")
            + field("end")
        ],
    }
    styles = [
        style("Titre2", "heading 2", "paragraph", ""),
        style("Own", "Clause", "paragraph", '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>'),
        style("Code", "Shell", "paragraph", '<w:rPr><w:rFonts w:ascii="Courier New"/></w:rPr>'),
        style("Old", "Old", "character", "<w:rPr><w:strike/></w:rPr>"),
        style("Older", "Older", "character", '<w:basedOn w:val="Old"/>'),
        style("Secret", "Secret", "character", "<w:rPr><w:vanish/></w:rPr>"),
    ]
    body = written(parts, rng, forms, marks)
    space = f'xmlns:w="{OOXML}/wordprocessingml/2006/main"'
    return zipped(
        {
            "_rels/.rels": relations(("a", "officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": relations(("a", "styles", "styles.xml")),
            "word/styles.xml": f"<w:styles {space}>{''.join(styles)}</w:styles>",
            "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        }
    )


def odf_file(zipped, kind, body):
    names = {"office": "office", "text": "text", "style": "style", "table": "table", "draw": "drawing"}
    names |= {"presentation": "presentation"}
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for short, name in names.items()
    )
    looks = {"Old": 'style:text-line-through-style="solid"', "Secret": 'text:display="none"'}
    looks |= {"Up": 'style:text-position="super 58%"', "Down": 'style:text-position="-33% 58%"'}
    looks |= {"Greek": 'style:font-name="Symbol"', "Level": 'style:text-position="0% 100%"'}
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {look}/></style:style>'
        for name, look in looks.items()
    )
    styles += '<style:style style:name="Older" style:family="text" style:parent-style-name="Old"/>'
    styles += '<style:style style:name="Off" style:family="drawing-page">'
    styles += '<style:drawing-page-properties presentation:visibility="hidden"/></style:style>'
    content = (
        f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}>"
    )
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f"<office:document-content {spaces}>{content}</office:body></office:document-content>",
        }
    )


def odf_text(parts, rng):
    span = '<text:span text:style-name="{}">@</text:span>'.format
    forms = {f"heading{level}": f'<text:h text:outline-level="{level}">@</text:h>' for level in (2, 3)}
    forms |= {"prose": "<text:p>@</text:p>", "code": "@", "table": "<table:table>@</table:table>"}
    forms["item"] = "<text:list><text:list-item><text:p>@</text:p></text:list-item></text:list>"
    forms["line"] = '<text:p text:style-name="Preformatted_20_Text">@</text:p>'
    forms["row"] = "<table:table-row>@</table:table-row>"
    forms["head"] = f"<table:table-header-rows>{forms['row']}</table:table-header-rows>"
    forms["cell"] = "<table:table-cell><text:p>@</text:p></table:table-cell>"
    marks = {"": ["@", span("Level")], "struck": [span("Old"), span("Older")], "hidden": [span("Secret")]}
    marks |= {"deleted": ['<text:change text:change-id="a"/>'], "inserted": ["<text:change-start/>@<text:change-end/>"]}
    marks |= {"sup": [span("Up")], "sub": [span("Down")], "hyphen": ["\u2011"], "symbol": [span("Greek")]}
    marks["bold"] = [
        "@<office:annotation><text:p>Really?</text:p></office:annotation>",
        "@<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Yes.</text:p></text:note-body></text:note>",
    ]
    return written(parts, rng, forms, marks, lambda text: escape(text).replace("  ", '<text:s text:c="2"/>'))


def odt(parts, rng, zipped):
    changes = "<text:tracked-changes><text:changed-region><text:deletion><text:p>Monday</text:p></text:deletion>"
    return odf_file(zipped, "text", f"{changes}</text:changed-region></text:tracked-changes>{odf_text(parts, rng)}")


def rtf(parts, rng, _):
    def quote(text):
        escaped = text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}").replace("é", "\\'e9")
        return "".join(letter if letter.isascii() else f"\\u{ord(letter)}\\'3f" for letter in escaped)

    forms = {"prose": "\\pard @\\par\r\n", "item": r"\pard{\listtext \'b7\tab}\ls1 @\par", "code": "@"}
    forms |= {"heading2": r"\pard\s2 @\par", "heading3": r"\pard\outlinelevel2 @\par", "line": r"\pard{\f2 @}\par"}
    forms |= {"table": "@", "row": r"\trowd\cellx900\cellx1800\cellx2700 @\row", "cell": r"\pard\intbl @\cell"}
    forms["head"] = forms["row"].replace("\\trowd", "\\trowd\\trhdr")
    marks = {"": ["@", "{@}"], "struck": [r"{\strike @}", r"\striked1 @\striked0 "], "deleted": [r"{\deleted @}"]}
    marks |= {"inserted": [r"{\revised @}"], "hidden": [r"{\v @}", r"\v @\plain "], "hyphen": [r"\_"]}
    marks |= {"sup": [r"{\super @}", r"\super @\nosupersub "], "sub": [r"{\sub @}"]}
    marks["symbol"] = [r"{\f1 @}", r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f1}}']
    marks["bold"] = [r'{\field{\*\fldinst HYPERLINK "https://town.example"}{\fldrslt @}}', r"{\b @}{\footnote Yes.}"]
    head = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2 Courier New;}}"
    head += r"{\stylesheet{\s2 heading 2;}{\*\cs9 Other;}}{\info{\author Ann}}{\header Draft\par}"
    return head + written(parts, rng, forms, marks, quote) + "}"


WRITERS = {"html": html, "epub": epub, "md": markdown, "docx": docx, "odt": odt, "rtf": rtf}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("suffix", WRITERS)
def test_a_document(load, zipped, suffix, seed):
    parts = manuscript(seed)
    (document,) = load(f"a.{suffix}", WRITERS[suffix](parts, random.Random(seed), zipped))
    assert found(document) == expected(parts)


def pptx(slides, rng, zipped):
    def run(attributes="", inner=""):
        return f"<a:r><a:rPr {attributes}>{inner}</a:rPr><a:t>@</a:t></a:r>"

    def shape(role, text="<a:p>@</a:p>"):
        return f'<p:sp><p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr><p:txBody>{text}</p:txBody></p:sp>'

    forms = {"heading1": shape("title"), "item": shape("body"), "code": shape("body", "@"), "row": "<a:tr>@</a:tr>"}
    forms |= {"line": "<a:p>" + run(inner='<a:latin typeface="Consolas"/>') + "</a:p>", "head": "<a:tr>@</a:tr>"}
    forms |= {"table": "<p:graphicFrame><a:tbl>@</a:tbl></p:graphicFrame>", "cell": "<a:tc><a:p>@</a:p></a:tc>"}
    marks = {"": [run(), run('strike="noStrike" baseline="0"')], "struck": [run('strike="sngStrike"')], "hidden": [""]}
    marks |= {"deleted": [run('strike="dblStrike"')], "inserted": [run()], "bold": [run('b="1"')]}
    marks |= {
        "sup": [run('baseline="30000"')],
        "sub": [run('baseline="-25000"')],
        "hyphen": [run().replace("@", "\u2011")],
    }
    marks["symbol"] = [run(inner='<a:sym typeface="Symbol"/>').replace("@", "\uf06d")]
    unseen = '<p:sp><p:nvSpPr><p:cNvPr hidden="1"/></p:nvSpPr><a:p><a:r><a:t>Not shown</a:t></a:r></a:p></p:sp>'
    spaces = f'xmlns:p="{OOXML}/presentationml/2006/main" xmlns:a="{OOXML}/drawingml/2006/main" xmlns:r="r"'
    order = "".join(f'<p:sldId r:id="s{at}"/>' for at in range(len(slides)))
    return zipped(
        {
            "ppt/presentation.xml": f"<p:presentation {spaces}><p:sldIdLst>{order}</p:sldIdLst></p:presentation>",
            "ppt/_rels/presentation.xml.rels": relations(
                *((f"s{at}", "slide", f"{at}.xml") for at in range(len(slides)))
            ),
        }
        | {
            f"ppt/{at}.xml": f'<p:sld {spaces} show="{shown:d}">{written(parts, rng, forms, marks)}{unseen}</p:sld>'
            for at, (shown, parts) in enumerate(slides)
        }
    )


def odp(slides, rng, zipped):
    frame = '<draw:frame presentation:class="{}"><draw:text-box>{}</draw:text-box></draw:frame>'.format
    pages = (
        f'<draw:page draw:style-name="{"On" if shown else "Off"}">{frame("outline", odf_text(body, rng))}'
        f"{frame('title', odf_text([title._replace(kind='prose', level=0)], rng))}"
        f"{frame('footer', '<text:p>Draft</text:p>')}</draw:page>"
        for shown, (title, *body) in slides
    )
    return odf_file(zipped, "presentation", "".join(pages))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("writer", [pptx, odp])
def test_slides(load, zipped, writer, seed):
    parts = [
        part._replace(level=1) if part.level else part._replace(kind=part.kind.replace("prose", "item"))
        for part in manuscript(seed)
    ]
    hidden = seed % 3
    slides = [(at != hidden, parts[6 * at : 6 * at + 6]) for at in range(4)]
    (deck,) = load(f"a.{writer.__name__}", writer(slides, random.Random(seed), zipped))
    shown = [part for is_shown, own in slides if is_shown for part in own]
    assert (deck.title, found(deck)) == ((parts[0].text, expected(shown[1:])) if hidden else (None, expected(shown)))
    assert deck.page_at(len(deck.text) - 1) == 4


def pdf(parts):
    """Set by ReportLab, which breaks the lines and pages."""
    import io

    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import KeepTogether, Paragraph, Preformatted, SimpleDocTemplate, Table

    marks = {"": "@", "struck": "<strike>@</strike>", "deleted": "<strike>@</strike>", "inserted": "<u>@</u>"}
    marks |= {"hidden": '<font color="white">@</font>', "sup": "<super>@</super>", "sub": "<sub>@</sub>"}
    marks |= {"hyphen": "-", "symbol": "µ", "bold": "<b>@</b>"}
    plain = ParagraphStyle("plain", fontSize=10, leading=13, spaceBefore=12, spaceAfter=12)

    def paragraph(runs, **style):
        text = "".join(marks[mark].replace("@", escape(text)) for mark, text in runs)
        return Paragraph(text, ParagraphStyle("own", plain, **style))

    def flowable(part):
        if part.kind == "code":
            return KeepTogether(Preformatted(part.text, ParagraphStyle("code", plain, fontName="Courier")))
        if part.kind == "table":
            return KeepTogether(Table([[paragraph(cell) for cell in row] for row in part.content], [90, 70, 190]))
        if part.kind == "heading":
            return paragraph(part.content, fontName="Helvetica-Bold", fontSize=16 - 2 * part.level)
        return paragraph([("", "- " * (part.kind == "item")), *part.content])

    def furniture(canvas, _):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 570, "Harbour Review")
        canvas.drawString(250, 30, str(canvas.getPageNumber()))

    buffer = io.BytesIO()
    template = SimpleDocTemplate(buffer, pagesize=(520, 600))
    template.build([flowable(part) for part in parts], onFirstPage=furniture, onLaterPages=furniture)
    return buffer.getvalue()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pdf(load, seed):
    parts = manuscript(seed)
    (document,) = load("a.pdf", pdf(parts))
    assert found(document) == [(kind, text, max(level - 1, 0)) for kind, text, level in expected(parts)]
