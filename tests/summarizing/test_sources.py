import pytest

from gistline import GistlineError, brief, summarize

TEXT = "The river flooded the lower town on Monday."


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_value_in_a_list_is_a_blank_document(missing):
    summary = summarize([missing, TEXT])
    assert [(sentence.document, sentence.text) for sentence in summary.sentences] == [("1", TEXT)]
    with pytest.raises(GistlineError, match="holds text or Documents"):
        summarize(missing)


def test_a_column_is_named_when_reading():
    with pytest.raises(GistlineError, match=r"gistline\.read\(frame, column="):
        brief([TEXT], column="review")
