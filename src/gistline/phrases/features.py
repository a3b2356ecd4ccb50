"""What the model knows of a candidate phrase. No feature names a word."""

import numpy as np

from gistline.phrases import usage
from gistline.phrases.candidates import Candidates, titles
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags
from gistline.text.corpus import Corpus

_HEAD_FIRST = ("fr", "es", "pt", "it", "ca", "ro")
"""Languages that put a noun before its adjectives, and build compounds with a preposition."""
_USUAL_TOKENS = 10_000
"""Counts in a longer input are scaled down to this size, which keeps them in the range that the model has seen."""
_USUAL_DOCUMENTS = 16
_SHAPES = (flags.CAPITAL, flags.UPPER, flags.NUMBER, flags.UNSPACED, flags.STOP, flags.WIDE_STOP)
_MARKS = (flags.QUOTE, flags.BRACKET, flags.COMMA, flags.JOINER)
_MEASURES = 7
_SHAPE_ROWS = (np.arange(256)[:, None] & _SHAPES != 0).astype(np.float32)


def describe(corpus: Corpus, found: Candidates, *, tables: bool = True) -> Floats:
    """A row for each phrase. Without `tables`, it is described as in a language that has no table of word usage."""
    scale = min(1, _USUAL_TOKENS / len(corpus.terms))
    starts, sizes = found.bounds[:-1], found.bounds[1:] - found.bounds[:-1]
    term_counts = np.bincount(corpus.terms, ~corpus.stop).astype(np.float64)
    title = titles(corpus)
    places = _Places(corpus, found, title)
    rates = np.concatenate((places.events, _nesting(found, found.counts.repeat(sizes)), _form(corpus, found)))
    means = _means(np.hstack((rates.T, *_words(corpus, found, term_counts, scale, tables))), starts, sizes)

    counts = found.counts * scale
    earliest = np.minimum.reduceat(places.depths, starts, axis=1)
    totals = np.log1p(means[:, : len(places.events)].T * counts)
    own = _rows(
        np.log1p(counts),
        np.log1p(counts) * (found.lengths[starts] > 1),
        np.log(found.counts / term_counts.max()),
        found.counts == 1,
        found.documents / len(corpus.documents),
        np.log1p(found.documents * min(1, _USUAL_DOCUMENTS / len(corpus.documents))),
        np.maximum.reduceat(places.depths[0], starts) - earliest[0],
        np.log(min(len(corpus.documents), _USUAL_DOCUMENTS)),
        np.log(len(corpus.terms) * scale),
        np.log1p(term_counts.max() * scale),
        title.any(),
    )
    return np.hstack((means, own.T, earliest.T, totals.T, totals[:3].T > 0), dtype=np.float32)


class _Places:
    """Where each use stands, in its document and among its neighbours."""

    def __init__(self, corpus: Corpus, found: Candidates, title: Mask) -> None:
        sentences = corpus.token_sentences[found.firsts]
        documents = corpus.sentence_documents[sentences]
        edges = corpus.sentence_bounds[corpus.document_bounds]
        token = found.firsts - edges[documents]
        sentence = sentences - corpus.document_bounds[documents]
        share = token / (edges[1:] - edges[:-1])[documents]
        self.depths = _rows(share, np.log1p(token), np.log1p(sentence))
        """How far into its document it is."""

        # Punctuation bounds a phrase as a stop word does.
        before = np.where(found.follows[found.firsts], corpus.flags[found.firsts - 1], -1)
        after = np.where(found.follows[found.lasts + 1], corpus.flags.take(found.lasts + 1, mode="clip"), -1)
        head_first = np.array([code in _HEAD_FIRST for code in corpus.languages])
        self.events = _rows(
            before & flags.STOP != 0,
            after & flags.STOP != 0,
            before & after & flags.WIDE_STOP != 0,
            before & after & flags.STOP != 0,
            title[sentences],
            sentence == 0,
            1 / (1 + sentence),
            np.exp(np.minimum(token, 2000) / -100),
            share,
            found.firsts == corpus.sentence_bounds[sentences],
            before == -1,
            after == -1,
            head_first[documents],
        )
        """Measures that count both as a mean over a phrase's uses and as a total."""


