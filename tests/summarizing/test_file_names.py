"""A file's name, given where its text was meant."""

from pathlib import Path

import pytest

import gistline
from gistline import Document, GistlineError

NAMES = [
    "reviews.csv",
    "data/Reviews.XLSX",
    "logs/2024.jsonl.gz",
    "Annual Report 2024.pdf",
    "customer reviews.csv",
    "季度报告.docx",
    r"C:\Users\Ada Byron\notes.txt",
    "/srv/exports/may",
    "./articles",
    "news/",
    "news/*.txt",
    "https://example.org/2024/flood?page=2",
    " report.pdf\n",
]
TEXTS = [
    "Cannot open invoice.pdf",
    "The export broke. See log.txt",
    "I bought it on example.com",
    "example.com",
    "10/10",
    "N/A",
    "Great",
    "/s",
    "打不开，请看附件.pdf",
]
FAIR = "The fair opened on Monday. A goat won the first prize."
ON_A_COLLECTION = {
    "brief": gistline.brief,
    "ask": lambda source: gistline.ask(source, "What is wrong?"),
    "timeline": gistline.timeline,
    "Collection": gistline.Collection,
    "known": lambda source: gistline.summarize(FAIR, known=source),
}


@pytest.mark.parametrize("call", ON_A_COLLECTION.values(), ids=ON_A_COLLECTION)
@pytest.mark.parametrize("source", [*NAMES, "articles", "examples/news", "app store reviews.csv", ["a.txt", "b.txt"]])
def test_a_call_on_a_collection_refuses_it(call, source):
    with pytest.raises(GistlineError, match=r"looks like the name of a file.*gistline\.read\(name\)"):
        call(source)


@pytest.mark.parametrize("name", NAMES)
def test_a_call_for_each_row_goes_on_with_an_empty_result_and_a_warning(name):
    with pytest.warns(UserWarning, match=r"gistline\.read") as warned:
        first, odd = (gistline.summarize(cell, sentences=1, method="lead") for cell in (FAIR, name))
    assert (first.text, odd.text, warned[0].filename) == ("The fair opened on Monday.", "", __file__)
    assert odd.reason.startswith(f"{name.strip()!r} looks like the name of a file")
    with pytest.warns(UserWarning, match=r"gistline\.read"):
        assert gistline.keyphrases(name) == []


@pytest.mark.parametrize("text", TEXTS)
def test_what_someone_could_have_written_stays_text(text):
    assert gistline.summarize(text, method="lead").text == text


def test_a_name_among_texts_or_in_a_document_is_text():
    assert [each.text for each in gistline.brief([FAIR, "scan.pdf"]).sources] == [FAIR, "scan.pdf"]
    assert gistline.summarize(Document("scan.pdf"), method="lead").text == "scan.pdf"


def test_the_answer_does_not_tell_whether_the_file_exists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match=r"gistline\.read"):
        absent = gistline.summarize("secret.txt")
    Path("secret.txt").write_text(FAIR, encoding="utf-8")
    with pytest.warns(UserWarning, match=r"gistline\.read"):
        assert gistline.summarize("secret.txt") == absent
