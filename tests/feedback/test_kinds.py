"""Which tables are taken for feedback."""

import pytest

from gistline import Document
from gistline.index.core import Index
from gistline.text.corpus import Corpus

TICKET = "I cannot open the export since Monday. " + "The job stops at the second step and the log shows nothing. " * 50
IMPERSONAL = "The customer cannot open the export. " + "The job stops at the second step. " * 70
ARTICLE = 'The harbour shut on Monday. "I lost my boat and I blame you," a skipper said. ' * 20
TEASER = "The harbour shut on Monday after a storm."


@pytest.mark.parametrize(
    ("text", "header", "is_feedback"),
    [
        (TICKET, "id", True),
        (IMPERSONAL, "ticket_id", True),
        (ARTICLE, "id", False),
        (ARTICLE, "preview", False),
        (TEASER, "headline", False),
    ],
    ids=["long tickets", "impersonal tickets", "articles", "a header that only looks like one", "teasers"],
)
def test_rows_are_feedback_by_their_voice_or_their_headers(text, header, is_feedback):
    rows = [Document(f"{text} {n}", str(n), row=n, columns={header: str(n)}) for n in range(12)]
    assert Index(Corpus(rows)).is_feedback == is_feedback
