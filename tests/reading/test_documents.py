from email.message import EmailMessage

import pytest

import gistline
import gistline.reading

OPENING = (
    "The harbour board approved four repair jobs on Monday, after two winters of storms had damaged the café pier."
)
CLOSING = (
    "Work starts in May and will cost four million, which the town will borrow over twenty years from a local bank."
)
PAGE = f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>Harbour repairs | The Courier</title>
<link rel="canonical" href="https://courier.example/harbour">
<meta property="article:published_time" content="2024-05-01T09:00:00Z"></head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><article><h1>Harbour repairs</h1>
<p>{OPENING}<sup class="reference">[1]</sup></p><figure><figcaption>The pier at dawn.</figcaption></figure>
<h2>The cost</h2><p>{CLOSING.replace("May", "<a href='/may'>May</a>")}</p>
<p>{OPENING.replace("Monday", "Friday")}</p></article>
<footer>All rights reserved.</footer><script>track()</script></body></html>"""


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.html", "utf-8"), ("a.htm", "cp1252"), ("a.html", "utf-16"), ("a", "utf-8")]
)
def test_a_web_page_gives_its_main_text(load, marked, name, encoding):
    (page,) = load(name, PAGE.encode(encoding))
    assert marked(page)[:3] == [(None, OPENING), ("heading", "The cost"), (None, CLOSING)]
    assert page.text.endswith("café pier.")
    assert (page.title, page.link, page.date) == ("Harbour repairs", "https://courier.example/harbour", "2024-05-01")


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<p>The ferry is late.</p><p>It sails at nine.</p>", "The ferry is late.\n\nIt sails at nine."),
        ("<body>The ferry is late.<br><br>It sails at nine.</body>", "The ferry is late.\n\nIt sails at nine."),
        ("<div>The ferry is late.</div><div>It sails at nine.</div>", "The ferry is late.\n\nIt sails at nine."),
        ("The ferry is late.", "The ferry is late."),
        ("<p><ruby>図書館<rt>としょかん</rt></ruby>は\n夜も開きます。</p>", "図書館は夜も開きます。"),
    ],
)
def test_a_very_short_page(load, content, text):
    assert load("a.html", content)[0].text == text


def test_markdown(load, marked):
    (document,) = load(
        "a.md",
        "---\ndate: 2024-05-01\n---\n# Pump guide\n\n![badge](https://img.example/b.svg)\n\n- [Use](#use)\n\n## Use\n\n"
        "Fill the **tank**[^1] and\npress [start](https://a.example) or `go`.\n\n"
        "- [x] Check the seal\n\n```sh\npump --on\n```\n\n"
        "| Part | Price |\n| --- | --- |\n| Seal | 4 |\n\n<!-- draft -->\n> Never run it dry.\n",
    )
    assert (document.title, document.date) == ("Pump guide", "2024-05-01")
    assert marked(document) == [
        ("heading", "Use"),
        (None, "Fill the tank and press start or go."),
        (None, "- Check the seal"),
        ("code", "pump --on"),
        ("table", "Part | Price\nSeal | 4"),
        (None, "Never run it dry."),
    ]


OFFICE = "http://schemas.openxmlformats.org"
RELATION = f"{OFFICE}/officeDocument/2006/relationships"


def relations(*links):
    items = "".join(
        f'<Relationship Id="{id}" Type="{RELATION}/{kind}" Target="{target}"/>' for id, kind, target in links
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{items}</Relationships>'


def test_docx(load, zipped, marked):
    def paragraph(text, style=""):
        return f"<w:p><w:r>{style}<w:t>{text}</w:t></w:r></w:p>"

    def row(*cells):
        return "<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells) + "</w:tr>"

    body = paragraph("Repairs", "<w:rPr><w:b/></w:rPr>") + paragraph(OPENING)
    body += f"<w:tbl>{row('Pier', '4')}{row('Plan', CLOSING)}</w:tbl>"
    parts = {
        "_rels/.rels": relations(("r1", "officeDocument", "word/document.xml")),
        "word/document.xml": f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>",
    }
    expected = [("heading", "Repairs"), (None, OPENING), ("table", "Pier | 4"), ("table", "Plan"), (None, CLOSING)]
    assert marked(load("a.docx", zipped(parts))[0]) == expected
    assert marked(load("misnamed.txt", zipped(parts))[0]) == expected


def test_pptx_keeps_the_order_and_numbers_of_slides(load, zipped):
    spaces = f'xmlns:p="{OFFICE}/presentationml/2006/main" xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:r="{RELATION}"'

    def slide(**shapes):
        shape = '<p:sp><p:nvSpPr><p:nvPr><p:ph type="{}"/></p:nvPr></p:nvSpPr>'
        shape += "<p:txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></p:txBody></p:sp>"
        return f"<p:sld {spaces}>{''.join(shape.format(*item) for item in shapes.items())}</p:sld>"

    order = '<p:sldIdLst><p:sldId id="1" r:id="b"/><p:sldId id="2" r:id="a"/></p:sldIdLst>'
    parts = {
        "_rels/.rels": relations(("r1", "officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": f"<p:presentation {spaces}>{order}</p:presentation>",
        "ppt/_rels/presentation.xml.rels": relations(("a", "slide", "slides/a.xml"), ("b", "slide", "slides/b.xml")),
        "ppt/slides/a.xml": slide(body="Four million", title="Cost", ftr="Confidential", sldNum="2"),
        "ppt/slides/b.xml": slide(ctrTitle="Harbour repairs", subTitle="A plan for May"),
    }
    (deck,) = load("a.pptx", zipped(parts))
    assert (deck.title, deck.text) == ("Harbour repairs", "A plan for May\n\nCost\n\n- Four million")
    assert [deck.page_at(deck.text.index(word)) for word in ("May", "Cost", "Four")] == [1, 2, 2]


def test_odt_epub_and_rtf(load, zipped):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    odt = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f'<office:document-content xmlns:office="{space}:office:1.0" xmlns:text="{space}:text:1.0">'
        f"<office:body><office:text><text:p>{OPENING}</text:p></office:text></office:body></office:document-content>",
    }
    epub = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
        "a.opf": '<package><manifest><item id="c" href="c.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="c"/></spine></package>',
        "c.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body><p>{OPENING}</p></body></html>',
    }
    rtf = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + OPENING.replace("é", r"\'e9") + r"\par}"
    for name, content in (("a.odt", zipped(odt)), ("a.epub", zipped(epub)), ("a.rtf", rtf)):
        assert load(name, content)[0].text == OPENING


@pytest.mark.parametrize(
    ("subtype", "body"),
    [
        (
            "plain",
            f"{OPENING}\n\nOn Monday, Bo <bo@town.example> wrote:\n> {CLOSING}\n\n-- \nAnn Lee\nHarbour office\n",
        ),
        ("html", f"<p>{OPENING}</p><div class='gmail_attr'>Bo wrote:</div><blockquote>{CLOSING}</blockquote>"),
    ],
)
def test_mail(load, subtype, body):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Café pier", "Wed, 01 May 2024 09:00:00 +0000"
    message.set_content(body, subtype, charset="latin-1", cte="quoted-printable")
    message.add_attachment("Not this.", filename="a.txt")
    with pytest.warns(gistline.reading.SkippedWarning, match=r"a\.txt"):
        (mail,) = load("a.eml", bytes(message))
    assert (mail.title, mail.date, mail.text) == ("Café pier", "2024-05-01", f"{OPENING}\n\n{CLOSING}")


SRT = """1
00:00:01,500 --> 00:00:03,000
[MUSIC] The <i>ferry</i> will