def _form(corpus: Corpus, found: Candidates) -> Floats:
    """Each use's size, and the marks on either side of it."""
    before, after = corpus.gaps[found.firsts], corpus.gaps[found.lasts + 1]
    return _rows(
        found.lengths,
        *(found.lengths == length for length in (1, 2, 3)),
        found.lasts - found.firsts + 1 > found.lengths,
        np.log(corpus.token_ends[found.lasts] - corpus.token_starts[found.firsts]),
        *(gap & mark != 0 for gap in (before, after) for mark in _MARKS),
    )


def _nesting(found: Candidates, counts: Ints) -> Floats:
    """How often the next longer and the next shorter phrase at each end are used, relative to this one.

    "Valdez oil" is used hardly more than "Valdez oil spill", which shows that it is only a part.
    """
    rows = np.zeros((4, len(counts)), np.float32)
    for longer, shorter, anchors in ((rows[0], rows[1], found.firsts), (rows[2], rows[3], found.lasts)):
        order = (anchors * 8 + found.lengths).argsort()
        part, whole = order[:-1], order[1:]
        longer[part] = shorter[whole] = (anchors[part] == anchors[whole]) * np.minimum(counts[whole] / counts[part], 1)
    return rows


def _words(corpus: Corpus, found: Candidates, term_counts: Floats, scale: float, tables: bool) -> list[Floats]:
    """A row for each use about its first word, its last, the one before, the one after, and all its content words."""
    size = len(corpus.terms)
    # Only the tokens in and beside the uses are looked up, and of a long input those are few.
    wanted = np.zeros(size + 1, np.bool_)
    spans = found.lasts - found.firsts + 3
    wanted[np.arange(spans.sum()) + (found.firsts - 1 - spans.cumsum() + spans).repeat(spans)] = True
    tokens = wanted[:size].nonzero()[0]
    firsts = tokens.searchsorted(found.firsts)
    lasts = firsts + spans - 3

    terms, sentences = corpus.terms[tokens], corpus.token_sentences
    depth = (np.arange(len(corpus)) - corpus.document_bounds[corpus.sentence_documents])[sentences]
    common = np.log1p(term_counts * scale)[terms]
    columns = len(usage.COLUMNS)
    words = np.zeros((len(tokens) + 1, columns + len(_SHAPES) + _MEASURES), np.float32)
    known, shapes, measures = words[:-1, :columns], words[:-1, columns:-_MEASURES], words[:-1, -_MEASURES:]
    if tables:
        known[:] = usage.describe(corpus, tokens)
    shapes[:] = _SHAPE_ROWS.take(corpus.flags[tokens] & 255, axis=0)
    measures.T[:] = _rows(
        common,
        common / np.log1p(term_counts.max() * scale),
        common * known[:, usage.COLUMNS.index("burstiness")],
        common * known[:, usage.COLUMNS.index("frequency")],
        np.log1p(np.bincount(corpus.terms, scale / (1 + depth)))[terms],
        np.minimum(np.bincount(corpus.terms, scale * (depth == 0)), 1)[terms],
        np.log(corpus.token_ends[tokens] - corpus.token_starts[tokens]),
    )

    content = ~corpus.stop[tokens]
    sums = np.zeros((len(words), words.shape[1] + 1))
    sums[1:, 0], sums[1:, 1:] = content, words[:-1] * content[:, None]
    sums.cumsum(axis=0, out=sums)
    inside = (sums.take(lasts + 1, axis=0) - sums.take(firsts, axis=0)).astype(np.float32)
    inside[:, 1:] /= inside[:, :1]
    before = np.where(found.follows[found.firsts], firsts - 1, -1)
    after = np.where(found.follows[found.lasts + 1], lasts + 1, -1)
    return [words.take(np.column_stack((firsts, lasts, before, after)), axis=0).reshape(len(firsts), -1), inside]


def _means(rows: Floats, starts: Ints, sizes: Ints) -> Floats:
    """The mean of each run of rows. Most runs have one row, and are only copied."""
    means = rows.take(starts, axis=0)
    several = sizes > 1
    if several.any():
        lengths = sizes[several]
        totals = np.add.reduceat(rows[several.repeat(sizes)], lengths.cumsum() - lengths)
        means[several] = totals / lengths[:, None].astype(np.float32)
    return means


def _rows(first: np.ndarray, *others: np.ndarray | np.generic) -> Floats:
    """Arrays and single values as the rows of one matrix."""
    rows = np.empty((len(others) + 1, len(first)), np.float32)
    for number, values in enumerate((first, *others)):
        rows[number] = values
    return rows
