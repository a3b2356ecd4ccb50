"""Results built by hand, so that these tests depend on no method."""

import pytest

from gistline import Briefing, Document, Issue, Sentence, Summary
from gistline.document import Skipped


def _quote(document, text, **fields):
    start = document.text.index(text)
    return Sentence(text, document.id, start, start + len(text), **fields)


def _briefing(sources, issues, **fields):
    text = " ".join(sentence.text for issue in issues for sentence in issue.sentences)
    empty = dict.fromkeys(["reprints", "set_aside", "unassigned", "links", "skipped"], ())
    figures = {"method": "auto", "compression_ratio": 0.25, "information_loss": 0.1, "_search": lambda *_: []}
    return Briefing(issues=tuple(issues), text=text, sources=tuple(sources), **figures, **empty | fields)


@pytest.fixture
def make_briefing():
    return _briefing


@pytest.fixture
def summary_of():
    """The summary that is all of one text."""

    def make(text, **fields):
        document = Document(text, "a.txt")
        return Summary((_quote(document, text, **fields),), text, sources=(document,))

    return make


@pytest.fixture
def briefing():
    flood = Document("The river\nrose. Unquoted words.", "flood.txt", "Town floods")
    inquiry = Document("An inquiry began.", "inquiry.pdf")
    others = [Document("Other.", name) for name in ("copy.txt", "cup.txt", "bees.txt", "blank.txt")]
    told = (_quote(flood, "The river\nrose.", paragraph=2), _quote(inquiry, "An inquiry began.", paragraph=7, page=3))
    return _briefing(
        [flood, inquiry, *others],
        [
            Issue("Flood", ("river", "inquiry"), told, ("flood.txt", "inquiry.pdf", "copy.txt"), 0.5),
            Issue("Cup final", ("cup",), (), ("cup.txt",), 0.25),
        ],
        reprints=("copy.txt",),
        set_aside=("blank.txt",),
        unassigned=("bees.txt",),
        skipped=(Skipped("scan.pdf", "it holds no text"),),
    )
