"""Furniture: what the files of a series repeat, such as the attendance, standing headings, notices and links.

News repeats sentences too, and there a repeat is what matters most. So nothing counts as furniture unless the
documents are written on one template, or close on one notice, and are otherwise different texts.
"""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from gistline.support.arrays import Ints, Mask
from gistline.text import flags, layout

if TYPE_CHECKING:
    from gistline.text.corpus import Corpus

FEWEST_DOCUMENTS = 3
"""Two texts that share a line do not make a series."""
_FEWEST_LINES = 3
"""A template has this many lines that are no sentences, such as headings. Shorter documents have no room for one."""
_TEMPLATE_SHARE = 0.5
"""Of the documents, which hold each such line."""
_FURNITURE_SHARE = 0.2
"""Of the documents, which hold a line of furniture. A notice may be added or dropped in the course of a year."""
_NOTICE_SHARE = 0.75
"""Of the documents, which close on the same sentence if it is a notice."""
_COPY_SHARE = 0.8
"""A document is a copy or a draft of another if this share of its words is repeated."""
_LIST_SHARE = 0.6
"""A list with this share of repeated entries is furniture as a whole, as the attendance is with its guests."""
_FORMULA_SHARE = 0.7
"""A sentence is a formula, reworded or with another link, if this share of its word pairs is furniture."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # the golden ratio's bits, as in Fibonacci hashing


def find(corpus: "Corpus") -> Mask | None:
    """Which sentences are furniture, or None if none is. Each source of the corpus is judged alone."""
    found = None
    for low, high in pairwise(corpus.source_bounds):
        first, last = corpus.document_bounds.item(low), corpus.document_bounds.item(high)
        if high - low < FEWEST_DOCUMENTS or last - first <= _FEWEST_LINES * (high - low):
            continue
        if corpus.documents[low].row is None and (own := _of_source(corpus, first, last, high - low)) is not None:
            found = np.zeros(len(corpus), np.bool_) if found is None else found
            found[first:last] = own
    return found


def _of_source(corpus: "Corpus", first: int, last: int, count: int) -> Mask | None:
    documents = corpus.sentence_documents[first:last] - corpus.sentence_documents.item(first)
    unclosed = corpus.gaps[corpus.sentence_bounds[first + 1 : last + 1]] & flags.TERMINAL == 0
    closes = np.append(documents[1:] != documents[:-1], True)
    if not _may_be_series(corpus.lengths[first:last], unclosed, closes, count):
        return None
    wordings = np.unique(_hashes(corpus, first, last), return_inverse=True)[1]
    holders = _holders(wordings, documents, np.ones(len(wordings), np.bool_))
    original = _originals(documents, corpus.words[first:last] * ~unclosed, holders > 1)
    originals = len(np.unique(documents[original]))
    if originals < FEWEST_DOCUMENTS:
        return None
    holders = _holders(wordings, documents, original)
    lines = unclosed & (corpus.kinds[first:last] != layout.HIDDEN)
    if len(np.unique(wordings[lines & (holders >= _least(_TEMPLATE_SHARE, originals))])) >= _FEWEST_LINES:
        least = _least(_FURNITURE_SHARE, originals)
        repeated = (holders >= least) | _formulas(corpus, first, documents, original, least)
        return repeated | _in_repeated_lists(corpus, first, repeated, lines)
    # A notice runs back from the end for as long as its sentences are repeated.
    common = holders >= _least(_NOTICE_SHARE, originals)
    own_words = np.append((~common)[::-1].cumsum()[::-1], 0)
    notice: Mask = common & (own_words[:-1] == own_words[documents.searchsorted(documents, "right")])
    return notice if notice.any() else None


def _may_be_series(lengths: Ints, unclosed: Mask, closes: Mask, count: int) -> bool:
    """A quick test that most sets of articles fail: enough lines for a template, or last sentences of one length."""
    has_lines = np.count_nonzero(unclosed) >= _FEWEST_LINES * _least(_TEMPLATE_SHARE, count)
    return bool(has_lines or np.bincount(lengths[closes]).max() >= _least(_NOTICE_SHARE, count))


def _least(share: float, documents: int) -> float:
    return max(share * documents, FEWEST_DOCUMENTS)


def _hashes(corpus: "Corpus", first: int, last: int) -> Ints:
    """A hash of each sentence's terms, in any order. Figures count, since a line with a new one is no repeat."""
    bounds = corpus.sentence_bounds[first : last + 1]
    mixed = (corpus.terms[bounds[0] : bounds[-1]].astype(np.uint64) + np.uint64(1)) * _MIXER
    mixed ^= mixed >> np.uint64(29)
    return np.add.reduceat(mixed * mixed, bounds[:-1] - bounds[0]).view(np.int64)


def _holders(wordings: Ints, documents: Ints, counted: Mask) -> Ints:
    """For each use of a wording, how many documents have a counted use of it."""
    pairs = np.unique((documents * len(wordings) + wordings)[counted])
    return np.bincount(pairs % len(wordings), minlength=len(wordings))[wordings]


def _formulas(corpus: "Corpus", first: int, documents: Ints, original: Mask, least: float) -> Mask:
    """The sentences whose word pairs are mostly in `least` documents, unless they give a figure outside a link."""
    count = len(documents)
    tokens = slice(*corpus.sentence_bounds[[first, first + count]].tolist())
    sentences, linked = corpus.token_sentences[tokens] - first, corpus.in_address[tokens]
    terms = np.where(linked, -1, corpus.terms[tokens]) + 1
    inner = (sentences[1:] == sentences[:-1]) & ~(linked[1:] & linked[:-1])
    pairs = np.unique((terms[:-1] * (terms.max() + 1) + terms[1:])[inner], return_inverse=True)[1]
    owners = sentences[1:][inner]
    common = np.bincount(owners, _holders(pairs, documents[owners], original[owners]) >= least, count)
    figures = np.bincount(sentences, (corpus.flags[tokens] & flags.QUANTITY != 0) & ~linked, count)
    formulas: Mask = (common > _FORMULA_SHARE * np.bincount(owners, minlength=count)) & (figures == 0)
    return formulas


def _originals(documents: Ints, words: Ints, repeated: Mask) -> Mask:
    """Whether each sentence is in a document that is more than a copy, going by the words of its whole sentences."""
    shared, total = np.bincount(documents, words * repeated), np.bincount(documents, words)
    original: Mask = (shared <= _COPY_SHARE * total)[documents]
    return original


def _in_repeated_lists(corpus: "Corpus", first: int, repeated: Mask, lines: Mask) -> Mask:
    """The entries of each run of lines that mostly repeat, if they are names. A heading or a sentence ends a run."""
    span = slice(first, first + len(lines))
    counts = corpus.counts[span]
    named = (counts[:, flags.CAPITALS] > 1) & (counts[:, flags.STOPS] <= 1)
    entries = lines & named & (corpus.kinds[span] != layout.HEADING)
    runs = (~entries).cumsum()
    mostly = np.bincount(runs, entries & repeated) >= _LIST_SHARE * np.bincount(runs, entries)
    listed: Mask = entries & mostly[runs]
    return listed
