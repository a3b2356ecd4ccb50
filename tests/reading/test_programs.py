"""Files as particular programs write them."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import gistline
from gistline import rendering
from gistline.errors import ReadError
from gistline.reading import SkippedWarning
from gistline.reading.loading import columns_offered
from gistline.reading.paths import Found
from gistline.rendering.citations import place
from gistline.rendering.listings import Matches, Phrases

MAIL = "From: Ines <ines@mill.example>\nSubject: Wheel\nContent-Type: text/{}; charset=utf-8\n\n{}"
TOM = "Tom &lt;tom@mill.example&gt;"
TURNS = [("Ines Roca", "The wheel has cracked."), ("Tom", "We meet at 10:30"), ("Ines Roca", "Bring a rope.")]


@pytest.mark.parametrize(
    "body",
    [
        '<div class="moz-cite-prefix">It stops.</div><div class="moz-cite-prefix">On 2/2/26 09:00, Tom wrote:</div>'
        '<blockquote><pre class="moz-quote-pre">Shall we stop?</pre></blockquote>',
        '<div class="gmail_signature">It stops.</div><p>Shall we stop?</p>',
        '<p>It stops.</p><div id="Signature"><p>Ines Roca</p></div><p>Shall we stop?</p>',
        f"It stops.<div>Sent from my iPhone</div><blockquote>On 2 Feb 2026, at 09:00, {TOM} wrote:<br><br></blockquote>"
        "<blockquote>Shall we stop?</blockquote>",
        f"It stops.<div>Begin forwarded message:</div><div><b>From: </b>{TOM}<br></div><div><b>Subject: </b>Wheel</div>"
        "<div><b>To: </b>Ines</div><br><div>Shall we stop?</div>",
        f"<p>It stops.</p><div><b><span>From:</span></b><span> {TOM}<br><b>Sent:</b> Monday<br><b>Subject:</b> Wheel"
        "</span><br><br>Shall we stop?</div>",
        "<pre>It stops.\n\nShall we stop?</pre>",
        '<div style="max-height: 0; overflow: hidden">Open me</div><p>It stops.</p><p>Shall we stop?</p>',
    ],
)
def test_mail_programs_add_nothing_and_hide_nothing(load, body):
    (mail,) = load("a.eml", MAIL.format("html", body))
    assert (mail.text, mail.blocks) == ("It stops.\n\nShall we stop?", ())


def test_an_authors_own_wrote_stays_and_thunderbirds_routing_goes(load):
    said = "On 3 March 2025, the miller wrote:\n\nIt stops."
    routing = "-------- Forwarded Message --------\nSubject: \tWheel\nDate: \tMonday\nFrom: \tTom\nTo: \tInes"
    assert load("a.eml", MAIL.format("plain", f"{said}\n\n{routing}\n\nWhy?"))[0].text == f"{said}\n\nWhy?"


@pytest.mark.parametrize(
    ("layout", "sent"),
    [
        ("[{}] 10:02:11\n{}\n", "10:02:11"),
        ("{}  0:03  \n{}\n", "0:03"),
        ("{}\n  10:02 AM\n{}\n", "10:02 AM"),
        ("{}  [10:02 AM]\n{}", "10:02 AM"),
        ("[10:02 AM] {}\n{}", "10:02 AM"),
        ("{} (00:03):\n{}\n", "00:03"),
        ("03/02/2026, 09:01 - {}: {}", "03/02/2026, 09:01"),
    ],
)
def test_a_quote_says_who_spoke_and_when(load, layout, sent):
    (chat,) = load("a.txt", "\n".join(layout.format(*turn) for turn in TURNS))
    assert chat.text == "\n\n".join(f"{name}: {text}" for name, text in TURNS)
    cited = {sentence.text: place(sentence, chat) for sentence in gistline.summarize(chat).sentences}
    assert cited["Bring a rope."] == f"Ines Roca, {sent}, ¶3"


@pytest.mark.parametrize(
    ("first", "layout"), [("Tom started transcription", "\n{}   0:03\n{}"), ("", "0:0:3.5 --> 0:0:7.120\n{}\n{}")]
)
def test_a_teams_transcript_in_word(load, first, layout):
    from docx import Document

    document, saved = Document(), io.BytesIO()
    for text in [first, *(layout.format(*turn) for turn in TURNS)]:
        document.add_paragraph(text)
    document.save(saved)
    assert load("a.docx", saved.getvalue())[0].text == "\n\n".join(f"{name}: {text}" for name, text in TURNS)


def test_an_interview_keeps_its_text_and_marks_its_speakers(load):
    text = "".join(f"{name}: {said}\n" for name, said in TURNS * 2)
    (interview,) = load("a.txt", text)
    assert interview.text == text
    assert [text[block.start : block.end] for block in interview.blocks] == [f"{name}: " for name, _ in TURNS * 2]


@pytest.mark.parametrize(
    "text",
    [
        "Welcome 9:00\nTea is served.\nLunch 12:30\nBring your own.\nClose 16:00\nLock the gate.\n",
        "Talk 9:00\nBreak 9:30\nTalk 10:00\nBreak 10:30\n",
        "Name: Ines\nTown: Bath\nTrade: miller\nAge: 40\nMill: Old Mill\nWheel: cracked\n",
    ],
)
def test_an_agenda_or_a_form_is_no_conversation(load, text):
    (document,) = load("a.txt", text)
    assert (document.text, document.blocks) == (text, ())


def test_captions_saved_as_text_keep_a_sentence_in_brackets(load):
    cues = "WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n(sighs)\n(We all feared it.)\n"
    assert load("a.txt", cues)[0].text == "(We all feared it.)"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("It is ~not~ *safe*, _Tom_.", "It is safe, Tom."),
        ("Pay ~500~ 750 ~now~.", "Pay 750."),
        ("About ~5 or ~6 t, 2*3*4, my_mill_name, 3~4~5", "About ~5 or ~6 t, 2*3*4, my_mill_name, 3~4~5"),
    ],
)
def test_whatsapps_marks(load, typed, shown):
    at = "03/02/2026, 09:01 - "
    assert load("a.txt", f"{at}Tom: {typed}\n{at}Ines: Yes.")[0].text == f"Tom: {shown}\n\nInes: Yes."


def test_slack_and_telegram_exports(load):
    slack = [
        {"subtype": "channel_join", "text": "<@U1> has joined the channel"},
        {"text": "<@U1> it is ~not~ safe if t &lt; 5, see <https://mill.example|the plan> :fire:"},
        {"text": "I agree with all of that.", "user": "U1", "user_profile": {"real_name": "Tom"}},
    ]
    rows = load("a.json", json.dumps([{"type": "message", "ts": "1770112931.0002"} | one for one in slack]))
    assert [row.text for row in rows] == ["", "@Tom it is safe if t < 5, see the plan", "I agree with all of that."]
    pieces = ["It is ", {"type": "strikethrough", "text": "not "}, {"type": "bold", "text": "safe"}, " to run."]
    telegram = {"messages": [{"type": "message", "date": "2026-02-03T10:00:00", "text": pieces}]}
    assert load("b.json", json.dumps(telegram))[0].text == "It is safe to run."


def test_wordpress_gives_its_posts(load):
    item = "<item><content:encoded><![CDATA[{}]]></content:encoded><wp:post_type>{}</wp:post_type>{}</item>"
    body = 'It <b>stops</b>\n\n[caption id="a"]<img src="a.jpg" /> A wheel[/caption]\n\nWe wait [sic]'
    items = [(body, "post", ""), ("{}", "wp_global_styles", ""), ("Old", "post", "<wp:status>trash</wp:status>")]
    export = f"<rss><channel>{''.join(item.format(*one) for one in items)}</channel></rss>"
    assert [post.text for post in load("a.xml", export)] == ["It stops\n\nWe wait [sic]"]
    fields = {"title": "Wheel", "content": "<p>The wheel stops today.</p>", "excerpt": "<p>The wheel stops so</p>"}
    (post,) = load("a.json", json.dumps([{name: {"rendered": text} for name, text in fields.items()}]))
    assert (post.title, post.text) == ("Wheel", "The wheel stops today.")


def test_substacks_notes_and_buttons(load):
    body = '<p>Built in 1998<a href="https://a.example/p#footnote-2">2</a> for $250<sup>3</sup> each.</p>'
    body += '<p class="button-wrapper"><a href="/subscribe">Subscribe now</a></p>'
    feed = f"<rss><channel><item><description><![CDATA[{body}]]></description></item></channel></rss>"
    assert load("a.rss", feed)[0].text == "Built in 1998 for $250 each."


def test_markdown_keeps_words_in_angle_brackets(load):
    assert load("a.md", "Put <your name> in a List<String>,<br><b>now</b>.")[0].text == (
        "Put <your name> in a List<String>, now."
    )


def test_word_text_that_was_raised_by_hand(load):
    from docx import Document
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    document, saved = Document(), io.BytesIO()
    run = document.add_paragraph("It holds 10").add_run("6")
    run.element.get_or_add_rPr().append(OxmlElement("w:position", {qn("w:val"): "8"}))
    document.save(saved)
    assert load("a.docx", saved.getvalue())[0].text == "It holds 10⁶"


@pytest.mark.parametrize(("end", "start"), [("10-", "15"), ("10–", "15"), ("follow-", "up")])
def test_a_pdfs_line_ends_within_a_range_or_compound(load, pdf, end, start):
    first, second = f"We plan for {end}", f"{start} checks of the wheel, the race and the gate in every year to come."
    assert load("a.pdf", pdf([(50, 100, first), (50, 112, second)]))[0].text == first + second


@pytest.mark.parametrize("layout", ["{n},{n},{text}", "{n},{text},2024-05-0{n}", "{text},{n},R{n}"])
def test_stray_quotes_in_a_comma_separated_file_join_no_rows(load, layout):
    texts = ['"Great flour', "Fine, and cheap too", "It came late", 'The bag is only 5"', "Good enough for bread"]
    header = layout.replace("2024-05-0{n}", "date").replace("R{n}", "code").replace("{n}", "id", 1)
    lines = [header.format(n="rating", text="text"), *(layout.format(n=n, text=t) for n, t in enumerate(texts, 1))]
    assert [row.text for row in load("a.csv", "\n".join(lines) + "\n")] == texts


@pytest.mark.parametrize("text", ["Good\n5,000 steps a day", "Sizes:\n1,small\n2,large", "Good\nred, big\nnew, cheap"])
def test_a_quoted_cell_of_several_lines_is_one_row(load, text):
    assert [row.text for row in load("a.csv", f'id,text\n1,"{text}"\n2,It came late\n')] == [text, "It came late"]


def test_periods_in_parquet_with_and_without_pandas(tmp_path):
    import pandas as pd

    shown = {"M": "2026-04", "D": "2026-04-01", "Q": "2026Q2", "Y": "2026", "W": "2026-03-30", "h": "2026-04-01 00:00"}
    periods = {unit: pd.period_range("2026-04-01", periods=1, freq=unit) for unit in shown}
    pd.DataFrame(periods | {"text": ["It came late."]}).to_parquet(path := tmp_path / "a.parquet")
    expected = shown | {"text": "It came late."}
    assert dict(gistline.read(path)[0].columns) == expected
    script = "import gistline, sys; print(gistline.read(sys.argv[1])[0].columns)"
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == repr(expected)


@pytest.mark.parametrize("format", ["text", "markdown", "json", "csv", "xlsx"])
def test_no_result_is_input_though_it_has_no_receipt(tmp_path, format):
    rows = gistline.read(Path(__file__).parents[2] / "examples" / "reviews.csv")[:30]
    dated = [gistline.Document(row.text, row.id, date=f"2024-05-0{1 + row.row % 3}") for row in rows]
    briefing = gistline.brief(rows)
    results = [briefing, gistline.summarize(rows), gistline.ask(rows, "battery"), gistline.ask(rows, "zebra")]
    results += [gistline.timeline(dated), Phrases(gistline.keyphrases(rows), rows)]
    results += [Matches("battery", briefing.search("battery"), rows)]
    for number, result in enumerate(results):
        content = rendering.render(result, format)
        name = f"{number}{rendering.FORMATS[format].suffixes[0]}"
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    (tmp_path / "minutes.txt").write_text("Summary of the meeting\n\n• We agreed to meet again.\n", "utf-8")
    with pytest.warns(SkippedWarning):
        reading = gistline.read(tmp_path)
    assert [document.id for document in reading] == ["minutes.txt"]
    assert ["own output" in reason for _, reason in reading.skipped] == [True] * len(results)


def test_an_archive_with_a_damaged_list_of_parts(load, zipped):
    with pytest.raises(ReadError, match="damaged"):
        load("a.epub", zipped({"é": "x"}).replace("é".encode(), b"\xff\xff"))


@pytest.mark.parametrize(("name", "opening"), [("a.mhtml", ""), ("a.mbox", "From - Tue Feb  3 09:00:00 2026\n")])
def test_an_archive_of_mail_or_a_page_that_is_cut_short_says_so(load, name, opening):
    head = "From: Ines\nContent-Type: multipart/related; boundary=B\n\n--B\nContent-Type: text/html\n\n"
    with pytest.warns(SkippedWarning, match=r"end .*is missing"):
        assert load(name, f"{opening}{head}<p>The wheel has cracked.</p>")[0].text == "The wheel has cracked."


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["[SPEAKER_1]: It stops [sighs].", "[SPEAKER_2]: Why?"], "SPEAKER_1: It stops.\n\nSPEAKER_2: Why?"),
        (["Ines Roca: It stops", "for a day", "Ines Roca: or", "two."], "Ines Roca: It stops for a day or two."),
        (["We all help\n- millers and bakers."], "We all help - millers and bakers."),
    ],
)
def test_speakers_and_dashes_in_captions(load, cues, text):
    source = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, 1))
    assert load("a.srt", source)[0].text == text


def test_an_articles_opening_and_end_in_containers_of_their_own(load):
    said = [
        f"In week {n} the wheel of the old mill stood still, and the bakers had to send to the coast."
        for n in range(12)
    ]
    parts = {"lede": said[:1], "entry-content": said[1:11], "end": said[11:], "comments": [said[0].upper()]}
    page = "".join(f'<div class="{name}"><p>{"</p><p>".join(texts)}</p></div>' for name, texts in parts.items())
    assert load("a.html", f"<html><body><div>{page}</div></body></html>")[0].text.split("\n\n") == said


def test_a_table_without_a_clear_text_column_offers_its_columns():
    table = b"id,liked,disliked\n1,The flour is very fine,The bags are too small\n"
    assert columns_offered(Found("a.csv", "a.csv", data=table)) == ("id", "liked", "disliked")
    assert columns_offered(Found("a.csv", "a.csv", data=table, column="liked")) == ()
