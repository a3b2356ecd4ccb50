"""Older and rarer office formats. LibreOffice saved the samples, but for the .xlsb, which pyxlsbwriter did."""

import gzip
from pathlib import Path

import pytest

from gistline import GistlineError


def sample(name):
    return gzip.decompress((Path(__file__).parent / "files" / f"{name}.gz").read_bytes())


@pytest.mark.parametrize("name", ["opening.doc", "opening.ppt", "opening.odp"])
def test_a_document_or_slide_gives_its_text(load, name):
    (document,) = load(name, sample(name))
    paragraphs = [paragraph.removeprefix("- ") for paragraph in document.text.split("\n\n")]
    assert paragraphs[-2:] == ["The café opened on Monday.", "It sold out by noon."]
    assert "Opening day" in (document.title, paragraphs[0])


@pytest.mark.parametrize("name", ["reviews.xls", "reviews.xlsb", "reviews.ods"])
def test_a_sheet_gives_its_rows(load, name):
    assert [(row.row, row.columns["stars"], row.text) for row in load(name, sample(name))] == [
        (2, "5", "The café was quiet and clean."),
        (3, "1", "The queue was much too long."),
    ]


@pytest.mark.parametrize(
    "name", ["opening.doc", "opening.ppt", "opening.odp", "reviews.xls", "reviews.xlsb", "reviews.ods"]
)
def test_one_that_is_cut_short_says_so(load, name):
    with pytest.raises(GistlineError, match="cut short"):
        load(name, sample(name)[:1500])
