import datetime as dt
import subprocess
import sys
from types import SimpleNamespace

import pandas as pd
import polars as pl
import pytest

import gistline
from gistline.errors import GistlineError
from gistline.index.columns import Columns
from gistline.reading.frames import documents_in

TEXTS = ["The lid cracked within a week.", None, "It keeps tea hot all day."]
DATA = {"stars": [1, None, 5], "review": TEXTS, "at": [dt.datetime(2024, 5, 1, 9, 30), None, dt.datetime(2024, 5, 3)]}


@pytest.mark.parametrize("make", [pd.DataFrame, lambda d: pd.DataFrame(d).convert_dtypes(), pl.DataFrame, pl.LazyFrame])
def test_a_frame_reads_as_a_file_does_with_blanks_for_missing_values(make):
    documents = documents_in(make(DATA))
    assert [(d.id, d.text, d.date, d.columns["stars"]) for d in documents] == [
        ("0", TEXTS[0], "2024-05-01T09:30:00", "1"),
        ("1", "", None, ""),
        ("2", TEXTS[2], "2024-05-03", "5"),
    ]
    assert Columns(documents).used == {"text": "review", "date": "at", "rating": "stars"}


def test_the_index_gives_the_ids():
    frame = pd.DataFrame(DATA | {"id": ["a", "b", "c"]})
    for part in (frame[frame.stars > 1], frame.review[frame.stars > 1]):
        assert [(d.id, d.text) for d in documents_in(part)] == [("2", TEXTS[2])]
    assert [d.id for d in documents_in(frame.set_index("id"))] == ["a", "b", "c"]
    assert [d.id for d in documents_in(frame, {"id": "id"})] == ["a", "b", "c"]
    assert [d.id for d in documents_in(pd.concat([frame, frame]))][2:4] == ["2", "0 (2)"]
    assert documents_in(frame.set_index("at"))[2].date == "2024-05-03"


def test_every_call_takes_a_frame_or_other_libraries_documents():
    frame = pd.DataFrame(DATA, index=[7, 8, 9])
    assert [(s.document, s.text) for s in gistline.summarize(frame[frame.stars > 1]).sentences] == [("9", TEXTS[2])]
    assert [source.text for source in gistline.brief(frame).sources] == [TEXTS[0], "", TEXTS[2]]
    assert gistline.summarize([SimpleNamespace(page_content=TEXTS[0], metadata={})]).text == TEXTS[0]


def test_a_series_is_the_text_however_short():
    for series in (pd.Series(["Good", float("nan"), "7"]), pl.Series(["Good", None, "7"])):
        assert [d.text for d in documents_in(series)] == ["Good", "", "7"]


def test_odd_column_labels_and_nested_fields():
    assert documents_in(pd.DataFrame([[4, TEXTS[0]]]))[0].columns == {"0": "4", "1": TEXTS[0]}
    assert list(documents_in(pd.DataFrame([[4, 5, TEXTS[0]]], columns=["a", "a", "text"]))[0].columns)[1] == "a 2"
    nested = pl.DataFrame({"review": [{"body": TEXTS[0], "stars": 4.0}]})
    assert documents_in(nested)[0].columns == {"review.body": TEXTS[0], "review.stars": "4"}


def test_an_unclear_frame_says_how_to_name_its_text():
    frame = pd.DataFrame({"liked": TEXTS, "disliked": TEXTS[::-1]})
    with pytest.raises(GistlineError, match=r"'liked', 'disliked'; name one with gistline.read\(frame, column="):
        documents_in(frame)
    assert gistline.read(frame, column="disliked")[0].text == TEXTS[2]


def test_other_sources_import_no_frame_library():
    program = (
        "import sys; from gistline.reading.frames import documents_in; "
        "assert documents_in(['Text.']) is None and not {'narwhals', 'pandas', 'polars'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