2
00:00:03,000 --> 00:00:05,000
sail at nine.

3
01:00:05,000 --> 01:00:07,000
- Will it wait?
"""
VTT = """WEBVTT

NOTE rolling captions

intro
00:01.500 --> 00:03.000 align:start
The ferry<00:00:02.000><c> will</c>

00:03.000 --> 00:05.000
The ferry will
sail at nine.

01:00:05.000 --> 01:00:07.000
- Will it wait?
"""


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.srt", "\n" + SRT), ("a.vtt", VTT), ("a", VTT)])
def test_captions_run_on_and_keep_their_times(load, name, content):
    (talk,) = load(name, content.replace("\n", "\r\n").encode("utf-8-sig"))
    assert talk.text == "The ferry will sail at nine.\n\nWill it wait?"
    assert [talk.time_at(talk.text.index(word)) for word in ("ferry", "nine", "wait")] == [1.5, 3, 3605]


RSS = f"""<?xml version="1.0" encoding="windows-1252"?><rss version="2.0"><channel><title>Courier</title>
<item><title>Pier &amp; quay</title><link>https://courier.example/1</link>
<pubDate>Wed, 01 May 2024 09:00:00 GMT</pubDate>
<description><![CDATA[<p>{OPENING}</p><p><a href="/1">Read more</a></p>]]></description></item>
<item><title>Ferry is late</title></item></channel></rss>""".encode("cp1252")
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Courier</title>
<entry><title>Pier &amp; quay</title><link href="https://courier.example/1"/><updated>2024-05-01T09:00:00Z</updated>
<summary>Short.</summary><content type="html">&lt;p&gt;{OPENING}&lt;/p&gt;</content></entry>
<entry><title>Ferry is late</title></entry></feed>"""


@pytest.mark.parametrize(("name", "content"), [("news.xml", RSS), ("news.atom", ATOM)], ids=["rss", "atom"])
def test_a_feed_gives_a_document_an_entry(load, name, content):
    first, second = load(name, content)
    assert (first.id, first.title, first.text) == (f"{name}:1", "Pier & quay", OPENING)
    assert (first.link, first.date, first.row) == ("https://courier.example/1", "2024-05-01", None)
    assert second.text == "Ferry is late"


def test_a_feed_that_is_only_an_address_is_not_fetched(load):
    with pytest.raises(gistline.GistlineError, match="not an RSS or Atom feed"):
        load("a.rss", "http://127.0.0.1:9/feed")


@pytest.mark.parametrize(("name", "start"), [("a.srt", ""), ("a.vtt", "WEBVTT\n\n")])
def test_captions_with_doubled_line_ends(load, name, start):
    cues = "1\n00:00:01.000 --> 00:00:02.000\nIt rose.\n\n2\n00:00:03.000 --> 00:00:04.000\nIt fell.\n"
    (document,) = load(name, (start + cues).replace("\n", "\r\r\n"))
    assert (document.text, document.times) == ("It rose. It fell.", ((0, 1.0), (9, 3.0)))
