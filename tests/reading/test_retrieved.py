"""These stand-ins have the attributes of LangChain's and LlamaIndex's classes, which are too large to require."""

from types import SimpleNamespace

import numpy as np
import pytest

import gistline
from gistline.errors import InputError
from gistline.reading.sources import documents_of

RENT, PETS = "Rent is due on the first day of each month.", "No pets are allowed in the flat."


def hit(text, id=None, **metadata):
    return SimpleNamespace(page_content=text, metadata=metadata, id=id)


class ScoredNode:
    def __init__(self, text, node_id, **metadata):
        self.get_content, self.node_id, self.metadata = lambda: text, node_id, metadata

    @property
    def text(self):
        raise ValueError("Node must be a TextNode to get text.")


def test_a_langchain_document_keeps_its_text_and_metadata():
    metadata = {"source": "lease.pdf", "title": "Lease", "date": "1 May 2024", "tags": {"kind": "legal"}}
    (document,) = documents_of(hit(" Rent is <b>due</b>.", **metadata))
    assert (document.text, document.id, document.title) == (" Rent is <b>due</b>.", "0", "Lease")
    assert (document.origin, document.date, document.columns["tags.kind"]) == ("lease.pdf", "2024-05-01", "legal")


def test_a_retrievers_node_is_read_by_its_content():
    (document,) = documents_of([ScoredNode(RENT, "n7", file_name="lease.pdf", page_label="4", url="https://a.org/b")])
    assert (document.text, document.id, document.origin) == (RENT, "n7", "lease.pdf")
    assert (document.page_at(0), document.link) == (4, "https://a.org/b")


def test_a_page_given_as_the_source_is_not_the_origin():
    (document,) = documents_of([ScoredNode(RENT, "n7", source="3", total_pages=9, file_path="lease.pdf")])
    assert (document.origin, document.page_at(0)) == ("lease.pdf", 3)


def test_a_repeated_hit_counts_once_and_chunks_of_one_id_are_told_apart():
    documents = documents_of([hit(RENT, "lease"), hit(PETS, "lease"), hit(RENT, "lease")])
    assert [(each.id, each.text) for each in documents] == [("lease", RENT), ("lease (2)", PETS)]


def test_pairs_with_scores_are_taken():
    pairs = [(hit(PETS, "a"), 0.9), (hit(RENT, "b"), np.float32(0.2))]
    (quote,) = gistline.ask(pairs, "When is the rent due?", sentences=1).sentences
    assert (quote.text, quote.document) == (RENT, "b")
    assert [summary.text for summary in gistline.summarize_each(pairs)] == [PETS, RENT]
    with pytest.raises(InputError, match="not tuple"):
        documents_of([(RENT, PETS)])


@pytest.mark.parametrize(
    ("metadata", "page"),
    [
        ({"page": 2, "total_pages": 9}, 3),
        ({"page": 2, "total_pages": 9, "page_label": "i"}, 3),
        ({"page": 2, "page_label": "3"}, 3),
        ({"page": 0}, 1),
        ({"page": 2}, 2),
        ({"page": 2, "num_pages": 9}, 2),
        ({"page": 9, "total_pages": 9}, 9),
        ({"page_number": 2}, 2),
        ({"page": "cover"}, None),
    ],
)
def test_a_page_is_counted_from_one_whatever_the_loader(metadata, page):
    assert documents_of([hit(RENT, **metadata)])[0].page_at(5) == page


def test_a_page_zero_shows_how_its_own_file_is_counted():
    hits = [hit(RENT, source="a.pdf", page=1), hit(PETS, source="a.pdf", page=0), hit(RENT, source="b.pdf", page=1)]
    assert [document.page_at(0) for document in documents_of(hits)] == [2, 1, 1]
